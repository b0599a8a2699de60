// Conversions between 128-bit integers and the floating types.
#include "routines.h"

// A long double holds either word exactly, so only the addition rounds.
ROUTINE long double __floattixf(Wide value) {
  return (long)high_word(value) * 0x1p64L + (Word)value;
}

ROUTINE long double __floatuntixf(UnsignedWide value) {
  return high_word(value) * 0x1p64L + (Word)value;
}

// Going through long double would round twice, unless the first step is exact. So the bits that
// it would lose are replaced by one that says whether any was set ("rounding to odd").
static UnsignedWide round_to_odd(UnsignedWide value, Word high_magnitude) {
  if (high_magnitude == 0) return value;
  const UnsignedWide unit = (UnsignedWide)1 << (64 - __builtin_clzl(high_magnitude));
  return (value & (unit - 1)) == 0 ? value : (value & -unit) | unit;
}

static long double from_signed(Wide value) {
  return __floattixf(round_to_odd(value, high_word(value < 0 ? ~value : value)));
}

static long double from_unsigned(UnsignedWide value) {
  return __floatuntixf(round_to_odd(value, high_word(value)));
}

ROUTINE float __floattisf(Wide value) { return (float)from_signed(value); }
ROUTINE double __floattidf(Wide value) { return (double)from_signed(value); }
ROUTINE float __floatuntisf(UnsignedWide value) { return (float)from_unsigned(value); }
ROUTINE double __floatuntidf(UnsignedWide value) { return (double)from_unsigned(value); }

ROUTINE UnsignedWide __fixunsxfti(long double value) {
  if (value < 1) return 0;
  const Word high = (Word)(value * 0x1p-64L);
  return join_words(high, (Word)(value - high * 0x1p64L));
}

ROUTINE Wide __fixxfti(long double value) {
  return value < 0 ? -__fixunsxfti(-value) : __fixunsxfti(value);
}

ROUTINE Wide __fixsfti(float value) { return __fixxfti(value); }
ROUTINE Wide __fixdfti(double value) { return __fixxfti(value); }
ROUTINE UnsignedWide __fixunssfti(float value) { return __fixunsxfti(value); }
ROUTINE UnsignedWide __fixunsdfti(double value) { return __fixunsxfti(value); }
