// Checks the algebraic rules, ranges and division by constants against plain evaluation.
#include <catch2/catch.hpp>

#include <random>

#include "ssa/simplify/division.h"
#include "ssa/simplify/fold.h"
#include "ssa/simplify/range.h"

namespace huecc::ssa {
namespace {

using enum Opcode;
using Random = std::mt19937_64;
using Bits = std::optional<uint64_t>;  // nothing where the program would be undefined

uint64_t EdgeValue(Random& random, unsigned width) {
  const uint64_t power = uint64_t{1} << random() % width;
  const std::array<uint64_t, 10> choices{
      0,      1,         random() % 5, -(random() % 4),  power,
      -power, power - 1, width - 1,    random() % width, random()};
  return ZeroExtend(choices[random() % choices.size()], width);
}

bool BreaksPromise(const Operation& operation, unsigned width, int64_t left, int64_t right) {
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

  void Run(std::initializer_list<uint64_t> arguments) {
    values.resize(function.value_count());
    const uint64_t* argument = arguments.begin();
    for (const ValueId value : function.instructions(Function::entry())) {
      values[value] = function.Is(value, kParameter)
                          ? ZeroExtend(*argument++, BitsOf(function.type(value)))
                          : Compute(Operation::Of(function, value));
    }
  }
};

class ExpressionMaker {
 public:
  struct Pair {
    ValueId plain;
    ValueId simplified;
  };

  ExpressionMaker(Bench& bench, Random& random, Type type) : bench_(bench), random_(random) {
    for (int count = 0; count < 2; ++count) {
      const ValueId parameter = bench.Parameter(type);
      made.push_back({parameter, parameter});
    }
  }

  void AddOne() {
    constexpr std::array kChoices{kAdd,
                                  kAdd,
                                  kSub,
                                  kSub,
                                  kMul,
                                  kAnd,
                                  kAnd,
                                  kOr,
                                  kOr,
                                  kXor,
                                  kNot,
                                  kNegate,
                                  kSelect,
                                  kCompare,
                                  kCompare,
                                  kCompare,
                                  kShiftLeft,
                                  kShiftLeft,
                                  kUnsignedShiftRight,
                                  kSignedShiftRight,
                                  kSignedDiv,
                                  kUnsignedDiv,
                                  kSignedRem,
                                  kUnsignedRem,
                                  kSignExtend,
                                  kZeroExtend,
                                  kRotateLeft};
    Opcode opcode = kChoices[random_() % kChoices.size()];
    const Pair first = made[random_() % 2 ? made.size() - 1 : random_() % made.size()];
    const Type from = bench_.function.type(first.plain);
    Type type = opcode == kCompare ? Type::kI32 : from;
    if (opcode == kSignExtend || opcode == kZeroExtend || opcode == kSelect) {
      type = IntegerOfSize(1 << random_() % 4);
      if (opcode != kSelect && type == from) return;
      if (opcode != kSelect && type < from) opcode = kTruncate;
    }
    Operation plain{opcode, type, {first.plain}};
    if (opcode == kCompare) plain.payload = Payload::Of(static_cast<Predicate>(random_() % 10));
    const bool has_flag = opcode <= kMul || opcode == kShiftLeft || opcode == kSignedDiv;
    plain.flags.no_wrap = has_flag && opcode != kSelect && random_() % 3 == 0;
    Operation simplified = plain;
    simplified.operands[0] = first.simplified;
    const int arity = InfoOf(opcode).arity;
    for (int index = 1; index < arity; ++index) {
      const Pair operand = Pick(opcode == kSelect ? type : from);
      plain.operands[index] = operand.plain;
      simplified.operands[index] = operand.simplified;
    }
    if (arity == 2 && random_() % 4 == 0) {
      std::swap(plain.operands[0], plain.operands[1]);
      std::swap(simplified.operands[0], simplified.operands[1]);
    }
    made.push_back({bench_.builder.Insert(opcode, type, std::span(plain.operands).first(arity),
                                          plain.payload, plain.flags),
                    bench_.builder.Emit(simplified)});
  }

  std::vector<Pair> made;

 private:
  Pair Pick(Type type) {
    for (int attempt = 0; attempt < 2; ++attempt) {
      const Pair pair = made[random_() % made.size()];
      if (bench_.function.type(pair.plain) == type && random_() % 3 != 0) return pair;
    }
    const ValueId constant = bench_.function.Integer(type, EdgeValue(random_, BitsOf(type)));
    return {constant, constant};
  }

