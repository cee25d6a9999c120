// The services that stand for USB and the clock. The emulator stops at an `ecall`, and
// chip/src/arduino/board.rs does the work.

#pragma once
#include <stdint.h>

namespace stand_in {

enum Service { IS_AVAILABLE, RECEIVE, SEND, MILLIS, MICROS, DELAY_MILLIS, DELAY_MICROS, START_USB };

[[gnu::always_inline]] inline uint32_t call_host(Service service, uint32_t first = 0, uint32_t second = 0) {
  register uint32_t a0 asm("a0") = service;
  register uint32_t a1 asm("a1") = first;
  register uint32_t a2 asm("a2") = second;
  asm volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2) : "memory");
  return a0;
}

}
