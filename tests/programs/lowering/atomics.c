// Atomic objects of every shape, and the builtins behind <stdatomic.h>.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static _Atomic long total;
static _Atomic double real;
static _Atomic unsigned char bits;

static void *work(void *unused) {
  for (int i = 0; i < 2000; i++) total += 3, real += 0.5, bits ^= 1 << i % 3, total--;
  return unused;
}

int main(void) {
  pthread_t threads[3];
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  printf("%ld %g %d\n", total, real, bits);

  int numbers[4] = {0}, *_Atomic cursor = numbers;
  cursor += 2;
  printf("%td ", cursor++ - numbers);
  printf("%td\n", cursor - numbers);

  struct pair { short a, b; } expected = {1, 3};
  _Atomic struct pair pair = (struct pair){1, 2};
  for (int i = 0; i < 2; i++) printf("%d ", atomic_compare_exchange_strong(&pair, &expected, ((struct pair){7, 8})));
  struct pair now = pair;
  printf("%d %d\n", expected.b, now.b);

  _Atomic _Bool flag = 0;
  flag += 2;
  short plain = 12;
  printf("%d %d ", flag, __sync_nand_and_fetch(&plain, 10));
  printf("%d ", __atomic_fetch_sub(&plain, 1, __ATOMIC_RELAXED));
  printf("%d ", __sync_val_compare_and_swap(&plain, -10, 4));
  printf("%d\n", plain);
}
