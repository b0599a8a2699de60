// flags: -Wall -Wextra
void takes(char *);
int f(const char *text, int *ints, long *longs, unsigned *naturals, int i, unsigned u) {
  takes(text);       // warning: argument 1 of 'takes' discards 'const'
  ints = longs;      // warning: incompatible pointer type
  ints = naturals;   // warning: differ in signedness
  ints = i;          // warning: makes a pointer from an integer
  i = ints;          // warning: makes an integer from a pointer
  i = (int)ints;     // warning: smaller
  ints = (int *)i;   // warning: smaller
  char c = 300;      // warning: changes the value to 44
  i = 2147483647 + 1;  // warning: overflow
  i = i / 0;           // warning: division by zero
  i = i << 32;         // warning: shift count
  i = sizeof(int) > 4 ? i << 32 : 0;
  if (ints == longs) return c;  // warning: distinct pointer types
  if (ints == 1) return 0;      // warning: the pointer
  if (i < u) return 0;          // warning: different signedness
  if ((i & 7) < u || u > 1 || (unsigned char)i < u || i == 5u || (i > 0) < u) return 0;
  return;  // warning: has no value
}
