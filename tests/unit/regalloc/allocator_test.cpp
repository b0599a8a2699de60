// The allocator on random functions for a made-up machine, judged by the checker; the checker on
// allocations that are wrong; and parallel copies, exhaustively.
#include "regalloc/allocator.h"

#include <catch2/catch.hpp>

#include <map>

#include "../ssa/random_cfg.h"
#include "regalloc/checker.h"
#include "regalloc/parallel_copy.h"
#include "ssa/construction.h"
#include "support/errors.h"

namespace huecc::regalloc {
namespace {

using ssa::Function;
using ssa::Random;
using ssa::Type;

constexpr Opcode kWork = Opcode::kFirstTargetOpcode;

// The odd integer registers from 3 up are callee-saved.
Machine MachineWith(int count) {
  const uint32_t lowest = (1U << count) - 1;
  return {{RegisterSet(lowest), RegisterSet(lowest << 16)}, RegisterSet(0xaaa8)};
}

// Computes on variables in slots, at random, and lets SSA construction make the phis.
class RandomProblem {
 public:
  RandomProblem(unsigned seed, int registers)
      : random_(seed), function(ssa::RandomCfg(random_, 1 + random_.Below(24))) {
    SplitCriticalEdges();
    problem.emplace(module_, function, MachineWith(registers), analyses_.loops(),
                    analyses_.frequencies());
    for (uint32_t count = 2 + random_.Below(30); count > 0; --count) function.slots.Add({8, 8});
    position_ = function.terminator(Function::entry());
    for (const SlotId slot : function.slots.ids()) Write(slot, Add(kWork, TypeOf(slot), {}));
    for (const BlockId block : function.block_ids()) {
      position_ = function.terminator(block);
      for (uint32_t count = random_.Below(8); count > 0; --count) AddWork();
    }
    ssa::PromoteSlots(function, analyses_);
    function.ResolveForwards();
  }

 private:
  static Type TypeOf(SlotId slot) { return slot.index() % 4 == 3 ? Type::kF64 : Type::kI64; }

  void SplitCriticalEdges() {
    for (const BlockId block : function.block_ids()) {
      for (uint32_t index = 0; index < function.successors(block).size(); ++index) {
        const BlockId successor = function.successors(block)[index];
        if (function.successors(block).size() > 1 && function.predecessors(successor).size() > 1) {
          function.SplitEdge(block, successor);
        }
      }
    }
  }

  ValueId Add(Opcode opcode, Type type, std::initializer_list<ValueId> operands, int rules = 0) {
    const ValueId value = function.Create(opcode, type, operands);
    function[value].target_flags = rules;
    function.InsertBefore(value, position_);
    return value;
  }
  SlotId Pick(Type type) {
    while (true) {
      const SlotId slot(random_.Below(function.slots.size()));
      if (type == Type::kVoid || TypeOf(slot) == type) return slot;
    }
  }
  ValueId Read(Type type = Type::kI64) {
    const SlotId slot = Pick(type);
    return Add(Opcode::kLoad, TypeOf(slot), {function.AddressOf(slot)});
  }
  void Write(SlotId slot, ValueId value) {
    Add(Opcode::kStore, Type::kVoid, {function.AddressOf(slot), value});
  }

  void AddWork() {
    const SlotId slot = Pick(Type::kVoid);
    const Type type = TypeOf(slot);
    switch (random_.Below(10)) {
      case 0: return Write(slot, Read(type));
      case 1:
        return Write(slot, Add(Opcode::kCopy, type, {function.Constant(type, random_.Below(9))}));
      case 2:
        return Write(slot,
                     Add(kWork, type, {Read(type), Read(type)}, kTied | kCommutes | kMemory1));
      case 3: return Write(slot, Add(kWork, type, {Read(type), Read(Type::kVoid), Read()}, kTied));
      case 4: return Write(slot, Add(kWork, type, {Read(), Read(Type::kVoid)}, kEarlyResult));
      case 5: return AddCall();
      case 6: return AddDivision();
      case 7: Add(kWork, Type::kVoid, {Read(type), Read(type)}, kMemory0 | kMemory1); return;
      default: return Write(slot, Add(kWork, type, {Read(Type::kVoid), Read(Type::kVoid)}));
    }
  }

  void AddCall() {
    const ValueId call = Add(kWork, Type::kI64, {Read(), Read(), Read(), Read()});
    const RegisterSet caller_saved = RegisterSet(UINT32_MAX) - problem->machine.callee_saved;
    problem->Constrain(call, {.clobbers = caller_saved, .result = 0, .is_call = true},
                       std::array<Register, 4>{kNoRegister, 1, 2, 14});
    const ValueId second = Add(Opcode::kResult, Type::kI64, {});
    problem->Constrain(second, {.result = 1});
    Write(Pick(Type::kI64), call);
    Write(Pick(Type::kI64), second);
  }

