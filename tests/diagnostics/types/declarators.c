struct opaque;
int n;
int negative[-1];             // error: negative
int fractional[1.5];          // error: must be an integer
int variable[n];              // error: not constant
int (*pointer)[n];            // error: not constant
char huge[1UL << 62];         // error: too large
void nothing[2];              // error: incomplete type
struct opaque opaques[2];     // error: incomplete type
int rows[2][];                // error: incomplete type
int functions[2](void);       // error: cannot hold functions
int gives_array(void)[2];     // error: cannot return an array
int gives_function(void)();   // error: cannot return a function
int qualified[const 2];       // error: only in a parameter
int starred[*];               // error: only in a prototype
void star(int a[*]) {}        // error: not allowed in a function definition
void named(void v);           // error: has type 'void'
void second(int a, void);     // error: must be the only parameter
void by_value(struct opaque o) {}    // error: incomplete type
struct opaque returns(void) {}       // error: incomplete type
int old(a) int b; { return 0; }      // error: not in the parameter list
// warning@-1: defaults to 'int'
const int limit = 4;
int by_const[limit];  // error: not constant
void local(void) {
  static int kept[n];    // error: not constant
  extern int (*far)[n];  // error: not constant
}
