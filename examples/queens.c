// Counts the ways to place N queens, with a bit for each attacked column. Values live across the
// recursive call, so the allocator must choose what to spill when registers are few:
//   huecc -O2 --registers=6 --run examples/queens.c -- 12
#include <stdio.h>
#include <stdlib.h>

static long count(unsigned all, unsigned columns, unsigned left, unsigned right) {
  if (columns == all) return 1;
  long ways = 0;
  for (unsigned open = all & ~(columns | left | right); open != 0; open &= open - 1) {
    unsigned queen = open & -open;
    ways += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return ways;
}

int main(int argc, char** argv) {
  int size = argc > 1 ? atoi(argv[1]) : 10;
  if (size < 1 || size > 20) {
    fputs("the size must be from 1 to 20\n", stderr);
    return 1;
  }
  printf("%d queens: %ld ways\n", size, count((1u << size) - 1, 0, 0, 0));
  return 0;
}
