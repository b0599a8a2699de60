// Checks the integer rules, ranges and division by constants against plain evaluation.
#include <catch2/catch.hpp>

#include "rule_bench.h"
#include "ssa/simplify/division.h"
#include "ssa/simplify/fold.h"
#include "ssa/simplify/range.h"

namespace huecc::ssa {
namespace {

class ExpressionMaker {
 public:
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
    Operation plain{opcode, type};
    if (opcode == kCompare) plain.payload = Payload::Of(static_cast<Predicate>(random_() % 10));
    const bool has_flag = opcode <= kMul || opcode == kShiftLeft || opcode == kSignedDiv;
    plain.flags.no_wrap = has_flag && opcode != kSelect && random_() % 3 == 0;
    std::vector<Pair> operands{first};
    while (std::ssize(operands) < InfoOf(opcode).arity)
      operands.push_back(Pick(opcode == kSelect ? type : from));
    if (operands.size() == 2 && random_() % 4 == 0) std::swap(operands[0], operands[1]);
    made.push_back(BuildBothWays(bench_, plain, operands));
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

TEST_CASE("the rules keep the value of random expressions") { CheckSeeds(RulesHold); }

TEST_CASE("division by a constant equals plain division") {
  Random random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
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
