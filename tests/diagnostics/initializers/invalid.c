struct point { int x, y; };
struct flexible { int n; int items[]; };
int n, f(void);
_Thread_local int each;
int from_variable = n;                     // error: not a constant
int from_call = f();                       // error: not a constant
int from_comma = (1, 2);                   // error: not a constant
int by_zero = 1 / 0;                       // error: not a constant
// warning@-1: division by zero
int *thread_address = &each;               // error: not a constant
int truncated = (int)(long)&n;             // error: not a constant
long sum = (long)&n + (long)&n;            // error: not a constant
int unbraced[2] = 1;                       // error: needs a list
int from_string[] = "abc";                 // error: from a string
struct point from_number = 1;              // error: cannot convert
struct point unknown = {.z = 1};           // error: no member named 'z'
struct point indexed = {[0] = 1};          // error: array designator
int membered[2] = {.x = 1};                // error: not a struct or union
int beyond[2] = {[2] = 1};                 // error: outside the bounds
int below[] = {[-1] = 1};                  // error: outside the bounds
int backwards[5] = {[3 ... 1] = 1};        // error: empty
int varying[2] = {[n] = 1};                // error: not an integer constant
int scalar = {.x = 1};                     // error: scalar
int excess[2] = {1, 2, 3};                 // warning: excess elements
char long_text[2] = "abc";                 // warning: too long
struct flexible nested[] = {{1, {2}}};     // error: flexible array member
void g(void) {
  int local;
  static int *address = &local;        // error: not a constant
  static int *literal = (int[]){1};    // error: not a constant
  int variable[n] = {1};               // error: cannot be initialized
  struct flexible automatic = {1, 2};  // error: flexible array member
}
