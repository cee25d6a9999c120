#include <Arduino.h>

#include "costs.h"
#include "host.h"

namespace {

template <class Unsigned> size_t print_number(Print &output, Unsigned value, int base) {
  if (!base) return output.write(uint8_t(value));
  const uint8_t radix = base < 2 ? 10 : base;
  char digits[8 * sizeof value + 1], *first = digits + sizeof digits;
  *--first = 0;
  do {
    const Unsigned rest = value / radix;
    const uint8_t digit = value - rest * radix;
    *--first = digit + (digit < 10 ? '0' : 'A' - 10);
    value = rest;
  } while (value);
  return output.write(first);
}

template <class Unsigned, class Signed> size_t print_signed(Print &output, Signed value, int base) {
  const size_t sign = base == DEC && value < 0 ? output.print('-') : 0;
  return sign + print_number<Unsigned>(output, sign ? Unsigned(0) - value : value, base);
}

}

size_t Print::write(const uint8_t *bytes, size_t count) {
  size_t written = 0;
  while (written < count && write(bytes[written])) written++;
  return written;
}

size_t Print::print(long value, int base) { return print_signed<unsigned long>(*this, value, base); }
size_t Print::print(unsigned long value, int base) { return print_number(*this, value, base); }
size_t Print::print(long long value, int base) { return print_signed<unsigned long long>(*this, value, base); }
size_t Print::print(unsigned long long value, int base) { return print_number(*this, value, base); }

size_t Print::print(double value, int decimals) {
  if (__builtin_isnan(value)) return print("nan");
  if (__builtin_isinf(value)) return print("inf");
  if (__builtin_fabs(value) > 4294967040.0) return print("ovf");
  size_t count = value < 0 ? print('-') : 0;
  double half = 0.5;
  for (int place = 0; place < decimals; place++) half /= 10;
  double rest = __builtin_fabs(value) + half;
  for (int place = 0; place <= decimals; place++) {
    if (place == 1) count += print('.');
    const unsigned long digits = rest;
    count += print(digits);
    rest = (rest - digits) * 10;
  }
  return count;
}

NOT_IN_CORE(printf) int Print::printf(const char *pattern, ...) {
  char text[80];
  va_list arguments;
  va_start(arguments, pattern);
  const int length = vsnprintf(text, sizeof text, pattern, arguments);
  va_end(arguments);
  return write(text, length);
}

HardwareSerial Serial1;

void HardwareSerial::begin(unsigned long baud, uint8_t) { cycles_a_byte = 10 * (F_CPU / max(baud, 50UL)); }

// As in the core there is no buffer, so each byte waits until the one before it is out.
[[gnu::noinline]] size_t HardwareSerial::write(const uint8_t *bytes, size_t count) {
  // The core's port needs a division of 64 bits, which `millis` shares.
  asm(".reloc ., R_RISCV_NONE, __udivdi3");
  RESERVE(2820, 216);
  for (size_t index = 0; index < count; index++) host_call(HOST_PRINT, cycles_a_byte << 8 | bytes[index]);
  return count;
}
