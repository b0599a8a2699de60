#include "codegen/dwarf/types.h"

#include "codegen/dwarf/constants.h"

namespace huecc::codegen {
namespace {

using Kind = ssa::DebugType::Kind;

// The entry that is as far past `first_entry` as `kind` is past `first_kind`.
Entry EntryFor(Kind kind, Kind first_kind, Entry first_entry) {
  return static_cast<Entry>(static_cast<int>(first_entry) + static_cast<int>(kind) -
                            static_cast<int>(first_kind));
}

void WriteBaseType(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type) {
  using namespace dwarf::encoding;
  constexpr uint8_t kEncodings[] = {kBoolean,      kSigned, kUnsigned,     kSignedChar,
                                    kUnsignedChar, kFloat,  kComplexFloat, kGnuComplexInteger};
  out.Begin(Entry::kBaseType, unit.NameOf(type.name));
  out.Unsigned(type.size);
  out.Byte(kEncodings[static_cast<int>(type.kind)]);
}

void WriteArray(DebugBytes& out, const ssa::DebugType& type, Label element,
                std::string_view length) {
  out.Begin(type.kind == Kind::kArray ? Entry::kArray : Entry::kVector, {}, element);
  if (!length.empty()) {
    out.Begin(Entry::kComputedLength);
    out.Block(length);
  } else if (type.is_complete) {
    out.Begin(Entry::kLength);
    out.Unsigned(type.length);
  } else {
    out.Begin(Entry::kUnknownLength);
  }
  out.EndChildren();
}

void WriteMember(DebugBytes& out, const DebugUnit& unit, const ssa::DebugMember& member) {
  out.Begin(member.bit_width == 0 ? Entry::kMember : Entry::kBitField, unit.NameOf(member.name),
            unit.LabelOf(member.type));
  out.Unsigned(member.value);
  if (member.bit_width != 0) out.Byte(member.bit_width);
}

void WriteEnumerator(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type,
                     const ssa::DebugMember& member) {
  const Kind underlying = unit.info().types[type.target].kind;
  const bool is_signed = underlying == Kind::kSigned || underlying == Kind::kSignedCharacter;
  out.Begin(is_signed ? Entry::kSignedEnumerator : Entry::kUnsignedEnumerator,
            unit.NameOf(member.name));
  is_signed ? out.Signed(member.value) : out.Unsigned(member.value);
}

void WriteTagged(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type,
                 Label underlying) {
  const std::string_view name = unit.NameOf(type.name);
  if (!type.is_complete)
    return out.Begin(EntryFor(type.kind, Kind::kStruct, Entry::kIncompleteStruct), name);
  const bool has_children = type.members.count != 0 || type.kind == Kind::kEnum;
  out.Begin(EntryFor(type.kind, Kind::kStruct, Entry::kStruct), name, underlying, has_children);
  out.Unsigned(type.size);
  unit.WriteFileAndLine(out, type.location);
  for (const ssa::DebugMember& member : unit.info().MembersOf(type))
    type.kind == Kind::kEnum ? WriteEnumerator(out, unit, type, member)
                             : WriteMember(out, unit, member);
  if (has_children) out.EndChildren();
}

void WriteFunctionType(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type,
                       Label result) {
  const bool has_children = type.members.count != 0 || type.is_variadic;
  out.Begin(Entry::kFunctionType, {}, result, has_children);
  out.Byte(type.has_prototype);
  for (const ssa::DebugMember& parameter : unit.info().MembersOf(type))
    out.Begin(Entry::kParameterType, {}, unit.LabelOf(parameter.type));
  if (type.is_variadic) out.Begin(Entry::kEllipsis);
  if (has_children) out.EndChildren();
}

}  // namespace

void WriteType(DebugBytes& out, const DebugUnit& unit, const ssa::DebugType& type, Label target,
               std::string_view length) {
  switch (type.kind) {
    case Kind::kPointer: out.Begin(Entry::kPointer, {}, target); return out.Unsigned(type.size);
    case Kind::kConst:
    case Kind::kVolatile:
    case Kind::kRestrict:
    case Kind::kAtomic:
    case Kind::kTypedef:
      return out.Begin(EntryFor(type.kind, Kind::kConst, Entry::kConst), unit.NameOf(type.name),
                       target);
    case Kind::kArray:
    case Kind::kVector: return WriteArray(out, type, target, length);
    case Kind::kStruct:
    case Kind::kUnion:
    case Kind::kEnum: return WriteTagged(out, unit, type, target);
    case Kind::kFunction: return WriteFunctionType(out, unit, type, target);
    default: return WriteBaseType(out, unit, type);
  }
}

}  // namespace huecc::codegen
