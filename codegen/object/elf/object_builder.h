// Joins fragments into an object: appends their pieces to its sections, and turns their labels into
// its symbols.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "codegen/object/elf/elf_writer.h"
#include "codegen/object/elf/resolution.h"
#include "codegen/object/fragment.h"

namespace huecc::codegen {

class ObjectBuilder {
 public:
  // The names of the module's symbols, by ID. Their text must outlive the builder.
  explicit ObjectBuilder(std::span<const std::string_view> symbol_names);

  void Append(const Fragment& fragment);
  // The bytes of the ELF file.
  std::string Finish(std::string_view source_name);

 private:
  struct Place {
    ObjectSectionId section;
    uint64_t offset = 0;
  };

  void AppendCommonFrameEntry();
  ObjectSectionId SectionFor(const Section& header);
  Place AppendPiece(const Piece& piece);
  ObjectSymbolId Named(std::string_view name);
  ObjectSymbolId Shared(Label label);
  ObjectSymbolId PoolConstant(const std::string& bytes);
  void Define(ObjectSymbolId symbol, Place place);
  void Apply(const SymbolFact& fact);

  // These are about the fragment that is being appended.
  Place PlaceOf(Label local) const;
  SymbolicValue Translate(Label label, Modifier modifier);
  SymbolicValue Translate(const Expression& expression);

  ObjectFile object_;
  OpenQuestions questions_;
  const uint32_t module_symbol_count_;
  absl::flat_hash_map<std::string, ObjectSectionId> section_by_key_;
  absl::flat_hash_map<std::string_view, ObjectSymbolId> symbol_by_name_;  // filled when first used
  absl::flat_hash_map<std::string, ObjectSymbolId> constant_by_bytes_;
  std::deque<std::string> names_;
  std::vector<ObjectSymbolId> shared_symbols_;
  bool has_common_frame_entry_ = false;

  const Fragment* fragment_ = nullptr;
  std::vector<Place> piece_starts_;
  std::vector<ObjectSymbolId> label_symbols_;  // none for a label that is just a place
};

}  // namespace huecc::codegen
