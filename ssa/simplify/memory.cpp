// Moves the constants in an address into the offset of its load or store, where they cost nothing,
// and where they show that neighbouring accesses share the rest.
//   load a + sext(i + 1) * 4  =>  load [a + sext(i) * 4] + 4
#include "ssa/simplify/rules.h"

namespace huecc::ssa {
namespace {

using enum Opcode;

constexpr int kMaxDepth = 5;

class OffsetExtractor {
 public:
  explicit OffsetExtractor(Builder& builder) : builder_(builder), function_(builder.function()) {}

  // The constant part of `value`.
  int64_t Find(ValueId value, int depth) const {
    const Instruction& instruction = function_[value];
    if (instruction.opcode == kConstant) return instruction.payload.As<int64_t>();
    if (depth == 0) return 0;
    // Rebuilding here what is computed elsewhere could bring it back into a loop.
    if (function_.block_of(value) != builder_.block())
      return SplitOffset(function_, value).constant;
    const auto in_operand = [&](int index) {
      return Find(function_.operand(value, index), depth - 1);
    };
    if (instruction.opcode == kSignExtend) {
      // A narrow sum of several variables could overflow once its constant is gone.
      const ValueId narrow = function_.operand(value, 0);
      return function_[narrow].flags.no_wrap ? SplitOffset(function_, narrow).constant : 0;
    }
    switch (instruction.opcode) {
      case kAdd: return WrappingAdd(in_operand(0), in_operand(1));
      case kSub: return WrappingSub(in_operand(0), in_operand(1));
      case kMul:
      case kShiftLeft: return Factor(value) == 0 ? 0 : WrappingMul(in_operand(0), Factor(value));
      default: return 0;
    }
  }

  // `value` without the part that Find reports.
  ValueId Strip(ValueId value, int depth) {
    if (Find(value, depth) == 0) return value;
    const Opcode opcode = function_.opcode(value);
    if (opcode == kConstant) return builder_.Integer(kAddressType, 0);
    const ValueId first = function_.operand(value, 0);
    if (function_.block_of(value) != builder_.block()) return first;
    if (opcode == kSignExtend) {
      return builder_.Convert(opcode, kAddressType, function_.operand(first, 0));
    }
    const ValueId left = Strip(first, depth - 1);
    const ValueId second = function_.operand(value, 1);
    const bool is_sum = opcode == kAdd || opcode == kSub;
    return builder_.Binary(opcode, left, is_sum ? Strip(second, depth - 1) : second);
  }

 private:
  // What a multiplication or shift scales by, or zero if that is not a constant.
  int64_t Factor(ValueId value) const {
    const auto [scaled, constant] = MatchConstant(function_, value, function_.opcode(value));
    if (!scaled) return 0;
    return function_.Is(value, kMul) ? constant : uint64_t{1} << (constant & 63);
  }

  Builder& builder_;
  Function& function_;
};

}  // namespace

ValueId Rules::Access() {
  if (!Is(left(), kAdd) && !Is(left(), kSub)) return {};
  OffsetExtractor extractor(builder_);
  auto access = operation_.payload.As<MemoryAccess>();
  const int64_t found = extractor.Find(left(), kMaxDepth);
  const int64_t offset = WrappingAdd(access.offset, found);
  // Room is left for the back end to add the offset of a slot or symbol.
  if (found == 0 || !FitsSigned(offset, 30)) return {};
  operation_.operands[0] = extractor.Strip(left(), kMaxDepth);
  access.offset = offset;
  operation_.payload = Payload::Of(access);
  return {};
}

}  // namespace huecc::ssa
