// Bit counts for which the first x86-64 processors have no instruction.
#include "routines.h"

// Adds neighbouring fields of 1, 2 and 4 bits, and then all the bytes with one multiplication.
ROUTINE int __popcountdi2(Word value) {
  value -= value >> 1 & 0x5555555555555555;
  value = (value & 0x3333333333333333) + (value >> 2 & 0x3333333333333333);
  value = (value + (value >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return (int)(value * 0x0101010101010101 >> 56);
}

// How many bits after the sign bit are equal to it.
ROUTINE int __clrsbdi2(long value) { return __builtin_clzl((Word)(value ^ value >> 63) << 1 | 1); }
