// A module, loaded: each symbol has an address, and each function is ready to be called. Nothing
// here changes afterwards, so the program may start threads.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <pthread.h>

#include "ssa/interpreter/foreign.h"

namespace huecc::ssa::interpreter {

// What all calls of one function start from.
struct Routine {
  const Function& function;
  IdVector<ValueId, Bits> initial_values;  // those of the floating values, but for slots
  std::vector<std::pair<ValueId, uint64_t>> slot_offsets;
  uint64_t frame_size = 0;
  uint64_t frame_alignment = 1;
  absl::flat_hash_map<uint64_t, BlockId> labelled_blocks;  // by address
};

// The library functions that would bypass the interpreter's own stack.
enum class Special : uint8_t { kNone, kSetjmp, kSigsetjmp, kLongjmp, kRefused };

class Program {
 public:
  explicit Program(const Module& module);

  const Module& module() const { return module_; }
  Bits AddressOf(SymbolId symbol) const { return addresses_[symbol]; }
  Bits ThreadLocalAddress(SymbolId symbol) const;
  const ForeignSignature& operator[](SignatureId id) const { return signatures_[id.index()]; }

  struct Callee {
    SymbolId symbol;
    const Routine* routine = nullptr;  // null for machine code
    Special special = Special::kNone;
  };
  Callee CalleeAt(Bits address) const;

 private:
  SymbolId SeeThroughAliases(SymbolId symbol) const;
  void Place(SymbolId id);
  void PlaceFunction(SymbolId id);
  Bits Require(SymbolId symbol) const;
  void Fill(std::byte* bytes, const Data& data) const;
  void Prepare(Routine& routine) const;

  const Module& module_;
  IdVector<SymbolId, Bits> addresses_;
  IdVector<SymbolId, pthread_key_t> thread_keys_;
  absl::flat_hash_map<uint64_t, Callee> callees_;
  std::vector<Buffer> variables_;
  std::deque<ForeignSignature> signatures_;
  std::deque<Routine> routines_;
  std::deque<Callback> callbacks_;
};

}  // namespace huecc::ssa::interpreter
