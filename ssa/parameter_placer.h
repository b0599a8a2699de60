// Where each parameter of a signature travels (psABI 3.2.3), for the back end and the interpreter.
#pragma once

#include <algorithm>

#include "ssa/call_layout.h"
#include "ssa/module.h"

namespace huecc::ssa {

// Takes the parameters from left to right.
struct ParameterPlacer {
  enum class Area : uint8_t { kIntegerRegisters, kVectorRegisters, kStack };
  struct Place {
    Area area;
    uint32_t position;  // among the argument registers of its class, or in bytes up the stack
  };

  Place Next(const Parameter& parameter) {
    if (!parameter.is_block() && parameter.type != Type::kF80) {
      if (IsInteger(parameter.type) && integer_count < kIntegerArgumentRegisters) {
        return {Area::kIntegerRegisters, integer_count++};
      }
      if (!IsInteger(parameter.type) && vector_count < kVectorArgumentRegisters) {
        return {Area::kVectorRegisters, vector_count++};
      }
    }
    const uint32_t size = parameter.is_block() ? parameter.block_size : SizeOf(parameter.type);
    const uint32_t alignment =
        parameter.is_block() ? parameter.block_alignment : AlignmentOf(parameter.type);
    const uint32_t offset = AlignUp(stack_size, std::max(alignment, kEightbyte));
    stack_size = offset + AlignUp(size, kEightbyte);
    stack_alignment = std::max(stack_alignment, alignment);
    return {Area::kStack, offset};
  }

  unsigned integer_count = 0;  // of the registers taken so far
  unsigned vector_count = 0;
  uint32_t stack_size = 0;
  uint32_t stack_alignment = 16;
};

}  // namespace huecc::ssa
