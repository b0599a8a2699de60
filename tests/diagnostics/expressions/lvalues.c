typedef const int constant;
struct inner { const int id; };
struct outer { struct inner inner[2]; unsigned bits : 3; } a, b;
struct plain { int n; } make(void);
int i, array[2];
void f(const struct plain *p, char *const q, constant c) {
  register int r, cells[2];
  int *first = cells;  // error: register
  cells[0] = 1;
  1 = i;          // error: not an lvalue
  i + 1 = 2;      // error: not an lvalue
  (long)i = 2;    // error: not an lvalue
  i++ ++;         // error: not an lvalue
  make().n = 1;   // error: not an lvalue
  (i ? i : i)--;  // error: not an lvalue
  array = 0;      // error: 'int[2]'
  make = 0;       // error: cannot assign
  c = 1;          // error: 'constant' (aka 'const int')
  q++;            // error: 'char *const'
  p->n += 1;      // error: read-only
  a = b;          // error: const member
  __func__[0] = 0;  // error: read-only
  &1;             // error: not an lvalue
  &a.bits;        // error: bit-field
  &r;             // error: register
  __asm__("" : "=r"(1));  // error: not an lvalue
  __asm__("" : "r"(i));   // error: must begin with '='
}
