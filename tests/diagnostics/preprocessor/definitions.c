#define                 // error: expected the name of a macro
#define defined 1       // error: cannot be the name
#define A(x, x)         // error: duplicate macro parameter 'x'
#define B(x y)          // error: expected ',' or ')'
#define C(..., x)       // error: expected ',' or ')'
#define D(x,)           // error: expected the name of a macro parameter
#define E(x) #y         // error: not followed by a macro parameter
#define F ## x          // error: either end
#define G(x) x ##       // error: either end
#define H(...) __VA_OPT__ x  // error: parenthesized
#define I __VA_ARGS__   // warning: variadic macro
#undef K extra          // warning: extra tokens
#define L 1+2           // note: previous definition
#define L 1 + 2         // warning: 'L' is redefined
#define S "same"
#define S "same"        // note: previous definition
#define S "other"       // warning: 'S' is redefined
#define __LINE__ 1      // warning: built-in macro
#define two(a, b)
two(1)                  // error: takes 2 argument(s), but is given 1
#define cat(a, b) a##b
int x = 1 cat(+, -) 1;  // error: pasting '+' and '-'
two(1,                  // error: are not closed
