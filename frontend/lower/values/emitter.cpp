#include "frontend/lower/values/emitter.h"

namespace huecc::frontend::lower {

Shape Emitter::ShapeOf(TypeId id) const {
  const Type& type = types[id];
  switch (type.kind) {
    case TypeKind::kVoid: return Shape::kNothing;
    case TypeKind::kInteger: return type.size > 8 ? Shape::kWide : Shape::kScalar;
    case TypeKind::kComplex:
      if (ShapeOf(type.target) == Shape::kWide) throw Unsupported("a complex integer of 128 bits");
      return Shape::kComplex;
    case TypeKind::kVector: return type.size == 16 ? Shape::kScalar : Shape::kMemory;
    case TypeKind::kArray:
    case TypeKind::kStruct:
    case TypeKind::kUnion: return Shape::kMemory;
    default: return Shape::kScalar;
  }
}

IrType Emitter::IrTypeOf(TypeId id) const {
  const Type& type = types[id];
  switch (type.kind) {
    case TypeKind::kBool:
    case TypeKind::kInteger: return ssa::IntegerOfSize(type.size);
    case TypeKind::kFloating:
      return type.width == 32   ? IrType::kF32
             : type.width == 64 ? IrType::kF64
             : type.width == 80 ? IrType::kF80
                                : IrType::kV128;
    case TypeKind::kComplex: return IrTypeOf(type.target);
    case TypeKind::kVector: return IrType::kV128;
    default: return ssa::kAddressType;
  }
}

Value Emitter::Constant(TypeId type, Uint128 bits) {
  const IrType part = IrTypeOf(type);
  Value value{type, function().Constant(part, bits)};
  if (ShapeOf(type) == Shape::kWide) value.second = function().Constant(part, bits >> 64);
  if (ShapeOf(type) == Shape::kComplex) value.second = function().Constant(part, 0);
  return value;
}

ValueId Emitter::AddressOf(ssa::SymbolId symbol) {
  if (module().symbols[symbol].kind != ssa::SymbolKind::kThreadLocal) {
    return function().AddressOf(symbol);
  }
  return Emit({Opcode::kThreadLocal, ssa::kAddressType, {}, ssa::Payload::Of(symbol)});
}

ValueId Emitter::NewSlot(uint64_t size, uint32_t alignment, NameId name) {
  return function().AddressOf(function().slots.Add({size, alignment, name}));
}

ValueId Emitter::Offset(ValueId address, int64_t bytes) {
  return bytes == 0 ? address : Binary(Opcode::kAdd, address, bytes, NoWrap());
}

void Emitter::Goto(BlockId target) {
  if (block() != dead_block_ || function()[block()].first) Jump(target);
}

BlockId Emitter::MarkPlace() {
  if (function()[block()].first || block() == ssa::Function::entry()) Enter(NewBlock());
  if (block() == dead_block_) dead_block_ = {};
  return block();
}

void Emitter::StartDeadCode() {
  if (!dead_block_ || function()[dead_block_].first) dead_block_ = NewBlock();
  MoveToEnd(dead_block_);
}

Value Join::Finish() {
  out_.MoveToEnd(block_);
  return {values_[0].type, Merge(&Value::first), Merge(&Value::second)};
}

ValueId Join::Merge(ValueId Value::* part) {
  const ValueId first = values_[0].*part;
  if (!first || values_.size() == 1) return first;
  ssa::Function& function = out_.function();
  const ValueId phi = function.AddPhi(block_, function.type(first), first);
  function.set_origin(phi, out_.origin());
  for (uint32_t index = 1; index < values_.size(); ++index) {
    function.SetOperand(phi, index, values_[index].*part);
  }
  return phi;
}

}  // namespace huecc::frontend::lower
