// The kinds of aliasing that C or GNU C allows all survive the optimizer.
#include <stdio.h>

typedef int __attribute__((may_alias)) any_int;
union number { float real; int bits; short halves[2]; };
struct holder { union { float real; struct { int bits; }; }; };
struct bytes { unsigned char first, rest[3]; };
struct inner { int a, b; };
struct outer { long tag; struct inner inner; };
#define APART static __attribute__((noinline))

APART int through_union(union number *a, union number *b, int i) {
  a->real = 1;
  b->halves[i] = 0x4000;
  return a->real;
}
APART int through_anonymous(struct holder *a, struct holder *b) { a->bits = 0; b->real = 2; return a->bits; }
APART int through_may_alias(float *a, any_int *b) { *a = 1; *b = 0; return *a; }
APART int through_bytes(int *a, struct bytes *b, int i) { *a = 0; b->rest[i] = 1; return *a; }
APART int through_nesting(struct outer *a, struct inner *b, unsigned *c) {
  a->inner.b = 1;
  b->b += 2;
  *c += 4;
  return a->inner.b;
}

int main(void) {
  union number n;
  struct holder h;
  struct outer o;
  float f;
  int i;
  printf("%d %x %d ", through_union(&n, &n, 1), through_anonymous(&h, &h), through_may_alias(&f, (any_int *)&f));
  printf("%d %d\n", through_bytes(&i, (struct bytes *)&i, 0), through_nesting(&o, &o.inner, (unsigned *)&o.inner.b));
}
