// The switch's block holds nothing else, is its own target, and needs no code for its first test.
__attribute__((noinline)) int choose(int a, int b) {
  const int is_less = a < b;
  for (;;) {
    switch (is_less) {
      case 1: continue;
      case 5: return 3;
      case 7: return 9;
      default: return 4;
    }
  }
}

int main(void) {
  volatile int one = 1;
  return choose(2, one) != 4;
}
