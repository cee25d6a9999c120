// The UIAPduino's WebHID library, with the emulator's services in place of USB.

#pragma once
#include <Arduino.h>

#include "host.h"

struct WebHIDClass {
  void begin() { stand_in::call_host(stand_in::START_USB); }

  uint8_t available() { return stand_in::call_host(stand_in::IS_AVAILABLE); }

  uint8_t recv(uint8_t *buffer, uint8_t most = 16) {
    return stand_in::call_host(stand_in::RECEIVE, uint32_t(buffer), most);
  }

  void send(const uint8_t *buffer, uint8_t length = 8) {
    uint8_t report[8];
    for (uint8_t index = 0; index < sizeof report; index++) report[index] = index < length ? buffer[index] : 0;
    stand_in::call_host(stand_in::SEND, uint32_t(report), sizeof report);
  }

  void send(uint8_t a, uint8_t b = 0, uint8_t c = 0, uint8_t d = 0, uint8_t e = 0, uint8_t f = 0, uint8_t g = 0,
            uint8_t h = 0) {
    const uint8_t report[] = {a, b, c, d, e, f, g, h};
    stand_in::call_host(stand_in::SEND, uint32_t(report), sizeof report);
  }

  // The time that USB takes is not modelled.
  bool busy() { return false; }
};
extern WebHIDClass WebHID;
