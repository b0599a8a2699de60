// A counter that steps over its bound never ends the loop; the other exit does.
#include <stdio.h>

__attribute__((noinline)) int sum_to_zero(const int *p, int bound) {
  int sum = 0;
  for (int i = 0; i != bound; i += 2) {
    if (*p == 0) break;
    sum += *p++;
  }
  return sum;
}

int main(void) {
  int numbers[] = {1, 2, 3, 4, 5, 6, 0};
  printf("%d %d\n", sum_to_zero(numbers, 4), sum_to_zero(numbers, 5));
}
