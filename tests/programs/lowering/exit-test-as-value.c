// The test that ends a loop is also a value within it.
#include <stdio.h>

__attribute__((noinline)) void mark_all_but_last(int *p, int count) {
  int i = 0, more;
  do {
    more = ++i < count;
    *p++ = more;
  } while (more);
}

int main(void) {
  int marks[3];
  mark_all_but_last(marks, 3);
  printf("%d %d %d\n", marks[0], marks[1], marks[2]);
}
