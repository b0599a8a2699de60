// Checks the rules for floating values against plain evaluation, to the bit.
#include <cfloat>
#include <cmath>

#include "rule_bench.h"

namespace huecc::ssa {
namespace {

constexpr std::array kFloatTypes{Type::kF32, Type::kF64, Type::kF80};

// Where rounding, overflow, underflow and the sign of zero show, in each of the formats.
long double EdgeFloat(Random& random) {
  // clang-format off
  constexpr std::array<long double, 24> kEdges{
      0, 0, 1, 1, 2, 0.5L, 3, 0.1L, 0.1, 0.1F, 1 + FLT_EPSILON, 1 + DBL_EPSILON, 0x1p24L + 1, 0x1p31L,
      0x1p127L, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, LDBL_MAX, INFINITY, NAN};
  // clang-format on
  const int exponent = static_cast<int>(random() % 300) - 150;
  const long double digits = random() % 2 ? 1 : random() * 0x1p-64L;
  const long double magnitude =
      random() % 4 ? kEdges[random() % kEdges.size()] : std::ldexp(digits, exponent);
  return random() % 3 ? magnitude : -magnitude;
}

class FloatExpressions {
 public:
  explicit FloatExpressions(uint64_t seed) : random_(seed), type_(kFloatTypes[seed % 3]) {
    for (const Type type : {Type::kI32, type_, type_}) {
      const ValueId parameter = bench_.Parameter(type);
      made_.push_back({parameter, parameter});
    }
    for (int count = 0; count < 12; ++count) AddOne();
  }

  bool AgreeOnRandomArguments() {
    const auto argument = [&] { return function_.ConstantBits(Constant(type_).plain); };
    bench_.Run({EdgeValue(random_, 32), argument(), argument()});
    return std::ranges::all_of(made_, [&](Pair pair) {
      const bool agrees = bench_.Read(pair.plain) == bench_.Read(pair.simplified) ||
                          (IsNan(pair.plain) && IsNan(pair.simplified));
      if (!agrees) UNSCOPED_INFO("wrong for " << InfoOf(function_.opcode(pair.plain)).name);
      return agrees;
    });
  }

 private:
  // The standard leaves open which NaN an operation gives.
  bool IsNan(ValueId value) {
    const Type type = function_.type(value);
    return IsFloat(type) &&
           std::isnan(function_.FloatValue(function_.Constant(type, *bench_.Read(value))));
  }

  Pair Constant(Type type) {
    const ValueId constant = function_.Float(type, EdgeFloat(random_));
    return {constant, constant};
  }

  Pair Pick(Type type) {
    for (int attempt = 0; attempt < 2; ++attempt) {
      const Pair pair = made_[random_() % made_.size()];
      if (function_.type(pair.plain) == type) return pair;
    }
    return Constant(type);
  }

  void Add(const Operation& operation, std::initializer_list<Pair> operands) {
    made_.push_back(BuildBothWays(bench_, operation, operands));
  }

  void AddOne() {
    const Pair first = random_() % 2 ? made_.back() : made_[random_() % made_.size()];
    const Type from = function_.type(first.plain);
    const Type other = kFloatTypes[random_() % 3];
    if (IsInteger(from)) return AddUseOfInteger(first, other);
    constexpr std::array kBinary{kFloatAdd, kFloatSub, kFloatMul, kFloatDiv};
    constexpr std::array kUnary{kFloatNegate, kFloatNegate, kFloatAbs, kFloatSqrt};
    const Pair second = Pick(from);
    switch (random_() % 8) {
      case 0:
      case 1: return Add({kBinary[random_() % 4], from}, {first, second});
      case 2: return Add({kBinary[random_() % 4], from}, {second, first});
      case 3: return Add({kUnary[random_() % 4], from}, {first});
      case 4: return Add({kCompare, Type::kI32, {}, Payload::Of(AnyPredicate())}, {first, second});
      case 5: return Add({kFloatToInt, random_() % 2 ? Type::kI32 : Type::kI64}, {first});
      default:
        if (other != from) Add({kFloatConvert, other}, {first});
    }
  }

  void AddUseOfInteger(Pair integer, Type type) {
    const bool is_narrow = function_.type(integer.plain) == Type::kI32;
    if (is_narrow && random_() % 3 == 0) return Add({kSignExtend, Type::kI64}, {integer});
    if (random_() % 2 == 0) return Add({kIntToFloat, type}, {integer});
    Add({kSelect, type}, {integer, Pick(type), Pick(type)});
  }

  Predicate AnyPredicate() {
    constexpr int kFirst = static_cast<int>(Predicate::kFloatEqual);
    constexpr int kLast = static_cast<int>(Predicate::kFloatUnordered);
    return static_cast<Predicate>(kFirst + random_() % (kLast - kFirst + 1));
  }

  Random random_;
  Type type_;
  Bench bench_;
  Function& function_ = bench_.function;
  std::vector<Pair> made_;
};

TEST_CASE("the rules keep the bits of random floating expressions") {
  CheckSeeds([](uint64_t seed) {
    FloatExpressions expressions(seed);
    for (int trial = 0; trial < 24; ++trial) {
      if (!expressions.AgreeOnRandomArguments()) return false;
    }
    return true;
  });
}

}  // namespace
}  // namespace huecc::ssa
