// The core's two allocators, with their limits.

#include <Arduino.h>

#include "costs.h"
#include "host.h"

// `malloc` stacks its blocks between the data and the last 448 bytes of the RAM. The room of a freed
// block comes back only when every later one is freed too.

extern "C" char _stack_end[], _heap_limit[];
// The host reads these to see how much the heap has taken.
extern "C" char *_stand_in_heap_end, *_stand_in_heap_peak;

namespace {

struct Block {
  Block *earlier;
  uint16_t bytes;
  bool is_freed;

  static Block *of(void *content) { return static_cast<Block *>(content) - 1; }
  char *content() { return reinterpret_cast<char *>(this + 1); }

  // Only the newest block has room to grow.
  [[gnu::always_inline]] bool resize(size_t wanted) {
    const size_t rounded = wanted ? (wanted + 3) & ~3 : 4;
    if (wanted > UINT16_MAX || content() + rounded > _heap_limit) return false;
    bytes = rounded;
    _stand_in_heap_end = content() + rounded;
    return true;
  }
};

Block *newest;

}

[[gnu::noinline]] void *malloc(size_t bytes) {
  RESERVE(40, 8);
  const auto block = reinterpret_cast<Block *>(newest ? _stand_in_heap_end : _stack_end);
  if (!block->resize(bytes)) return nullptr;
  block->earlier = newest;
  block->is_freed = false;
  return (newest = block)->content();
}

[[gnu::noinline]] void free(void *content) {
  if (!newest || content < _stack_end + sizeof(Block) || content > newest->content()) return;
  Block::of(content)->is_freed = true;
  _stand_in_heap_peak = max(_stand_in_heap_peak, _stand_in_heap_end);
  for (; newest && newest->is_freed; newest = newest->earlier) _stand_in_heap_end = reinterpret_cast<char *>(newest);
  SPEND(36);
}

void *calloc(size_t count, size_t each) {
  size_t bytes;
  // The barrier keeps the compiler from seeing a `calloc` in this function.
  void *content = __builtin_mul_overflow(count, each, &bytes) ? nullptr : malloc(bytes);
  asm("" : "+r"(content));
  return content ? memset(content, 0, bytes) : nullptr;
}

void *realloc(void *content, size_t bytes) {
  if (!content) return malloc(bytes);
  if (!bytes) return free(content), nullptr;
  Block *const block = Block::of(content);
  if (bytes <= block->bytes) return content;
  if (block == newest) return block->resize(bytes) ? content : nullptr;
  void *const moved = malloc(bytes);
  if (moved) {
    memcpy(moved, content, block->bytes);
    free(content);
  }
  return moved;
}

// `new` has a pool of its own, from which it takes multiples of 16 bytes and gets nothing back.

void *operator new(size_t bytes) {
  alignas(16) static char pool[256];
  static size_t used;
  const size_t start = used;
  used += bytes ? (bytes + 15) & ~15 : 16;
  if (bytes > sizeof pool || used > sizeof pool) host_call(HOST_OUT_OF_MEMORY, 0);
  return pool + start;
}

void *operator new[](size_t bytes) { return operator new(bytes); }
void operator delete(void *) noexcept {}
void operator delete[](void *) noexcept {}
void operator delete(void *, size_t) noexcept {}
void operator delete[](void *, size_t) noexcept {}
