// Inlined calls, and arguments that move about. The comments in capitals mark lines.
#include <stdlib.h>

volatile int sink;

__attribute__((noinline)) void stop(int code) { sink = code; }

static inline void inner(int x) {
  stop(x + 1);  // INNER
  sink = 0;
}

static inline void outer(int x) {
  inner(x * 2);  // OUTER
  sink = 1;
}

// Keeps more arguments across the call than there are registers that a call preserves.
__attribute__((noinline)) long crowded(long a, int b, short c, long d, long e, long f, long g,
                                       double h, int dead) {
  sink = dead;
  long before = a * b ^ sink;
  outer(b);  // CROWDED
  return before + a + b + c + d + e + f + g + h;
}

__attribute__((noinline)) int changed(int n) {
  int original = n;
  n = 99;
  stop(0);
  return original;
}

__attribute__((noinline)) int countdown(int n, int *seen) {
  if (n == 0) return *seen;
  stop(-n);
  return countdown(n - 1, seen);
}

int main(int argc, char **argv) {
  int numbers[3] = {7, 8, 9};
  int one = argc;
  sink = crowded(one, one + 1, one + 2, one + 3, one + 4, one + 5, one + 6, one + 0.5, one + 7);
  sink = changed(one + 4) + countdown(one + 1, numbers);
  if (argc > 1) {
    char *freed = malloc(8);
    free(freed);
    sink = *(volatile char *)freed;  // FREED
  }
  return 0;
}
