// flags: -Wundef
#if          // error: expected a value
#elif 1 +    // error: expected a value
#elif (1     // error: expected ')'
#elif 1 2    // error: expected an operator
#elif 1 / 0  // error: division by zero
#elif 1.5    // error: only hold integers
#elif F(1)   // error: 'F' is not defined
#elif U      // warning: 'U' is not defined
#else
#else        // error: #else after #else
#endif U     // warning: extra tokens
#endif       // error: #endif without #if
#bogus       // error: unknown directive '#bogus'
#include x   // error: expected "FILENAME"
#line x      // error: line number
#error stop  // error: #error stop
#warning hm  // warning: #warning hm
#pragma scalar_storage_order big-endian  // error: not supported
#pragma GCC optimize("O3", "no-wrapv")
#pragma GCC optimize("wrapv")  // error: only together with -fwrapv
#pragma STDC FENV_ACCESS ON    // warning: needs -frounding-math
#pragma pack(3)  // warning: malformed
_Pragma("/*")  // error: unterminated comment
#embed "missing" // error: cannot find the file
int x @;     // error: stray '@'
#if 1        // error: has no #endif
