// What makes the stand-in's functions cost as much as the core's.

#pragma once

// link.ld collects these sections, and the profile has a remark for each of their functions.
#define ESTIMATED(name) __attribute__((noinline, section(".estimated." #name)))
#define NOT_IN_CORE(name) __attribute__((noinline, section(".library." #name)))

// Takes the flash and the RAM by which the core's version is larger, if this function is linked.
#define RESERVE(flash_bytes, ram_bytes)                                                            \
  asm(".pushsection .core_code.%=, \"a\"\n .balign 2\n .Lcode%=: .space %0\n .popsection\n"        \
      ".pushsection .core_data.%=, \"aw\", @nobits\n .Ldata%=: .space %1\n .popsection\n"          \
      ".reloc ., R_RISCV_NONE, .Lcode%=\n .reloc ., R_RISCV_NONE, .Ldata%="                        \
      :                                                                                            \
      : "i"(flash_bytes), "i"(ram_bytes))

// Takes about this many cycles, in a loop of six.
#define SPEND(cycles)                                                                              \
  asm volatile("li a5, %0\n .balign 4\n 1: addi a5, a5, -1\n bnez a5, 1b" : : "i"((cycles) / 6) : "a5")
