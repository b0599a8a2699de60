struct bits { int narrow : 3; } bits;
struct __attribute__((packed(1))) tight { int a; };      // error: takes no arguments
enum __attribute__((mode(byte))) small { LARGE = 256 };  // error: do not all fit
static int local __attribute__((weak));                  // error: no external linkage
struct __attribute__((scalar_storage_order("big-endian"))) wire { short words[2]; } wire;
void f(int n) {
  __label__ twice, twice;                          // error: duplicate declaration
  int guarded __attribute__((cleanup(n)));         // error: must name a function
  int placed __attribute__((section(".data.x")));  // error: cannot be put in a section
  __auto_type copy = bits.narrow;                  // error: bit-field
  short *word = &wire.words[1];                    // error: reverse byte order
  char rows[][n] = {""};                           // error: cannot be initialized
}
void forward(int n; int a[n], int n);  // error: forward declarations of parameters
