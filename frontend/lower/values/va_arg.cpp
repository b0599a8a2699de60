// va_arg (psABI 3.5.7): an argument is among the saved registers if all of it fitted there, and
// otherwise on the stack.
#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {
namespace {

namespace layout = ssa::va_list_layout;

class VaList {
 public:
  VaList(Emitter& out, ValueId address)
      : out_(out), list_(PlaceAt(out, kVoidPointerType, address)) {}

  ValueId HasRegistersFor(const ssa::Passing& passing) {
    ValueId fits = out_.Int32(1);
    const auto require = [&](int field, unsigned needed, int end) {
      if (needed == 0) return;
      fits = out_.And(fits, out_.Compare(Predicate::kUnsignedLessEqual, Read(field), end - needed));
    };
    require(layout::kIntegerOffset, passing.integer_registers() * layout::kIntegerStride,
            layout::kIntegersEnd);
    require(layout::kVectorOffset, passing.vector_registers() * layout::kVectorStride,
            layout::kVectorsEnd);
    return fits;
  }

  // These two give the address of the argument.
  Value TakeFromRegisters(TypeId type, const ssa::Passing& passing) {
    const std::span<const ssa::Piece> pieces = passing.pieces();
    if (out_.ShapeOf(type) == Shape::kScalar) return Pointer(TakeRegister(pieces[0].type));
    Scalars scalars;
    for (const ssa::Piece& piece : pieces) {
      scalars.push_back(out_.Load(piece.type, TakeRegister(piece.type)));
    }
    const Place whole = NewTemporary(out_, type);
    StorePieces(out_, whole, passing, scalars);
    return Pointer(whole.base);
  }

  Value TakeFromStack(TypeId type) {
    const Type& plain = out_.types[out_.types[type].origin];
    ValueId address = Read(layout::kStackArguments);
    if (IsEmpty(out_, type)) return Pointer(address);
    if (plain.alignment > ssa::kEightbyte) address = out_.RoundUp(address, plain.alignment);
    Write(layout::kStackArguments, out_.Offset(address, AlignUp(plain.size, ssa::kEightbyte)));
    return Pointer(address);
  }

 private:
  static Value Pointer(ValueId address) { return {kVoidPointerType, address}; }

  Place Field(int offset) const {
    return list_.Punned(offset < layout::kStackArguments ? kUnsignedType : kVoidPointerType,
                        offset);
  }
  ValueId Read(int field) { return Load(out_, Field(field)).first; }
  void Write(int field, ValueId value) { StoreScalar(out_, Field(field), value); }

  ValueId TakeRegister(IrType type) {
    const int field = IsInteger(type) ? layout::kIntegerOffset : layout::kVectorOffset;
    const int stride = IsInteger(type) ? layout::kIntegerStride : layout::kVectorStride;
    const ValueId offset = Read(field);
    Write(field, out_.Binary(Opcode::kAdd, offset, stride));
    const ValueId area = Read(layout::kSaveArea);
    return out_.Add(area, out_.Resize(offset, ssa::kAddressType, false));
  }

  Emitter& out_;
  Place list_;
};

}  // namespace

Value TakeVariadicArgument(Emitter& out, ValueId list, TypeId type) {
  VaList arguments(out, list);
  const ssa::Passing passing = Classify(out, type);
  const bool is_on_stack = passing.is_in_memory() || passing.uses_x87();
  const Value address = out.Choose(
      is_on_stack ? out.Int32(0) : arguments.HasRegistersFor(passing), {},
      [&] { return arguments.TakeFromRegisters(type, passing); },
      [&] { return arguments.TakeFromStack(type); });
  return Load(out, Place{.type = type, .base = address.first, .aliases_all = true});
}

}  // namespace huecc::frontend::lower
