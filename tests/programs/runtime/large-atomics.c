// Atomic objects that no single instruction of the first x86-64 processors covers.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct triple { long a, b, c; };
static _Atomic struct triple three;
static _Atomic unsigned __int128 wide;

static void *work(void *unused) {
  for (int round = 0; round < 20000; ++round) {
    wide += (unsigned __int128)1 << 63;
    struct triple old = atomic_load(&three);
    while (!atomic_compare_exchange_weak(&three, &old, ((struct triple){old.a + 1, old.b + 2, old.c + 3}))) {}
  }
  return unused;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, 0, work, 0);
  work(0);
  pthread_join(other, 0);
  const struct triple last = atomic_exchange(&three, ((struct triple){7, 8, 9}));
  const struct triple now = three;
  printf("%ld %ld %ld %ld %ld\n", last.a, last.b, last.c, now.c, (long)(wide >> 64));
}
