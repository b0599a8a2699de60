// sccp.ranges: drops the comparisons, masks and extensions that the ranges of their operands make
// idle, and makes signed operations unsigned where that is the same.
//   if (i >= 0 && i < 8) { if (i < 10) use(i / 4); }  =>  if (i >= 0 && i < 8) use(i >> 2);
//
// sccp.signs also turns sign extensions into zero extensions, which are often free. It runs late,
// because the loop steps can see through only the former.
#include "passes/analysis/ranges.h"

#include "passes/edit/edges.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

class RangeRewriter {
 public:
  RangeRewriter(Context& context, bool rewrites_extensions)
      : context_(context),
        function_(context.function),
        ranges_(context),
        rewrites_extensions_(rewrites_extensions) {}

  bool Run() {
    const BlockOrder& order = context_.analyses.order();
    for (const BlockId block : order) {
      here_ = {block};
      ranges_.Enter(block);
      for (const ValueId value : function_.instructions(block)) Visit(value);
    }
    bool folded = false;
    for (const BlockId block : order) folded |= FoldTerminator(function_, block);
    if (folded) function_.RemoveUnreachableBlocks();
    return changed_ || folded;
  }

 private:
  Range OfOperand(ValueId value, int index) {
    return ranges_.At(function_.operand(value, index), here_);
  }
  bool IsNonNegative(ValueId value, int index) { return OfOperand(value, index).signed_min() >= 0; }

  void Visit(ValueId value) {
    if (const ValueId simpler = Simplified(value)) {
      function_.Replace(value, simpler);
      changed_ = true;
    } else {
      ranges_.Visit(value);
    }
  }

  ValueId Simplified(ValueId value) {
    switch (function_.opcode(value)) {
      case kBranch:
      case kSelect: DecideCondition(value); return {};
      case kSwitch: DecideSwitch(value); return {};
      case kCompare: return Decided(Test::Of(function_, value));
      case kAnd: return Masked(value);
      case kSignedDiv:
      case kSignedRem:
        if (IsNonNegative(value, 0) && IsNonNegative(value, 1) && !function_[value].flags.no_wrap) {
          Become(value, function_.Is(value, kSignedDiv) ? kUnsignedDiv : kUnsignedRem);
        }
        return {};
      case kSignExtend:
      case kZeroExtend: return Extended(value);
      case kAdd: ProveNoWrap(value); return {};
      default: return {};
    }
  }

  void Become(ValueId value, Opcode opcode) {
    function_[value].opcode = opcode;
    changed_ = true;
  }

  ValueId Decided(Test test) {
    const std::optional<bool> outcome = ranges_.Decide(test, here_);
    return outcome ? function_.Integer(Type::kI32, *outcome) : ValueId();
  }

  // A comparison that was open where it stands may be settled where it is used.
  void DecideCondition(ValueId user) {
    const ValueId condition = function_.operand(user, 0);
    const bool is_just_tried = function_.Is(condition, kCompare) &&
                               function_.next(condition) == user &&
                               !IsFloatPredicate(function_.payload<Predicate>(condition));
    if (function_.Is(condition, kConstant) || is_just_tried) return;
    if (const ValueId outcome = Decided(Test::OfIntegers(function_, condition))) {
      function_.SetOperand(user, 0, outcome);
      changed_ = true;
    }
  }

  void DecideSwitch(ValueId terminator) {
    const Range range = OfOperand(terminator, 0);
    if (!range.is_single()) return;
    const Type type = function_.type(function_.operand(terminator, 0));
    function_.SetOperand(terminator, 0, function_.Integer(type, range.low()));
  }

  ValueId Masked(ValueId value) {
    const auto [masked, mask] = MatchConstant(function_, value, kAnd);
    if (!masked) return {};
    const uint64_t possible = LowMask(std::bit_width(OfOperand(value, 0).unsigned_max()));
    if ((possible & mask) == 0) return function_.Integer(function_.type(value), 0);
    return (possible & ~mask) == 0 ? masked : ValueId();
  }

  ValueId Extended(ValueId value) {
    const ValueId narrow = function_.operand(value, 0);
    const bool is_signed = function_.Is(value, kSignExtend);
    const ValueId wide = MatchUnary(function_, narrow, kTruncate);
    if (wide && function_.type(wide) == function_.type(value)) {
      const Range range = ranges_.At(wide, here_);
      const unsigned bits = BitsOf(function_.type(narrow));
      const bool fits =
          is_signed ? FitsSigned(range.signed_min(), bits) && FitsSigned(range.signed_max(), bits)
                    : range.unsigned_max() <= LowMask(bits);
      if (fits) return wide;
    }
    if (is_signed && rewrites_extensions_ && function_.type(narrow) == Type::kI32 && !wide &&
        !function_.Is(narrow, kParameter) && !function_.Is(narrow, kCall) &&
        IsNonNegative(value, 0)) {
      Become(value, kZeroExtend);
    }
    return {};
  }

  void ProveNoWrap(ValueId sum) {
    const auto [value, constant] = MatchConstant(function_, sum, kAdd);
    if (!value || function_[sum].flags.no_wrap || function_.type(sum) != Type::kI32 ||
        !function_.Is(value, kPhi))
      return;
    const Range range = OfOperand(sum, 0);
    function_[sum].flags.no_wrap = FitsSigned(range.signed_min() + constant, 32) &&
                                   FitsSigned(range.signed_max() + constant, 32);
  }

  Context& context_;
  Function& function_;
  Ranges ranges_;
  Point here_;
  bool rewrites_extensions_;
  bool changed_ = false;
};

}  // namespace

bool ApplyRanges(Context& context) { return RangeRewriter(context, false).Run(); }
bool ApplyRangesAndSigns(Context& context) { return RangeRewriter(context, true).Run(); }

}  // namespace huecc::passes
