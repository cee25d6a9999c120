// The part of a C library that the board's core has of its own. As there, memory moves byte by byte.

#include <stddef.h>
#include <stdint.h>

#include "costs.h"

// A sketch may bring its own version of any of these.
#define WEAK __attribute__((weak))

WEAK void *memset(void *target, int value, size_t count) {
  for (uint8_t *byte = target, *end = byte + count; byte != end; byte++) *byte = value;
  return target;
}

WEAK void *memcpy(void *target, const void *source, size_t count) {
  for (size_t index = 0; index != count; index++) ((uint8_t *)target)[index] = ((const uint8_t *)source)[index];
  return target;
}

WEAK void *memmove(void *target, const void *source, size_t count) {
  if ((uintptr_t)target - (uintptr_t)source >= count) return memcpy(target, source, count);
  while (count--) ((uint8_t *)target)[count] = ((const uint8_t *)source)[count];
  return target;
}

WEAK int memcmp(const void *first, const void *second, size_t count) {
  for (const uint8_t *a = first, *b = second; count--; a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}

WEAK size_t strlen(const char *text) {
  const char *end = text;
  while (*end) end++;
  return end - text;
}

WEAK char *strcpy(char *target, const char *source) {
  for (char *next = target; (*next = *source); next++, source++) {}
  return target;
}

WEAK int strcmp(const char *first, const char *second) {
  size_t index = 0;
  while (first[index] == second[index] && first[index]) index++;
  return (uint8_t)first[index] - (uint8_t)second[index];
}

// A sketch never exits, so the destructors of its objects never run.
WEAK NOT_IN_CORE(atexit) int atexit(void (*destructor)(void)) { return 0; }

WEAK NOT_IN_CORE(abort) void abort(void) { __builtin_trap(); }
WEAK void __cxa_pure_virtual(void) { __builtin_trap(); }
