/* STM32F407VG: 1 MB of flash and 128 KB of main SRAM. The stack lies at the bottom of RAM, below the data, so that an
 * overflow faults instead of overwriting a variable. There is no heap. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 128K
}
ENTRY(reset_handler)

static_data_bytes = 1K;

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.ARM.extab*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .init_array : ALIGN(4) {
        constructors_start = .;
        KEEP(*(SORT(.init_array.*))) KEEP(*(.init_array))
        constructors_end = .;
    } > FLASH

    .stack (NOLOAD) : { . += LENGTH(RAM) - static_data_bytes; stack_top = .; } > RAM
    .data : ALIGN(4) { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > RAM
    data_in_flash = LOADADDR(.data);
}
