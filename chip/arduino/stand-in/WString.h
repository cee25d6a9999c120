// Arduino's `String`. As in the core, it asks `realloc` for just the room that it needs, and is
// false once that has failed.

#pragma once
#include <Arduino.h>

class __FlashStringHelper;
#define F(text) (reinterpret_cast<const __FlashStringHelper *>(text))

// Applies a macro to each type that can be appended.
#define FOR_EACH_APPENDABLE(APPLY)                                                                  \
  APPLY(const String &) APPLY(const char *) APPLY(const __FlashStringHelper *) APPLY(char)          \
  APPLY(unsigned char) APPLY(int) APPLY(unsigned) APPLY(long) APPLY(unsigned long) APPLY(float) APPLY(double)

class String {
 public:
  String(const char *text = "") { *this = text; }
  String(const __FlashStringHelper *text) { *this = text; }
  String(const String &other) { *this = other; }
  String(String &&other) { *this = static_cast<String &&>(other); }
  explicit String(char character) { assign(&character, 1); }
  explicit String(int value, unsigned char base = 10) : String(long(value), base) {}
  explicit String(unsigned char value, unsigned char base = 10) : String(0UL + value, base) {}
  explicit String(unsigned value, unsigned char base = 10) : String(0UL + value, base) {}
  explicit String(long value, unsigned char base = 10);
  explicit String(unsigned long value, unsigned char base = 10);
  explicit String(double value, unsigned char decimals = 2);
  ~String() { free(buffer); }

  String &operator=(const char *text) { return assign(text, text ? strlen(text) : 0); }
  String &operator=(const __FlashStringHelper *text) { return *this = reinterpret_cast<const char *>(text); }
  String &operator=(const String &other) { return assign(other.buffer, other.used); }
  String &operator=(String &&other);

  bool reserve(unsigned characters);
  unsigned length() const { return used; }
  const char *c_str() const { return buffer; }
  char *begin() const { return buffer; }
  char *end() const { return buffer + used; }
  // This is true or false in any context, but is no number that `+` could add.
  using Truth = unsigned String::*;
  operator Truth() const { return buffer ? &String::used : nullptr; }

  bool concat(const String &other) { return append(other.buffer, other.used); }
  bool concat(const char *text) { return text && append(text, strlen(text)); }
  bool concat(const __FlashStringHelper *text) { return concat(reinterpret_cast<const char *>(text)); }
  bool concat(char character) { return append(&character, 1); }
  bool concat(int value) { return concat(long(value)); }
  bool concat(unsigned value) { return concat(0UL + value); }
  bool concat(long value), concat(unsigned long value), concat(double value);
#define APPEND(Type) \
  String &operator+=(Type value) { return concat(value), *this; }
  FOR_EACH_APPENDABLE(APPEND)
#undef APPEND

  int compareTo(const String &other) const { return strcmp(text(), other.text()); }
  bool equals(const String &other) const { return used == other.used && !compareTo(other); }
  bool equals(const char *other) const { return !strcmp(text(), other ? other : ""); }
  bool equalsIgnoreCase(const String &other) const { return !strcasecmp(text(), other.text()); }
  bool operator==(const String &other) const { return equals(other); }
  bool operator==(const char *other) const { return equals(other); }
  bool operator!=(const String &other) const { return !equals(other); }
  bool operator!=(const char *other) const { return !equals(other); }
  bool operator<(const String &other) const { return compareTo(other) < 0; }
  bool operator>(const String &other) const { return compareTo(other) > 0; }
  bool operator<=(const String &other) const { return compareTo(other) <= 0; }
  bool operator>=(const String &other) const { return compareTo(other) >= 0; }
  bool startsWith(const String &part, unsigned offset = 0) const;
  bool endsWith(const String &part) const { return startsWith(part, used - part.used); }

  char charAt(unsigned index) const { return index < used ? buffer[index] : 0; }
  void setCharAt(unsigned index, char character) { (*this)[index] = character; }
  char operator[](unsigned index) const { return charAt(index); }
  char &operator[](unsigned index);
  void toCharArray(char *target, unsigned size, unsigned start = 0) const;
  void getBytes(byte *target, unsigned size, unsigned start = 0) const { toCharArray((char *)target, size, start); }

  int indexOf(char character, unsigned start = 0) const { return find(&character, 1, start, 1); }
  int indexOf(const String &part, unsigned start = 0) const { return find(part.buffer, part.used, start, 1); }
  int lastIndexOf(char character, unsigned start = -1) const { return find(&character, 1, start, -1); }
  int lastIndexOf(const String &part, unsigned start = -1) const { return find(part.buffer, part.used, start, -1); }
  String substring(unsigned start, unsigned end = -1) const;

  void replace(char old, char fresh), replace(const String &old, const String &fresh);
  void remove(unsigned start, unsigned count = -1), toLowerCase(), toUpperCase(), trim();
  long toInt() const { return atol(text()); }
  float toFloat() const { return toDouble(); }
  double toDouble() const { return atof(text()); }

 private:
  char *buffer = nullptr;
  unsigned capacity = 0, used = 0;

  const char *text() const { return buffer ? buffer : ""; }
  String &assign(const char *text, unsigned length);
  bool append(const char *text, unsigned length);
  int find(const char *part, unsigned length, unsigned start, int step) const;
};

// A sum grows in one temporary, which is copied at the end.
struct StringSumHelper : String {
#define CONVERT(Type) \
  StringSumHelper(Type value) : String(value) {}
  FOR_EACH_APPENDABLE(CONVERT)
#undef CONVERT
};

#define ADD(Type)                                                              \
  inline StringSumHelper &operator+(const StringSumHelper &sum, Type value) {  \
    auto &temporary = const_cast<StringSumHelper &>(sum);                      \
    if (!temporary.concat(value)) temporary.String::operator=((char *)0);      \
    return temporary;                                                          \
  }
FOR_EACH_APPENDABLE(ADD)
#undef ADD
#undef FOR_EACH_APPENDABLE
