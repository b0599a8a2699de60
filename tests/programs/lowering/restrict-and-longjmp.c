// What `restrict` promises ends with its function, which a longjmp may leave between two stores.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf escape;
static int stage;

__attribute__((noinline)) void fail(int really) {
  if (really) longjmp(escape, 1);
}

__attribute__((noinline)) void advance(int *restrict progress, int fails) {
  *progress = 1;
  fail(fails);
  *progress = 2;
}

int main(void) {
  if (!setjmp(escape)) advance(&stage, 1);
  printf("%d\n", stage);
}
