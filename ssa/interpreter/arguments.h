// The arguments of a call, laid out as the ABI says. The callee finds them as machine code would,
// so va_arg works, and so do the mismatched calls that old C programs get away with.
#pragma once

#include "ssa/interpreter/memory.h"
#include "ssa/parameter_placer.h"

namespace huecc::ssa::interpreter {

class Arguments {
 public:
  Arguments(const Signature& caller, std::span<const Bits> values, const Signature& callee);

  Bits operator[](size_t index) const { return parameters_[index]; }
  void StartVaList(std::byte* list) const;

 private:
  std::byte* AddressOf(ParameterPlacer::Place place);

  alignas(16) std::array<std::byte, va_list_layout::kVectorsEnd> registers_{};
  Buffer stack_;
  std::vector<Bits> parameters_;
  ParameterPlacer named_;  // what the callee's own parameters take
};

}  // namespace huecc::ssa::interpreter
