// skip: interpret
// Operands go where their constraints allow, and outputs reach their variables on every path.
#include <stdio.h>

static int jumps(int x) {
  int out;
  asm goto("leal 1(%1), %0\n\ttestl %1, %1\n\tjz %l[zero]" : "=&r"(out) : "r"(x) : "cc" : zero);
  return out;
zero:
  return out + 100;
}

int main(void) {
  int sum = 5, cell = 7;
  asm("addl %[step], %[sum]" : [sum] "+r"(sum) : [step] "ir"(3));
  asm("addl %1, %0" : "+m"(cell) : "ir"(sum));
  asm("shll %b2, %0" : "=r"(sum) : "0"(sum), "Ic"(cell - 13));
  printf("%d %d\n", sum, cell);

  unsigned long low, high;
  asm("mulq %3" : "=a"(low), "=d"(high) : "a"(~0UL), "rm"(16UL));
  _Bool is_below;
  asm("cmpq %2, %1" : "=@ccb"(is_below) : "r"(high), "r"(low));
  register long pinned asm("r10") = 21;
  asm("addq %%r10, %%r10" : "+r"(pinned));
  printf("%lx %lx %d %ld\n", high, low, is_below, pinned);

  struct { short a, b; } halves = {1, 2};
  struct { unsigned field : 5; } holder = {3};
  double root;
  asm("roll $16, %0" : "+r"(halves));
  asm("incl %k0" : "+r"(holder.field));
  asm("sqrtsd %1, %0" : "=x"(root) : "xm"(6.25));
  printf("%d %d %g %d %d\n", halves.a, holder.field, root, jumps(0), jumps(4));
}
