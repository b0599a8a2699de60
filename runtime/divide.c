// Division of 128-bit integers, built on the processor's 128-by-64-bit division.
#include "routines.h"

// `high` is less than `divisor`, so the quotient fits.
static inline Word divide_words(Word high, Word low, Word divisor, Word *remainder) {
  Word quotient;
  __asm__("divq %4" : "=a"(quotient), "=d"(*remainder) : "0"(low), "1"(high), "r"(divisor) : "cc");
  return quotient;
}

static inline UnsignedWide divide(UnsignedWide dividend, UnsignedWide divisor,
                                  UnsignedWide *remainder) {
  Word rest = high_word(dividend);
  if (high_word(divisor) == 0) {
    const Word high = rest < (Word)divisor ? 0 : divide_words(0, rest, (Word)divisor, &rest);
    const Word low = divide_words(rest, (Word)dividend, (Word)divisor, &rest);
    *remainder = rest;
    return join_words(high, low);
  }
  // Dividing by the divisor's top 64 bits gives the quotient or one more (Warren, Hacker's
  // Delight, section 9-5). Start from one less, and correct upward.
  const int shift = __builtin_clzl(high_word(divisor));
  const UnsignedWide half = dividend >> 1;
  Word quotient = divide_words(high_word(half), (Word)half, high_word(divisor << shift), &rest);
  quotient >>= 63 - shift;
  if (quotient != 0) --quotient;
  *remainder = dividend - quotient * divisor;
  if (*remainder < divisor) return quotient;
  *remainder -= divisor;
  return (UnsignedWide)quotient + 1;
}

static inline UnsignedWide negate_if(int condition, UnsignedWide value) {
  return condition ? -value : value;
}

static inline Wide divide_signed(Wide dividend, Wide divisor, Wide *remainder) {
  UnsignedWide rest;
  const UnsignedWide quotient =
      divide(negate_if(dividend < 0, dividend), negate_if(divisor < 0, divisor), &rest);
  *remainder = negate_if(dividend < 0, rest);
  return negate_if((dividend < 0) != (divisor < 0), quotient);
}

ROUTINE UnsignedWide __udivmodti4(UnsignedWide dividend, UnsignedWide divisor,
                                  UnsignedWide *remainder) {
  UnsignedWide unwanted;
  return divide(dividend, divisor, remainder ? remainder : &unwanted);
}

ROUTINE UnsignedWide __udivti3(UnsignedWide dividend, UnsignedWide divisor) {
  UnsignedWide remainder;
  return divide(dividend, divisor, &remainder);
}

ROUTINE UnsignedWide __umodti3(UnsignedWide dividend, UnsignedWide divisor) {
  UnsignedWide remainder;
  divide(dividend, divisor, &remainder);
  return remainder;
}

ROUTINE Wide __divmodti4(Wide dividend, Wide divisor, Wide *remainder) {
  return divide_signed(dividend, divisor, remainder);
}

ROUTINE Wide __divti3(Wide dividend, Wide divisor) {
  Wide remainder;
  return divide_signed(dividend, divisor, &remainder);
}

ROUTINE Wide __modti3(Wide dividend, Wide divisor) {
  Wide remainder;
  divide_signed(dividend, divisor, &remainder);
  return remainder;
}
