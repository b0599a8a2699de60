#include <bit>

#include "codegen/prepare/prepare.h"
#include "ssa/builder.h"
#include "ssa/simplify/patterns.h"

namespace huecc::codegen {
namespace {

// Whether a select of floats picks between the two values that it compares with < or >.
bool IsMinOrMax(const Function& function, ValueId select) {
  return ssa::IsFloatMinOrMax(function, function.operand(select, 0), function.operand(select, 1),
                              function.operand(select, 2));
}

class Legalizer {
 public:
  explicit Legalizer(MachineFunction& machine)
      : machine_(machine), function_(machine.function), builder_(machine.module, function_) {}

  void Run() {
    AlignSlotsByHand();
    for (const BlockId block : function_.block_ids()) {
      // Backward, so that splitting a block never moves an instruction twice.
      for (const ValueId value : function_.instructions_reversed(block)) Visit(value);
    }
    for (const ValueId phi : x87_phis_) DemoteX87Phi(phi);
  }

 private:
  void Visit(ValueId value) {
    const Type type = function_.type(value);
    switch (function_.opcode(value)) {
      case Opcode::kSignedDiv:
      case Opcode::kSignedRem: return WidenDivision(value, Opcode::kSignExtend);
      case Opcode::kUnsignedDiv:
      case Opcode::kUnsignedRem: return WidenDivision(value, Opcode::kZeroExtend);
      case Opcode::kMul: return ExpandMultiplication(value);
      case Opcode::kPopulationCount: return ExpandPopulationCount(value);
      case Opcode::kSelect:
        return IsInteger(type) || IsMinOrMax(function_, value) ? void() : ExpandSelect(value);
      case Opcode::kPhi: return type == Type::kF80 ? x87_phis_.push_back(value) : void();
      case Opcode::kCopy: return function_.Replace(value, function_.operand(value, 0));
      case Opcode::kIsConstant:
      case Opcode::kVarargCount: return function_.Replace(value, function_.Integer(type, 0));
      case Opcode::kObjectSize:
        return function_.Replace(
            value, function_.Integer(type, function_.payload<uint64_t>(value) < 2 ? -1 : 0));
      case Opcode::kAllocate:
      case Opcode::kRestoreStack: machine_.has_dynamic_stack = true; [[fallthrough]];
      case Opcode::kFrameAddress: machine_.has_frame_pointer = true; return;
      case Opcode::kCall: return NoteAlignedArguments(value);
      default: return;
    }
  }

  // Bypasses the builder's simplifier, which would only put the original back.
  ValueId Make(Opcode opcode, Type type, std::initializer_list<ValueId> operands) {
    return builder_.Insert(opcode, type, operands);
  }
  ValueId Make(Opcode opcode, ValueId left, ValueId right) {
    return Make(opcode, function_.type(left), {left, right});
  }
  ValueId Make(Opcode opcode, ValueId left, uint64_t right) {
    return Make(opcode, left, function_.Integer(function_.type(left), right));
  }

  void WidenDivision(ValueId value, Opcode extension) {
    const Type type = function_.type(value);
    if (SizeOf(type) >= 4) return;
    builder_.MoveBefore(value);
    const ValueId left = Make(extension, Type::kI32, {function_.operand(value, 0)});
    const ValueId right = Make(extension, Type::kI32, {function_.operand(value, 1)});
    function_.Replace(value,
                      Make(Opcode::kTruncate, type, {Make(function_.opcode(value), left, right)}));
  }

  // x * 24  =>  (x + (x << 1)) << 3, which is an lea and then a shift or an addressing mode.
  void ExpandMultiplication(ValueId value) {
    const std::optional<int64_t> factor = function_.AsInteger(function_.operand(value, 1));
    if (!factor || *factor <= 0 || machine_.options.prefers_size) return;
    const int shift = std::countr_zero<uint64_t>(*factor);
    const uint64_t odd = *factor >> shift;
    if (odd != 1 && odd != 3 && odd != 5 && odd != 9) return;
    builder_.MoveBefore(value);
    ValueId product = function_.operand(value, 0);
    if (odd > 1) {
      product =
          Make(Opcode::kAdd, product, Make(Opcode::kShiftLeft, product, std::countr_zero(odd - 1)));
    }
    function_.Replace(value, shift > 0 ? Make(Opcode::kShiftLeft, product, shift) : product);
  }

