// Atomic operations on aligned 16-byte objects, under the names of gcc's libatomic. All are built
// on cmpxchg16b, which is sequentially consistent, so the orders that callers pass are ignored.
#include "routines.h"

// The names belong to builtins, so they can be given only as labels.
#define ATOMIC(Result, name, ...)                                    \
  ROUTINE Result atomic_##name(__VA_ARGS__) __asm__("__atomic_" #name "_16"); \
  Result atomic_##name(__VA_ARGS__)

ATOMIC(_Bool, compare_exchange, UnsignedWide *object, UnsignedWide *expected, UnsignedWide desired) {
  Word low = (Word)*expected, high = high_word(*expected);
  __asm__ volatile("lock cmpxchg16b %0"
                   : "+m"(*object), "+a"(low), "+d"(high)
                   : "b"((Word)desired), "c"(high_word(desired))
                   : "memory", "cc");
  if (join_words(high, low) == *expected) return 1;
  *expected = join_words(high, low);
  return 0;
}

ATOMIC(UnsignedWide, load, UnsignedWide *object) {
  UnsignedWide value = 0;
  atomic_compare_exchange(object, &value, 0);
  return value;
}

#define UPDATE(name, replacement, result)                                   \
  ATOMIC(UnsignedWide, name, UnsignedWide *object, UnsignedWide value) {    \
    UnsignedWide old = *object;                                             \
    while (!atomic_compare_exchange(object, &old, replacement)) continue;   \
    return result;                                                          \
  }
#define OPERATION(name, replacement)      \
  UPDATE(fetch_##name, replacement, old)  \
  UPDATE(name##_fetch, replacement, replacement)

UPDATE(exchange, value, old)
OPERATION(add, old + value)
OPERATION(sub, old - value)
OPERATION(and, old & value)
OPERATION(or, old | value)
OPERATION(xor, old ^ value)
OPERATION(nand, ~(old & value))

ATOMIC(void, store, UnsignedWide *object, UnsignedWide value) { atomic_exchange(object, value); }
