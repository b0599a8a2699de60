// What is not supported is refused by name.
void outer(int n) {
  int inner(void) { return 1; }  // error: nested functions are not supported
  struct s { int a[n]; };        // error: not supported
  __builtin_apply_args();        // error: '__builtin_apply_args' is not supported
}
_Decimal64 price;                                // error: '_Decimal64' is not supported
_BitInt(256) wide;                               // error: wider than 128 bits
__attribute__((ms_abi)) void windows(void);      // error: 'ms_abi' is not supported
__attribute__((naked)) void bare(void);          // error: 'naked' is not supported
register long global __asm__("r15");             // error: global register variables
__attribute__((optimize("wrapv"))) int f(void);  // error: not supported for one function
__attribute__((sparkly)) int decorated;          // warning: unknown attribute 'sparkly'
