// Selection of operations on v128, each of which is an SSE2 instruction. Their operands come in
// registers, since those in memory would have to be aligned.
#include "codegen/select/selector.h"
#include "ssa/lanes.h"

namespace huecc::codegen {
namespace {

using enum Mnemonic;
using regalloc::kTied;

// One for each type of lane, from i8 to f64.
using Family = std::array<Mnemonic, 6>;
constexpr Mnemonic kAbsent{};

constexpr Family kInterleaves{kPunpcklbw,  kPunpcklwd, kPunpckldq,
                              kPunpcklqdq, kUnpcklps,  kUnpcklpd};

Family FamilyOf(ssa::Lanes lanes) {
  switch (lanes.opcode) {
    case Opcode::kAdd:
    case Opcode::kFloatAdd: return {kPaddb, kPaddw, kPaddd, kPaddq, kAddps, kAddpd};
    case Opcode::kSub:
    case Opcode::kFloatSub: return {kPsubb, kPsubw, kPsubd, kPsubq, kSubps, kSubpd};
    case Opcode::kMul:
    case Opcode::kFloatMul: return {kAbsent, kPmullw, kAbsent, kAbsent, kMulps, kMulpd};
    case Opcode::kFloatDiv: return {kAbsent, kAbsent, kAbsent, kAbsent, kDivps, kDivpd};
    case Opcode::kAnd: return {kPand, kPand, kPand, kPand};
    case Opcode::kOr: return {kPor, kPor, kPor, kPor};
    case Opcode::kXor: return {kPxor, kPxor, kPxor, kPxor};
    case Opcode::kShiftLeft: return {kAbsent, kPsllw, kPslld, kPsllq};
    case Opcode::kUnsignedShiftRight: return {kAbsent, kPsrlw, kPsrld, kPsrlq};
    case Opcode::kSignedShiftRight: return {kAbsent, kPsraw, kPsrad};
    default:
      if (lanes.predicate == ssa::Predicate::kSignedGreater) return {kPcmpgtb, kPcmpgtw, kPcmpgtd};
      return {kPcmpeqb, kPcmpeqw, kPcmpeqd, kAbsent, kCmpps, kCmppd};
  }
}

Mnemonic MemberFor(const Family& family, Type lane) {
  return family[static_cast<int>(lane) - static_cast<int>(Type::kI8)];
}

// The immediate of cmpps and cmppd.
int ComparisonCode(ssa::Predicate predicate) {
  switch (predicate) {
    case ssa::Predicate::kFloatEqual: return 0;
    case ssa::Predicate::kFloatLess: return 1;
    case ssa::Predicate::kFloatLessEqual: return 2;
    default: return 4;
  }
}

// Moves lane 0 between a v128 and a scalar of type `lane`.
Mnemonic LaneMoveFor(Type lane) {
  return IsFloat(lane) ? kMovaps : lane == Type::kI64 ? kMovq : kMovd;
}

}  // namespace

ValueId Selector::SelectLanewise(ValueId value) {
  const auto lanes = function_.payload<ssa::Lanes>(value);
  Tile tile{MemberFor(FamilyOf(lanes), lanes.type), 0, Type::kV128, kTied};
  const ValueId left = InRegister(Operand(value, 0));
  if (TakesScalarCount(lanes)) {
    const std::optional<int64_t> count = ConstantOperand(value);
    return Emit(tile,
                {left, count ? Integer(Type::kI8, *count & 63)
                             : Emit({kMovd, 0, Type::kV128}, {InRegister(Operand(value, 1))})});
  }
  const ValueId right = InRegister(Operand(value, 1));
  if (lanes.opcode == Opcode::kCompare && IsFloat(lanes.type)) {
    return Emit(tile, {left, right, Integer(Type::kI8, ComparisonCode(lanes.predicate))});
  }
  if (HasTrait(lanes.opcode, ssa::kCommutative)) tile.rules |= regalloc::kCommutes;
  return Emit(tile, {left, right});
}

ValueId Selector::SelectInterleave(ValueId value) {
  const Mnemonic mnemonic = MemberFor(kInterleaves, function_.payload<ssa::Lanes>(value).type);
  return Emit({mnemonic, 0, Type::kV128, kTied},
              {InRegister(Operand(value, 0)), InRegister(Operand(value, 1))});
}

ValueId Selector::SelectToVector(ValueId value) {
  const ValueId scalar = Operand(value, 0);
  return Emit({LaneMoveFor(function_.type(scalar)), 0, Type::kV128}, {InRegister(scalar)});
}

ValueId Selector::SelectExtract(ValueId value) {
  const Type type = function_.type(value);
  ValueId vector = InRegister(Operand(value, 0));
  if (const uint64_t bytes = function_.payload<uint64_t>(value) * SizeOf(type)) {
    vector = Emit({kPsrldq, 0, Type::kV128, kTied}, {vector, Integer(Type::kI8, bytes)});
  }
  return Emit({LaneMoveFor(type), 0, type}, {vector});
}

}  // namespace huecc::codegen
