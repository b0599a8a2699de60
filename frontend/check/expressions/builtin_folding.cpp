// Folds calls of builtins whose arguments are constants, so that they may stand in constant
// expressions, and checks the arguments that must be constants.
#include <bit>
#include <cmath>
#include <cstdlib>

#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

class BuiltinFolder : CheckerPart {
 public:
  BuiltinFolder(Context& context, NodeId call)
      : CheckerPart(context), call_(call), arguments_(ast[ast.Get<Call>(call).arguments]) {}

  void Finish(Builtin builtin) {
    using enum Builtin;
    if (arguments_.empty()) {
      if (builtin == kInfinity) SetFloating(HUGE_VALL);
      return;
    }
    switch (builtin) {
      case kLibrary: return FoldStringLength();
      case kClassifyType: return SetInteger(context, call_, TypeClassOf(Converted(arguments_[0])));
      case kConstantP: return FoldConstantP();
      case kNan:
      case kSignalingNan: return FoldNan(builtin == kNan);
      case kAlwaysLockFree:
      case kAtomicIsLockFree: return FoldLockFree(builtin == kAlwaysLockFree);
      case kExpect: return FoldExpect();
      case kObjectSize: return CheckObjectSize();
      case kFrameAddress:
      case kReturnAddress: return RequireConstants(0, UINT32_MAX);
      case kPrefetch: return RequireConstants(1, 3);
      case kAllocaWithAlign: return RequireConstants(1, INT32_MAX);
      case kVaStart: return CheckVaStart();
      case kComplex: return FoldComplex();
      default: break;
    }
    if (builtin >= kClz && builtin <= kAbs) FoldBits(builtin);
    if (builtin >= kAddOverflowP && builtin <= kMulOverflowP) FoldOverflow(builtin);
    if (builtin >= kFabs && builtin <= kSignBit) FoldFloating(builtin);
  }

 private:
  void SetFloating(long double value) {
    Constant constant;
    constant.real.floating = value;
    SetConstant(context, call_, constant, false);
  }

  // The characters of a plain string literal, with its terminator; or empty.
  std::string_view TextOf(NodeId node) const {
    const bool is_plain = ast.Is<String>(node) && types.SizeOf(types.TargetOf(TypeOf(node))) == 1;
    return is_plain ? unit.strings[ast.Get<String>(node).bytes] : std::string_view();
  }

  void RequireConstants(size_t first, int64_t maximum) {
    for (const NodeId argument : arguments_.subspan(first)) {
      const Int128 value = KnownInteger(unit, argument).value_or(-1);
      if (value < 0 || value > maximum) {
        report.Error(argument, "this argument must be a constant from 0 to %s", maximum);
      }
    }
  }

  // The numbers are gcc's, on which <tgmath.h> relies.
  int TypeClassOf(TypeId type) const {
    switch (types.kind(type)) {
      case TypeKind::kVoid: return 0;
      case TypeKind::kFloating: return 8;
      case TypeKind::kComplex: return 9;
      case TypeKind::kPointer: return 5;
      case TypeKind::kStruct: return 12;
      case TypeKind::kUnion: return 13;
      case TypeKind::kVector: return 19;
      default: return 1;
    }
  }

  void FoldConstantP() {
    const NodeId argument = arguments_[0];
    Facts(call_).has_side_effects = false;
    if (IsFolded(argument) || ast.Is<String>(argument)) return SetInteger(context, call_, 1);
    if (Facts(argument).has_side_effects || !types.IsReal(Converted(argument)) ||
        context.folding != Folding::kWhereSafe || !context.language.optimizing) {
      SetInteger(context, call_, 0);
    }
  }

  void FoldStringLength() {
    const std::string_view text = TextOf(arguments_[0]);
    if (!text.empty() && unit.SymbolNameOf(unit.CalleeOf(call_)) == "strlen")
      SetInteger(context, call_, text.find('\0'));
  }

  void FoldNan(bool is_quiet) {
    const std::string_view text = TextOf(arguments_[0]);
    if (text.empty()) {
      report.Error(arguments_[0], "the payload of a NaN must be a string literal");
      return;
    }
    const FloatFormat format = FloatFormatOf(types[TypeOf(call_)]);
    const unsigned quiet_bit = format == FloatFormat::kF32   ? 22
                               : format == FloatFormat::kF64 ? 51
                                                             : 62;
    uint64_t fraction = std::strtoull(std::string(text).c_str(), nullptr, 0) & LowMask(quiet_bit);
    if (is_quiet || fraction == 0)
      fraction |= uint64_t{1} << (is_quiet ? quiet_bit : quiet_bit - 1);
    SetFloating(FloatFromBits(format, FloatToBits(format, HUGE_VALL) | fraction));
  }

