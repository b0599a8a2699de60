// Putting back what was read is no idle store if one of another type came between.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void borrow(int *whole, float *real) {
  int saved = *whole;
  *real = 1;
  *whole = saved;
}

int main(void) {
  int *memory = malloc(sizeof(int));
  *memory = 7;
  borrow(memory, (float *)memory);
  printf("%d\n", *(volatile int *)memory);
  free(memory);
}
