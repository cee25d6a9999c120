// What the core's headers take from the C++ library. Debian's GCC for RISC-V has none.

#pragma once

#if __has_include(<algorithm>)
#include <algorithm>
#else

namespace std {

template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }

template <class T> void swap(T &a, T &b) {
  T first = static_cast<T &&>(a);
  a = static_cast<T &&>(b);
  b = static_cast<T &&>(first);
}

}

inline long abs(long value) { return __builtin_labs(value); }
inline long long abs(long long value) { return __builtin_llabs(value); }
inline float abs(float value) { return __builtin_fabsf(value); }
inline double abs(double value) { return __builtin_fabs(value); }

// A `float` must stay one, since a `double` takes far more flash and cycles.
#define UNARY(name)                                          \
  inline float name(float x) { return __builtin_##name##f(x); } \
  template <class T> double name(T x) { return __builtin_##name(x); }
#define BINARY(name)                                                      \
  inline float name(float x, float y) { return __builtin_##name##f(x, y); } \
  template <class T, class U> double name(T x, U y) { return __builtin_##name(x, y); }
UNARY(acos) UNARY(asin) UNARY(atan) UNARY(ceil) UNARY(cos) UNARY(exp) UNARY(fabs) UNARY(floor) UNARY(log)
UNARY(log10) UNARY(log2) UNARY(round) UNARY(sin) UNARY(sqrt) UNARY(tan) UNARY(tanh) UNARY(trunc)
BINARY(atan2) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot) BINARY(pow)
#undef UNARY
#undef BINARY

#endif

// So both arguments need the same type, as on the board.
using std::max;
using std::min;
