// The services that stand for USB and the serial port. The chip halts at an `ebreak`, and
// chip/src/arduino/board.rs does the work. SysTick stands still meanwhile.

#pragma once
#include <stdint.h>

enum { HOST_POLL, HOST_RECEIVE, HOST_SEND, HOST_IS_BUSY, HOST_WAIT, HOST_START_USB, HOST_PRINT, HOST_OUT_OF_MEMORY };

// link.ld places these in the room of the core's data.
extern volatile uint8_t _stand_in_received[32], _stand_in_sent[8];

// The call is in a0 and a1, and SysTick's count in a2. The reply has the result, the end of the
// quiet time, and the new count. The `ebreak` has four bytes, unlike that of a trap.
#define HOST_CALL(before_break)                                                                    \
  "lui a3, 0xe000f\n sw zero, 0(a3)\n li a0, %[service]\n lw a2, 8(a3)\n" before_break             \
  ".4byte 0x00100073\n sw a1, _stand_in_quiet_until, a4\n"                                         \
  "1: sw a2, 8(a3)\n li a4, 5\n sw a4, 0(a3)"
#define HOST_QUIET_CYCLES "lw a4, _stand_in_quiet_until\n sub a4, a4, a2\n"

#define HOST_FUNCTION static inline __attribute__((always_inline, unused))

HOST_FUNCTION uint32_t host_call(const int service, uint32_t argument) {
  register uint32_t a0 asm("a0"), a1 asm("a1") = argument;
  asm volatile inline(HOST_CALL("") : "=r"(a0), "+r"(a1) : [service] "i"(service) : "a2", "a3", "a4", "memory");
  return a0;
}

// No temporary register outlasts a poll, so the host need not compare them to see that a sketch is idle.
HOST_FUNCTION uint32_t host_poll(const int service) {
  register uint32_t a0 asm("a0");
  asm volatile inline(HOST_CALL(HOST_QUIET_CYCLES "blez a4, 2f\n li a0, 0\n j 1f\n 2:")
               : "=r"(a0)
               : [service] "i"(service)
               : "a1", "a2", "a3", "a4", "a5", "t0", "t1", "t2", "memory");
  return a0;
}

HOST_FUNCTION void host_wait(uint32_t cycles) {
  register uint32_t a1 asm("a1") = cycles;
  asm volatile inline(HOST_CALL(HOST_QUIET_CYCLES "ble a4, a1, 2f\n add a2, a2, a1\n j 1f\n 2:")
               : "+r"(a1)
               : [service] "i"(HOST_WAIT)
               : "a0", "a2", "a3", "a4", "memory");
}
