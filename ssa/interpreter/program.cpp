#include "ssa/interpreter/program.h"

#include <algorithm>

#include "ssa/interpreter/frame.h"
#include "support/errors.h"

namespace huecc::ssa::interpreter {
namespace {

constexpr std::pair<std::string_view, Special> kSpecialFunctions[]{
    {"setjmp", Special::kSetjmp},         {"_setjmp", Special::kSetjmp},
    {"__sigsetjmp", Special::kSigsetjmp}, {"longjmp", Special::kLongjmp},
    {"_longjmp", Special::kLongjmp},      {"siglongjmp", Special::kLongjmp},
    {"__longjmp_chk", Special::kLongjmp}, {"vfork", Special::kRefused},
    {"getcontext", Special::kRefused},    {"swapcontext", Special::kRefused}};

}  // namespace

Program::Program(const Module& module)
    : module_(module), addresses_(module.symbols.size()), thread_keys_(module.symbols.size()) {
  if (!module.file_scope_asms.empty()) throw FatalError("the interpreter cannot run assembly");
  for (const Signature& signature : module.signatures) signatures_.emplace_back(signature);
  for (const SymbolId id : module.symbols.ids()) Place(id);
  for (const SymbolId id : module.symbols.ids()) addresses_[id] = addresses_[SeeThroughAliases(id)];
  for (const SymbolId id : module.symbols.ids()) {
    const Symbol& symbol = module.symbols[id];
    if (symbol.data && symbol.kind == SymbolKind::kData) {
      Fill(AsPointer(addresses_[id]), module.data[symbol.data]);
    }
  }
  for (Routine& routine : routines_) Prepare(routine);
}

SymbolId Program::SeeThroughAliases(SymbolId symbol) const {
  for (; module_.symbols[symbol].alias_of; symbol = module_.symbols[symbol].alias_of) {
    if (module_.symbols[symbol].is_ifunc) throw FatalError("the interpreter cannot run an ifunc");
  }
  return symbol;
}

void Program::Place(SymbolId id) {
  const Symbol& symbol = module_.symbols[id];
  if (symbol.alias_of) return;
  if (symbol.kind == SymbolKind::kLabel) {
    addresses_[id] = id.index();  // only ever compared, subtracted and jumped to
  } else if (!symbol.is_defined()) {
    const std::string_view name = module_.NameOf(id);
    addresses_[id] = FindForeignSymbol(std::string(name));
    for (const auto& [special_name, special] : kSpecialFunctions) {
      if (name == special_name) callees_[addresses_[id]] = {id, nullptr, special};
    }
  } else if (symbol.function) {
    PlaceFunction(id);
  } else if (symbol.kind == SymbolKind::kData) {
    const Buffer& bytes = variables_.emplace_back(module_.data[symbol.data].size, symbol.alignment);
    addresses_[id] = AsBits(bytes.data());
  } else if (pthread_key_create(&thread_keys_[id],
                                [](void* copy) { delete static_cast<Buffer*>(copy); }) != 0) {
    throw FatalError("the program has more thread-local variables than the interpreter can keep");
  }
}

void Program::PlaceFunction(SymbolId id) {
  const Function& function = module_.functions[module_.symbols[id].function];
  const Routine& routine = routines_.emplace_back(Routine{function});
  const auto body = [this, &routine](std::span<const Bits> arguments) {
    return Call(*this, routine, module_.signatures[routine.function.signature], arguments);
  };
  addresses_[id] = callbacks_.emplace_back((*this)[function.signature], body).address();
  callees_[addresses_[id]] = {id, &routine};
}

Bits Program::Require(SymbolId symbol) const {
  if (addresses_[symbol] == 0 && module_.symbols[symbol].linkage != Linkage::kWeak) {
    throw FatalError("'" + std::string(module_.NameOf(symbol)) +
                     "' is defined neither in the program nor in the C library");
  }
  return addresses_[symbol];
}

void Program::Fill(std::byte* bytes, const Data& data) const {
  std::ranges::copy(std::as_bytes(std::span(data.bytes)), bytes);
  for (const auto& [offset, target, addend, base, size] : data.relocations) {
    Write(bytes + offset, IntegerOfSize(size),
          Require(target) + addend - (base ? Require(base) : 0));
  }
}

void Program::Prepare(Routine& routine) const {
  const Function& function = routine.function;
  routine.initial_values.resize(function.value_count());
  IdVector<ValueId, uint8_t> is_seen(function.value_count());
  const auto prepare = [&](ValueId value) {
    if (function.Is(value, Opcode::kConstant)) {
      routine.initial_values[value] = function.ConstantBits(value);
    } else if (function.Is(value, Opcode::kGlobal)) {
      routine.initial_values[value] = Require(function.payload<SymbolId>(value));
    } else if (function.Is(value, Opcode::kSlot)) {
      const Slot& slot = function.slots[function.payload<SlotId>(value)];
      const uint64_t offset = AlignUp(routine.frame_size, slot.alignment);
      routine.slot_offsets.emplace_back(value, offset);
      routine.frame_size = offset + std::max<uint64_t>(slot.size, 1);
      routine.frame_alignment = std::max<uint64_t>(routine.frame_alignment, slot.alignment);
    }
  };
  for (const BlockId block : function.block_ids()) {
    if (const SymbolId label = function[block].label) {
      routine.labelled_blocks[addresses_[label]] = block;
    }
    for (const ValueId value : function.instructions(block)) {
      for (const ValueId operand : function.operands(value)) {
        if (!std::exchange(is_seen[operand], true)) prepare(operand);
      }
    }
  }
}

Bits Program::ThreadLocalAddress(SymbolId id) const {
  id = SeeThroughAliases(id);
  const Symbol& symbol = module_.symbols[id];
  if (!symbol.data) return Require(id), FindForeignSymbol(std::string(module_.NameOf(id)));
  auto* copy = static_cast<Buffer*>(pthread_getspecific(thread_keys_[id]));
  if (copy == nullptr) {
    copy = new Buffer(module_.data[symbol.data].size, symbol.alignment);
    pthread_setspecific(thread_keys_[id], copy);
    Fill(copy->data(), module_.data[symbol.data]);
  }
  return AsBits(copy->data());
}

Program::Callee Program::CalleeAt(Bits address) const {
  const auto found = callees_.find(static_cast<uint64_t>(address));
  return found != callees_.end() ? found->second : Callee{};
}

}  // namespace huecc::ssa::interpreter
