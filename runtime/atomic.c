// Atomic operations on objects of any size, under the names of gcc's libatomic. Each takes a lock
// that is chosen by the object's address. The orders that callers pass are ignored.
#include "routines.h"

// These are exported, unlike the other routines: a program and its libraries must share the locks.
// The names belong to builtins, so they can be given only as labels.
#define ATOMIC(Result, name, ...)                                                  \
  __attribute__((weak)) Result atomic_##name(__VA_ARGS__) __asm__("__atomic_" #name); \
  Result atomic_##name(__VA_ARGS__)

_Bool compare_exchange_16(void *object, void *expected, UnsignedWide desired) __asm__(
    "__atomic_compare_exchange_16");

enum { LOCK_COUNT = 64, CACHE_LINE = 64 };
static char locks[LOCK_COUNT][CACHE_LINE];

static char *acquire(const void *object) {
  char *lock = locks[(Word)object / CACHE_LINE % LOCK_COUNT];
  while (__atomic_test_and_set(lock, __ATOMIC_SEQ_CST)) __asm__ volatile("pause");
  return lock;
}

// Other code may work on such an object with cmpxchg16b, and take no lock.
static int is_aligned_pair(Word size, const void *object) {
  return size == 16 && (Word)object % 16 == 0;
}

// Stores `desired` if there is one and the object equals `expected`, or that is null. Gives the
// old contents in `old` if there is one and `expected` was not met. `old` may be one of the others.
static _Bool update(Word size, char *object, const char *expected, const char *desired, char *old) {
  if (is_aligned_pair(size, object)) {
    UnsignedWide seen = 0, replacement = 0;
    if (expected) __builtin_memcpy(&seen, expected, 16);
    if (desired) __builtin_memcpy(&replacement, desired, 16);
    _Bool stored;
    do stored = compare_exchange_16(object, &seen, replacement);
    while (!stored && desired && !expected);
    if (old && !(expected && stored)) __builtin_memcpy(old, &seen, 16);
    return stored;
  }
  char *lock = acquire(object);
  const _Bool stores = desired && (!expected || __builtin_memcmp(object, expected, size) == 0);
  for (Word index = 0; index < size; ++index) {
    const char byte = object[index];
    if (stores) object[index] = desired[index];
    if (old && !(expected && stores)) old[index] = byte;
  }
  __atomic_clear(lock, __ATOMIC_SEQ_CST);
  return stores;
}

ATOMIC(void, load, Word size, void *object, void *result) { update(size, object, 0, 0, result); }

ATOMIC(void, store, Word size, void *object, void *value) { update(size, object, 0, value, 0); }

ATOMIC(void, exchange, Word size, void *object, void *value, void *result) {
  update(size, object, 0, value, result);
}

ATOMIC(_Bool, compare_exchange, Word size, void *object, void *expected, void *desired) {
  return update(size, object, expected, desired, expected);
}

ATOMIC(_Bool, is_lock_free, Word size, void *object) {
  return size <= 8 && (size & (size - 1)) == 0 && ((Word)object & (size - 1)) == 0;
}

// gcc's compound assignment to an atomic floating object raises its exceptions through this.
ATOMIC(void, feraiseexcept, int exceptions) {
  unsigned status;
  __asm__ volatile("stmxcsr %0" : "=m"(status));
  status |= exceptions & 0x3d;
  __asm__ volatile("ldmxcsr %0" : : "m"(status));
}
