// Operations on a v128, seen as lanes of one scalar type. The IR has just those that SSE2 has.
#pragma once

#include "ssa/opcode.h"
#include "ssa/type.h"

namespace huecc::ssa {

// The payload of `lanes` and `interleave`; the latter needs only the type.
struct Lanes {
  Type type;
  Opcode opcode{};        // what to do to each pair of lanes
  Predicate predicate{};  // for a comparison, which gives lanes of all ones or all zeros
};

constexpr bool IsLaneType(Type type) { return type >= Type::kI8 && type <= Type::kF64; }
constexpr unsigned LaneCount(Type type) { return SizeOf(Type::kV128) / SizeOf(type); }

// A shift takes one i32 as the count for all lanes.
constexpr bool TakesScalarCount(Lanes lanes) {
  return lanes.opcode >= Opcode::kShiftLeft && lanes.opcode <= Opcode::kSignedShiftRight;
}

constexpr bool IsSupported(Lanes lanes) {
  using enum Opcode;
  using enum Predicate;
  const auto [type, opcode, predicate] = lanes;
  if (type == Type::kF32 || type == Type::kF64) {
    if (opcode != kCompare) return opcode >= kFloatAdd && opcode <= kFloatDiv;
    return predicate == kFloatEqual || predicate == kFloatNotEqual || predicate == kFloatLess ||
           predicate == kFloatLessEqual;
  }
  if (!IsInteger(type)) return false;
  switch (opcode) {
    case kAdd:
    case kSub:
    case kAnd:
    case kOr:
    case kXor: return true;
    case kMul: return type == Type::kI16;
    case kShiftLeft:
    case kUnsignedShiftRight: return type != Type::kI8;
    case kSignedShiftRight: return type == Type::kI16 || type == Type::kI32;
    case kCompare:
      return type != Type::kI64 && (predicate == kEqual || predicate == kSignedGreater);
    default: return false;
  }
}

}  // namespace huecc::ssa
