// Multiplication and division of (a + bi) by (c + di), with the infinities that annex G of the C
// standard asks for where the plain formulas give NaNs.
#include "routines.h"

typedef struct {
  long double real, imaginary;
} Pair;

static int is_infinite(Pair z) { return __builtin_isinf(z.real) || __builtin_isinf(z.imaginary); }

static int is_finite(Pair z) {
  return __builtin_isfinite(z.real) && __builtin_isfinite(z.imaginary);
}

// For an infinity, the point of the unit square that it lies beyond. Otherwise NaNs become zeros.
static Pair direction_of(Pair z) {
  if (!is_infinite(z)) {
    return (Pair){__builtin_isnan(z.real) ? 0 : z.real,
                  __builtin_isnan(z.imaginary) ? 0 : z.imaginary};
  }
  return (Pair){__builtin_copysignl(__builtin_isinf(z.real) ? 1 : 0, z.real),
                __builtin_copysignl(__builtin_isinf(z.imaginary) ? 1 : 0, z.imaginary)};
}

static Pair scaled_product(long double scale, Pair z, Pair w) {
  return (Pair){scale * (z.real * w.real - z.imaginary * w.imaginary),
                scale * (z.real * w.imaginary + z.imaginary * w.real)};
}

static Pair recover_product(Pair z, Pair w, int overflowed, Pair nans) {
  if (!is_infinite(z) && !is_infinite(w) && !overflowed) return nans;
  return scaled_product(__builtin_infl(), direction_of(z), direction_of(w));
}

static Pair recover_quotient(Pair z, Pair w, Pair nans) {
  const Pair conjugate = {w.real, -w.imaginary};
  if (w.real == 0 && w.imaginary == 0) {
    const long double infinity = __builtin_copysignl(__builtin_infl(), w.real);
    return (Pair){infinity * z.real, infinity * z.imaginary};
  }
  if (is_infinite(z) && is_finite(w)) {
    return scaled_product(__builtin_infl(), direction_of(z), conjugate);
  }
  if (is_finite(z) && is_infinite(w)) return scaled_product(0, z, direction_of(conjugate));
  return nans;
}

#define DEFINE_MULTIPLY(name, Real)                                              \
  ROUTINE _Complex Real name(Real a, Real b, Real c, Real d) {                   \
    const Real ac = a * c, bd = b * d, ad = a * d, bc = b * c;                   \
    const Real x = ac - bd, y = ad + bc;                                         \
    if (x == x || y == y) return __builtin_complex(x, y);                        \
    const int overflowed = is_infinite((Pair){ac, bd}) || is_infinite((Pair){ad, bc}); \
    const Pair z = recover_product((Pair){a, b}, (Pair){c, d}, overflowed, (Pair){x, y}); \
    return __builtin_complex((Real)z.real, (Real)z.imaginary);                   \
  }

DEFINE_MULTIPLY(__mulsc3, float)
DEFINE_MULTIPLY(__muldc3, double)
DEFINE_MULTIPLY(__mulxc3, long double)

// Smith's method (Communications of the ACM 5(8), 1962) divides through by the larger of c and d,
// so that no square is formed. Scaling by a power of two keeps its sums in the normal range.
#define DEFINE_DIVIDE(name, Real, largest, epsilon)                                    \
  ROUTINE _Complex Real name(Real a, Real b, Real c, Real d) {                         \
    const int d_is_larger = (c < 0 ? -c : c) < (d < 0 ? -d : d);                       \
    Real large = d_is_larger ? d : c, small = d_is_larger ? c : d, p = a, q = b;       \
    const Real size = large < 0 ? -large : large;                                      \
    const Real scale = size >= largest / 2 ? 0.5 : size < epsilon ? 1 / epsilon : 1;   \
    large *= scale, small *= scale, p *= scale, q *= scale;                            \
    const Real ratio = small / large, denominator = small * ratio + large;             \
    const Real pr = ratio != 0 ? p * ratio : small * (p / large);                      \
    const Real qr = ratio != 0 ? q * ratio : small * (q / large);                      \
    const Real x = (d_is_larger ? pr + q : qr + p) / denominator;                      \
    const Real y = (d_is_larger ? qr - p : q - pr) / denominator;                      \
    if (x == x || y == y) return __builtin_complex(x, y);                              \
    const Pair z = recover_quotient((Pair){a, b}, (Pair){c, d}, (Pair){x, y});         \
    return __builtin_complex((Real)z.real, (Real)z.imaginary);                         \
  }

DEFINE_DIVIDE(__divdc3, double, __DBL_MAX__, __DBL_EPSILON__)
DEFINE_DIVIDE(__divxc3, long double, __LDBL_MAX__, __LDBL_EPSILON__)

// The squares of floats fit a double, so the plain formula serves.
ROUTINE _Complex float __divsc3(float a, float b, float c, float d) {
  const double denominator = (double)c * c + (double)d * d;
  Pair z = {((double)a * c + (double)b * d) / denominator,
            ((double)b * c - (double)a * d) / denominator};
  if (z.real != z.real && z.imaginary != z.imaginary) {
    z = recover_quotient((Pair){a, b}, (Pair){c, d}, z);
  }
  return __builtin_complex((float)z.real, (float)z.imaginary);
}
