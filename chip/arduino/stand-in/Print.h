// Arduino's `Print`, and the serial port, which only sends.

#pragma once
#include <Arduino.h>

#define BIN 2
#define OCT 8
#define DEC 10
#define HEX 16
#define SERIAL_8N1 0x02

class Print;

struct Printable {
  virtual size_t printTo(Print &output) const = 0;
};

class Print {
 public:
  virtual size_t write(uint8_t byte) = 0;
  virtual size_t write(const uint8_t *bytes, size_t count);
  size_t write(const char *text, size_t count) { return write(reinterpret_cast<const uint8_t *>(text), count); }
  size_t write(const char *text) { return text ? write(text, strlen(text)) : 0; }
  virtual int availableForWrite() { return 0; }
  virtual void flush() {}

  size_t print(const char *text) { return write(text); }
  size_t print(const __FlashStringHelper *text) { return write(reinterpret_cast<const char *>(text)); }
  size_t print(const String &text) { return write(text.c_str(), text.length()); }
  size_t print(const Printable &value) { return value.printTo(*this); }
  size_t print(char character) { return write(character); }
  size_t print(int value, int base = DEC) { return print(long(value), base); }
  size_t print(unsigned value, int base = DEC) { return print(0UL + value, base); }
  size_t print(long value, int base = DEC), print(unsigned long value, int base = DEC);
  size_t print(long long value, int base = DEC), print(unsigned long long value, int base = DEC);
  size_t print(double value, int decimals = 2);
  int printf(const char *pattern, ...);

  size_t println() { return write("\r\n"); }
#define PRINT_LINE(Type)              \
  size_t println(Type value) {        \
    const size_t count = print(value); \
    return count + println();         \
  }
  PRINT_LINE(const char *) PRINT_LINE(const __FlashStringHelper *) PRINT_LINE(const String &)
  PRINT_LINE(const Printable &) PRINT_LINE(char) PRINT_LINE(int) PRINT_LINE(unsigned) PRINT_LINE(long)
  PRINT_LINE(unsigned long) PRINT_LINE(long long) PRINT_LINE(unsigned long long) PRINT_LINE(double)
#undef PRINT_LINE

  template <class Number> size_t println(Number value, int format) {
    const size_t count = print(value, format);
    return count + println();
  }
};

struct Stream : Print {
  virtual int available() = 0, read() = 0, peek() = 0;

  // Nothing ever comes, so each of these only waits.
  void setTimeout(unsigned long milliseconds) { timeout = milliseconds; }
  long parseInt() { return delay(timeout), 0; }
  String readString() { return delay(timeout), String(); }
  String readStringUntil(char) { return readString(); }

 private:
  unsigned long timeout = 1000;
};

class HardwareSerial final : public Stream {
 public:
  void begin(unsigned long baud, uint8_t format = SERIAL_8N1);
  void end() {}
  operator bool() { return true; }
  int available() override { return 0; }
  int read() override { return -1; }
  int peek() override { return -1; }

  using Print::write;
  size_t write(uint8_t byte) override { return write(&byte, 1); }
  size_t write(const uint8_t *bytes, size_t count) override;
  size_t write(int value) { return write(uint8_t(value)); }
  size_t write(unsigned value) { return write(uint8_t(value)); }
  size_t write(long value) { return write(uint8_t(value)); }
  size_t write(unsigned long value) { return write(uint8_t(value)); }

 private:
  // A byte takes ten bits, and the port starts at 9,600 baud.
  uint32_t cycles_a_byte = 10 * (F_CPU / 9600);
};

extern HardwareSerial Serial1;
#define Serial Serial1
