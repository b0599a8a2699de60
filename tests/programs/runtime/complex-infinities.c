// Complex products and quotients over zeros, infinities, NaNs and ordinary values (annex G).
#include <stdio.h>

static volatile double parts[] = {0.0, -0.0, 1.5, -7.25, 3e10, __builtin_inf(), -__builtin_inf(),
                                  __builtin_nan("")};
static unsigned long sum;

static void mix(long double value) {
  union { long double value; unsigned long bits; } pun = {value};
  sum = sum * 31 + (value != value ? 1 : pun.bits + (value < 0) + 2 * (value > 1e300L));
}

#define TRY(Real)                                                                              \
  for (int i = 0; i < 4096; ++i) {                                                             \
    _Complex Real z = __builtin_complex((Real)parts[i & 7], (Real)parts[i >> 3 & 7]);          \
    _Complex Real w = __builtin_complex((Real)parts[i >> 6 & 7], (Real)parts[i >> 9]);         \
    _Complex Real product = z * w, quotient = z / w;                                           \
    mix(__real__ product), mix(__imag__ product), mix(__real__ quotient), mix(__imag__ quotient); \
  }                                                                                            \
  printf("%lx\n", sum)

int main(void) {
  TRY(float);
  TRY(double);
  TRY(long double);
}
