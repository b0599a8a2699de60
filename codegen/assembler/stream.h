// Everything that huecc outputs is said to a Stream, in the terms of assembly language. TextStream
// prints what it is told, for -S. BinaryStream encodes it.
#pragma once

#include <cstdint>
#include <string_view>

#include "codegen/assembler/instruction.h"
#include "codegen/dwarf/cfi.h"
#include "codegen/object/fragment.h"
#include "support/source_location.h"

namespace huecc::codegen {

// The source position of the instructions that follow: a .loc directive.
struct SourceLine {
  friend bool operator==(const SourceLine&, const SourceLine&) = default;

  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  bool is_statement = true;
  bool ends_prologue = false;
};

class Stream {
 public:
  static constexpr uint32_t kAnySkip = UINT32_MAX;

  virtual ~Stream() = default;

  // The number keeps this fragment's local labels apart from those of the others.
  virtual void Begin(uint32_t fragment_number) = 0;
  virtual Fragment Finish() = 0;

  virtual Label NewLabel() = 0;
  // A read-only constant whose size, a power of two, is also its alignment.
  virtual Label Constant(std::string_view bytes) = 0;

  virtual void SwitchSection(const Section& section) = 0;
  virtual void Define(Label label) = 0;
  virtual void State(const SymbolFact& fact) = 0;
  // Pads with no-ops in code and zeros elsewhere, unless that takes more than `max_skip` bytes.
  virtual void Align(uint64_t alignment, uint32_t max_skip) = 0;

  virtual void Bytes(std::string_view bytes) = 0;
  virtual void Zeros(uint64_t count) = 0;
  virtual void Value(unsigned size, const Expression& value) = 0;
  // `value` is a constant, or the distance between two local labels of one section.
  virtual void Leb128(const Expression& value, bool is_signed) = 0;

  virtual void Emit(const Instruction& instruction) = 0;
  virtual void Emit(const Cfi& cfi) = 0;
  virtual void Emit(const SourceLine& line) = 0;
  // Gives a source file its number in the line table. Number 0 comes with a directory.
  virtual void SourceFile(uint32_t number, std::string_view directory, std::string_view name) = 0;
  // Assembly that the user wrote at `location`.
  virtual void Source(std::string_view text, SourceLocation location) = 0;

  void Describe(Label label, SymbolTrait trait) { State({label, SymbolFact::Kind::kTrait, trait}); }
  void Equate(Label label, Expression value) {
    State({label, SymbolFact::Kind::kValue, {}, value});
  }
  void SetSize(Label label, Expression size) { State({label, SymbolFact::Kind::kSize, {}, size}); }
  Label Here() {
    const Label label = NewLabel();
    Define(label);
    return label;
  }
};

}  // namespace huecc::codegen
