// flags: -std=c23
// A _BitInt wraps at its own width, whatever the size of the word that holds it.
#include <stdio.h>

static __attribute__((noinline)) unsigned _BitInt(7) next(unsigned _BitInt(7) x) { return ++x; }

int main(void) {
  volatile unsigned _BitInt(7) small = 127;
  volatile _BitInt(33) medium = -1;
  volatile unsigned _BitInt(100) large = -1;
  printf("%d %d %d\n", (int)next(small), (int)(small * small), (int)~small);
  printf("%ld %ld\n", (long)(unsigned _BitInt(33))medium, (long)(_BitInt(33))0x1ffffffff);
  large = large << 40;
  printf("%lx %lx %g\n", (long)(large >> 64), (long)large, (double)(large / 3));
  switch (small) {
    case 127: puts("found");
  }
}
