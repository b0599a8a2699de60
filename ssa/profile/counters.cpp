// Adds counters to a module. They live in a variable that is an image of the profile file, which a
// constructor hands to runtime/profile.c.
//   branch c, a, b  =>  branch c, a', b'   a': ++counter[0]; jump a   b': ++counter[1]; jump b
#include "ssa/builder.h"
#include "ssa/profile/plan.h"
#include "ssa/profile/profile.h"

namespace huecc::ssa {
namespace profile {
namespace {

constexpr Flags kAligned{.order = AtomicOrder::kNone, .log_alignment = 3};
constexpr Flags kAtomic{.order = AtomicOrder::kRelaxed, .log_alignment = 3};

template <typename Item>
void Append(Data& data, const Item& record) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(&record);
  data.bytes.insert(data.bytes.end(), bytes, bytes + sizeof record);
  data.size = data.bytes.size();
}

class Instrumenter {
 public:
  Instrumenter(Module& module, bool is_atomic)
      : module_(module), is_atomic_(is_atomic), image_(AddWordVariable(module, "profile")) {}

  void Run(std::string_view path) {
    std::vector<std::pair<FunctionId, Plan>> plans;
    Header header{kProfileMagic};
    for (const FunctionId id : module_.functions.ids()) {
      if (!module_.IsLive(id)) continue;
      const Plan& plan = plans.emplace_back(id, MakePlan(module_, module_.functions[id])).second;
      ++header.record_count;
      header.counter_count += plan.record.counter_count;
      header.vote_count += plan.record.vote_count;
    }
    Data image;
    Append(image, header);
    for (const auto& [id, plan] : plans) Append(image, plan.record);
    next_counter_ = image.size + kWordSize;
    next_vote_ = next_counter_ + header.counter_count * kWordSize;
    image.size = next_vote_ + header.vote_count * sizeof(Vote) + kWordSize;
    module_.Define(image_, std::move(image));

    const SymbolId callees = ListPossibleCallees();
    for (const auto& [id, plan] : plans) Instrument(module_.functions[id], plan);
    RegisterImage(module_, path, image_, callees);
  }

 private:
  void Instrument(Function& function, const Plan& plan) {
    Builder builder(module_, function);
    Count(builder, Function::entry());
    for (const BlockId fork : plan.forks) {
      for (size_t index = 0; index < function.successors(fork).size(); ++index) {
        const BlockId target = function.successors(fork)[index];
        const bool is_own = function.predecessors(target).size() == 1 ||
                            function.Is(function.terminator(fork), Opcode::kIndirectJump);
        Count(builder, is_own ? target : function.SplitEdge(fork, target));
      }
    }
    for (const ValueId call : plan.indirect_calls) {
      builder.MoveBefore(call);
      CallRuntime(builder, module_, "__huecc_profile_vote",
                  {TakeFromImage(builder, next_vote_, sizeof(Vote)), function.operand(call, 0)});
    }
  }

  void Count(Builder& builder, BlockId block) {
    Function& function = builder.function();
    ValueId position = function.FirstAfterPhis(block);
    while (function.Is(position, Opcode::kParameter)) position = function.next(position);
    builder.MoveBefore(position);
    const ValueId counter = TakeFromImage(builder, next_counter_, kWordSize);
    if (is_atomic_) {
      const std::array operands{counter, builder.Integer(Type::kI64, 1)};
      builder.Insert(Opcode::kAtomicAdd, Type::kI64, operands, {}, kAtomic);
    } else {
      const ValueId count = builder.Load(Type::kI64, counter, {}, kAligned);
      builder.Store(counter, builder.Binary(Opcode::kAdd, count, 1), {}, kAligned);
    }
  }

  ValueId TakeFromImage(Builder& builder, uint64_t& offset, uint64_t size) const {
    const auto start = static_cast<int64_t>(std::exchange(offset, offset + size));
    return builder.Binary(Opcode::kAdd, builder.function().AddressOf(image_), start);
  }

  IdVector<SymbolId, uint8_t> FindAddressesTaken() const {
    IdVector<SymbolId, uint8_t> is_taken(module_.symbols.size());
    for (const Function& function : module_.functions) {
      for (const ValueId value : IdRange<ValueId>(function.value_count())) {
        const size_t first = function.Is(value, Opcode::kCall) ? 1 : 0;
        for (const ValueId operand : function.operands(value).subspan(first)) {
          if (function.Is(operand, Opcode::kGlobal))
            is_taken[function.payload<SymbolId>(operand)] = true;
        }
      }
    }
    for (const Symbol& symbol : module_.symbols) {
      if (!symbol.data) continue;
      for (const DataRelocation& entry : module_.data[symbol.data].relocations)
        is_taken[entry.target] = true;
    }
    return is_taken;
  }

  // Pairs of an address and a profile ID, up to a pair of zeros.
  SymbolId ListPossibleCallees() {
    const IdVector<SymbolId, uint8_t> is_taken = FindAddressesTaken();
    Data table;
    for (const SymbolId id : module_.symbols.ids()) {
      const Symbol& symbol = module_.symbols[id];
      if (symbol.kind != SymbolKind::kFunction || !symbol.function || !symbol.is_defined())
        continue;
      if (symbol.is_local() && !is_taken[id]) continue;
      table.relocations.push_back({table.size, id});
      Append(table, std::array<uint64_t, 2>{0, ProfileIdOf(module_, id)});
    }
    table.size += 2 * kWordSize;
    const SymbolId symbol = AddWordVariable(module_, "profile_callees");
    module_.Define(symbol, std::move(table));
    return symbol;
  }

  Module& module_;
  bool is_atomic_;
  SymbolId image_;
  uint64_t next_counter_ = 0;  // both are offsets in the image
  uint64_t next_vote_ = 0;
};

}  // namespace
}  // namespace profile

void AddCounters(Module& module, std::string_view path, bool is_atomic) {
  profile::Instrumenter(module, is_atomic).Run(path);
}

}  // namespace huecc::ssa
