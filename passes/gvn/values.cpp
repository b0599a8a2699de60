// gvn.values: one sweep in reverse postorder that simplifies each instruction, and replaces it with
// an equal one that dominates it (Briggs, Cooper and Simpson, 1997). Branches on constants fold on
// the way, so that what they cut off does not blur the phis below.
//
// gvn.loads is the same sweep with memory in view. Doing both at once lets one sweep see that
// `a->b->c` is `a->b->c` again.
#include "passes/analysis/constant_data.h"
#include "passes/edit/edges.h"
#include "passes/gvn/loads.h"
#include "passes/steps.h"
#include "ssa/simplify/patterns.h"
#include "ssa/simplify/simplify.h"

namespace huecc::passes {
namespace {

// A chained hash set of instructions, newest first.
class ExpressionTable {
 public:
  ExpressionTable(const Function& function, const DominatorTree& dominators)
      : function_(function),
        dominators_(dominators),
        buckets_(std::bit_ceil(function.value_count() / 2 + 8)) {}

  // Returns an equal instruction that dominates `value`, or else adds `value` and returns none.
  ValueId FindOrAdd(ValueId value) {
    const uint32_t hash = Hash(value);
    EntryId& bucket = buckets_[hash & (buckets_.size() - 1)];
    EntryId entry = bucket;
    for (int budget = kEntriesSearched; entry && budget > 0;
         --budget, entry = entries_[entry].older) {
      const ValueId known = entries_[entry].value;
      if (entries_[entry].hash == hash && AreEqual(known, value) &&
          dominators_.Dominates(function_.block_of(known), function_.block_of(value))) {
        return known;
      }
    }
    bucket = entries_.Add({value, hash, bucket});
    return {};
  }

 private:
  using EntryId = Id<struct EntryTag>;
  struct Entry {
    ValueId value;
    uint32_t hash;
    EntryId older;
  };
  static constexpr int kEntriesSearched = 12;

  // Operands are not scrambled: then neighbors in a large function use neighboring buckets, which
  // are in the cache.
  uint32_t Hash(ValueId value) const {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const Instruction& instruction = function_[value];
    uint64_t hash = instruction.payload.bits() * 31 + static_cast<uint64_t>(instruction.opcode);
    if (instruction.opcode == kPhi) hash += uint64_t{function_.block_of(value).index()} << 8;
    const uint32_t weight = HasTrait(instruction.opcode, kCommutative) ? 1 : 5;
    uint32_t operands = 0;
    for (const ValueId operand : function_.operands(value))
      operands = operands * weight + operand.index();
    return (hash * kGoldenRatio >> 32) + operands;
  }

  bool AreEqual(ValueId first, ValueId second) const {
    const Instruction& one = function_[first];
    const Instruction& other = function_[second];
    if (one.opcode != other.opcode || one.type != other.type || one.payload != other.payload)
      return false;
    if (one.opcode == kPhi && function_.block_of(first) != function_.block_of(second)) return false;
    const std::span<const ValueId> left = function_.operands(first);
    const std::span<const ValueId> right = function_.operands(second);
    return std::ranges::equal(left, right) ||
           (HasTrait(one.opcode, kCommutative) && left[0] == right[1] && left[1] == right[0]);
  }

  const Function& function_;
  const DominatorTree& dominators_;
  std::vector<EntryId> buckets_;
  IdVector<EntryId, Entry> entries_;
};

class ValueNumbering {
 public:
  ValueNumbering(Context& context, bool sees_memory)
      : context_(context),
        function_(context.function),
        order_(context.analyses.order()),
        dominators_(context.analyses.dominators()),
        table_(function_, dominators_) {
    if (sees_memory) memory_.emplace(context);
  }

  bool Run() {
    for (const BlockId block : order_) {
      if (IsCutOff(block)) {
        function_.RemoveTerminator(block);
        continue;
      }
      if (MayBeCutOff(block)) break;
      if (memory_) memory_->Enter(block);
      for (const ValueId value : function_.instructions(block)) Visit(value);
      has_cut_edges_ |= FoldTerminator(function_, block);
    }
    if (has_cut_edges_) function_.RemoveUnreachableBlocks();
    return changed_ || has_cut_edges_;
  }

 private:
  bool IsCutOff(BlockId block) const {
    return has_cut_edges_ &&
           std::ranges::all_of(function_.predecessors(block), [&](BlockId source) {
             return dominators_.Dominates(block, source);
           });
  }

  // An irreducible loop that has lost this way in may have another. The sweep cannot tell yet, and
  // must not go on: in unreachable code, simplifying can make a value depend on itself.
  bool MayBeCutOff(BlockId block) const {
    return has_cut_edges_ &&
           std::ranges::all_of(function_.predecessors(block),
                               [&](BlockId source) { return order_.IsRetreating(source, block); });
  }

