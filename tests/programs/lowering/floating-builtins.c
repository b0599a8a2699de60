// Classification and sign builtins for each floating type; sqrt still sets errno.
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define TRY(type, smallest, copy)                                                            \
  for (int i = 0; i < 6; i++) {                                                              \
    volatile type x = (type[]){-0.0, smallest, -smallest / 2, -INFINITY, NAN, 2.5}[i];       \
    printf("%d%d%d%d%d%d%d%+g ", fpclassify(x), !!isnan(x), __builtin_isinf_sign(x),         \
           !!isfinite(x), !!isnormal(x), !!signbit(x), islessgreater(x, 1), (double)copy(3, x)); \
  }                                                                                          \
  puts("");

int main(void) {
  TRY(float, FLT_MIN, copysignf)
  TRY(double, DBL_MIN, copysign)
  TRY(long double, LDBL_MIN, copysignl)
  volatile double number = 9;
  volatile float small = -2.5f;
  printf("%g %g ", sqrt(number), floor(small));
  number = sqrt(-number);
  printf("%d\n", *(volatile int *)&errno == EDOM);
}