  Bench& bench_;
  Random& random_;
};

bool RulesHold(uint64_t seed) {
  Random random(seed);
  Bench bench;
  const Type type = IntegerOfSize(1 << seed % 4);
  ExpressionMaker maker(bench, random, type);
  for (int count = 0; count < 10; ++count) maker.AddOne();
  for (uint64_t trial = 0; trial < (type == Type::kI8 ? 256 : 24); ++trial) {
    const uint64_t first = type == Type::kI8 ? trial : EdgeValue(random, BitsOf(type));
    bench.Run({first, EdgeValue(random, BitsOf(type))});
    for (const auto& [plain, simplified] : maker.made) {
      if (!bench.Read(plain)) break;
      if (bench.Read(plain) == bench.Read(simplified)) continue;
      UNSCOPED_INFO("wrong for " << InfoOf(bench.function.opcode(plain)).name);
      return false;
    }
  }
  return true;
}

bool DivisionHolds(Opcode opcode, Type type, uint64_t divisor, Random& random) {
  Bench bench;
  const ValueId dividend = bench.Parameter(type);
  const Operation division{opcode, type, {dividend, bench.function.Integer(type, divisor)}};
  const ValueId expanded = ExpandDivision(bench.builder, division);
  for (uint64_t trial = 0; trial < (type == Type::kI8 ? 256 : 48); ++trial) {
    const uint64_t edge = EdgeValue(random, BitsOf(type));
    const uint64_t near_multiple = edge / divisor * divisor - random() % 2;
    bench.Run({type == Type::kI8 ? trial : trial % 2 ? edge : near_multiple});
    const Bits expected = bench.Compute(division);
    if (expected && expected != bench.Read(expanded)) return false;
  }
  return true;
}

TEST_CASE("the rules keep the value of random expressions") {
  const char* more = std::getenv("HUECC_RULE_SEEDS");
  for (uint64_t seed = 0; seed < (more ? std::stoull(more) : 4000); ++seed) {
    if (!RulesHold(seed)) FAIL("seed " << seed);
  }
  SUCCEED();
}

TEST_CASE("division by a constant equals plain division") {
  Random random(1);
  for (const Type type : {Type::kI8, Type::kI16, Type::kI32, Type::kI64}) {
    for (const Opcode opcode : {kSignedDiv, kUnsignedDiv, kSignedRem, kUnsignedRem}) {
      for (uint64_t index = 1; index < 400; ++index) {
        const uint64_t divisor = index < 256 ? index : EdgeValue(random, BitsOf(type));
        if (divisor == 0 || DivisionHolds(opcode, type, divisor, random)) continue;
        FAIL(InfoOf(opcode).name << " " << NameOf(type) << " by " << divisor);
      }
    }
  }
  SUCCEED();
}

TEST_CASE("ranges agree with the sets that they stand for") {
  constexpr unsigned kWidth = 3;
  const auto members = [](Range range) {
    unsigned set = 0;
    for (unsigned value = 0; value < 8; ++value) set |= range.Contains(value) << value;
    return set;
  };
  for (unsigned bounds = 0; bounds < 1 << 4 * kWidth; ++bounds) {
    const Range left(kWidth, bounds, bounds >> 3);
    const Range right(kWidth, bounds >> 6, bounds >> 9);
    const unsigned either = members(left) | members(right);
    const unsigned both = members(left) & members(right);
    bool agrees = (either & ~members(left.Union(right))) == 0 &&
                  (both & ~members(left.Intersection(right))) == 0 &&
                  left.Overlaps(right) == (both != 0) &&
                  left.Contains(right) == (either == members(left));
    if (const auto exact = left.ExactUnion(right)) agrees &= members(*exact) == either;
    const auto predicate = static_cast<Predicate>(bounds % 10);
    const std::optional<bool> decided = Decide(predicate, left, right);
    for (unsigned pair = 0; decided && pair < 64; ++pair) {
      if (!left.Contains(pair) || !right.Contains(pair >> 3)) continue;
      agrees &=
          Holds(predicate, SignExtend(pair, kWidth), SignExtend(pair >> 3, kWidth)) == decided;
    }
    if (!agrees) FAIL("bounds " << bounds);
  }
  SUCCEED();
}

}  // namespace
}  // namespace huecc::ssa
