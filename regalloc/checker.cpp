#include "regalloc/checker.h"

#include <absl/strings/str_format.h>

#include <optional>

#include "support/errors.h"

namespace huecc::regalloc {
namespace {

// What is certain at one point. A location may hold several values at once: a phi and its operand.
class Facts {
 public:
  bool Holds(Location location, ValueId value) const {
    if (location.is_constant()) return location.constant() == value;
    return std::ranges::binary_search(facts_, Fact{location, value});
  }

  std::vector<ValueId> ValuesIn(Location location) const {
    if (location.is_constant()) return {location.constant()};
    std::vector<ValueId> values;
    for (const Fact& fact : std::ranges::equal_range(facts_, location, {}, &Fact::location)) {
      values.push_back(fact.value);
    }
    return values;
  }

  void Set(Location location, std::span<const ValueId> values) {
    const auto old = std::ranges::equal_range(facts_, location, {}, &Fact::location);
    facts_.erase(old.begin(), old.end());
    for (const ValueId value : values) Add(location, value);
  }

  void Add(Location location, ValueId value) {
    const auto place = std::ranges::lower_bound(facts_, Fact{location, value});
    if (place == facts_.end() || *place != Fact{location, value})
      facts_.insert(place, {location, value});
  }

  // Each phi, sorted by ID, loses what it was and becomes what its operand, sorted by ID, is.
  void DefinePhis(std::span<const ValueId> phis,
                  std::span<const std::pair<ValueId, ValueId>> phi_by_operand) {
    std::vector<Fact> updated;
    for (const Fact& fact : facts_) {
      if (!std::ranges::binary_search(phis, fact.value)) updated.push_back(fact);
      for (const auto& [operand, phi] : std::ranges::equal_range(
               phi_by_operand, fact.value, {}, &std::pair<ValueId, ValueId>::first)) {
        updated.push_back({fact.location, phi});
      }
    }
    std::ranges::sort(updated);
    updated.erase(std::unique(updated.begin(), updated.end()), updated.end());
    facts_ = std::move(updated);
  }

  // Keeps only what `other` says too, and returns whether anything went.
  bool Meet(const Facts& other) {
    return std::erase_if(facts_,
                         [&](Fact fact) { return !other.Holds(fact.location, fact.value); }) > 0;
  }

 private:
  struct Fact {
    Location location;
    ValueId value;
    auto operator<=>(const Fact&) const = default;
  };

  std::vector<Fact> facts_;  // sorted
};

// A value is never live at its own definition, so no fact about it survives from the entry to
// there, and a new definition cannot be confused with an old one.
class Checker {
 public:
  Checker(const ssa::Function& original, const Problem& problem, const Allocation& allocation)
      : original_(original),
        problem_(problem),
        allocation_(allocation),
        at_start_(original.block_count()),
        is_stale_(original.block_count()) {}

  void Run() {
    at_start_[ssa::Function::entry()] = InitialFacts();
    is_stale_[ssa::Function::entry()] = true;
    for (bool changed = true; std::exchange(changed, false);) {
      for (const BlockId block : problem_.loops.blocks()) {
        if (!std::exchange(is_stale_[block], false)) continue;
        Execute(block);
        changed = true;
      }
    }
  }

 private:
  // Parameters that are passed on the stack are in their homes from the start.
  Facts InitialFacts() const {
    Facts facts;
    for (const ValueId value : IdRange<ValueId>(original_.value_count())) {
      if (original_.Is(value, Opcode::kHome)) facts.Add(allocation_.Of(value), value);
    }
    return facts;
  }

  // Facts only ever shrink, so a use that fails now would fail at the fixed point too.
  void Execute(BlockId block) {
    Facts facts = *at_start_[block];
    for (const ValueId instruction : original_.instructions(block)) {
      if (original_.Is(instruction, Opcode::kResult)) Define(facts, instruction);
      if (Allocation::IsDoneByMoves(original_.opcode(instruction))) continue;
      for (const Move& move : allocation_.MovesBefore(instruction)) Apply(facts, move);
      CheckOperands(facts, instruction);
      if (const Constraint* constraint = problem_.constraint(instruction)) {
        for (const Register reg : constraint->clobbers) facts.Set(Location::InRegister(reg), {});
      }
      if (original_.type(instruction) != ssa::Type::kVoid) Define(facts, instruction);
    }
    for (const BlockId successor : original_.successors(block)) {
      DefinePhis(facts, block, successor);
      std::optional<Facts>& known = at_start_[successor];
      if (!known || known->Meet(facts)) is_stale_[successor] = true;
      if (!known) known = facts;
    }
  }

