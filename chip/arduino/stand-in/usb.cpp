// Messages pass through one buffer each way, which the sketch copies byte by byte, as in the core.

#include <WebHID.h>

#include "costs.h"
#include "host.h"

WebHIDClass WebHID;

namespace stand_in {

void start_usb() {
  delay(1);
  host_call(HOST_START_USB, 0);
}

uint8_t is_available() { return host_poll(HOST_POLL); }
uint8_t is_busy() { return host_call(HOST_IS_BUSY, 0); }

uint8_t receive(uint8_t *buffer, uint8_t most) {
  // The host's result is the length of the report.
  const int length = min<uint32_t>(host_poll(HOST_RECEIVE), most);
  for (int index = 0; index < length; index++) buffer[index] = _stand_in_received[index];
  return length;
}

void send(const uint8_t *buffer, uint8_t length) {
  int index = 0;
  for (; index < min<int>(length, sizeof _stand_in_sent); index++) _stand_in_sent[index] = buffer[index];
  for (; index < sizeof _stand_in_sent; index++) _stand_in_sent[index] = 0;
  SPEND(12);
  host_call(HOST_SEND, 0);
}

}
