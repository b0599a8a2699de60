// Writes debugging information entries (DWARF 5, chapter 2). An entry starts with the number of an
// abbreviation, which lists its attributes and their forms, so only the values follow. huecc's
// abbreviations are fixed, and so every function can be described on its own thread.
#pragma once

#include <string>
#include <string_view>

#include "codegen/assembler/stream.h"
#include "codegen/object/byte_strings.h"

namespace huecc::codegen {

// The kinds of entry. entries.cpp lists the attributes of each.
enum class Entry : uint8_t {
  kUnit,
  kBaseType,
  kPointer,
  kConst,
  kVolatile,
  kRestrict,
  kAtomic,
  kTypedef,
  kArray,
  kVector,
  kLength,
  kUnknownLength,
  kComputedLength,
  kStruct,
  kUnion,
  kEnum,
  kIncompleteStruct,
  kIncompleteUnion,
  kIncompleteEnum,
  kMember,
  kBitField,
  kSignedEnumerator,
  kUnsignedEnumerator,
  kFunctionType,
  kParameterType,
  kEllipsis,
  kFunction,
  kAbstractFunction,
  kInlinedCall,
  kScatteredInlinedCall,
  kBlock,
  kScatteredBlock,
  kVariable,
  kParameter,
  kMovingParameter,
  kGlobal,
  kExternDeclaration,
};

// Writes .debug_abbrev.
void WriteAbbreviations(Stream& out);

// Collects bytes, and hands them to the stream only when a label has to go between them.
class DebugBytes {
 public:
  explicit DebugBytes(Stream& out) : out_(out) {}

  void SwitchSection(std::string_view name);
  void Flush();
  void Define(Label label);
  Label Here();

  // Any entry has a name and a type first, if they are given. Then come its own attributes.
  // `has_children` matters only for the kinds that may or may not have any.
  void Begin(Entry entry, std::string_view name = {}, Label type = {}, bool has_children = false);
  void EndChildren() { Byte(0); }

  void Byte(uint8_t value) { bytes_ += static_cast<char>(value); }
  void Unsigned(uint64_t value) { AppendUnsignedLeb128(bytes_, value); }
  void Signed(int64_t value) { AppendSignedLeb128(bytes_, value); }
  void String(std::string_view text) { bytes_.append(text) += '\0'; }
  // Bytes that follow their count, as an expression does.
  void Block(std::string_view bytes);
  void Value(unsigned size, const Expression& value);
  void Distance(Label from, Label to);  // as a LEB128 number
  void Reference(Label entry);

 private:
  Stream& out_;
  std::string bytes_;
};

}  // namespace huecc::codegen
