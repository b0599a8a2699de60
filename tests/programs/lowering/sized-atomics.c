#include <stdio.h>
int main(void) {
  unsigned char bytes[4] __attribute__((aligned(4))) = {255, 1};
  void *untyped = bytes;
  printf("%d ", __sync_fetch_and_add_1(untyped, 1));
  printf("%d ", __atomic_load_2(untyped, __ATOMIC_SEQ_CST));
  printf("%d ", __sync_bool_compare_and_swap_4(untyped, 256, 7));
  printf("%u\n", __atomic_or_fetch_4(untyped, 8, __ATOMIC_RELAXED));
  long value = 1, expected = 2;
  __atomic_store_8(&value, 3, __ATOMIC_RELEASE);
  printf("%d ", __atomic_compare_exchange_8(&value, &expected, 4, 0, 5, 5));
  printf("%ld ", expected);
  __sync_lock_release_8(&value);
  printf("%ld\n", value);
}
