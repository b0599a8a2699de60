// The builtins that classify, compare and take apart floating values.
#include <limits>

#include "frontend/lower/builtins/builtins.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"

namespace huecc::frontend::lower {
namespace {

class FloatingValue {
 public:
  FloatingValue(Emitter& out, Value value)
      : out_(out), value_(value), type_(FloatTypeOf(out, value.type)) {}

  ValueId Magnitude() { return out_.Unary(Opcode::kFloatAbs, value_.first); }
  ValueId Compare(Predicate predicate, Value other) {
    return out_.Compare(predicate, value_.first, other.first);
  }
  ValueId IsNan() { return Compare(Predicate::kFloatUnordered, value_); }
  ValueId IsInfinite() { return MagnitudeIs(Predicate::kFloatEqual, kInfinity); }
  ValueId IsFinite() { return MagnitudeIs(Predicate::kFloatLess, kInfinity); }
  ValueId IsNormal() {
    const ValueId is_finite = IsFinite();
    return out_.And(is_finite, MagnitudeIs(Predicate::kFloatGreaterEqual, SmallestNormal()));
  }

  ValueId HasSignBit() {
    constexpr int kSignOffset = 8;  // of the 16 bits that hold the sign and exponent of an f80
    const ValueId top =
        type_ == IrType::kF80
            ? Load(out_, Materialize(out_, value_).Punned(kShortType, kSignOffset)).first
            : Bits();
    return out_.Compare(Predicate::kSignedLess, top, 0);
  }

  ValueId InfinitySign() {
    const ValueId is_infinite = IsInfinite();
    const ValueId sign = out_.Binary(Opcode::kOr, out_.Unary(Opcode::kNegate, HasSignBit()), 1);
    return out_.Select(is_infinite, sign, out_.Int32(0));
  }

  ValueId WithSignOf(FloatingValue other) {
    if (type_ == IrType::kF80) {
      const ValueId magnitude = Magnitude();
      const ValueId negated = out_.Unary(Opcode::kFloatNegate, magnitude);
      return out_.Select(other.HasSignBit(), negated, magnitude);
    }
    const int64_t magnitude_mask = LowMask(BitsOf(type_) - 1);
    const ValueId magnitude = out_.Binary(Opcode::kAnd, Bits(), magnitude_mask);
    const ValueId sign = out_.Binary(Opcode::kAnd, other.Bits(), ~magnitude_mask);
    return out_.Convert(Opcode::kBitcast, type_, out_.Or(magnitude, sign));
  }

  // The answers are for a NaN, an infinity, a normal number, a subnormal one and zero.
  ValueId Classify(std::span<const Value> answers) {
    ValueId answer = out_.Select(IsTrue(out_, value_), answers[3].first, answers[4].first);
    answer = out_.Select(IsNormal(), answers[2].first, answer);
    answer = out_.Select(IsInfinite(), answers[1].first, answer);
    return out_.Select(IsNan(), answers[0].first, answer);
  }

 private:
  static constexpr long double kInfinity = std::numeric_limits<long double>::infinity();

  long double SmallestNormal() const {
    return type_ == IrType::kF32   ? std::numeric_limits<float>::min()
           : type_ == IrType::kF64 ? std::numeric_limits<double>::min()
                                   : std::numeric_limits<long double>::min();
  }
  ValueId MagnitudeIs(Predicate predicate, long double bound) {
    const ValueId magnitude = Magnitude();
    return out_.Compare(predicate, magnitude, out_.Float(type_, bound));
  }
  ValueId Bits() {
    return out_.Convert(Opcode::kBitcast, ssa::IntegerOfSize(SizeOf(type_)), value_.first);
  }

  Emitter& out_;
  Value value_;
  IrType type_;
};

ValueId ExpandReal(Emitter& out, const BuiltinCall& call) {
  FloatingValue x(out, call.builtin == Builtin::kFpClassify ? call.arguments.back() : call[0]);
  switch (call.builtin) {
    case Builtin::kFabs: return x.Magnitude();
    case Builtin::kCopySign: return x.WithSignOf({out, call[1]});
    case Builtin::kIsNan: return x.IsNan();
    case Builtin::kIsInf: return x.IsInfinite();
    case Builtin::kIsInfSign: return x.InfinitySign();
    case Builtin::kIsFinite: return x.IsFinite();
    case Builtin::kIsNormal: return x.IsNormal();
    case Builtin::kSignBit: return x.HasSignBit();
    case Builtin::kFpClassify: return x.Classify(call.arguments);
    case Builtin::kIsGreater: return x.Compare(Predicate::kFloatGreater, call[1]);
    case Builtin::kIsGreaterEqual: return x.Compare(Predicate::kFloatGreaterEqual, call[1]);
    case Builtin::kIsLess: return x.Compare(Predicate::kFloatLess, call[1]);
    case Builtin::kIsLessEqual: return x.Compare(Predicate::kFloatLessEqual, call[1]);
    case Builtin::kIsLessGreater: {
      const ValueId is_less = x.Compare(Predicate::kFloatLess, call[1]);
      return out.Or(is_less, x.Compare(Predicate::kFloatGreater, call[1]));
    }
    default: return x.Compare(Predicate::kFloatUnordered, call[1]);
  }
}

}  // namespace

Value ExpandFloatingBuiltin(Emitter& out, const BuiltinCall& call) {
  switch (call.builtin) {
    case Builtin::kComplex: return {call.result, call[0].first, call[1].first};
    case Builtin::kRealPart: return RealPart(out, call[0]);
    case Builtin::kImaginaryPart: return ImaginaryPart(out, call[0]);
    case Builtin::kConjugate: return Apply(out, UnaryOperator::kComplement, call[0]);
    default: return {call.result, ExpandReal(out, call)};
  }
}

}  // namespace huecc::frontend::lower