  void Replace(ValueId value, ValueId replacement) {
    function_.Replace(value, replacement);
    changed_ = true;
  }

  void Visit(ValueId value) {
    const Opcode opcode = function_.opcode(value);
    if (opcode == kPhi) return VisitPhi(value);
    if (opcode == kBranch) return VisitBranch(value);
    if (opcode == kCall) return VisitCall(value);
    const bool is_access = opcode == kLoad || opcode == kStore;
    if (is_access || !HasTrait(opcode, kPinned | kWritesMemory | kTerminator)) {
      if (Simplify(value)) return;
      if (!is_access) return Number(value);
      if (function_[value].flags.is_plain() &&
          (opcode == kLoad ? RemoveLoad(value) : RemoveStore(value)))
        return;
    }
    if (memory_) memory_->Record(value);
  }

  void Number(ValueId value) {
    const ValueId known = table_.FindOrAdd(value);
    if (!known) return;
    function_[known].flags.no_wrap &= function_[value].flags.no_wrap;
    Replace(value, known);
  }

  // Calls `make`, which may build instructions before `value`, and numbers those.
  template <typename Make>
  ValueId Building(ValueId value, Make make) {
    const uint32_t old_count = function_.value_count();
    context_.builder.MoveBefore(value);
    const ValueId result = make();
    for (uint32_t index = old_count; index < function_.value_count(); ++index) {
      const ValueId made(index);
      if (function_.block_of(made) && !HasTrait(function_.opcode(made), kPinned | kReadsMemory))
        Number(made);
    }
    return result;
  }

  // Returns whether `value` is gone.
  bool Simplify(ValueId value) {
    const Operation original = Operation::Of(function_, value);
    Operation operation = original;
    if (const ValueId simpler =
            Building(value, [&] { return ssa::Simplify(context_.builder, operation); })) {
      Replace(value, simpler);
      return true;
    }
    if (operation != original) {
      function_.SetOperands(value,
                            std::span(operation.operands).first(InfoOf(operation.opcode).arity));
      function_[value].payload = operation.payload;
      changed_ = true;
    }
    return false;
  }

  void VisitPhi(ValueId phi) {
    ValueId sole;
    for (const ValueId operand : function_.operands(phi)) {
      if (operand == phi || operand == sole || function_.Is(operand, kUndefined)) continue;
      if (sole) return Number(phi);
      sole = operand;
    }
    if (!sole) return Replace(phi, function_.Undefined(function_.type(phi)));
    const BlockId home = function_.block_of(sole);
    const BlockId block = function_.block_of(phi);
    // The dominators are those from before the sweep, but a lone way in from above dominates too.
    const std::span<const BlockId> sources = function_.predecessors(block);
    const bool is_lone = sources.size() == 1 && !order_.IsRetreating(sources[0], block);
    if (!home || is_lone || (home != block && dominators_.Dominates(home, block)))
      Replace(phi, sole);
  }

  void VisitBranch(ValueId branch) {
    const ValueId condition = function_.operand(branch, 0);
    if (function_.Is(condition, kCompare) || function_.Is(condition, kConstant)) return;
    const Test test = Test::Of(function_, condition);
    function_.SetOperand(branch, 0, Building(branch, [&] {
                           return context_.builder.Compare(test.predicate, test.left, test.right);
                         }));
  }

  void VisitCall(ValueId call) {
    if (context_.IsPureCall(call)) return Number(call);
    if (memory_) memory_->Record(call);
  }

  bool RemoveLoad(ValueId load) {
    ValueId known =
        FoldConstantLoad(context_, function_.operand(load, 0),
                         function_.payload<MemoryAccess>(load).offset, function_.type(load));
    if (!known && memory_) known = Building(load, [&] { return memory_->FindLoaded(load); });
    if (!known || function_.Resolve(known) == load) return false;
    Replace(load, known);
    return true;
  }

  bool RemoveStore(ValueId store) {
    const bool is_idle = function_.Is(function_.operand(store, 1), kUndefined) ||
                         (memory_ && memory_->IsIdleStore(store));
    if (is_idle) function_.Remove(store);
    changed_ |= is_idle;
    return is_idle;
  }

  Context& context_;
  Function& function_;
  const BlockOrder& order_;
  const DominatorTree& dominators_;
  ExpressionTable table_;
  std::optional<MemoryHistory> memory_;
  bool changed_ = false;
  bool has_cut_edges_ = false;
};

}  // namespace

bool NumberValues(Context& context) { return ValueNumbering(context, false).Run(); }
bool NumberValuesAndLoads(Context& context) { return ValueNumbering(context, true).Run(); }

}  // namespace huecc::passes
