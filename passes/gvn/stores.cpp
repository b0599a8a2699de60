// gvn.stores: merges neighbouring stores of constants, or of the bytes of one number.
//   p[0] = x >> 8; p[1] = x  =>  store i16 p, bswap(x)        s->a = 0; s->b = 0  =>  memzero s, 16
// What it makes has no alias tag, so it runs last.
#include "passes/analysis/byte_origins.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr size_t kMaxStores = 32;
constexpr int64_t kMinZeroRun = 16;

class StoreMerger {
 public:
  explicit StoreMerger(Context& context) : function_(context.function), builder_(context.builder) {}

  bool Run() {
    for (const BlockId block : function_.block_ids()) {
      for (const ValueId value : function_.instructions(block)) {
        if (HasTrait(function_.opcode(value), kReadsMemory | kWritesMemory | kTerminator))
          Visit(value);
      }
    }
    return changed_;
  }

 private:
  struct Store {
    ValueId instruction;
    ValueId value;
    int64_t offset;
    int64_t size;
    size_t position;

    int64_t end() const { return offset + size; }
  };
  using Stores = std::span<const Store>;

  // Gathers stores that follow one another, through one address and without overlap.
  void Visit(ValueId value) {
    if (!function_.Is(value, kStore) || !function_[value].flags.is_plain()) return Flush();
    const ValueId stored = function_.operand(value, 1);
    const Store store{value, stored, function_.payload<MemoryAccess>(value).offset,
                      SizeOf(function_.type(stored)), next_position_++};
    const auto overlaps = [&](const Store& other) {
      return store.offset < other.end() && other.offset < store.end();
    };
    if (function_.operand(value, 0) != address_ || group_.size() == kMaxStores ||
        std::ranges::any_of(group_, overlaps))
      Flush();
    address_ = function_.operand(value, 0);
    group_.push_back(store);
  }

  void Flush() {
    if (group_.size() > 1) {
      std::ranges::sort(group_, {}, &Store::offset);
      for (Stores rest = group_; rest.size() > 1;) rest = rest.subspan(MergeFirst(rest));
    }
    group_.clear();
  }

  bool IsConstant(const Store& store) const {
    return function_.Is(store.value, kConstant) && store.size <= 8;
  }

  // Returns how many of the stores it is done with.
  size_t MergeFirst(Stores stores) {
    size_t adjacent = 1;
    while (adjacent < stores.size() && stores[adjacent].offset == stores[adjacent - 1].end())
      ++adjacent;
    size_t zeros = 0;
    while (zeros < adjacent && IsConstant(stores[zeros]) &&
           function_.ConstantBits(stores[zeros].value) == 0)
      ++zeros;
    for (size_t count = adjacent; count > 1; --count) {
      const Stores run = stores.first(count);
      const int64_t size = run.back().end() - run[0].offset;
      const bool is_zero_run = count <= zeros && size % kMinZeroRun == 0;
      if (!is_zero_run && size != 2 && size != 4 && size != 8) continue;
      builder_.MoveBefore(std::ranges::max(run, {}, &Store::position).instruction);
      if (is_zero_run) {
        const ValueId start = builder_.Binary(kAdd, address_, run[0].offset);
        builder_.Insert(kZeroMemory, Type::kVoid, {&start, 1}, Payload::Of(size));
      } else if (const ValueId merged = Merged(run, size)) {
        builder_.Store(address_, merged, {static_cast<int32_t>(run[0].offset)});
      } else {
        continue;
      }
      for (const Store& store : run) function_.Remove(store.instruction);
      changed_ = true;
      return count;
    }
    return 1;
  }

  ValueId Merged(Stores run, int64_t size) {
    if (std::ranges::all_of(run, [&](const Store& store) { return IsConstant(store); })) {
      uint64_t bits = 0;
      for (const Store& store : run)
        bits |= function_.ConstantBits(store.value) << 8 * (store.offset - run[0].offset);
      // A constant of more than 32 bits takes an instruction of its own.
      return size < 8 || run.size() > 2 || FitsSigned(bits, 32)
                 ? function_.Integer(IntegerOfSize(size), bits)
                 : ValueId();
    }
    Bytes bytes;
    for (const Store& store : run) {
      if (!IsInteger(function_.type(store.value))) return {};
      std::copy_n(TraceBytes(function_, store.value).begin(), store.size,
                  &bytes[store.offset - run[0].offset]);
    }
    const std::optional<ByteRun> whole = AsRun(std::span(bytes).first(size));
    return whole ? BuildRun(builder_, *whole, size) : ValueId();
  }

  Function& function_;
  Builder& builder_;
  std::vector<Store> group_;
  ValueId address_;
  size_t next_position_ = 0;
  bool changed_ = false;
};

}  // namespace

bool MergeStores(Context& context) { return StoreMerger(context).Run(); }

}  // namespace huecc::passes
