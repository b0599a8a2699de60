struct s { int a; unsigned bits : 3; } s, *p;
struct opaque *o;
union u { int a; } u;
int i, *ip, array[2], f(int);
double d, *dp;
_Complex double z;
void g(void) {
  s + 1;       // error: invalid operands to binary '+'
  d % 2;       // error: invalid operands
  d << 1;      // error: invalid operands
  ip + ip;     // error: invalid operands
  ip - dp;     // error: invalid operands
  1 - ip;      // error: invalid operands
  ip * 2;      // error: invalid operands
  ip == 1.0;   // error: invalid operands
  z < z;       // error: invalid operands
  s == s;      // error: invalid operands
  s && 1;      // error: invalid operands
  i += ip;     // error: invalid operands
  ip -= ip;    // error: invalid operands
  ~d;          // error: invalid operand
  -ip;         // error: invalid operand
  !s;          // error: invalid operand
  *i;          // error: cannot dereference
  o + 1;       // error: incomplete type
  *o;          // error: incomplete type
  o->a;        // error: incomplete type
  i[1];        // error: cannot subscript
  ip[d];       // error: must be an integer
  p.a;         // error: did you mean '->'?
  s->a;        // error: did you mean '.'?
  i.a;         // error: not a struct or union
  i();         // error: cannot call
  f();         // error: too few arguments
  f(1, 2);     // error: too many arguments
  f(s);        // error: argument 1 of 'f'
  f(g());      // error: 'void'
  i = g();     // error: cannot convert 'void'
  s = u;       // error: cannot convert 'union u' to 'struct s'
  d = ip;      // error: cannot convert
  (struct s)i;    // error: cannot cast
  (int)s;         // error: cannot cast
  (double)ip;     // error: cannot cast
  (int *)d;       // error: cannot cast
  (int[2])array;  // error: cannot cast
  s ? 1 : 2;      // error: a condition must be
  i ? s : u;      // error: incompatible types
  i ? ip : d;     // error: incompatible types
  sizeof s.bits;  // error: bit-field
  sizeof *o;      // error: incomplete type
  _Generic(d, int: 1);                       // error: no association
  _Generic(i, int: 1, signed: 2);            // error: two associations
  _Generic(i, default: 1, default: 2);       // error: second 'default'
  __builtin_offsetof(struct s, bits);        // error: bit-field
  __builtin_add_overflow(d, 1, ip);          // error: must be an integer
  __atomic_fetch_add(dp, 1, 0);              // error: pointer to an integer
  __builtin_va_arg(ip, int);                 // error: not 'va_list'
  __builtin_frame_address(i);                // error: must be a constant
  (void)&__builtin_expect;                   // error: builtin
}
