// What each pure operation gives for known operands. The passes and the interpreter share this.
#pragma once

#include <optional>

#include "ssa/instruction.h"
#include "support/bits.h"

namespace huecc::ssa {

// Values are their bytes in memory, zero-extended. `type` is that of the result and `operand_type`
// that of the first operand; `right` is ignored if there is only one. Covers the integer, test,
// floating, conversion and vector opcodes. Gives nothing for any other, or for a division that
// traps.
std::optional<Uint128> Fold(Opcode opcode, Type type, Type operand_type, Payload payload,
                            Uint128 left, Uint128 right);

// For an integer predicate, and operands that are sign-extended to 64 bits.
constexpr bool Holds(Predicate predicate, int64_t left, int64_t right) {
  const auto unsigned_left = static_cast<uint64_t>(left);
  const auto unsigned_right = static_cast<uint64_t>(right);
  switch (predicate) {
    case Predicate::kEqual: return left == right;
    case Predicate::kNotEqual: return left != right;
    case Predicate::kSignedLess: return left < right;
    case Predicate::kSignedGreaterEqual: return left >= right;
    case Predicate::kSignedGreater: return left > right;
    case Predicate::kSignedLessEqual: return left <= right;
    case Predicate::kUnsignedLess: return unsigned_left < unsigned_right;
    case Predicate::kUnsignedGreaterEqual: return unsigned_left >= unsigned_right;
    case Predicate::kUnsignedGreater: return unsigned_left > unsigned_right;
    default: return unsigned_left <= unsigned_right;
  }
}

}  // namespace huecc::ssa
