// The analyses and SSA construction against their definitions, on random graphs.
#include <catch2/catch.hpp>

#include <map>
#include <set>

#include "random_cfg.h"
#include "ssa/analysis/liveness.h"
#include "ssa/construction.h"

namespace huecc::ssa {
namespace {

constexpr unsigned kSeeds = 300;

// The blocks that paths from `start` reach without entering `avoided`.
std::set<BlockId> Reach(const Function& function, BlockId start, BlockId avoided) {
  std::set<BlockId> reached;
  std::vector<BlockId> pending{start};
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (block == avoided || !reached.insert(block).second) continue;
    for (const BlockId successor : function.successors(block)) pending.push_back(successor);
  }
  return reached;
}

bool DominatesByDefinition(const Function& function, BlockId above, BlockId below) {
  return !Reach(function, Function::entry(), above).contains(below);
}

template <typename Range>
auto SetOf(const Range& range) {
  return std::set(range.begin(), range.end());
}

struct Example {
  explicit Example(unsigned seed)
      : random(seed), function(RandomCfg(random, 1 + random.Below(16))) {}

  ValueId AddLast(BlockId block, Opcode opcode, Type type,
                  std::initializer_list<ValueId> operands) {
    const ValueId value = function.Create(opcode, type, operands);
    function.InsertBefore(value, function.terminator(block));
    return value;
  }
  BlockId AnyBlock() { return BlockId(random.Below(function.block_count())); }

  Interner names;
  Module module{names};
  Random random;
  Function function;
  Analyses analyses{module, function};
};

TEST_CASE("dominators and frontiers agree with their definitions") {
  Example example(GENERATE(range(0U, kSeeds)));
  const Function& function = example.function;
  const DominatorTree& dominators = example.analyses.dominators();
  for (const BlockId above : function.block_ids()) {
    std::set<BlockId> dominated;
    std::set<BlockId> frontier;
    for (const BlockId block : function.block_ids()) {
      if (DominatesByDefinition(function, above, block)) dominated.insert(block);
      REQUIRE(dominators.Dominates(above, block) == dominated.contains(block));
    }
    for (const BlockId block : dominated) {
      for (const BlockId successor : function.successors(block)) {
        if (successor == above || !dominated.contains(successor)) frontier.insert(successor);
      }
    }
    REQUIRE(SetOf(dominators.DominatedBy(above)) == dominated);
    REQUIRE(SetOf(example.analyses.frontiers()[above]) == frontier);
  }
}

TEST_CASE("a loop holds the blocks that reach a back edge without passing its header") {
  Example example(GENERATE(range(0U, kSeeds)));
  const Function& function = example.function;
  const LoopForest& loops = example.analyses.loops();
  for (const BlockId header : function.block_ids()) {
    std::set<BlockId> body;
    for (const BlockId latch : function.predecessors(header)) {
      if (!DominatesByDefinition(function, header, latch)) continue;
      body.insert(header);
      for (const BlockId block : function.block_ids()) {
        if (Reach(function, block, header).contains(latch)) body.insert(block);
      }
    }
    REQUIRE(loops.IsHeader(header) == !body.empty());
    if (!body.empty()) REQUIRE(SetOf(loops.blocks(loops.loop_of(header))) == body);
  }
}

TEST_CASE("a value is live where a path leads to a use without passing its definition") {
  Example example(GENERATE(range(0U, kSeeds)));
  const BlockId home = example.AnyBlock();
  const ValueId value = example.AddLast(home, Opcode::kSaveStack, Type::kI64, {});
  const std::span<const BlockId> below = example.analyses.dominators().DominatedBy(home);
  const BlockId first = below[example.random.Below(below.size())];
  const BlockId second = below[example.random.Below(below.size())];
  for (const BlockId block : {first, second})
    example.AddLast(block, Opcode::kCopy, Type::kI64, {value});

  const LiveIn live_in = FindLiveIn(example.function);
  for (const BlockId block : example.function.block_ids()) {
    const std::set<BlockId> reached = Reach(example.function, block, home);
    REQUIRE(live_in[block].size() == (reached.contains(first) || reached.contains(second)));
  }
}

// Follows a random path, and returns the integers that the copies on it see.
std::vector<int64_t> Observe(const Function& function, unsigned seed) {
  Random random(seed);
  std::map<ValueId, int64_t> values;
  const auto read = [&](ValueId value) {
    return function.AsInteger(value).value_or(values[value]);
  };
  std::vector<int64_t> seen;
  BlockId block = Function::entry();
  for (int step = 0; step < 50; ++step) {
    for (const ValueId value : function.instructions(block)) {
      const std::span<const ValueId> operands = function.operands(value);
      if (function.Is(value, Opcode::kStore)) values[operands[0]] = read(operands[1]);
      if (function.Is(value, Opcode::kLoad)) values[value] = values[operands[0]];
      if (function.Is(value, Opcode::kCopy)) seen.push_back(read(operands[0]));
    }
    const std::span<const BlockId> successors = function.successors(block);
    if (successors.empty()) break;
    const BlockId next = successors[random.Below(successors.size())];
    std::map<ValueId, int64_t> phis;
    for (const ValueId phi : function.phis(next)) {
      phis[phi] = read(function.operand(phi, function.PredecessorIndex(next, block)));
    }
    for (const auto& [phi, incoming] : phis) values[phi] = incoming;
    block = next;
  }
  return seen;
}

TEST_CASE("promoting slots changes no value that is read, and places no dead phi") {
  const unsigned seed = GENERATE(range(0U, kSeeds));
  Example example(seed);
  Function& function = example.function;
  for (int count = 0; count < 3; ++count) function.slots.Add({4, 4});
  for (int step = 1; step <= 20; ++step) {
    const ValueId slot = function.AddressOf(SlotId(example.random.Below(3)));
    const BlockId block = example.AnyBlock();
    if (example.random.OneIn(2)) {
      example.AddLast(block, Opcode::kStore, Type::kVoid,
                      {slot, function.Integer(Type::kI32, step)});
    } else {
      example.AddLast(block, Opcode::kCopy, Type::kI32,
                      {example.AddLast(block, Opcode::kLoad, Type::kI32, {slot})});
    }
  }
  const std::vector<int64_t> before = Observe(function, seed);
  REQUIRE(PromoteSlots(function, example.analyses));
  REQUIRE(Observe(function, seed) == before);

  std::set<ValueId> used;
  std::set<ValueId> phis;
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions(block)) {
      REQUIRE_FALSE(function.Is(value, Opcode::kLoad));
      if (function.Is(value, Opcode::kPhi)) phis.insert(value);
      for (const ValueId operand : function.operands(value)) {
        if (operand != value) used.insert(operand);
      }
    }
  }
  REQUIRE(std::ranges::includes(used, phis));
}

}  // namespace
}  // namespace huecc::ssa
