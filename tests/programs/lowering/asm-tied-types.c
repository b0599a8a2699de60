// skip: interpret
// An input that shares an output's register arrives whole, whatever the output's type.
typedef double Pair __attribute__((vector_size(16)));

static volatile long seen;
__attribute__((noinline)) void disturb(void) { seen = 0; }

__attribute__((noinline)) int upper_half(long x) {
  int half;
  asm("shrq $32, %q0" : "=r"(half) : "0"(x));
  seen = x;
  return half;
}

__attribute__((noinline)) double upper_lane(Pair pair) {
  double lane;
  disturb();  // so that the input comes from a slot
  asm volatile("unpckhpd %0, %0" : "=x"(lane) : "0"(pair));
  return lane;
}

__attribute__((noinline)) Pair both_lanes(double x, double y) {
  Pair first, second;
  disturb();
  asm volatile("unpcklpd %0, %0" : "=x"(first) : "0"(x));
  asm volatile("unpcklpd %0, %0" : "=x"(second) : "0"(y));
  return first + second;
}

int main(void) {
  if (upper_half(0x700000001) != 7) return 1;
  if (upper_lane((Pair){1, 2}) != 2) return 2;
  if (both_lanes(1, 2)[1] != 3) return 3;
  return 0;
}
