// __builtin_powi: a power with an integer exponent, by repeated squaring.
#include "routines.h"

#define DEFINE_POWER(name, Real)                                      \
  ROUTINE Real name(Real base, int exponent) {                        \
    Real result = 1;                                                  \
    for (unsigned bits = exponent < 0 ? 0U - exponent : 0U + exponent;; base *= base) { \
      if (bits & 1) result *= base;                                   \
      if ((bits >>= 1) == 0) return exponent < 0 ? 1 / result : result; \
    }                                                                 \
  }

DEFINE_POWER(__powisf2, float)
DEFINE_POWER(__powidf2, double)
DEFINE_POWER(__powixf2, long double)
