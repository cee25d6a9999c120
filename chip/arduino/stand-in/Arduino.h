// The common part of the board's Arduino core. The IDE puts this header before every sketch, so a
// sketch cannot define its names again. Families with a prefix, such as GPIO_ and RCC_, are left out.

#pragma once
#include <avr/pgmspace.h>
#include <binary.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The C library's macro needs a stream, which the core does not have.
#undef putchar

typedef enum { NoREADY, READY } ErrorStatus;
typedef enum { DISABLE, ENABLE } FunctionalState;
typedef enum { RESET, SET } FlagStatus;
enum BitOrder { LSBFIRST, MSBFIRST };

typedef bool boolean;
typedef unsigned word, uint;
typedef uint8_t byte, u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;

#define LOW 0
#define HIGH 1
#define INPUT 0
#define OUTPUT 1
#define INPUT_PULLUP 2
#define INPUT_PULLDOWN 3
#define INPUT_FLOATING INPUT
#define INPUT_ANALOG 4
#define OUTPUT_OD 5

#define PA1 A1
#define PA2 A0
#define PC0 2
#define PC1 3
#define PC2 4
#define PC3 5
#define PC4 A2
#define PC5 7
#define PC6 8
#define PC7 9
#define PD0 10
#define PD1 11
#define PD2 A3
#define PD3 A4
#define PD4 A7
#define PD5 A5
#define PD6 A6
#define PD7 17
#define LED_BUILTIN PC0
static const uint8_t A0 = 0xc0, A1 = 0xc1, A2 = 0xc2, A3 = 0xc3, A4 = 0xc4, A5 = 0xc5, A6 = 0xc6, A7 = 0xc7;
enum { D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12, D13, D14, D15, D16, D17, D18, D19, D20, D21 };

#define PI 3.14159265358979323846
#define HALF_PI (PI / 2)
#define TWO_PI (PI * 2)
#define DEG_TO_RAD (PI / 180)
#define RAD_TO_DEG (180 / PI)
#define EULER 2.71828182845904523536
#define radians(angle) ((angle) * DEG_TO_RAD)
#define degrees(angle) ((angle) * RAD_TO_DEG)

#define clockCyclesPerMicrosecond() (SystemCoreClock / 1000000L)
#define _BV(index) (1 << (index))
#define bit(index) (1UL << (index))
#define bitRead(bits, index) ((bits) >> (index) & 1)
#define bitSet(bits, index) ((bits) |= bit(index))
#define bitClear(bits, index) ((bits) &= ~bit(index))
#define bitWrite(bits, index, is_set) ((is_set) ? bitSet(bits, index) : bitClear(bits, index))
#define lowByte(value) ((uint8_t)(value))
#define highByte(value) ((uint8_t)((value) >> 8))
#define constrain(value, least, most) ((value) < (least) ? (least) : (value) > (most) ? (most) : (value))
#define sq(value) ((value) * (value))

// The stand-in has no interrupts.
#define interrupts() ((void)0)
#define noInterrupts() ((void)0)

#ifdef __cplusplus
extern "C" {
#endif

void setup(void), loop(void), yield(void);
uint32_t millis(void), micros(void);
void delay(uint32_t milliseconds), delayMicroseconds(uint32_t microseconds);
// A pin reads as it was last written, and as high if it is pulled up.
void pinMode(uint32_t pin, uint32_t mode), digitalWrite(uint32_t pin, uint32_t level), digitalToggle(uint32_t pin);
int digitalRead(uint32_t pin);
// There is no noise, so that a game can be repeated.
uint32_t analogRead(uint32_t pin);
extern uint32_t SystemCoreClock;

char *itoa(int value, char *text, int base), *utoa(unsigned value, char *text, int base);
char *ltoa(long value, char *text, int base), *ultoa(unsigned long value, char *text, int base);
char *dtostrf(double value, signed char width, unsigned char decimals, char *text);

#ifndef __cplusplus
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#else
}

#include <ctype.h>

#include "overloads.h"
#include "WString.h"
#include "Print.h"

long random(long limit), random(long least, long limit);
void randomSeed(uint32_t seed);
long map(long value, long from_low, long from_high, long to_low, long to_high);

inline uint16_t makeWord(uint16_t value) { return value; }
inline uint16_t makeWord(byte high, byte low) { return high << 8 | low; }
#define word(...) makeWord(__VA_ARGS__)

inline bool isAlpha(int character) { return isalpha(character); }
inline bool isAlphaNumeric(int character) { return isalnum(character); }
inline bool isDigit(int character) { return __builtin_isdigit(character); }
inline bool isLowerCase(int character) { return islower(character); }
inline bool isPrintable(int character) { return isprint(character); }
inline bool isSpace(int character) { return isspace(character); }
inline bool isUpperCase(int character) { return isupper(character); }
inline int toLowerCase(int character) { return tolower(character); }
inline int toUpperCase(int character) { return toupper(character); }

// The stand-in reserves the names below without implementing them, so a sketch that uses one does
// not build here.

namespace stand_in {
struct Lacking;
using Function = void(Lacking);
}

// Constants, types and objects.
extern stand_in::Lacking MISO, MOSI, SCK, SCL, SDA, SS, SS1, SS2, SS3, NC, CHN0, CHN1, CHP0, CHP1,
  FirstPort, LastPort, PortA, PortC, PortD, PortEND, PortName, PinName, PinMap, BitAction, ITStatus,
  IRQn, SKIP_ALL, SKIP_NONE, SKIP_WHITESPACE, HardwareTimer, digitalPin, sc8, sc16, sc32, uc8, uc16,
  uc32, vs8, vs16, vs32, vu8, vu16, vu32, vsc8, vsc16, vsc32, vuc8, vuc16, vuc32;

// Functions.
stand_in::Function analogReference, analogWrite, attachInterrupt, detachInterrupt, isAscii, isControl,
  isGraph, isPunct, isWhitespace, noTone, pulseIn, shiftIn, shiftOut, toAscii, tone, GetTick, SystemInit;
#endif

// A macro also takes its name from local variables and members, so these must be macros here too.
#define LACKING_MACRO _Pragma("GCC error \"the board's core defines this macro, and the stand-in lacks it\"")
#define CHANGE LACKING_MACRO
#define FALLING LACKING_MACRO
#define RISING LACKING_MACRO
#define DEFAULT LACKING_MACRO
#define EXTERNAL LACKING_MACRO
#define DISPLAY LACKING_MACRO
#define SERIAL LACKING_MACRO
#define WEAK LACKING_MACRO
#define NP LACKING_MACRO
#define NOPULL LACKING_MACRO
#define PULLUP LACKING_MACRO
#define USER_BTN LACKING_MACRO
#define FLASH LACKING_MACRO
#define EXTI LACKING_MACRO
#define OB LACKING_MACRO
#define PWR LACKING_MACRO
#define RCC LACKING_MACRO
#define TIM1 LACKING_MACRO
#define TIM2 LACKING_MACRO
#define SysTick LACKING_MACRO
