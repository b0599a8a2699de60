int n;
struct itself { struct itself again; };     // error: incomplete type
struct method { int f(void); };             // error: declared as a function
struct stored { static int a; };            // error: cannot be 'static'
struct widths {
  int negative : -1;     // error: negative width
  int wide : 33;         // error: wider than its type
  _Bool truth : 2;       // error: wider than its type
  int zero : 0;          // error: width of zero
  int variable : n;      // error: not an integer constant
  float real : 3;        // error: cannot have type
  _Atomic int atom : 3;  // error: cannot have type
};
struct middle { int a; int b[]; int c; };  // error: not at the end
struct alone { int a[]; };                 // error: only named member
union flexible { int a; int b[]; };        // error: is in a union
enum { REAL = 1.5 };                       // error: must be an integer constant
enum { VARIABLE = n };                     // error: not an integer constant
enum { LAST = 0x7fffffff, BEYOND };        // error: overflows
enum small : unsigned char { BIG = 256 };  // error: does not fit
enum real : float { HALF };                // error: cannot be the underlying type
enum early { SIZE = sizeof(enum early) };  // error: incomplete type
enum empty {};                             // error: expected an identifier
_Static_assert(sizeof(int) == 2, "int is small");  // error: static assertion failed: int is small
