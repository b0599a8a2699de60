// The width of a bit-field counts, whether or not the operands are constants.
int printf(const char *, ...);

struct { int small : 3; unsigned long wide : 40; } fields;

int main(void) {
  volatile int three = 3;
  printf("%d %d\n", __builtin_add_overflow_p(3, 1, fields.small), __builtin_add_overflow_p(three, 1, fields.small));
  printf("%d\n", __builtin_sub_overflow_p(three, 7, fields.small));
  printf("%d %d\n", __builtin_mul_overflow_p(three, 1L << 38, fields.wide), __builtin_mul_overflow_p(three, 1L << 39, fields.wide));
}
