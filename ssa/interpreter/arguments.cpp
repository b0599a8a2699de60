#include "ssa/interpreter/arguments.h"

namespace huecc::ssa::interpreter {
namespace {

namespace layout = va_list_layout;

ParameterPlacer PlaceAll(const Signature& signature) {
  ParameterPlacer placer;
  for (const Parameter& parameter : signature.parameters) placer.Next(parameter);
  return placer;
}

}  // namespace

Arguments::Arguments(const Signature& caller, std::span<const Bits> values,
                     const Signature& callee) {
  const ParameterPlacer passed = PlaceAll(caller);
  stack_ = Buffer(std::max(passed.stack_size, PlaceAll(callee).stack_size), passed.stack_alignment);

  ParameterPlacer placer;
  for (size_t index = 0; const Parameter& parameter : caller.parameters) {
    std::byte* address = AddressOf(placer.Next(parameter));
    if (parameter.is_block()) {
      std::memcpy(address, AsPointer(values[index++]), parameter.block_size);
    } else {
      Write(address, parameter.type, values[index++]);
    }
  }
  parameters_.reserve(callee.parameters.size());
  for (const Parameter& parameter : callee.parameters) {
    const std::byte* address = AddressOf(named_.Next(parameter));
    parameters_.push_back(parameter.is_block() ? AsBits(address) : Read(address, parameter.type));
  }
}

std::byte* Arguments::AddressOf(ParameterPlacer::Place place) {
  switch (place.area) {
    case ParameterPlacer::Area::kIntegerRegisters:
      return &registers_[place.position * layout::kIntegerStride];
    case ParameterPlacer::Area::kVectorRegisters:
      return &registers_[layout::kIntegersEnd + place.position * layout::kVectorStride];
    default: return stack_.data() + place.position;
  }
}

void Arguments::StartVaList(std::byte* list) const {
  Write(list + layout::kIntegerOffset, Type::kI32, named_.integer_count * layout::kIntegerStride);
  Write(list + layout::kVectorOffset, Type::kI32,
        layout::kIntegersEnd + named_.vector_count * layout::kVectorStride);
  Write(list + layout::kStackArguments, kAddressType, AsBits(stack_.data() + named_.stack_size));
  Write(list + layout::kSaveArea, kAddressType, AsBits(registers_.data()));
}

}  // namespace huecc::ssa::interpreter
