// sccp.constants: sparse conditional constant propagation (Wegman and Zadeck, 1991). It assumes
// that a block is dead and a value constant until shown otherwise, so it sees through loops.
//   x = 1; while (...) { if (x != 1) x = 2; } use(x)  =>  while (...) {} use(1)
#include "passes/analysis/constant_data.h"
#include "passes/edit/edges.h"
#include "passes/steps.h"
#include "ssa/analysis/uses.h"
#include "ssa/simplify/simplify.h"
#include "ssa/text/printer.h"

namespace huecc::passes {
namespace {

// The lattice. None is the top: nothing has been seen yet. Then come the floating values, and the
// bottom is kVaries.
constexpr ValueId kVaries(UINT32_MAX - 1);

ValueId Meet(ValueId first, ValueId second) {
  if (!first || !second) return first ? first : second;
  return first == second ? first : kVaries;
}

class ConstantPropagation {
 public:
  explicit ConstantPropagation(Context& context)
      : context_(context),
        function_(context.function),
        trace_(context.trace ? context.trace->Begin("sccp") : nullptr),
        users_(FindUsers(function_)),
        lattice_(function_.value_count()),
        blocks_(function_.block_count()) {
    if (trace_) printer_.emplace(context.module, function_, PrintOptions{.renumber = false});
  }

  bool Run() {
    Reach(Function::entry());
    while (!flow_worklist_.empty() || !ssa_worklist_.empty()) {
      if (!ssa_worklist_.empty()) {
        const ValueId value = ssa_worklist_.back();
        ssa_worklist_.pop_back();
        VisitUsers(value);
      } else {
        const BlockId block = flow_worklist_.back();
        flow_worklist_.pop_back();
        blocks_[block].is_visited = true;
        if (trace_) trace_->Add("sccp.block", {{"block", block}});
        for (const ValueId value : function_.instructions(block)) Visit(value);
      }
    }
    if (trace_) TraceResult();
    return Rewrite();
  }

 private:
  // The executable edges out of a block are none, one or all.
  struct BlockState {
    bool is_reached = false;
    bool is_visited = false;
    bool takes_all_edges = false;
    BlockId taken;
  };

  ValueId Known(ValueId value) const {
    if (!function_.IsFloating(value)) return lattice_[value];
    return function_.Is(value, kUndefined) ? kVaries : value;
  }

  void Lower(ValueId value, ValueId evidence) {
    const ValueId met = Meet(lattice_[value], evidence);
    if (std::exchange(lattice_[value], met) == met) return;
    ssa_worklist_.push_back(value);
    if (trace_) trace_->Add("sccp.lower", {{"value", value}, {"constant", ConstantText(value)}});
  }

  void Reach(BlockId block) {
    if (!std::exchange(blocks_[block].is_reached, true)) flow_worklist_.push_back(block);
  }

  // Going through all of its edges whenever one changes would be quadratic, so all count as taken.
  bool IsWideJoin(BlockId block) const { return function_.predecessors(block).size() > 32; }

  void VisitUsers(ValueId value) {
    for (const ValueId user : users_[value]) {
      const BlockId block = function_.block_of(user);
      if (!blocks_[block].is_visited) continue;
      if (function_.Is(user, kPhi) && IsWideJoin(block)) {
        Lower(user, lattice_[value]);
      } else {
        Visit(user);
      }
    }
  }

  void Visit(ValueId value) {
    if (HasTrait(function_.opcode(value), kTerminator)) return VisitTerminator(value);
    if (function_.type(value) == Type::kVoid || lattice_[value] == kVaries) return;
    Lower(value, function_.Is(value, kPhi) ? VisitPhi(value) : VisitExpression(value));
  }

  ValueId VisitPhi(ValueId phi) const {
    const BlockId block = function_.block_of(phi);
    ValueId met;
    for (uint32_t index = 0; index < function_.operand_count(phi) && met != kVaries; ++index) {
      const BlockState& source = blocks_[function_.predecessors(block)[index]];
      if (source.takes_all_edges || source.taken == block || IsWideJoin(block))
        met = Meet(met, Known(function_.operand(phi, index)));
    }
    return met;
  }

