// Each way in which control can enter or leave a stretch of machine code.
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

static jmp_buf way_back;
static _Thread_local int per_thread;

APART int equal(double a, double b) {
  if (a == b) return puts("equal");
  return a != b + 1 ? 2 : printf("next\n");
}

APART void escape(int n) {
  if (n % 3 == 0) longjmp(way_back, 1);
  per_thread += n;
}

APART int jumps_back(int n) {
  if (setjmp(way_back)) return -1;
  escape(n);
  return per_thread;
}

APART int dispatch(const char* code) {
  static void* const handlers[] = {&&add, &&twice, &&stop};
  int value = 0;
  goto* handlers[*code++ - '0'];
add:
  value += 3;
  goto* handlers[*code++ - '0'];
twice:
  value *= 2;
  goto* handlers[*code++ - '0'];
stop:
  return value;
}

APART int choose(int n) {
  switch (n % 7) {
    case 0: return equal(n, 7);
    case 1: return equal(NAN, n);
    case 2: return equal(n, n - 1);
    case 3: return dispatch("0101002");
    case 4: return jumps_back(n);
    case 5: return (int)((long double)n / 3);
  }
  return n;
}

APART int large_frames(int n) {
  char fixed[20000], variable[n];
  memset(fixed, 1, sizeof fixed);
  memset(variable, 2, n);
  return snprintf(NULL, 0, "%.3s%.3s", fixed, variable);
}

// A leaf, whose spills are in the red zone.
APART long crowded(const long* x, int n) {
  long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12;
  long m = 13, o = 14, p = 15, q = 16;
  while (n--) {
    a += x[n], b ^= a, c += b, d ^= c, e += d, f ^= e, g += f, h ^= g;
    if (h & 1) i += h, j ^= i, k += j, l ^= k;
    m += l, o ^= m, p += o, q ^= p;
  }
  return a + b + c + d + e + f + g + h + i + j + k + l + m + o + p + q;
}

static int compare(const void* a, const void* b) { return *(const long*)a - *(const long*)b; }

int main(void) {
  long values[60];
  for (int n = 0; n < 60; n++) values[n] = choose(n);
  qsort(values, 60, sizeof *values, compare);
  printf("%ld %d\n", crowded(values, 60), large_frames(30000));
  exit(0);
}
