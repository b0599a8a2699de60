// Checks that moving constants from an address into the offset of its access keeps their sum.
#include "rule_bench.h"
#include "ssa/simplify/patterns.h"
#include "ssa/simplify/simplify.h"

namespace huecc::ssa {
namespace {

// Sums, differences and multiples of a pointer, an index and constants.
class AddressMaker {
 public:
  AddressMaker(Bench& bench, Random& random)
      : builder_(bench.builder),
        random_(random),
        pointer_(bench.Parameter(kAddressType)),
        index_(bench.Parameter(Type::kI32)) {}

  ValueId Make(Type type, int depth) {
    if (depth == 0 || random_() % 5 == 0) return Leaf(type);
    constexpr std::array kOpcodes{kAdd, kAdd,       kAdd,        kSub,
                                  kMul, kShiftLeft, kSignExtend, kZeroExtend};
    const Opcode opcode = kOpcodes[random_() % (type == kAddressType ? 8 : 6)];
    if (IsExtension(opcode)) return builder_.Convert(opcode, type, Make(Type::kI32, depth - 1));
    const ValueId left = Make(type, depth - 1);
    const bool is_sum = opcode == kAdd || opcode == kSub;
    const ValueId right = is_sum ? Make(type, depth - 1) : builder_.Integer(type, random_() % 9);
    return builder_.Binary(opcode, left, right, {.no_wrap = type != kAddressType && random_() % 2});
  }

 private:
  ValueId Leaf(Type type) {
    if (random_() % 2) return type == kAddressType ? pointer_ : index_;
    return builder_.Integer(type, SignExtend(EdgeValue(random_, 31), random_() % 2 ? 8 : 31));
  }

  Builder& builder_;
  Random& random_;
  ValueId pointer_;
  ValueId index_;
};

bool AddressHolds(uint64_t seed) {
  Random random(seed);
  Bench bench;
  const ValueId address = AddressMaker(bench, random).Make(kAddressType, 4);
  MemoryAccess access;
  access.offset = static_cast<int8_t>(random());
  Operation load{kLoad, Type::kI8, {address}, Payload::Of(access)};
  Simplify(bench.builder, load);
  const int64_t moved = load.payload.As<MemoryAccess>().offset - int64_t{access.offset};
  for (int trial = 0; trial < 24; ++trial) {
    bench.Run({EdgeValue(random, 64), EdgeValue(random, 32)});
    const Bits before = bench.Read(address);
    const Bits after = bench.Read(load.operands[0]);
    if (before && (!after || *before != static_cast<uint64_t>(*after + moved))) return false;
  }
  return true;
}

TEST_CASE("an access reaches the same byte once its constants are in its offset") {
  CheckSeeds(AddressHolds);
}

}  // namespace
}  // namespace huecc::ssa
