// Encodes what it is told into the pieces of a Fragment.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "codegen/assembler/encoding/encoder.h"
#include "codegen/assembler/encoding/relaxation.h"
#include "codegen/assembler/stream.h"
#include "codegen/dwarf/call_frames.h"
#include "codegen/dwarf/line_table.h"

namespace huecc::codegen {

class Parser;

class BinaryStream final : public Stream {
 public:
  BinaryStream();
  ~BinaryStream() override;

  void Begin(uint32_t fragment_number) override;
  Fragment Finish() override;
  Label NewLabel() override;
  Label Constant(std::string_view bytes) override;
  void SwitchSection(const Section& section) override;
  void Define(Label label) override;
  void State(const SymbolFact& fact) override { fragment_.facts.push_back(fact); }
  void Align(uint64_t alignment, uint32_t max_skip) override;
  void Bytes(std::string_view bytes) override;
  void Zeros(uint64_t count) override;
  void Value(unsigned size, const Expression& value) override;
  void Leb128(const Expression& value, bool is_signed) override;
  void Emit(const Instruction& instruction) override;
  void Emit(const Cfi& cfi) override;
  void Emit(const SourceLine& line) override { lines_.push_back({Here(), line}); }
  void SourceFile(uint32_t number, std::string_view directory, std::string_view name) override;
  void Source(std::string_view text, SourceLocation location) override;

  // What follows is for the parser.
  // The symbol of this name, wherever it is defined.
  Label Named(std::string_view name);
  bool IsDefined(Label label) const { return fragment_.labels[label.index()].is_defined(); }
  // From one local label to another, if that is already certain.
  std::optional<int64_t> Distance(Label from, Label to) const;
  void AlignWith(int fill, uint64_t alignment, uint32_t max_skip);
  // `size` is a distance between labels that this section has defined.
  void Space(const Expression& size, uint8_t fill);
  const Section& section() const { return fragment_.pieces[current_].section; }
  bool is_in_frame() const { return is_in_frame_; }
  bool HasSourceFile(uint32_t number) const { return number < source_files_.names.size(); }

 private:
  Piece& piece() { return fragment_.pieces[current_]; }
  std::string& bytes();
  void AddVariable(Variable variable);
  void AddFixups(const Instruction& instruction, const Encoding& encoding, uint32_t start);

  Encoder encoder_;
  Fragment fragment_;
  uint32_t current_ = 0;
  std::vector<std::vector<Variable>> variables_;  // by piece; kept for its memory
  absl::flat_hash_map<std::string, uint32_t> piece_by_name_;
  absl::flat_hash_map<std::string, Label> label_by_name_;
  std::vector<PlacedCfi> frames_;
  bool is_in_frame_ = false;
  std::vector<PlacedLine> lines_;
  SourceFiles source_files_;
  std::unique_ptr<Parser> parser_;  // made for the first Source() of a fragment
  uint32_t fragment_number_ = 0;
  std::string own_prefix_;
};

}  // namespace huecc::codegen
