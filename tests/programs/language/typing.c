// The types of expressions, and the scopes of names.
#define IS(expression, type) \
  _Static_assert(__builtin_types_compatible_p(__typeof__(expression) *, type *), #expression)

struct { unsigned narrow : 5, full : 32; const int fixed[2]; } s;
enum natural { ONE = 1 } natural;
extern int open[], (*loose)();
int open[3], (*loose)(long);
const char *text;
volatile void *raw;

IS(1u + 1L, long);
IS(1ul + 1LL, unsigned long long);
IS((char)1 << 1L, int);
IS(+s.narrow, int);
IS(+s.full, unsigned);
IS(+natural, unsigned);
IS(ONE, int);
IS(1.0f + 1L, float);
IS(1.0 * (float _Complex)1, double _Complex);
IS(1 ? text : raw, const volatile void *);
IS(1 ? text : (void *)0, const char *);
IS(s.fixed + 0, const int *);
IS(u"a"[0], unsigned short);
IS('a', int);
_Static_assert(sizeof open == 12, "composite type");
_Static_assert(_Generic(s.fixed[0], int: 1, const int: 0), "lvalue conversion");

typedef int name;
static int hides(long name) { return sizeof(name); }
static int old_style(c, x) float x; char c; { return c + (int)x; }
static int (*returns_pointer(int unused))(long name) { return hides; }
typedef int function(long);

int main(void) {
  {
    name name = sizeof(name);
    function hides;
    if (name != 4 || hides(0) != 8) return 1;
  }
  if (sizeof(struct name { char c[3]; }) != 3) return 2;
name:
  return old_style(1, 2.5) != 3 || returns_pointer(0)(0) != 8;
}
