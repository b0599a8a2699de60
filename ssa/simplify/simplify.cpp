#include "ssa/simplify/simplify.h"

namespace huecc::ssa {

ValueId Simplify(Builder& /*builder*/, Operation& operation) {
  return operation.opcode == Opcode::kCopy ? operation.operands[0] : ValueId();
}

}  // namespace huecc::ssa
