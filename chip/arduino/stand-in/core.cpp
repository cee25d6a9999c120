// Time, pins and numbers.

#include <Arduino.h>

#include "costs.h"
#include "host.h"

uint32_t SystemCoreClock = F_CPU;

// As in the core, each reading extends SysTick's count to 64 bits, which then take a slow division.
[[gnu::section(".clock")]] static volatile uint64_t ticks;

static uint64_t read_clock() {
  const uint64_t before = ticks;
  const uint32_t count = *reinterpret_cast<volatile uint32_t *>(0xe000f008);
  return ticks = before + uint32_t(count - before);
}

// These are not inlined, since the exact time must not stay in a register of an idle `loop`.
[[gnu::noinline]] uint32_t millis() { return read_clock() / (F_CPU / 1000); }
[[gnu::noinline]] uint32_t micros() { return read_clock() / (F_CPU / 1000000); }

// The core compares signed counts, so it does not wait at all for 45 seconds or more.
static void wait(int32_t cycles) { host_wait(max<int32_t>(cycles, 0)); }
void delay(uint32_t milliseconds) { wait(milliseconds * (F_CPU / 1000)); }
void delayMicroseconds(uint32_t microseconds) { wait(microseconds * (F_CPU / 1000000)); }
[[gnu::weak]] void yield() {}

// The analog pins come last. The core looks a pin up in tables unless it is a constant.
static volatile uint8_t &level_of(uint32_t pin) {
  static volatile uint8_t levels[18 + 8];
  if (!__builtin_constant_p(pin)) SPEND(24);
  return levels[min<uint32_t>(pin >= A0 ? pin - A0 + 18 : pin, sizeof levels - 1)];
}

void digitalWrite(uint32_t pin, uint32_t level) { level_of(pin) = level != 0; }
int digitalRead(uint32_t pin) { return level_of(pin); }
void digitalToggle(uint32_t pin) { level_of(pin) ^= 1; }

ESTIMATED(pinMode) void pinMode(uint32_t pin, uint32_t mode) {
  RESERVE(720, 0);
  SPEND(126);
  digitalWrite(pin, mode == INPUT_PULLUP);
}

ESTIMATED(analogRead) uint32_t analogRead(uint32_t pin) {
  RESERVE(1600, 0);
  // The core samples for 241 cycles of an eighth of the clock, converts for 11, and sets the converter up.
  SPEND((241 + 11) * 8 + 370);
  return 512;
}

// This is Marsaglia's xorshift32, so a sketch draws the same numbers as on the board.
static uint32_t generator = 1;

// As in the core, this is apart, so that `random` is inlined and a constant limit needs no division.
static long draw() {
  generator ^= generator << 13;
  generator ^= generator >> 17;
  generator ^= generator << 5;
  return generator & INT32_MAX;
}

long random(long limit) { return limit ? draw() % limit : 0; }
long random(long least, long limit) { return least < limit ? least + random(limit - least) : least; }

void randomSeed(uint32_t seed) {
  if (seed) generator = seed;
}

long map(long value, long from_low, long from_high, long to_low, long to_high) {
  return to_low + (value - from_low) * (to_high - to_low) / (from_high - from_low);
}