  void Define(Facts& facts, ValueId value) const {
    facts.Set(allocation_.OfResult(value), {&value, 1});
  }

  static void Apply(Facts& facts, const Move& move) {
    const std::vector<ValueId> moved = facts.ValuesIn(move.from);
    if (move.is_swap) facts.Set(move.from, facts.ValuesIn(move.to));
    facts.Set(move.to, moved);
  }

  void DefinePhis(Facts& facts, BlockId from, BlockId to) const {
    if (!original_.Is(original_[to].first, Opcode::kPhi)) return;
    const uint32_t index = original_.PredecessorIndex(to, from);
    std::vector<ValueId> phis;
    std::vector<std::pair<ValueId, ValueId>> phi_by_operand;
    for (const ValueId phi : original_.phis(to)) {
      phis.push_back(phi);
      const ValueId operand = Source(original_.operand(phi, index));
      phi_by_operand.emplace_back(operand, phi);
    }
    // Whatever is there will do for an undefined operand.
    for (const ValueId phi : problem_.function.phis(to)) {
      const ValueId operand = problem_.function.operand(phi, index);
      if (problem_.function.Is(operand, Opcode::kUndefined))
        facts.Add(allocation_.Of(phi), operand);
    }
    std::ranges::sort(phis);
    std::ranges::sort(phi_by_operand);
    facts.DefinePhis(phis, phi_by_operand);
  }

  void CheckOperands(const Facts& facts, ValueId instruction) const {
    const auto finds = [&](uint32_t place, uint32_t index) {
      const ValueId wanted = Source(original_.operand(instruction, index));
      return original_.Is(wanted, Opcode::kUndefined) ||
             facts.Holds(allocation_.OfOperand(instruction, place), wanted);
    };
    const bool is_swapped = problem_.Has(instruction, kCommutes) && finds(0, 1) && finds(1, 0);
    for (uint32_t index = is_swapped ? 2 : 0; index < original_.operand_count(instruction);
         ++index) {
      if (!finds(index, index)) Fail(instruction, index, "does not hold the value that is read");
      if (IsOverwrittenEarly(instruction, index))
        Fail(instruction, index, "is overwritten too early");
    }
  }

  bool IsOverwrittenEarly(ValueId instruction, uint32_t index) const {
    const Location location = allocation_.OfOperand(instruction, index);
    if (!location.is_register() || problem_.IsCopiedIn(instruction, index)) return false;
    const Constraint* constraint = problem_.constraint(instruction);
    return (constraint && constraint->reserved.Contains(location.reg())) ||
           (problem_.Has(instruction, kEarlyResult) &&
            allocation_.OfResult(instruction) == location);
  }

  // A copy is the same value as what it copies.
  ValueId Source(ValueId value) const {
    while (original_.Is(value, Opcode::kCopy)) value = original_.operand(value, 0);
    return value;
  }

  [[noreturn]] void Fail(ValueId instruction, uint32_t index, const char* problem) const {
    throw InternalError(absl::StrFormat(
        "bad allocation: the location of operand %d of instruction %d, in block %d, %s", index,
        instruction.index(), original_.block_of(instruction).index(), problem));
  }

  const ssa::Function& original_;
  const Problem& problem_;
  const Allocation& allocation_;
  IdVector<BlockId, std::optional<Facts>> at_start_;
  IdVector<BlockId, uint8_t> is_stale_;
};

}  // namespace

void CheckAllocation(const ssa::Function& original, const Problem& problem,
                     const Allocation& allocation) {
  Checker(original, problem, allocation).Run();
}

}  // namespace huecc::regalloc
