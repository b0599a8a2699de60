struct s { int a; } s;
void f(int i, double d) {
  break;              // error: not inside a loop or a switch
  continue;           // error: not inside a loop
  default:;           // error: not inside a switch
  if (s) return;      // error: a condition must be
  while (f(i, d)) {}  // error: a condition must be
  switch (d) {}       // error: needs an integer
  switch (i) {
    continue;         // error: not inside a loop
    case 1.0:         // error: must be an integer constant
    case i:           // error: not an integer constant
    case 1 ... 5:     // note: first used here
    case 3:           // error: duplicate case value 3
    case 0x100000001:  // error: duplicate case value 1
    default:
    default:;         // error: second 'default'
  }
  for (static int j;;) {}  // error: only automatic variables
  goto *d;                 // error: must be a pointer
  __builtin_va_list list;
  __builtin_va_start(list, d);  // error: without '...'
}
int g(void) { return s; }  // error: cannot convert
int outside = ({ 1; });    // error: only inside a function
