double infinity = __builtin_inf();
int likely(int x) { return __builtin_expect(x, 1); }
int known(int x) { return __builtin_constant_p(x); }

static int __builtin_inf;         // error: redeclared as a different kind of symbol
int __builtin_expect = 1;         // error: redeclared as a different kind of symbol
extern int __builtin_constant_p;  // error: redeclared as a different kind of symbol
