// Two variables that feed each other round a loop become two phis, which must be copied in
// parallel when the program leaves SSA form:
//   huecc -O2 --emit=ssa examples/fibonacci.c
#include <stdio.h>

unsigned long fibonacci(int n) {
  unsigned long current = 0, next = 1;
  while (n-- > 0) {
    unsigned long sum = current + next;
    current = next;
    next = sum;
  }
  return current;
}

int main(void) {
  for (int n = 10; n <= 90; n += 20) printf("F(%d) = %lu\n", n, fibonacci(n));
  return 0;
}