  void AddDivision() {
    const ValueId quotient = Add(kWork, Type::kI64, {Read(), Read()}, kMemory1);
    problem->Constrain(quotient, {.reserved = RegisterSet::Of(2), .result = 2},
                       std::array<Register, 1>{0});
    Write(Pick(Type::kI64), quotient);
  }

  Interner names_;
  ssa::Module module_{names_};
  Random random_;
  ValueId position_;

 public:
  Function function;
  std::optional<Problem> problem;

 private:
  ssa::Analyses analyses_{module_, function};
};

// The seed also picks the heuristic and the coalescing, where the allocator has a choice.
Settings SettingsFor(const std::string& allocator, unsigned seed) {
  Settings settings{allocator};
  if (seed % 5 != 0) settings.spill_heuristic = static_cast<SpillHeuristic>(seed % 5);
  if (allocator != "linear-scan") settings.coalescing = static_cast<Coalescing>(seed % 6);
  return seed % 7 < 3 ? Settings{allocator} : settings;
}

TEST_CASE("every use reads the right value, whatever the allocator and however few the registers") {
  const unsigned seed = GENERATE(range(0U, 400U));
  const int registers = GENERATE(6, 9, 14);
  const std::string allocator = GENERATE("coloring", "briggs", "linear-scan");
  CAPTURE(seed, registers, allocator);
  RandomProblem example(seed, registers);
  const Function original = example.function;
  const Allocation allocation = Allocate(*example.problem, SettingsFor(allocator, seed), [] {});
  REQUIRE_NOTHROW(CheckAllocation(original, *example.problem, allocation));
}

TEST_CASE("the checker refuses allocations that lose a value") {
  Interner names;
  const ssa::Module module(names);
  Function function(ssa::SymbolId(0), ssa::Module::kVoidSignature);
  const auto add = [&](Opcode opcode, Type type, std::initializer_list<ValueId> operands) {
    const ValueId value = function.Create(opcode, type, operands);
    function.Append(value, Function::entry());
    return value;
  };
  const ValueId first = add(kWork, Type::kI64, {});
  const ValueId second = add(kWork, Type::kI64, {});
  const ValueId call = add(kWork, Type::kVoid, {});
  add(kWork, Type::kVoid, {first, second});
  add(Opcode::kReturn, Type::kVoid, {});
  ssa::Analyses analyses(module, function);
  Problem problem(module, function, MachineWith(6), analyses.loops(), analyses.frequencies());
  problem.Constrain(call, {.clobbers = RegisterSet::Of(0), .is_call = true});

  const auto check = [&](Register for_first, Register for_second) {
    IdVector<ValueId, Register> registers(function.value_count(), kNoRegister);
    registers[first] = for_first;
    registers[second] = for_second;
    CheckAllocation(function, problem, Allocation(problem, registers));
  };
  CHECK_NOTHROW(check(3, 5));
  CHECK_THROWS_AS(check(3, 3), InternalError);  // both are live
  CHECK_THROWS_AS(check(3, 0), InternalError);  // the call destroys it
}

TEST_CASE("every parallel copy among five locations does what it says") {
  constexpr uint32_t kCount = 5;
  const uint32_t slot_count = GENERATE(range(0U, kCount + 1));
  const Location spare = GENERATE(Location::InRegister(9), Location::InSlot(SlotId(9)));
  const auto location = [&](uint32_t index) {
    return index < slot_count ? Location::InSlot(SlotId(index)) : Location::InRegister(index);
  };
  int wrong = 0;
  // Each digit is the source of one location. One that is its own source must keep its value.
  for (uint32_t code = 0; code < kCount * kCount * kCount * kCount * kCount; ++code) {
    ParallelCopy copy;
    std::map<Location, uint32_t> contents;
    std::map<Location, uint32_t> wanted;
    for (uint32_t index = 0, digits = code; index < kCount; ++index, digits /= kCount) {
      copy.Add(location(index), location(digits % kCount), Type::kI64);
      contents[location(index)] = index;
      wanted[location(index)] = digits % kCount;
    }
    std::vector<Move> moves;
    copy.Sequence(spare, moves);
    for (const Move& move : moves) {
      const uint32_t old = std::exchange(contents[move.to], contents.at(move.from));
      if (move.is_swap) contents[move.from] = old;
      wrong += move.is_swap && !(move.to.is_register() && move.from.is_register());
    }
    contents.erase(spare);
    wrong += contents != wanted;
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace huecc::regalloc
