// Starts the chip at 48 MHz and runs a sketch, as the board's core does.

#include <Arduino.h>

#include "host.h"

#define AT(address) (*(volatile uint32_t *)(address))
enum { FLASH_ACTLR = 0x40022000, RCC_CTLR = 0x40021000, RCC_CFGR0 = 0x40021004 };

extern uint32_t _data_lma[], _data_vma[], _edata[], _ebss[];

__attribute__((used)) void prepare_chip(void) {
  AT(FLASH_ACTLR) = 1;
  AT(RCC_CFGR0) = 0;
  AT(RCC_CTLR) |= 1 << 24;
  while (!(AT(RCC_CTLR) & 1 << 25)) {}
  AT(RCC_CFGR0) = 2;

  const uint32_t *source = _data_lma;
  for (volatile uint32_t *word = _data_vma; word < _ebss; word++) *word = word < _edata ? *source++ : 0;
  // The first call lets the host paint the stack, and starts SysTick.
  host_call(HOST_WAIT, 0);
}

__attribute__((used)) int main(void) {
  for (setup();;) loop();
}

// The fourth entry of the vector table serves every trap. The bound on the stack knows by the label
// CALL_CONSTRUCTOR where that call can go.
asm(".section .init, \"ax\"\n"
    "  .option push\n"
    "  .option norelax\n"
    "  j 3f\n"
    "  .org 12\n"
    "TRAP_HANDLER:\n"
    "  c.ebreak\n"
    "3:\n"
    "  la gp, __global_pointer$\n"
    "  .option pop\n"
    "  la tp, _thread_data\n"
    "  li sp, 0x20000800\n"
    "  .insn i 0x73, 5, x0, x1, 0x305  # csrwi mtvec, 1\n"
    "  call prepare_chip\n"
    "  la s0, __init_array_start\n"
    "  la s1, __init_array_end\n"
    "1:\n"
    "  beq s0, s1, 2f\n"
    "  lw a0, (s0)\n"
    "CALL_CONSTRUCTOR:\n"
    "  jalr a0\n"
    "  addi s0, s0, 4\n"
    "  j 1b\n"
    "2:\n"
    "  tail main\n"
    "  .text\n");
