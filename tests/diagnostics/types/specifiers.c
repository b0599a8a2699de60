long long long a;           // error: too long
short char b;               // error: is not a type
unsigned float c;           // error: is not a type
signed unsigned d;          // error: is not a type
int int e;                  // error: duplicate 'int'
struct s { int x; } int f;  // error: cannot be combined
static extern int g;        // error: cannot be combined
auto int h;                 // error: not allowed at file scope
inline int i;               // error: is not a function
restrict int j;             // error: 'restrict' needs a pointer
void k;                     // error: has type 'void'
typedef int pair[2];
_Atomic pair l;           // error: cannot be applied
_Atomic(const int) m;     // error: cannot be applied
_Alignas(3) int n;        // error: power of two
_Alignas(1) int o;        // error: cannot ask for less
typedef _Alignas(8) int p;  // error: cannot be applied
int q = sizeof(static int);  // error: not allowed in a type name
void r(static int x);        // error: a parameter cannot be 'static'
typedef int t = 1;           // error: cannot have an initializer
struct never u;              // error: incomplete type
int v __attribute__((aligned("8")));       // error: must be an integer constant
int w __attribute__((vector_size(12)));    // error: power of two
int x __attribute__((visibility("dim")));  // error: is not a value
int y __attribute__((section(1)));         // error: needs a string
void block(void) {
  _Thread_local int a;   // error: must be 'static' or 'extern'
  static int b(void);    // error: cannot be 'static'
  extern int c = 1;      // error: cannot be initialized
  struct never d;        // error: incomplete type
  int e[];               // error: needs a size
  __auto_type f;         // error: can be inferred only
  __auto_type own = own;     // error: before its type is known
}
