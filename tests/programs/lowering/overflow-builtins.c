// The overflow builtins, for every mixture of types and at the edges of each.
#include <stdio.h>

typedef __int128 wide;
typedef unsigned __int128 uwide;
static volatile uwide edges[] = {0, 1, 2, -1, -2, 127, 128, 0x7fffffff, 0x80000000, 0xffffffff,
                                 -0x80000000L, ~0UL, ~0UL / 2, 1UL << 63, (uwide)1 << 64,
                                 (uwide)1 << 127, ((uwide)1 << 127) - 1, -((uwide)1 << 63)};
enum { kCount = sizeof edges / sizeof *edges };
static unsigned long hash;

static __attribute__((noinline)) void note(int overflows, uwide result) {
  hash = (hash * 33 + overflows) * 0x100000001b3 + (unsigned long)(result ^ result >> 61);
}

#define TRY(A, B, R)                                         \
  for (int i = 0; i < kCount * kCount; i++) {                \
    A a = edges[i / kCount];                                 \
    B b = edges[i % kCount];                                 \
    R r;                                                     \
    int o;                                                   \
    o = __builtin_add_overflow(a, b, &r), note(o, r);        \
    o = __builtin_sub_overflow(a, b, &r), note(o, r);        \
    o = __builtin_mul_overflow(a, b, &r), note(o, r);        \
  }
#define RESULTS(A, B)                                                                  \
  static void try_##A##_##B(void) {                                                    \
    TRY(A, B, char) TRY(A, B, int) TRY(A, B, unsigned) TRY(A, B, long) TRY(A, B, ulong) \
    TRY(A, B, wide) TRY(A, B, uwide) printf(#A " " #B " %lx\n", hash);                 \
  }
typedef unsigned long ulong;
#define PAIRS(X)                                                                        \
  X(int, int) X(unsigned, unsigned) X(int, unsigned) X(long, long) X(ulong, ulong)      \
  X(long, ulong) X(wide, wide) X(uwide, uwide) X(wide, uwide) X(uwide, int) X(short, wide)
PAIRS(RESULTS)

int main(void) {
#define RUN(A, B) try_##A##_##B();
  PAIRS(RUN)
}