  ValueId VisitExpression(ValueId value) {
    const Instruction instruction = function_[value];
    const auto of_operand = [&](int index) { return Known(function_.operand(value, index)); };
    if (instruction.opcode == kCopy) return of_operand(0);
    if (instruction.opcode == kSelect) {
      if (!of_operand(0)) return {};
      const auto condition =
          of_operand(0) == kVaries ? std::nullopt : function_.AsInteger(of_operand(0));
      return condition ? of_operand(*condition ? 1 : 2) : Meet(of_operand(1), of_operand(2));
    }
    const bool is_load = instruction.opcode == kLoad && instruction.flags.is_plain();
    if (!is_load && (instruction.opcode < kAdd || instruction.opcode > kBitcast)) return kVaries;
    const ValueId left = of_operand(0);
    const ValueId right = of_operand(InfoOf(instruction.opcode).arity - 1);
    if (left == kVaries || right == kVaries) return kVaries;
    if (!left || !right) return {};
    const ValueId folded =
        is_load ? FoldConstantLoad(context_, left, instruction.payload.As<MemoryAccess>().offset,
                                   instruction.type)
                : FoldConstants(
                      function_,
                      {instruction.opcode, instruction.type, {left, right}, instruction.payload});
    return folded ? folded : kVaries;
  }

  void VisitTerminator(ValueId terminator) {
    const BlockId block = function_.block_of(terminator);
    BlockState& state = blocks_[block];
    if (state.takes_all_edges) return;
    const bool is_branch = function_.Is(terminator, kBranch);
    if (is_branch || function_.Is(terminator, kSwitch)) {
      const ValueId known = Known(function_.operand(terminator, 0));
      if (!known) return;
      if (const auto constant = known == kVaries ? std::nullopt : function_.AsInteger(known)) {
        const BlockId taken = SuccessorFor(function_, block, *constant);
        if (trace_ && taken != state.taken) TraceEdges(block, {&taken, 1}, true);
        state.taken = taken;
        return TakeEdgeTo(state.taken);
      }
    }
    state.takes_all_edges = true;
    if (trace_) TraceEdges(block, function_.successors(block), false);
    for (const BlockId successor : function_.successors(block)) TakeEdgeTo(successor);
  }

  void TakeEdgeTo(BlockId block) {
    Reach(block);
    if (!blocks_[block].is_visited || IsWideJoin(block)) return;
    for (const ValueId phi : function_.phis(block)) Visit(phi);
  }

  bool Rewrite() {
    bool changed = false;
    for (const ValueId value : lattice_.ids()) {
      if (!lattice_[value] || lattice_[value] == kVaries) continue;
      function_.Replace(value, lattice_[value]);
      changed = true;
    }
    bool folded = false;
    for (const BlockId block : blocks_.ids())
      folded |= blocks_[block].taken && FoldTerminator(function_, block);
    if (folded) function_.RemoveUnreachableBlocks();
    return changed || folded;
  }

  // --- Telling the trace ---

  [[gnu::cold]] Datum ConstantText(ValueId value) const {
    const ValueId known = lattice_[value];
    return known == kVaries ? Datum() : printer_->Operand(known, function_.type(known));
  }

  [[gnu::cold]] void TraceEdges(BlockId block, std::span<const BlockId> targets, bool is_decided) {
    if (targets.empty()) return;
    trace_->Add("sccp.edges",
                {{"block", block}, {"targets", Datum::ListOf(targets)}, {"decided", is_decided}});
  }

  [[gnu::cold]] void TraceResult() {
    Datum::List constants, varying, reached;
    for (const ValueId value : lattice_.ids()) {
      if (lattice_[value] == kVaries) {
        varying.emplace_back(value);
      } else if (lattice_[value]) {
        constants.push_back(Datum::Tuple(value, ConstantText(value)));
      }
    }
    for (const BlockId block : blocks_.ids()) {
      if (blocks_[block].is_reached) reached.emplace_back(block);
    }
    trace_->Add("sccp.result", {{"constants", Datum::ListOf(constants)},
                                {"varying", Datum::ListOf(varying)},
                                {"reached", Datum::ListOf(reached)}});
  }

  Context& context_;
  Function& function_;
  Trace* const trace_;
  std::optional<FunctionPrinter> printer_;  // for the trace
  const Users users_;
  IdVector<ValueId, ValueId> lattice_;
  IdVector<BlockId, BlockState> blocks_;
  std::vector<BlockId> flow_worklist_;
  std::vector<ValueId> ssa_worklist_;
};

}  // namespace

bool PropagateConstants(Context& context) { return ConstantPropagation(context).Run(); }

}  // namespace huecc::passes