  // The first x86-64 processors lack popcnt. Sums the bits in ever wider fields instead.
  void ExpandPopulationCount(ValueId value) {
    builder_.MoveBefore(value);
    const auto field = [&](ValueId bits, unsigned shift, uint64_t mask) {
      return Make(Opcode::kAnd, shift > 0 ? Make(Opcode::kUnsignedShiftRight, bits, shift) : bits,
                  mask);
    };
    constexpr uint64_t kEachByte = 0x0101010101010101;
    ValueId sums = function_.operand(value, 0);
    sums = Make(Opcode::kSub, sums, field(sums, 1, 0x55 * kEachByte));
    const ValueId low_pairs = field(sums, 0, 0x33 * kEachByte);
    sums = Make(Opcode::kAdd, low_pairs, field(sums, 2, 0x33 * kEachByte));
    sums = field(Make(Opcode::kAdd, sums, Make(Opcode::kUnsignedShiftRight, sums, 4)), 0,
                 0x0f * kEachByte);
    sums = Make(Opcode::kMul, sums, kEachByte);
    function_.Replace(value,
                      Make(Opcode::kUnsignedShiftRight, sums, BitsOf(function_.type(value)) - 8));
  }

  // Only the integer registers have a conditional move.
  void ExpandSelect(ValueId value) {
    const ssa::Operation select = ssa::Operation::Of(function_, value);
    const BlockId head = function_.block_of(value);
    builder_.set_origin(function_.origin(value));
    const BlockId join = function_.SplitBlockBefore(value);
    const BlockId otherwise = function_.AddBlock();
    builder_.MoveToEnd(head);
    builder_.Insert(Opcode::kBranch, Type::kVoid, {select.operands.data(), 1},
                    ssa::Payload::Of(ssa::BranchOdds{}));
    function_.AddEdge(head, join);
    function_.AddEdge(head, otherwise);
    builder_.MoveToEnd(otherwise);
    builder_.Jump(join);
    const ValueId phi = function_.AddPhi(join, select.type, select.operands[1]);
    function_.SetOperand(phi, 1, select.operands[2]);
    function_.Replace(value, phi);
    Visit(phi);
  }

  // An f80 lives in a slot of its own, never in a register. Its phi gets a second slot, which the
  // predecessors can write while the old value is still in use.
  void DemoteX87Phi(ValueId phi) {
    const BlockId block = function_.block_of(phi);
    const ValueId slot =
        function_.AddressOf(function_.slots.Add({kStackAlignment, kStackAlignment}));
    for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
      builder_.MoveBefore(function_.terminator(function_.predecessors(block)[index]));
      Make(Opcode::kStore, Type::kVoid, {slot, function_.operand(phi, index)});
    }
    builder_.MoveBefore(function_.FirstAfterPhis(block));
    function_.Replace(phi, Make(Opcode::kLoad, Type::kF80, {slot}));
  }

  // Such a call lowers the stack pointer to a boundary first.
  void NoteAlignedArguments(ValueId call) {
    const auto& signature =
        machine_.module.signatures[function_.payload<ssa::CallSite>(call).signature];
    for (const ssa::Parameter& parameter : signature.parameters) {
      if (parameter.block_alignment <= kStackAlignment) continue;
      machine_.has_dynamic_stack = machine_.has_frame_pointer = true;
    }
  }

  // A slot that is more aligned than the stack gets slack, and its address is rounded up on entry.
  void AlignSlotsByHand() {
    IdVector<ValueId, ValueId> aligned;
    for (const SlotId id : function_.slots.ids()) {
      ssa::Slot& slot = function_.slots[id];
      if (slot.alignment <= kStackAlignment) continue;
      const uint64_t alignment = std::exchange(slot.alignment, kStackAlignment);
      const uint64_t slack = alignment - kStackAlignment;
      const ValueId padded = function_.AddressOf(function_.slots.Add(
          {slot.size + slack, kStackAlignment, slot.name, slot.variable, slot.inlined_at}));
      builder_.MoveBefore(FirstAfterParameters(function_));
      const ValueId address = Make(Opcode::kAnd, Make(Opcode::kAdd, padded, slack), -alignment);
      aligned.Grow(function_.AddressOf(id)) = address;
    }
    if (aligned.empty()) return;
    for (const BlockId block : function_.block_ids()) {
      for (const ValueId user : function_.instructions(block)) {
        for (uint32_t index = 0; index < function_.operand_count(user); ++index) {
          const ValueId address = aligned.GetOrDefault(function_.operand(user, index));
          if (address) function_.SetOperand(user, index, address);
        }
      }
    }
  }

  MachineFunction& machine_;
  Function& function_;
  ssa::Builder builder_;
  std::vector<ValueId> x87_phis_;
};

}  // namespace

ValueId FirstAfterParameters(const Function& function) {
  ValueId value = function[Function::entry()].first;
  while (function.Is(value, Opcode::kParameter)) value = function.next(value);
  return value;
}

void Legalize(MachineFunction& machine) { Legalizer(machine).Run(); }

}  // namespace huecc::codegen
