// Vectors of every size: operators, conversions, shuffles, and passing them.
#include <stdio.h>

typedef char chars __attribute__((vector_size(4)));
typedef short shorts __attribute__((vector_size(8)));
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef long longs __attribute__((vector_size(32)));

#define SHOW(v) printf("%g %g %g %g\n", (double)(v)[0], (double)(v)[1], (double)(v)[2], (double)(v)[3])

static __attribute__((noinline)) longs widen(chars a, shorts b, ints c, longs d) {
  return __builtin_convertvector(a, longs) + __builtin_convertvector(b, longs) +
         __builtin_convertvector(c, longs) * d;
}

int main(int argc, char **argv) {
  chars c = {127, -128, 3, 4};
  shorts s = {1, 2, argc};
  ints i = {10, 20, 30, 40};
  longs l = {1, -1, 2, -2};
  c += 1;
  s = -s << 2;
  i[argc]++;
  longs old = l++;
  SHOW(widen(c, s, i, old));
  SHOW(l);
  SHOW(i > 20);
  SHOW(__builtin_convertvector(i, floats) / 4);
  SHOW(__builtin_shuffle(i, ~i, (ints){7, 0, 9, 4}));
  SHOW(__builtin_shufflevector(s, s, 2, 5, 0, 0));
  printf("%lx %x\n", (long)s, ((ints)(floats){1})[0]);
}
