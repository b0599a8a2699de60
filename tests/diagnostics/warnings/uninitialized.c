// flags: -Wall -Wno-unused
void set(int *);
struct pair { int a, b; };
int never(void) { int x; return x; }                // warning: 'x' is used uninitialized
int too_late(void) { int x, y = x; x = 1; return x + y; }  // warning: 'x' is used uninitialized
int pointer(void) { int *p; return *p; }            // warning: 'p' is used uninitialized
int member(void) { struct pair p; return p.a; }     // warning: 'p' is used uninitialized
int total(int n) {
  int sum;
  while (n--) sum += n;  // warning: 'sum' is used uninitialized
  return sum;
}
int by_address(void) { int x; set(&x); return x; }
int by_assembly(void) { int x; __asm__("" : "=r"(x)); return x; }
int unevaluated(void) { int x; (void)x; return sizeof(x + 1); }
int carried(int n) {
  int previous, sum = 0;
  for (int i = 0; i < n; i++) {
    if (i > 0) sum += previous;
    previous = i;
  }
  return sum;
}
int other_arm(int c) { int x; if (c) x = 1; else c = x; return c; }  // warning: 'x' is used uninitialized
int one_arm(int c) { int x; if (c) x = 1; return x; }  // warning: 'x' may be used uninitialized
int both_arms(int c) { int x; if (c) x = 1; else x = 2; return x; }
int arm_leaves(int c) { int x; if (c) x = 1; else return 0; return x; }
int same_condition(int c) { int x; if (c) x = 1; return c ? x : 0; }
int later(int c) { int x; if (c) x = 1; if (!c) x = 2; return x; }
