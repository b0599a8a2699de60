// Each way out of a scope runs its cleanups, innermost first, and frees its variable length arrays.
#include <stdio.h>

static void say(int *value) { printf("%d ", *value); *value = -1; }
#define NOISY(name, value) __attribute__((cleanup(say))) int name = value

static int leave(int how) {
  NOISY(outer, 1);
  for (NOISY(counter, 2); counter < 4; counter++) {
    NOISY(inner, 10);
    if (how == 0) break;
    if (how == 1) continue;
    if (how == 2) goto out;
    switch (how) {
      case 3: { NOISY(arm, 20); break; }
      default: return inner + ({ NOISY(temporary, 30); temporary; });
    }
  }
out:
  return outer;
}

static __attribute__((noinline)) int touch(char *bytes, int size) { return bytes[size - 1] = 1; }

int main(int argc, char **argv) {
  for (int how = 0; how < 5; how++) printf("=> %d\n", leave(how));
  int rounds = 0;
again:;
  char big[argc << 16];
  rounds += touch(big, sizeof big);
  if (rounds < 2000) goto again;
  int grid[argc + 1][argc + 2], (*row)[argc + 2] = grid + 1;
  printf("%d %zu %td\n", rounds, sizeof grid, row - grid);
}
