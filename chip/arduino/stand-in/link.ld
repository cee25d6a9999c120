/* The sections that the board's core places, in the same memories. */

MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 16K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 2K
}

SECTIONS {
  .text : {
    KEEP(*(.init))
    _library = .;
    *libc*.a:*(.text .text.*) *libm*.a:*(.text .text.*) *(.library.*)
    _estimated = .;
    *(.estimated.*)
    _estimated_end = .;
    *(.text .text.* .rodata*)
    . = ALIGN(4);
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
    /* USB and the real core take this much more flash. */
    _core_code = .;
    *(.core_code.*)
    . = ALIGN(4) + 2680;
    _core_code_end = .;
  } > FLASH
  .data : { _data_vma = .; *(.data .data.*) . = ALIGN(8); *(.sdata*) . = ALIGN(8); *(.srodata*) . = ALIGN(4); } > RAM AT > FLASH
  /* The C library keeps `errno` and the like as the data of the only thread. */
  .tdata : ALIGN_WITH_INPUT { _thread_data = .; *(.tdata* .tbss*) . = ALIGN(4); _edata = .; } > RAM AT > FLASH
  .bss (NOLOAD) : {
    *(.sbss* .bss* .noinit*)
    . = ALIGN(4);
    _clock = .;
    *(.clock)
    /* The real core has 152 bytes of data, in which the stand-in keeps what it shares with the host. */
    _core_data = .;
    _stand_in_received = .;
    _stand_in_sent = . + 32;
    _stand_in_quiet_until = . + 40;
    _stand_in_heap_end = . + 44;
    _stand_in_heap_peak = . + 48;
    . += 152;
    *(.core_data.*)
    . = ALIGN(4);
    _ebss = .;
  } > RAM
  /DISCARD/ : { *(.eh_frame* .fini_array*) }
  _data_lma = LOADADDR(.data);
  _stack_end = _ebss;
  _stack_start = ORIGIN(RAM) + LENGTH(RAM);
  _heap_limit = _stack_start - 448;
  __global_pointer$ = _data_vma + 0x3fc;
}
