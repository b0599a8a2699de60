#include "frontend/lower/values/passing.h"

#include <algorithm>
#include <bit>

#include "frontend/lower/values/convert.h"

namespace huecc::frontend::lower {
namespace {

using ssa::Passing;
using ssa::Piece;

void AddScalars(const Emitter& out, TypeId id, uint64_t offset, ssa::Classifier& classifier);

// The psABI says little about bit-fields and members of size zero, so these follow gcc. It takes a
// bit-field for a plain integer, which must be aligned, in a union or if it looks like one.
void AddBitField(const Emitter& out, TypeId record, const Member& member, uint64_t offset,
                 ssa::Classifier& classifier) {
  const unsigned bytes = (member.bit_offset + member.bit_width + 7) / 8;
  const unsigned size = std::bit_ceil(bytes);
  const bool looks_plain = member.bit_width == 8 * size && member.offset % size == 0 &&
                           member.alignment >= out.types.AlignOf(member.type);
  if (size <= ssa::kEightbyte && (looks_plain || out.types.kind(record) == TypeKind::kUnion)) {
    classifier.AddScalar(offset, ssa::IntegerOfSize(size));
  } else if (member.bit_width != 0) {
    classifier.AddBitField(offset, bytes);
  }
}

void AddMembers(const Emitter& out, TypeId record, uint64_t offset, ssa::Classifier& classifier) {
  for (const Member& member : out.types.MembersOf(record)) {
    if (member.is_bit_field) {
      AddBitField(out, record, member, offset + member.offset, classifier);
    } else {
      AddScalars(out, member.type, offset + member.offset, classifier);
    }
  }
}

// An array of length zero counts in the eightbyte that it starts within. A flexible one does not.
void AddEmptyArray(const Emitter& out, const Type& array, uint64_t offset,
                   ssa::Classifier& classifier) {
  if (!array.is_complete) return;
  const uint64_t start = offset % ssa::kEightbyte;
  const uint64_t end = start + out.types.SizeOf(array.target);
  ssa::Classifier element(end);
  if (end <= ssa::Classifier::kLargestSize) AddScalars(out, array.target, start, element);
  const Passing passing = element.Finish();
  if (passing.is_in_memory()) {
    classifier.AddScalar(1, IrType::kI16);  // being misaligned, this sends the whole to memory
  } else if (passing.integer_registers() != 0 && passing.pieces()[0].offset == 0 &&
             IsInteger(passing.pieces()[0].type)) {
    classifier.AddBitField(offset - 1, 1);
  }
}

void AddScalars(const Emitter& out, TypeId id, uint64_t offset, ssa::Classifier& classifier) {
  const Type& type = out.types[id];
  if (type.size == 0 && offset % ssa::kEightbyte == 0) return;
  if (out.types.IsRecord(id)) return AddMembers(out, id, offset, classifier);
  if (type.size == 0) return AddEmptyArray(out, type, offset, classifier);
  if (type.kind == TypeKind::kVector && type.size < 16) {
    return classifier.AddScalar(offset,
                                type.size == 8 ? IrType::kF64 : ssa::IntegerOfSize(type.size));
  }
  if (out.ShapeOf(id) == Shape::kScalar) return classifier.AddScalar(offset, out.IrTypeOf(id));
  const TypeId element = out.ShapeOf(id) == Shape::kWide ? kLongType : type.target;
  for (uint64_t at = 0; at < type.size; at += out.types.SizeOf(element)) {
    AddScalars(out, element, offset + at, classifier);
  }
}

// Whether the pieces are just the one or two IR values that hold a value of this type.
bool IsPassedAsHeld(const Emitter& out, TypeId type, const Passing& passing) {
  const Shape shape = out.ShapeOf(type);
  return shape == Shape::kScalar || (shape != Shape::kMemory && passing.pieces().size() == 2);
}

}  // namespace

bool IsEmpty(const Emitter& out, TypeId id) {
  const Type& type = out.types[id];
  if (out.types.IsArray(id)) return type.length == 0 || IsEmpty(out, type.target);
  return out.types.IsRecord(id) &&
         std::ranges::all_of(out.types.MembersOf(id), [&](const Member& member) {
           return member.is_bit_field ? !member.name : IsEmpty(out, member.type);
         });
}

Passing Classify(const Emitter& out, TypeId type) {
  Passing passing;
  const Shape shape = out.ShapeOf(type);
  const IrType part = out.IrTypeOf(type);
  const auto part_size = static_cast<uint8_t>(SizeOf(part));
  if (shape == Shape::kScalar) {
    passing.Add({std::max(part, IrType::kI32), 0, part_size});
  } else if (shape == Shape::kComplex && part == IrType::kF80) {  // the class COMPLEX_X87
    passing.Add({part, 0, part_size});
    passing.Add({part, 16, part_size});
  } else if (shape != Shape::kNothing) {
    const uint64_t size = out.types.SizeOf(type);
    ssa::Classifier classifier(size);
    if (size <= ssa::Classifier::kLargestSize) AddScalars(out, type, 0, classifier);
    passing = classifier.Finish();
    if (passing.is_in_memory() && IsEmpty(out, type)) return {};
  }
  return passing;
}

CallLayout::CallLayout(const Emitter& out, TypeId result)
    : out_(out), result_(Classify(out, result)) {
  constexpr size_t kUsualParameters = 8;
  signature_.parameters.reserve(kUsualParameters);
  for (const Piece& piece : result_.pieces()) signature_.results.push_back(piece.type);
  if (!result_.is_in_memory()) return;
  registers_.Take(Classify(out, kVoidPointerType));
  signature_.parameters.push_back({ssa::kAddressType});
  signature_.results.push_back(ssa::kAddressType);
}

void CallLayout::AddArgument(TypeId type) {
  Passing passing = Classify(out_, type);
  const auto first = static_cast<uint32_t>(signature_.parameters.size());
  // A scalar that finds no register goes to the stack by itself.
  if (registers_.Take(passing) || out_.ShapeOf(type) == Shape::kScalar) {
    for (const Piece& piece : passing.pieces()) signature_.parameters.push_back({piece.type});
  } else if (IsEmpty(out_, type)) {
    passing = {};
  } else {
    const Type& plain = out_.types[out_.types[type].origin];  // a typedef's alignment is ignored
    if (plain.size > INT32_MAX) throw Unsupported("an argument of 2 GB or more");
    passing = Passing::InMemory();
    signature_.parameters.push_back({ssa::kAddressType, static_cast<uint32_t>(plain.size),
                                     std::max(plain.alignment, ssa::kEightbyte)});
  }
  arguments_.push_back({type, passing, first});
}

void CallLayout::AddEllipsis() {
  signature_.is_variadic = true;
  signature_.fixed_count = signature_.parameters.size();
}

void Split(Emitter& out, Value value, const Passing& passing, Scalars& scalars) {
  if (passing.is_in_memory()) return scalars.push_back(AddressOf(out, Materialize(out, value)));
  if (passing.pieces().empty()) return;
  if (IsPassedAsHeld(out, value.type, passing)) {
    scalars.push_back(out.Resize(value.first, passing.pieces()[0].type, out.IsSigned(value.type)));
    if (value.second) scalars.push_back(value.second);
    return;
  }
  const Place place = Materialize(out, value);
  for (const Piece& piece : passing.pieces()) {
    const Place part = place.Punned(value.type, piece.offset);
    scalars.push_back(IsInteger(piece.type) ? LoadBytes(out, part, piece.size, piece.type)
                                            : LoadScalar(out, part, piece.type));
  }
}

void StorePieces(Emitter& out, const Place& place, const Passing& passing,
                 std::span<const ValueId> scalars) {
  for (size_t index = 0; const Piece& piece : passing.pieces()) {
    const Place part = place.Punned(place.type, piece.offset);
    const ValueId scalar = scalars[index++];
    IsInteger(piece.type) ? StoreBytes(out, part, piece.size, scalar)
                          : StoreScalar(out, part, scalar);
  }
}

Value Assemble(Emitter& out, TypeId type, const Passing& passing,
               std::span<const ValueId> scalars) {
  if (out.types.IsVoid(type)) return {};
  if (IsPassedAsHeld(out, type, passing)) {
    return DropPadding(out, {type, out.Resize(scalars[0], out.IrTypeOf(type), false),
                             passing.pieces().size() == 2 ? scalars[1] : ValueId()});
  }
  const Place place = NewTemporary(out, type);
  StorePieces(out, place, passing, scalars);
  return Load(out, place);
}

Value EmitCall(Emitter& out, const CallTarget& target, std::span<const Value> arguments) {
  CallLayout layout(out, target.result);
  Scalars scalars;
  if (layout.result().is_in_memory()) {
    scalars.push_back(target.destination ? target.destination
                                         : NewTemporary(out, target.result).base);
  }
  for (size_t index = 0; index <= arguments.size(); ++index) {
    if (target.ellipsis == index) layout.AddEllipsis();
    if (index == arguments.size()) break;
    layout.AddArgument(arguments[index].type);
    Split(out, arguments[index], layout.arguments().back().passing, scalars);
  }

  const ssa::CallSite site{out.symbols.module.Intern(layout.signature()), target.passes_varargs};
  std::array<ValueId, 2> results{out.Call(site, target.callee, scalars)};
  if (layout.result().is_in_memory()) return Load(out, PlaceAt(out, target.result, scalars[0]));
  const std::span<const Piece> pieces = layout.result().pieces();
  if (pieces.size() == 2) results[1] = out.Result(pieces[1].type, results[0], 1);
  return Assemble(out, target.result, layout.result(), results);
}

Value CallHelper(Emitter& out, std::string_view name, TypeId result,
                 std::initializer_list<Value> arguments) {
  const ssa::SymbolId helper = out.symbols.OfHelper(name);
  out.symbols.module.symbols[helper].purity = ssa::Purity::kReadsMemory;  // the rounding mode
  return EmitCall(out, {.callee = out.AddressOf(helper), .result = result}, arguments);
}

}  // namespace huecc::frontend::lower
