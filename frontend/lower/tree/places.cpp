// Expressions, lowered for the places that they designate, and the arithmetic of addresses.
#include "frontend/lower/tree/function_lowering.h"

namespace huecc::frontend::lower {

// What is not an lvalue is put in a temporary.
Place FunctionLowering::LowerPlace(NodeId node) {
  Locate(node);
  switch (ast_.kind(node)) {
    case NodeKind::kName: {
      const DeclId decl = unit_.DeclOf(node);
      if (unit_.decls[decl].kind == DeclKind::kEnumerator) break;
      return PlaceOf(decl);
    }
    case NodeKind::kString:
      return PlaceAt(out_, unit_.TypeOf(node), out_.AddressOf(symbols_.OfString(node)));
    case NodeKind::kSubscript: return LowerSubscript(node);
    case NodeKind::kMemberAccess: return LowerMemberAccess(node);
    case NodeKind::kCompoundLiteral: {
      const auto [object, type_name, initializer] = ast_.Get<CompoundLiteral>(node);
      LowerSizes(type_name);
      if (unit_.decls[object].storage == Storage::kAutomatic) Initialize(object);
      return PlaceOf(object);
    }
    case NodeKind::kGeneric:
    case NodeKind::kChoose: return LowerPlace(unit_.SelectedBy(node));
    case NodeKind::kUnary: {
      const auto [op, operand] = ast_.Get<Unary>(node);
      if (op == UnaryOperator::kDereference) return LowerPointee(operand, unit_.TypeOf(node));
      if (unit_.IsLvalue(node)) return LowerComplexPart(node);
      break;
    }
    default: break;
  }
  return Materialize(out_, LowerUnconverted(node));
}

// An element keeps what is known of its array: that it is packed, or lies in a union.
Place FunctionLowering::LowerPointee(NodeId pointer, TypeId type) {
  const TypeId whole = unit_.TypeOf(pointer);
  if (types_.IsVector(whole)) return LowerPlace(pointer).Punned(type);
  if (types_.IsArray(whole) && unit_.IsLvalue(pointer)) return LowerPlace(pointer).Part(type, 0);
  return PlaceAt(out_, type, LowerValue(pointer).first);
}

Place FunctionLowering::LowerSubscript(NodeId node) {
  auto [base, index] = ast_.Get<Subscript>(node);
  if (types_.IsInteger(unit_.TypeOf(base))) std::swap(base, index);
  const TypeId type = unit_.TypeOf(node);
  Place place = LowerPointee(base, type);
  const ValueId position = LowerValue(index).first;
  Locate(node);
  const ValueId bytes = Scale(position, type);
  if (const auto known = function_.AsInteger(bytes)) return place.Part(type, *known);
  const uint64_t stride = types_[type].is_variable_length ? 1 : types_.SizeOf(type);
  place.alignment = place.Part(type, stride).alignment;
  place.base = out_.Binary(Opcode::kAdd, place.base, bytes, out_.NoWrap());
  return place;
}

Place FunctionLowering::LowerMemberAccess(NodeId node) {
  const MemberAccess access = ast_.Get<MemberAccess>(node);
  const Place record = access.is_arrow
                           ? LowerPointee(access.base, types_.TargetOf(unit_.TypeOf(access.base)))
                           : LowerPlace(access.base);
  Locate(node);
  return MemberPlace(out_, record, unit_.MemberOf(node));
}

Place FunctionLowering::LowerComplexPart(NodeId node) {
  const auto [op, operand] = ast_.Get<Unary>(node);
  const Place whole = LowerPlace(operand);
  if (!types_.IsComplex(whole.type)) return whole;
  const TypeId element = types_.TargetOf(whole.type);
  return whole.Part(element, op == UnaryOperator::kImaginary ? types_.SizeOf(element) : 0);
}

Place FunctionLowering::PlaceOf(DeclId id) {
  const Decl& decl = unit_.decls[id];
  if (decl.kind == DeclKind::kFunction) return {decl.type, out_.AddressOf(symbols_.Of(id))};
  Place place{.type = decl.type, .alignment = unit_.AlignOf(id)};
  if (decl.storage != Storage::kAutomatic) {
    place.base = out_.AddressOf(symbols_.Of(id));
    return place;
  }
  ValueId& address = variables_[id];
  if (!address) {
    const Initializer* initializer = unit_.InitializerOf(id);
    const uint64_t size = std::max(types_.SizeOf(decl.type), initializer ? initializer->size : 0);
    address = out_.NewSlot(size, symbols_.StorageAlignmentOf(id), decl.name);
  }
  place.base =
      types_[decl.type].is_variable_length ? out_.Load(ssa::kAddressType, address) : address;
  return place;
}

ValueId FunctionLowering::Scale(ValueId index, TypeId element) {
  if (types_.SizeOf(element) == 1) return index;
  return out_.Binary(Opcode::kMul, index, SizeOf(element), out_.NoWrap());
}

// On a division, no_wrap says that it leaves no remainder.
ValueId FunctionLowering::CountElements(ValueId bytes, TypeId element) {
  const ValueId size = SizeOf(element);
  if (function_.AsInteger(size) == 0) return bytes;
  return out_.Binary(Opcode::kSignedDiv, bytes, size, {.no_wrap = true});
}

}  // namespace huecc::frontend::lower
