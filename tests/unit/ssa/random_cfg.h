// Seeded random control-flow graphs, irreducible ones included.
#pragma once

#include <random>

#include "ssa/module.h"

namespace huecc::ssa {

// The standard distributions differ between libraries, and a seed should mean one thing.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  uint32_t Below(size_t limit) { return engine_() % limit; }
  bool OneIn(uint32_t odds) { return Below(odds) == 0; }

 private:
  std::mt19937 engine_;
};

// Every block is reachable, and holds only its terminator.
inline Function RandomCfg(Random& random, uint32_t block_count) {
  Function function(SymbolId(0), Module::kVoidSignature);
  for (uint32_t index = 1; index < block_count; ++index) {
    const BlockId block = function.AddBlock();
    function.AddEdge(BlockId(index - 1 - random.Below(std::min(index, 3U))), block);
  }
  for (uint32_t extra = block_count > 1 ? random.Below(block_count) : 0; extra > 0; --extra) {
    const BlockId from(random.Below(block_count));
    const BlockId to(1 + random.Below(block_count - 1));
    if (!function.HasEdge(from, to)) function.AddEdge(from, to);
  }
  for (const BlockId block : function.block_ids()) {
    const size_t exits = function.successors(block).size();
    const Opcode opcode = exits == 0   ? Opcode::kReturn
                          : exits == 1 ? Opcode::kJump
                                       : Opcode::kSwitch;
    function.Append(function.Create(opcode, Type::kVoid, {}), block);
  }
  return function;
}

}  // namespace huecc::ssa
