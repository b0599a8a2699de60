// What _Generic or __builtin_choose_expr selects may be a builtin to call, or an array's string.
int printf(const char *, ...);

#define LEADING_ZEROS(x) _Generic(x, unsigned: __builtin_clz, unsigned long: __builtin_clzl)(x)

int main(void) {
  volatile unsigned narrow = 4;
  volatile unsigned long wide = 4;
  int sum;
  int overflows = __builtin_choose_expr(1, __builtin_add_overflow, __builtin_sub_overflow)(narrow, 1, &sum);
  printf("%d %d %d %d\n", LEADING_ZEROS(narrow), LEADING_ZEROS(wide), overflows, sum);

  char name[] = _Generic(sum, int: "int", default: "other");
  struct { char text[8]; } held = {_Generic(wide, int: "int", default: "other")};
  printf("%s %zu %s\n", name, sizeof name, held.text);
}
