// Records what definitions and branches say about integers, and looks it up.
#include "passes/analysis/ranges.h"

namespace huecc::passes {
namespace {

constexpr int kFactsSearched = 12;
constexpr int kMaxDepth = 8;
constexpr size_t kCasesSearched = 16;
constexpr int32_t kNullPageSize = 4096;

}  // namespace

Ranges::Ranges(Context& context)
    : function_(context.function),
      order_(context.analyses.order()),
      dominators_(context.analyses.dominators()),
      entries_(function_.value_count()),
      null_faults_(context.options.null_faults) {
  facts_.reserve(2 * order_.size());
}

Range Ranges::Recorded(ValueId value, BlockId block) {
  const unsigned width = BitsOf(function_.type(value));
  if (function_.Is(value, kConstant))
    return Range::Single(width, function_.payload<uint64_t>(value));
  if (function_.Is(value, kSlot)) return Range::Single(width, 0).Complement();
  if (value.index() >= entries_.size()) return Range::Full(width);
  FactId fact = entries_[value].newest;
  for (int budget = kFactsSearched; fact && !dominators_.Dominates(facts_[fact].block, block);) {
    fact = --budget > 0 ? facts_[fact].older : FactId();
  }
  const Range range = fact ? facts_[fact].range : OfDefinition(value);
  const BlockId accessed_in = entries_[value].accessed_in;
  if (!accessed_in || !dominators_.Dominates(accessed_in, block)) return range;
  return range.Intersection(Range::Single(width, 0).Complement());
}

// A branch may have tested the operand of a value that was computed before it.
Range Ranges::InBlock(ValueId value, BlockId block) {
  const Range recorded = Recorded(value, block);
  const ValueId source = IsExtension(function_.opcode(value))
                             ? function_.operand(value, 0)
                             : MatchConstant(function_, value, kAdd).value;
  if (!source || !entries_.GetOrDefault(source).newest) return recorded;
  const Range right =
      function_.Is(value, kAdd) ? Recorded(function_.operand(value, 1), block) : Range();
  return recorded.Intersection(RangeOfOperation(function_[value], Recorded(source, block), right));
}

std::optional<Test> Ranges::TestOnEdge(Point edge) {
  const ValueId terminator = function_.terminator(edge.block);
  if (!edge.successor || !function_.Is(terminator, kBranch)) return std::nullopt;
  const Test test = Test::OfIntegers(function_, function_.operand(terminator, 0));
  return test.When(function_.successors(edge.block)[0] == edge.successor);
}

std::optional<Range> Ranges::CasesOnEdge(Point edge) const {
  const ValueId terminator = function_.terminator(edge.block);
  if (!function_.Is(terminator, kSwitch) || function_.cases(terminator).size() > kCasesSearched) {
    return std::nullopt;
  }
  const std::span<const BlockId> successors = function_.successors(edge.block);
  if (successors[0] == edge.successor) return std::nullopt;
  const unsigned width = BitsOf(function_.type(function_.operand(terminator, 0)));
  std::optional<Range> hull;
  for (const auto& [low, high, successor, chance] : function_.cases(terminator)) {
    if (successors[successor] != edge.successor) continue;
    hull = hull ? hull->Union(Range(width, low, high)) : Range(width, low, high);
  }
  return hull;
}

Range Ranges::At(ValueId value, Point point) {
  const Range range = InBlock(value, point.block);
  if (!point.successor || range.is_single()) return range;
  std::optional<Range> allowed;
  if (const std::optional<Test> test = TestOnEdge(point)) {
    if (test->left == value) {
      allowed = Range::Satisfying(test->predicate, InBlock(test->right, point.block));
    } else if (test->right == value) {
      allowed = Range::Satisfying(Swapped(test->predicate), InBlock(test->left, point.block));
    }
  } else if (function_.Is(function_.terminator(point.block), kSwitch) &&
             function_.operand(function_.terminator(point.block), 0) == value) {
    allowed = CasesOnEdge(point);
  }
  return allowed ? range.Intersection(*allowed) : range;
}

// Most of what is tested has just been loaded or returned, and nothing is known of it.
bool Ranges::IsOpaque(ValueId value) const {
  const Entry entry = entries_.GetOrDefault(value);
  return (function_.Is(value, kLoad) || function_.Is(value, kCall)) && !entry.newest &&
         !entry.accessed_in;
}

std::optional<bool> Ranges::Decide(Test test, Point point) {
  if (IsFloatPredicate(test.predicate)) return std::nullopt;
  if (!point.successor && function_.Is(test.right, kConstant) && IsOpaque(test.left))
    return std::nullopt;
  unsigned possible = test.left == test.right ? OrderingsOf(Predicate::kEqual) : kAnyOrdering;
  FactId fact = entries_.GetOrDefault(test.left).newest;
  for (int budget = kFactsSearched; fact && budget > 0; --budget, fact = facts_[fact].older) {
    if (facts_[fact].other == test.right &&
        dominators_.Dominates(facts_[fact].block, point.block)) {
      possible &= facts_[fact].orderings;
    }
  }
  if (const std::optional<Test> known = TestOnEdge(point)) {
    if (known->left == test.left && known->right == test.right) {
      possible &= OrderingsOf(known->predicate);
    } else if (known->left == test.right && known->right == test.left) {
      possible &= OrderingsOf(Swapped(known->predicate));
    }
  }
  if ((possible & OrderingsOf(test.predicate)) == 0) return false;
  if ((possible & ~OrderingsOf(test.predicate)) == 0) return true;
  return ssa::Decide(test.predicate, At(test.left, point), At(test.right, point));
}

void Ranges::AddFact(ValueId value, Fact fact) {
  if (function_.IsFloating(value)) return;
  if (!IsOpaque(value)) fact.range = InBlock(value, fact.block).Intersection(fact.range);
  Entry& entry = entries_.Grow(value);
  fact.older = entry.newest;
  entry.newest = facts_.Add(fact);
}

void Ranges::Learn(Test test, BlockId block, int depth) {
  const auto [predicate, left, right] = test;
  if (IsFloatPredicate(predicate)) return;
  const auto allowed = Range::Satisfying(predicate, InBlock(right, block));
  if (!allowed) return;
  AddFact(left, {*allowed, block, {}, right, OrderingsOf(predicate)});
  if (!function_.IsFloating(right)) {
    if (const auto mirrored = Range::Satisfying(Swapped(predicate), InBlock(left, block))) {
      AddFact(right, {*mirrored, block, {}, left, OrderingsOf(Swapped(predicate))});
    }
  }
  if (const auto [value, offset] = MatchConstant(function_, left, kAdd); value) {
    AddFact(value, {allowed->Shifted(WrappingSub(0, offset)), block});
  }
  // Both sides of a true `and` are not zero, and both sides of a false `or` are.
  const bool is_true = predicate == Predicate::kNotEqual;
  if (depth == 0 || predicate > Predicate::kNotEqual || function_.AsInteger(right) != 0) return;
  if (!function_.Is(left, is_true ? kAnd : kOr) || function_.IsFloating(function_.operand(left, 1)))
    return;
  for (const int index : {0, 1}) {
    Learn(Test::Of(function_, function_.operand(left, index)).When(is_true), block, depth - 1);
  }
}

void Ranges::Enter(BlockId block) {
  // An edge teaches something for good if the only other ways in are back edges.
  BlockId source;
  for (const BlockId predecessor : function_.predecessors(block)) {
    if (dominators_.Dominates(block, predecessor)) continue;
    if (source) return;
    source = predecessor;
  }
  if (!source) return;
  if (const std::optional<Test> test = TestOnEdge({source, block})) {
    Learn(*test, block, 2);
  } else if (const std::optional<Range> cases = CasesOnEdge({source, block})) {
    const ValueId value = function_.operand(function_.terminator(source), 0);
    AddFact(value, {*cases, block});
  }
}

Range Ranges::OfPhi(ValueId phi) {
  const BlockId block = function_.block_of(phi);
  const Range all = Range::Full(BitsOf(function_.type(phi)));
  std::optional<Range> range;
  bool rises = false;
  bool falls = false;
  for (uint32_t index = 0; index < function_.operand_count(phi); ++index) {
    const BlockId predecessor = function_.predecessors(block)[index];
    const ValueId operand = function_.operand(phi, index);
    if (order_.IsRetreating(predecessor, block) && !function_.Is(operand, kConstant)) {
      const auto [previous, step] = SplitOffset(function_, operand);
      if (previous != phi || (step != 0 && !function_[operand].flags.no_wrap)) return all;
      rises |= step > 0;
      falls |= step < 0;
      continue;
    }
    const Range incoming = At(operand, {predecessor, block});
    range = range ? range->Union(incoming) : incoming;
    if (range->is_full()) return all;
  }
  if (!range || !(rises || falls)) return range.value_or(all);
  return Range(all.width(), falls ? all.signed_min() : range->signed_min(),
               rises ? all.signed_max() : range->signed_max());
}

void Ranges::NoteAccess(ValueId access) {
  if (!null_faults_) return;
  const ValueId address = function_.operand(access, 0);
  const int32_t offset = function_.payload<MemoryAccess>(access).offset;
  if (offset < 0 || offset >= kNullPageSize || !function_[access].flags.is_plain()) return;
  BlockId& known = entries_.Grow(address).accessed_in;
  const BlockId block = function_.block_of(access);
  if (!known || !dominators_.Dominates(known, block)) known = block;
}

Range Ranges::Evaluate(ValueId value) {
  const Instruction instruction = function_[value];
  const BlockId block = function_.block_of(value);
  const auto of_operand = [&](int index) {
    return InBlock(function_.operand(value, index), block);
  };
  if (instruction.opcode == kPhi) return OfPhi(value);
  if (instruction.opcode == kSelect) return of_operand(1).Union(of_operand(2));
  if (instruction.opcode == kCompare) return {32, 0, 1};
  const bool is_binary = InfoOf(instruction.opcode).arity == 2;
  return RangeOfOperation(instruction, of_operand(0), is_binary ? of_operand(1) : Range());
}

Range Ranges::OfDefinition(ValueId value) {
  const Opcode opcode = function_.opcode(value);
  const bool is_computed = opcode == kPhi || (opcode >= kSelect && opcode <= kTruncate);
  if (is_computed && depth_ < kMaxDepth && !std::exchange(entries_[value].is_evaluated, true)) {
    ++depth_;
    const Range range = Evaluate(value);
    --depth_;
    if (!range.is_full()) entries_[value].definition = facts_.Add({range});
  }
  const FactId definition = entries_[value].definition;
  return definition ? facts_[definition].range : Range::Full(BitsOf(function_.type(value)));
}

}  // namespace huecc::passes
