// skip: interpret
// An output in the register of a "t" input replaces it, as in clang, but goes above an "f" input.
static long double root(long double x) {
  long double result;
  asm("fsqrt" : "=t"(result) : "t"(x));
  return result;
}

static long double root_of_a_copy(long double x) {
  long double result;
  asm("fld %1\n\tfsqrt" : "=&t"(result) : "f"(x));
  return result;
}

int main(void) {
  for (volatile int n = 0; n < 20; ++n) {  // more often than the stack is deep
    if (root(n * n) != n || root_of_a_copy(n * n) != n) return 1;
  }
  enum { kStackFault = 0x40, kTopOfStack = 0x3800 };
  unsigned short status;
  asm volatile("fnstsw %0" : "=m"(status));
  return status & (kStackFault | kTopOfStack) ? 2 : 0;
}
