// Numbers as text, and the core's small `printf`.

#include <Arduino.h>

#include "costs.h"
#include "host.h"

char *ultoa(unsigned long value, char *text, int base) {
  if (!text || base < 2 || base > 36) return NULL;
  char reversed[33], *next = text;
  int count = 0;
  do {
    const unsigned digit = value % base;
    reversed[count++] = digit + (digit < 10 ? '0' : 'a' - 10);
  } while (value /= base);
  while (count) *next++ = reversed[--count];
  *next = 0;
  return text;
}

char *ltoa(long value, char *text, int base) {
  const bool has_sign = text && base == 10 && value < 0;
  if (has_sign) *text = '-';
  return ultoa(has_sign ? 0UL - value : value, text + has_sign, base) ? text : NULL;
}

char *itoa(int value, char *text, int base) { return ltoa(value, text, base); }
char *utoa(unsigned value, char *text, int base) { return ultoa(value, text, base); }

ESTIMATED(dtostrf) char *dtostrf(double value, signed char width, unsigned char decimals, char *text) {
  char *end = text;
  if (value < 0) *end++ = '-', value = -value;
  decimals = min(decimals, 9);
  double scale = 1;
  for (int place = 0; place < decimals; place++) scale *= 10;
  value += 0.5 / scale;
  const unsigned long whole = value;
  end += strlen(ultoa(whole, end, 10));
  if (decimals) {
    // The leading 1 keeps the zeros of the fraction, and the point takes its place.
    ultoa((unsigned long)scale + (unsigned long)((value - whole) * scale), end, 10);
    *end = '.';
    end += 1 + decimals;
  }
  const int length = end - text, padding = max(abs(width) - length, 0);
  if (width > 0) memmove(text + padding, text, length);
  memset(width > 0 ? text : end, ' ', padding);
  end[padding] = 0;
  return text;
}

// Text goes to a buffer, or without one to the host.
typedef struct {
  char *buffer;
  size_t size, length;
} Output;

static void put(Output *output, const char *text, size_t count) {
  if (!output->buffer) {
    for (size_t index = 0; index < count; index++) putchar(text[index]);
  } else if (output->size) {
    count = min(count, output->size - 1 - output->length);
    char *next = output->buffer + output->length;
    for (const char *end = text + count; text != end;) *next++ = *text++;
    *next = 0;
  }
  output->length += count;
}

// It knows a width, the flag 0, the prefix l, and d, u, x, X, c and s. Any other letter stands for
// itself. A field that is too long for its width is cut, and ends in stars.
ESTIMATED(format) static int format(Output *output, const char *pattern, va_list arguments) {
  RESERVE(150, 0);
  for (; *pattern; pattern++) {
    if (*pattern != '%') {
      put(output, pattern, 1);
      continue;
    }
    const char fill = *++pattern == '0' ? '0' : ' ';
    int width = 0;
    for (; *pattern >= '0' && *pattern <= '9'; pattern++) width = min(10 * width + *pattern - '0', 24);
    pattern += *pattern == 'l';
    char digits[12];
    digits[0] = *pattern, digits[1] = 0;
    const char *field = digits;
    switch (*pattern) {
      case 0: return output->length;
      case 'd': ltoa(va_arg(arguments, long), digits, 10); break;
      case 'u': ultoa(va_arg(arguments, unsigned long), digits, 10); break;
      case 'x':
      case 'X': ultoa(va_arg(arguments, unsigned long), digits, 16); break;
      case 'c': digits[0] = va_arg(arguments, int); break;
      case 's': field = va_arg(arguments, const char *); break;
      default: width = 0;
    }
    if (*pattern == 'X') {
      for (char *digit = digits; *digit; digit++) *digit -= *digit >= 'a' ? 'a' - 'A' : 0;
    }
    const int length = strlen(field), is_cut = width && length > width;
    for (int place = length; place < width; place++) put(output, &fill, 1);
    put(output, field, is_cut ? max(width - 3, 0) : length);
    if (is_cut) put(output, "***", min(width, 3));
  }
  return output->length;
}

#define WEAK_FUNCTION __attribute__((weak))
#define WITH_ARGUMENTS(call)     \
  va_list arguments;             \
  va_start(arguments, pattern);  \
  const int length = call;       \
  va_end(arguments);             \
  return length

static int format_into(char *buffer, size_t size, const char *pattern, va_list arguments) {
  if (size) *buffer = 0;
  return format(&(Output){size ? buffer : "", size}, pattern, arguments);
}

WEAK_FUNCTION int snprintf(char *buffer, size_t size, const char *pattern, ...) {
  WITH_ARGUMENTS(format_into(buffer, size, pattern, arguments));
}

WEAK_FUNCTION int sprintf(char *buffer, const char *pattern, ...) {
  WITH_ARGUMENTS(format_into(buffer, INT32_MAX, pattern, arguments));
}

WEAK_FUNCTION NOT_IN_CORE(vsnprintf) int vsnprintf(char *buffer, size_t size, const char *pattern, va_list arguments) {
  return format_into(buffer, size, pattern, arguments);
}

// The core writes these to the debug wire, and how long that takes depends on who listens.

WEAK_FUNCTION int vprintf(const char *pattern, va_list arguments) { return format(&(Output){}, pattern, arguments); }
WEAK_FUNCTION int printf(const char *pattern, ...) { WITH_ARGUMENTS(vprintf(pattern, arguments)); }

WEAK_FUNCTION ESTIMATED(putchar) int putchar(int character) {
  host_call(HOST_PRINT, (uint8_t)character);
  return 1;
}

WEAK_FUNCTION int puts(const char *text) {
  int length = 0;
  while (text[length]) putchar(text[length++]);
  return length + putchar('\n');
}
