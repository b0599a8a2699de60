// A store gives allocated memory a new type, so stores of different types keep their order.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void store_both(int *whole, float *real, int count) {
  for (int i = 0; i < count; ++i) {
    *whole = i;
    *real = i;
  }
}

__attribute__((noinline)) void store_many(int *whole, float *reals, int count) {
  for (int i = 0; i < count; ++i) {
    *whole = i;
    reals[i] = i;
  }
}

int main(void) {
  float *memory = malloc(4 * sizeof(float));
  store_both((int *)memory, memory, 3);
  printf("%g\n", memory[0]);
  store_many((int *)(memory + 3), memory, 4);
  printf("%g\n", memory[3]);
  free(memory);
}
