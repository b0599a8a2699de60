#include <stdio.h>
int main(void) {
  long x = 41;
  {
    __auto_type x = x + 1;
    printf("%ld %zu\n", x, sizeof x);
  }
}
