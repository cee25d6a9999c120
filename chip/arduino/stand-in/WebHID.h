// The UIAPduino's WebHID library, with the host's services in place of USB.

#pragma once
#include <Arduino.h>

namespace stand_in {
void start_usb(), send(const uint8_t *buffer, uint8_t length);
uint8_t is_available(), is_busy(), receive(uint8_t *buffer, uint8_t most);
}

struct WebHIDClass {
  void begin() { stand_in::start_usb(); }
  uint8_t available() { return stand_in::is_available(); }
  bool busy() { return stand_in::is_busy(); }
  uint8_t recv(uint8_t *buffer, uint8_t most = 16) { return stand_in::receive(buffer, most); }
  void send(const uint8_t *buffer, uint8_t length = 8) { stand_in::send(buffer, length); }

  void send(uint8_t a, uint8_t b = 0, uint8_t c = 0, uint8_t d = 0, uint8_t e = 0, uint8_t f = 0, uint8_t g = 0,
            uint8_t h = 0) {
    const uint8_t report[] = {a, b, c, d, e, f, g, h};
    send(report, sizeof report);
  }
};
extern WebHIDClass WebHID;
