// The two rewrites of a function's exits: splitting returns, and checking the stack canary.
#include "codegen/prepare/prepare.h"
#include "ssa/builder.h"

namespace huecc::codegen {
namespace {

// Blocks that jump straight to a return get a copy of it. Branches share one for each value.
class ReturnSplitter {
 public:
  explicit ReturnSplitter(MachineFunction& machine)
      : function_(machine.function), builder_(machine.module, function_) {}

  void Run() {
    for (const BlockId block : function_.block_ids()) {
      if (IsBareReturn(block)) pending_.push_back(block);
    }
    while (!pending_.empty()) {
      const BlockId block = pending_.back();
      pending_.pop_back();
      Split(block);
    }
  }

 private:
  using Results = std::array<ValueId, 2>;

  bool IsBareReturn(BlockId block) const {
    const ValueId first = function_.FirstAfterPhis(block);
    return first && function_.Is(first, Opcode::kReturn) && !function_[block].label &&
           function_.predecessors(block).size() > 1;
  }

  void Split(BlockId block) {
    const ValueId original = function_.terminator(block);
    const uint32_t count = function_.operand_count(original);
    builder_.set_origin(function_.origin(original));
    std::vector<std::pair<Results, BlockId>> shared;
    for (uint32_t index = function_.predecessors(block).size(); index-- > 0;) {
      const BlockId predecessor = function_.predecessors(block)[index];
      Results results;
      for (uint32_t result = 0; result < count; ++result) {
        const ValueId value = function_.operand(original, result);
        results[result] =
            function_.block_of(value) == block ? function_.operand(value, index) : value;
      }
      const Opcode exit = function_.opcode(function_.terminator(predecessor));
      if (exit == Opcode::kJump) {
        function_.RemoveTerminator(predecessor);
        builder_.MoveToEnd(predecessor);
        builder_.Return(std::span(results).first(count));
        if (IsBareReturn(predecessor)) pending_.push_back(predecessor);
      } else if (exit == Opcode::kBranch || exit == Opcode::kSwitch) {
        function_.RedirectEdge(predecessor, block, SharedReturn(shared, results, count));
      }
    }
  }

  BlockId SharedReturn(std::vector<std::pair<Results, BlockId>>& shared, Results results,
                       uint32_t count) {
    constexpr size_t kMostSearched = 16;
    for (const auto& [known, block] :
         std::span(shared).last(std::min(shared.size(), kMostSearched))) {
      if (known == results) return block;
    }
    builder_.MoveToEnd(shared.emplace_back(results, function_.AddBlock()).second);
    builder_.Return(std::span(results).first(count));
    return builder_.block();
  }

  Function& function_;
  ssa::Builder builder_;
  std::vector<BlockId> pending_;
};

bool NeedsCanary(const MachineFunction& machine) {
  const StackProtector level = machine.options.stack_protector;
  if (level == StackProtector::kNone) return false;
  if (level == StackProtector::kAll || machine.has_dynamic_stack) return true;
  constexpr uint64_t kLargeArray = 8;  // gcc's ssp-buffer-size
  const Function& function = machine.function;
  return AnyEscapingSlot(function, [&](SlotId slot) {
    return level == StackProtector::kStrong || function.slots[slot].size >= kLargeArray;
  });
}

}  // namespace

void SplitReturns(MachineFunction& machine) { ReturnSplitter(machine).Run(); }

void ProtectStack(MachineFunction& machine) {
  if (!NeedsCanary(machine)) return;
  Function& function = machine.function;
  ssa::Builder builder(machine.module, function);
  constexpr ssa::Flags kVolatile{.is_volatile = true, .order = ssa::AtomicOrder::kNone};
  const auto load_secret = [&] {
    constexpr int32_t kOffsetInThreadBlock = 0x28;
    const ValueId thread =
        builder.Insert(Opcode::kThreadLocal, Type::kI64, {}, ssa::Payload::Of(ssa::SymbolId()));
    return builder.Load(Type::kI64, thread, {kOffsetInThreadBlock}, kVolatile);
  };
  machine.canary = function.slots.Add({8, 8});
  const ValueId canary = function.AddressOf(machine.canary);
  builder.MoveBefore(FirstAfterParameters(function));
  builder.Store(canary, load_secret(), {}, kVolatile);

  const BlockId smashed = function.AddBlock();
  const ValueId report =
      function.AddressOf(ssa::Module::SymbolOf(ssa::RuntimeRoutine::kStackCheckFail));
  builder.MoveToEnd(smashed);
  builder.Call({ssa::Module::kVoidSignature}, report, {});
  builder.Unreachable();
  for (const BlockId block : function.block_ids()) {
    const ValueId exit = function.terminator(block);
    if (!exit || !function.Is(exit, Opcode::kReturn)) continue;
    const BlockId intact = function.SplitBlockBefore(exit);
    builder.MoveToEnd(block);
    const ValueId found = builder.Load(Type::kI64, canary, {}, kVolatile);
    builder.Branch(builder.Compare(ssa::Predicate::kEqual, found, load_secret()), intact, smashed);
  }
}

}  // namespace huecc::codegen
