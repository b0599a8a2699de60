// An `and` of two widened comparisons may become one comparison, and keeps its sense when tested.
#define APART __attribute__((noinline))

APART int is_inside(int x) { return ((long)(x >= 1) & (long)(x <= 9)) != 0; }
APART int is_outside(int x) { return ((long)(x >= 1) & (long)(x <= 9)) == 0; }

int main(void) {
  for (volatile int x = -1; x < 12; ++x) {
    const int inside = x >= 1 && x <= 9;
    if (is_inside(x) != inside || is_outside(x) == inside) return 1;
  }
  return 0;
}
