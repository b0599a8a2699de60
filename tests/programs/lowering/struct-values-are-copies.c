// The value of an assignment, a comma or ?: does not follow later stores to its operands.
#include <stdio.h>
struct S { int a[8]; } x, y;
static int change(void) { y.a[0] = 9; return 0; }
static int first(struct S s, int unused) { return s.a[0]; }
static int after_change(const int *p) { change(); return *p; }
int main(void) {
  y.a[0] = 1;
  const int passed = first(x = y, change());
  printf("%d\n", passed == x.a[0]);  // in either order of the arguments
  y.a[0] = 2;
  printf("%d\n", after_change((x = y).a));
  printf("%d\n", after_change((y.a[0] = 3, x = y, y).a));
  y.a[0] = 4;
  printf("%d\n", after_change((1 ? y : x).a));
  y.a[0] = 5, (void)(x = y), ({ y = x; });
  printf("%d\n", (x.a[1] = 1, x.a[0]) + y.a[0]);
}
