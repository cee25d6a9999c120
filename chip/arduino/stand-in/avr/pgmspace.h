// The flash can be read like any memory.

#pragma once
#include <stdint.h>

#define PROGMEM
#define PGM_P const char *
#define PSTR(text) (text)

#define pgm_read_byte(address) (*(const uint8_t *)(address))
#define pgm_read_word(address) (*(const uint16_t *)(address))
#define pgm_read_dword(address) (*(const uint32_t *)(address))
#define pgm_read_float(address) (*(const float *)(address))
#define pgm_read_ptr(address) (*(void *const *)(address))
#define pgm_read_byte_far pgm_read_byte
#define pgm_read_word_far pgm_read_word
#define pgm_read_byte_near pgm_read_byte
#define pgm_read_word_near pgm_read_word
#define pgm_read_dword_near pgm_read_dword
#define pgm_read_float_near pgm_read_float

#define memcmp_P memcmp
#define memcpy_P memcpy
#define snprintf_P snprintf
#define sprintf_P sprintf
#define strcat_P strcat
#define strcmp_P strcmp
#define strcpy_P strcpy
#define strlen_P strlen
#define strncat_P strncat
#define strncmp_P strncmp
#define strncpy_P strncpy