  void FoldLockFree(bool must_fold) {
    const std::optional<Int128> size = KnownInteger(unit, arguments_[0]);
    if (!size && must_fold) report.Error(arguments_[0], "the size must be a constant");
    if (size && (must_fold || !Facts(arguments_[1]).has_side_effects)) {
      SetInteger(context, call_,
                 *size <= 8 && std::has_single_bit(static_cast<uint64_t>(*size)) ? 1 : 0);
    }
  }

  void FoldExpect() {
    Facts(call_).has_side_effects = false;
    for (const NodeId argument : arguments_) InheritEffects(call_, argument);
    const std::optional<Int128> value = KnownInteger(unit, arguments_[0]);
    if (value && !Facts(call_).has_side_effects) SetInteger(context, call_, *value);
  }

  void CheckObjectSize() {
    Facts(call_).has_side_effects = false;
    RequireConstants(1, 3);
  }

  void CheckVaStart() {
    const DeclId function = context.function.decl;
    if (!function || !types[unit.decls[function].type].is_variadic) {
      report.Error(call_, "'va_start' is used in a function without '...'");
    }
  }

  void FoldComplex() {
    const auto real = KnownValue(unit, arguments_[0]);
    const auto imaginary = KnownValue(unit, arguments_[1]);
    if (real && imaginary) SetConstant(context, call_, {real->real, imaginary->real}, false);
  }

  void FoldBits(Builtin builtin) {
    Facts(call_).has_side_effects = Facts(arguments_[0]).has_side_effects;
    const std::optional<Int128> value = KnownInteger(unit, arguments_[0]);
    if (!value) return;
    const unsigned width = types[Converted(arguments_[0])].width;
    // At this width there is only the swap of bytes.
    if (width == 128) return SetInteger(context, call_, std::byteswap(*value));
    const uint64_t bits = ZeroExtend(*value, width);
    const auto leading_zeros = [&](uint64_t x) {
      return static_cast<int>(width - std::bit_width(x));
    };
    Int128 result = 0;
    switch (builtin) {
      case Builtin::kClz: result = leading_zeros(bits); break;
      case Builtin::kCtz: result = std::min<int>(std::countr_zero(bits), width); break;
      case Builtin::kClrsb: result = leading_zeros(*value < 0 ? ~*value : *value) - 1; break;
      case Builtin::kFfs: result = bits == 0 ? 0 : std::countr_zero(bits) + 1; break;
      case Builtin::kPopcount: result = std::popcount(bits); break;
      case Builtin::kParity: result = std::popcount(bits) % 2; break;
      case Builtin::kByteSwap: result = std::byteswap(bits) >> (64 - width); break;
      default: result = SignExtend(*value < 0 ? -*value : *value, width);
    }
    SetInteger(context, call_, result);
  }

  // Operands of up to 64 bits have an exact sum in 128; a product that does not fits nothing.
  void FoldOverflow(Builtin builtin) {
    const auto a = KnownInteger(unit, arguments_[0]);
    const auto b = KnownInteger(unit, arguments_[1]);
    if (!a || !b || Facts(arguments_[2]).has_side_effects) return;
    for (const NodeId argument : arguments_) {
      if (types[Converted(argument)].width > 64) return;
    }
    constexpr IntegerFormat kWide{128, true};
    const IntegerResult exact =
        Calculate(builtin == Builtin::kAddOverflowP   ? IntegerOperation::kAdd
                  : builtin == Builtin::kSubOverflowP ? IntegerOperation::kSubtract
                                                      : IntegerOperation::kMultiply,
                  kWide, *a, *b);
    const IntegerFormat format = IntegerFormatOf(types[Converted(arguments_[2])]);
    const bool fits =
        exact.fault == ArithmeticFault::kNone && format.CanRepresent(exact.value, kWide);
    SetInteger(context, call_, fits ? 0 : 1);
  }

  void FoldFloating(Builtin builtin) {
    const auto first = KnownValue(unit, arguments_.front());
    const auto last = KnownValue(unit, arguments_.back());
    if (!first || !last) return;
    const long double value = first->real.floating;
    const auto set = [&](bool truth) { SetInteger(context, call_, truth ? 1 : 0); };
    switch (builtin) {
      case Builtin::kFabs: return SetFloating(std::fabs(value));
      case Builtin::kCopySign: return SetFloating(std::copysign(value, last->real.floating));
      case Builtin::kIsNan: return set(std::isnan(value));
      case Builtin::kIsFinite: return set(std::isfinite(value));
      case Builtin::kIsInf: return set(std::isinf(value));
      case Builtin::kIsInfSign:
        return SetInteger(context, call_, !std::isinf(value) ? 0 : value < 0 ? -1 : 1);
      case Builtin::kSignBit: return set(std::signbit(value));
      default: return;
    }
  }

  NodeId call_;
  std::span<const NodeId> arguments_;
};

}  // namespace

void FinishBuiltinCall(Context& context, NodeId call, Builtin builtin) {
  BuiltinFolder(context, call).Finish(builtin);
}

}  // namespace huecc::frontend
