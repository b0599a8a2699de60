// flags: -std=c23
int n;
constexpr int missing;                 // error: needs an initializer
constexpr int varying = n;             // error: not a constant
constexpr unsigned char inexact = 256; // error: cannot hold exactly
// warning@-1: changes the value
constexpr unsigned negative = -1;      // error: cannot hold exactly
constexpr float rounded = 0.1;         // error: cannot hold exactly
constexpr int *address = &n;           // error: cannot hold exactly
static untyped;                        // error: has no type
int old(a) int a; { return a; }        // error: removed in C23
int none();
[[nodiscard]] int matters(void);
[[deprecated("use matters")]] int dated(void);
void f(void) {
  undeclared();       // error: undeclared function
  none(1);            // error: too many arguments
  n = nullptr;        // error: cannot convert
  nullptr < nullptr;  // error: invalid operands
  auto x = {1};       // error: can be inferred only
  matters();          // warning: is ignored
  (void)matters();
  n = dated();        // warning: deprecated: use matters
  [[fallthrough]];    // error: outside a switch
}
struct list { struct list *next; int value; } *head;
struct list { struct list *next; int value; } *again = (struct list *)0;
void same(void) { struct list { struct list *next; int value; } *local = head; again = local; }
struct list { long value; };  // error: redefinition of 'struct list' with other members
