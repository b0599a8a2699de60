// Conversions between C's types (C17 6.3).
#pragma once

#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

// As TranslationUnit::ConvertedTypeOf describes.
Value Convert(Emitter& out, Value value, TypeId to);
// The same bytes as a type of the same size.
Value Reinterpret(Emitter& out, Value value, TypeId to);
// An i32 that is 1 if the scalar differs from zero, and else 0.
ValueId IsTrue(Emitter& out, Value value);
// The value of an integer type for such an i32.
Value FromTruth(Emitter& out, ValueId truth, TypeId to);

// `width` bits of an i32 or i64, from bit `first` on, extended to its whole size.
ValueId ExtractBits(Emitter& out, ValueId word, unsigned first, unsigned width, bool is_signed);
// Wraps an integer to `width` bits, and extends it again as its type says.
Value KeepBits(Emitter& out, Value integer, unsigned width);
// A _BitInt is kept extended, but its padding bits are unknown after a load or an operation.
inline Value DropPadding(Emitter& out, Value value) {
  const Type& type = out.types[value.type];
  return type.is_bit_precise ? KeepBits(out, value, type.width) : value;
}

// Of a complex or a real value.
Value RealPart(Emitter& out, Value value);
Value ImaginaryPart(Emitter& out, Value value);

// The IR type of a floating value that is to be computed with, which __float128 cannot be.
IrType FloatTypeOf(const Emitter& out, TypeId type);
// The letter in the names of helper routines: __divsc3, __fixdfti, __floattixf.
char HelperLetter(IrType floating);

}  // namespace huecc::frontend::lower
