// Shifts, masks and bitcasts that stand in for a store and a load of different shapes.
#include "passes/edit/bytes.h"

#include "passes/context.h"

namespace huecc::passes {
namespace {

ValueId AsBits(Builder& builder, ValueId value) {
  const Type type = builder.function().type(value);
  return IsInteger(type) ? value : builder.Convert(kBitcast, IntegerOfSize(SizeOf(type)), value);
}

}  // namespace

ValueId ExtractBytes(Builder& builder, ValueId whole, unsigned offset, Type type) {
  if (builder.function().type(whole) == type) return whole;
  const ValueId shifted = builder.Binary(kUnsignedShiftRight, AsBits(builder, whole), 8 * offset);
  const ValueId bits = builder.Resize(shifted, IntegerOfSize(SizeOf(type)), false);
  return IsInteger(type) ? bits : builder.Convert(kBitcast, type, bits);
}

ValueId InsertBytes(Builder& builder, ValueId whole, unsigned offset, ValueId part) {
  const Function& function = builder.function();
  const uint64_t mask = LowMask(BitsOf(function.type(part))) << 8 * offset;
  const ValueId widened = builder.Resize(AsBits(builder, part), function.type(whole), false);
  const ValueId placed = builder.Binary(kShiftLeft, widened, 8 * offset);
  return builder.Binary(kOr, builder.Binary(kAnd, whole, ~mask), placed);
}

}  // namespace huecc::passes
