// skip: interpret
// A product that only one successor of an `asm goto` needs moves there, behind the outputs.
#include <stdio.h>

__attribute__((noinline)) int three_plus_product(int a, int b) {
  int product = a * b, three;
  asm goto("movl $3, %0; testl %1, %1; jz %l2" : "=&r"(three) : "r"(a) : : zero);
  return three + product;
zero:
  return three;
}

int main(void) { printf("%d %d\n", three_plus_product(0, 2), three_plus_product(4, 5)); }
