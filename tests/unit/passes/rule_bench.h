// What the tests of the algebraic rules share: edge values, and plain evaluation.
#pragma once

#include <catch2/catch.hpp>

#include <random>

#include "ssa/builder.h"
#include "ssa/simplify/fold.h"

namespace huecc::ssa {

using enum Opcode;
using Random = std::mt19937_64;
using Bits = std::optional<Uint128>;  // nothing where the program would be undefined

inline uint64_t EdgeValue(Random& random, unsigned width) {
  const uint64_t power = uint64_t{1} << random() % width;
  const std::array<uint64_t, 10> choices{
      0,      1,         random() % 5, -(random() % 4),  power,
      -power, power - 1, width - 1,    random() % width, random()};
  return ZeroExtend(choices[random() % choices.size()], width);
}

inline bool BreaksPromise(const Operation& operation, unsigned width, int64_t left, int64_t right) {
  const auto overflows = [&](Int128 exact) { return SignExtend(exact, width) != exact; };
  const unsigned count = right & (width == 64 ? 63 : 31);
  switch (operation.opcode) {
    case kAdd: return overflows(Int128{left} + right);
    case kSub: return overflows(Int128{left} - right);
    case kMul: return overflows(Int128{left} * right);
    case kNegate: return overflows(-Int128{left});
    case kShiftLeft: return overflows(Int128{left} << count);
    case kSignedDiv: return right == 0 || Int128{left} % right != 0;
    case kSignedShiftRight: return ZeroExtend(left, count) != 0;
    default: return false;
  }
}

// A function of one block, in which each expression is built twice: plainly, and through the rules.
struct Bench {
  Interner names;
  Module module{names};
  Function function{SymbolId(0), SignatureId(0)};
  Builder builder{module, function};
  IdVector<ValueId, Bits> values;

  ValueId Parameter(Type type) { return builder.Insert(kParameter, type, {}); }

  Bits Read(ValueId value) {
    return function.Is(value, kConstant) ? function.ConstantBits(value) : values[value];
  }

  Bits Compute(const Operation& operation) {
    const auto [first, second, third] = operation.operands;
    const Bits left = Read(first);
    const Bits right = second ? Read(second) : 0;
    if (!left || !right || (third && !Read(third))) return std::nullopt;
    if (operation.opcode == kSelect) return *left ? right : Read(third);
    const unsigned width = BitsOf(function.type(first));
    if (operation.flags.no_wrap &&
        BreaksPromise(operation, width, SignExtend(*left, width), SignExtend(*right, width))) {
      return std::nullopt;
    }
    return Fold(operation.opcode, operation.type, function.type(first), operation.payload, *left,
                *right);
  }

  void Run(std::initializer_list<Uint128> arguments) {
    values.resize(function.value_count());
    const Uint128* argument = arguments.begin();
    for (const ValueId value : function.instructions(Function::entry())) {
      values[value] = function.Is(value, kParameter)
                          ? *argument++ & ((Uint128{1} << BitsOf(function.type(value))) - 1)
                          : Compute(Operation::Of(function, value));
    }
  }
};

// One value, as it was written and as the rules have left it.
struct Pair {
  ValueId plain;
  ValueId simplified;
};

// Builds `operation` both ways, on the same operands.
inline Pair BuildBothWays(Bench& bench, Operation operation, std::span<const Pair> operands) {
  std::vector<ValueId> plain;
  for (const Pair operand : operands) {
    operation.operands[plain.size()] = operand.simplified;
    plain.push_back(operand.plain);
  }
  return {bench.builder.Insert(operation.opcode, operation.type, plain, operation.payload,
                               operation.flags),
          bench.builder.Emit(operation)};
}

// HUECC_RULE_SEEDS asks for a longer search.
inline void CheckSeeds(bool (*holds)(uint64_t seed)) {
  const char* more = std::getenv("HUECC_RULE_SEEDS");
  for (uint64_t seed = 0; seed < (more ? std::stoull(more) : 4000); ++seed) {
    if (!holds(seed)) FAIL("seed " << seed);
  }
  SUCCEED();
}

}  // namespace huecc::ssa
