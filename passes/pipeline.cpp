#include "passes/pipeline.h"

#include "ssa/analysis/order.h"

namespace huecc::passes {

void Optimize(ssa::Module& module, const Options& /*options*/) {
  for (ssa::Function& function : module.functions) {
    function.RemoveUnreachableBlocks();
    function.Compact(ssa::BlockOrder(function).blocks());
  }
}

std::vector<std::string_view> StepNames() { return {}; }

}  // namespace huecc::passes
