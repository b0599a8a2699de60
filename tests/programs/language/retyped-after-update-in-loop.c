// A store of another type that follows an update in a loop stays the last one.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void update(int* count, float* real, int trips) {
  do {
    *count += 1;
    *real = 2;
  } while (--trips);
}

int main(void) {
  void* place = calloc(1, 4);
  update(place, place, 1);
  printf("%g\n", *(float*)place);
  int count = 0;
  update(&count, place, 5);
  printf("%d\n", count);
  free(place);
}
