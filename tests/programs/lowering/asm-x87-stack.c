// skip: interpret
// Each x87 input has a register of its own, and the stack is empty again after the statement.
static long double add(long double a, long double b) {
  asm("fadd %1, %0" : "+t"(a) : "f"(b));
  return a;
}

static long double multiply_add(long double a, long double b, long double c) {
  asm("fmul %1, %0\n\tfadd %2, %0" : "+t"(a) : "f"(b), "f"(c));
  return a;
}

static int round_and_pop(long double x) {
  int whole;
  asm("fistpl %0" : "=m"(whole) : "t"(x) : "st");
  return whole;
}

static int round_a_copy(long double x) {
  int whole;
  asm("fld %%st(0)\n\tfistpl %0" : "=m"(whole) : "t"(x) : "st(7)");
  return whole;
}

int main(void) {
  for (volatile int n = 0; n < 20; ++n) {  // more often than the stack is deep
    if (add(1, n) != n + 1 || multiply_add(3, n, 100) != 3 * n + 100) return 1;
    if (round_and_pop(n) != n || round_a_copy(n) != n) return 2;
  }
  return 0;
}
