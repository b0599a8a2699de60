// Prints assembly that both huecc and GNU as accept.
#pragma once

#include <vector>

#include "codegen/assembler/printer.h"
#include "codegen/assembler/stream.h"

namespace huecc::codegen {

class TextStream final : public Stream {
 public:
  explicit TextStream(const ssa::Module& module) : printer_(module), text_(printer_.text) {}

  void Begin(uint32_t fragment_number) override;
  Fragment Finish() override;
  Label NewLabel() override { return {Label::Kind::kLocal, label_count_++}; }
  Label Constant(std::string_view bytes) override;
  void SwitchSection(const Section& section) override;
  void Define(Label label) override;
  void State(const SymbolFact& fact) override;
  void Align(uint64_t alignment, uint32_t max_skip) override;
  void Bytes(std::string_view bytes) override;
  void Zeros(uint64_t count) override;
  void Value(unsigned size, const Expression& value) override;
  void Leb128(const Expression& value, bool is_signed) override;
  void Emit(const Instruction& instruction) override { printer_.Print(instruction); }
  void Emit(const Cfi& cfi) override;
  void Emit(const SourceLine& line) override;
  void SourceFile(uint32_t number, std::string_view directory, std::string_view name) override;
  void Source(std::string_view text, SourceLocation location) override;

 private:
  void Directive(std::string_view name, const Expression& operand);
  void Directive(std::string_view name, Label label, const Expression& value);
  void PrintTrait(Label label, SymbolTrait trait);

  Printer printer_;
  std::string& text_;
  uint32_t label_count_ = 0;
  std::string section_name_;
  std::vector<Fragment::NamedLabel> constants_;
};

}  // namespace huecc::codegen
