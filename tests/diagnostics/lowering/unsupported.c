// What cannot be compiled is refused by name, but only in a function that is needed.
__float128 quad;
struct __attribute__((scalar_storage_order("big-endian"))) header { int numbers[2]; } header;

static inline double unused(void) { return quad + quad; }
__float128 moved(void) { return quad; }
void added(void) { quad += quad; }  // error: arithmetic on __float128 is not supported
int *escaped(void) { return header.numbers; }  // error: the address of a big-endian member
void constrained(int x) { asm("" : "=k"(x)); }  // error: the constraint '=k'
