// skip: interpret
#include <stdio.h>
#define WIDE ((unsigned __int128)0x0102030405060708 << 64 | 0x090a0b0c0d0e0f80)
static unsigned __int128 folded = __builtin_bswap128(WIDE);
volatile unsigned __int128 wide = WIDE;
volatile int three = 3;
int main(void) {
  const unsigned __int128 swapped = __builtin_bswap128(wide);
  printf("%lx %lx %d\n", (long)(swapped >> 64), (long)swapped, swapped == folded);
  __builtin_ia32_pause();
  printf("%g %g %Lg\n", __builtin_powi(2, three), __builtin_powif(2, -three), __builtin_powil(3, three));
  printf("%d\n", __builtin_ispunct(three + '+') != 0);
}
