#include <Arduino.h>

String::String(long value, unsigned char base) {
  char digits[34];
  *this = ltoa(value, digits, base);
}

String::String(unsigned long value, unsigned char base) {
  char digits[34];
  *this = ultoa(value, digits, base);
}

String::String(double value, unsigned char decimals) {
  char digits[34];
  *this = dtostrf(value, min(decimals + 2, 33), decimals, digits);
}

String &String::operator=(String &&other) {
  if (this == &other || (buffer && other.buffer && capacity >= other.used)) return *this = other;
  free(buffer);
  buffer = other.buffer, capacity = other.capacity, used = other.used;
  other.buffer = nullptr, other.capacity = other.used = 0;
  return *this;
}

bool String::reserve(unsigned characters) {
  if (buffer && characters <= capacity) return true;
  const auto larger = static_cast<char *>(realloc(buffer, characters + 1));
  if (!larger) return false;
  buffer = larger, capacity = characters;
  buffer[used] = 0;
  return true;
}

String &String::assign(const char *text, unsigned length) {
  if (text && reserve(length)) {
    memcpy(buffer, text, length);
    buffer[used = length] = 0;
  } else {
    free(buffer);
    buffer = nullptr, capacity = used = 0;
  }
  return *this;
}

bool String::append(const char *text, unsigned length) {
  if (!text || !length) return text;
  if (!reserve(used + length)) return false;
  memcpy(buffer + used, text, length);
  buffer[used += length] = 0;
  return true;
}

bool String::concat(long value) {
  char digits[12];
  return concat(ltoa(value, digits, 10));
}

bool String::concat(unsigned long value) {
  char digits[12];
  return concat(ultoa(value, digits, 10));
}

bool String::concat(double value) {
  char digits[20];
  return concat(dtostrf(value, 4, 2, digits));
}

bool String::startsWith(const String &part, unsigned offset) const {
  return part.used <= used && offset <= used - part.used && !memcmp(buffer + offset, part.buffer, part.used);
}

char &String::operator[](unsigned index) {
  static char outside;
  return index < used ? buffer[index] : outside = 0;
}

void String::toCharArray(char *target, unsigned size, unsigned start) const {
  if (!size) return;
  const unsigned length = min(size - 1, used - min(start, used));
  memcpy(target, buffer + start, length);
  target[length] = 0;
}

int String::find(const char *part, unsigned length, unsigned start, int step) const {
  if (length > used) return -1;
  const unsigned last = used - length;
  for (unsigned index = step < 0 ? min(start, last) : start; index <= last; index += step) {
    if (!memcmp(buffer + index, part, length)) return index;
  }
  return -1;
}

String String::substring(unsigned start, unsigned end) const {
  const unsigned first = min(min(start, end), used), after = min(max(start, end), used);
  String part;
  part.assign(text() + first, after - first);
  return part;
}

void String::replace(char old, char fresh) {
  for (char &character : *this) character = character == old ? fresh : character;
}

void String::replace(const String &old, const String &fresh) {
  for (int index = 0; old.used && (index = indexOf(old, index)) >= 0; index += fresh.used) {
    const unsigned rest = used - index - old.used;
    if (!reserve(index + fresh.used + rest)) return;
    memmove(buffer + index + fresh.used, buffer + index + old.used, rest + 1);
    memcpy(buffer + index, fresh.buffer, fresh.used);
    used = index + fresh.used + rest;
  }
}

void String::remove(unsigned start, unsigned count) {
  if (start >= used) return;
  count = min(count, used - start);
  used -= count;
  memmove(buffer + start, buffer + start + count, used - start + 1);
}

void String::toLowerCase() {
  for (char &character : *this) character = tolower(character);
}

void String::toUpperCase() {
  for (char &character : *this) character = toupper(character);
}

void String::trim() {
  unsigned start = 0, end = used;
  while (start < end && isspace(buffer[start])) start++;
  while (start < end && isspace(buffer[end - 1])) end--;
  remove(end);
  remove(0, start);
}
