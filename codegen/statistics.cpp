#include "codegen/statistics.h"

namespace huecc::codegen {

void CountPhis(const ssa::Function& function, Statistics& statistics) {
  double& count = statistics["passes.phis_left"];
  for (const ssa::BlockId block : function.block_ids()) {
    for ([[maybe_unused]] const ssa::ValueId phi : function.phis(block)) ++count;
  }
}

void CountRematerializations(const ssa::Function& function, ssa::ValueId first_added,
                             Statistics& statistics) {
  double& count = statistics["regalloc.rematerializations"];
  for (const ssa::BlockId block : function.block_ids()) {
    for (const ssa::ValueId value : function.instructions(block)) {
      if (value < first_added || !function.Is(value, ssa::Opcode::kCopy)) continue;
      const ssa::ValueId source = function.operand(value, 0);
      count += function.IsFloating(source) && !function.Is(source, ssa::Opcode::kHome);
    }
  }
}

void CountCode(const Tally& tally, const Fragment& fragment, Statistics& statistics) {
  for (size_t index = 0; index < tally.amounts.size(); ++index) {
    statistics.Add("code." + std::string(ssa::profile::kEventNames[index]),
                   static_cast<double>(tally.amounts[index]));
  }
  for (const Piece& piece : fragment.pieces) {
    if (piece.section.is_code()) statistics.Add("code.bytes", static_cast<double>(piece.size()));
  }
}

}  // namespace huecc::codegen
