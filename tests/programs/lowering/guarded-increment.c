// Merging two tests runs the increment between them where it would overflow.
#include <limits.h>
#include <stdio.h>

static int rounds;

__attribute__((noinline)) int count_round(void) { return ++rounds > 100; }

__attribute__((noinline)) void run_from(int i) {
  do {
    if (count_round()) return;
  } while (i < 1000 && ++i < 50);
}

int main(void) {
  run_from(INT_MAX);
  printf("%d\n", rounds);
}
