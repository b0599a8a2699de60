#include "codegen/object/elf/object_builder.h"

#include <algorithm>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/encoding/binary_stream.h"
#include "codegen/object/shared_labels.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

void ApplyTrait(ObjectSymbol& symbol, SymbolTrait trait) {
  switch (trait) {
    case SymbolTrait::kLocal: symbol.binding = STB_LOCAL; break;
    case SymbolTrait::kGlobal:
      if (symbol.binding != STB_WEAK) symbol.binding = STB_GLOBAL;
      symbol.is_listed = true;
      break;
    case SymbolTrait::kWeak: symbol.binding = STB_WEAK; break;
    case SymbolTrait::kInternal: symbol.visibility = STV_INTERNAL; break;
    case SymbolTrait::kHidden: symbol.visibility = STV_HIDDEN; break;
    case SymbolTrait::kProtected: symbol.visibility = STV_PROTECTED; break;
    case SymbolTrait::kNoType: symbol.type = STT_NOTYPE; break;
    case SymbolTrait::kFunction: symbol.type = STT_FUNC; break;
    case SymbolTrait::kObject: symbol.type = STT_OBJECT; break;
    case SymbolTrait::kThreadLocal: symbol.type = STT_TLS; break;
    case SymbolTrait::kIndirectFunction: symbol.type = STT_GNU_IFUNC; break;
  }
}

}  // namespace

ObjectBuilder::ObjectBuilder(std::span<const std::string_view> symbol_names)
    : module_symbol_count_(symbol_names.size()) {
  for (const std::string_view name : symbol_names) object_.symbols.Add({name});
}

void ObjectBuilder::Append(const Fragment& fragment) {
  if (fragment.uses_common_frame_entry && !has_common_frame_entry_) AppendCommonFrameEntry();
  fragment_ = &fragment;
  piece_starts_.clear();
  for (const Piece& piece : fragment.pieces) piece_starts_.push_back(AppendPiece(piece));

  label_symbols_.assign(fragment.labels.size(), {});
  for (const auto& [label, bytes] : fragment.constants)
    label_symbols_[label.index()] = PoolConstant(bytes);
  for (const auto& [label, name] : fragment.names) {
    const ObjectSymbolId symbol = label_symbols_[label.index()] = Named(name);
    if (fragment.labels[label.index()].is_defined()) Define(symbol, PlaceOf(label));
  }

  for (const SymbolFact& fact : fragment.facts) Apply(fact);
  for (size_t i = 0; i < fragment.pieces.size(); ++i) {
    const auto [section, start] = piece_starts_[i];
    for (const auto& [value, offset, size, use] : fragment.pieces[i].fixups)
      questions_.fields.push_back({section, size, use, start + offset, Translate(value)});
  }
}

void ObjectBuilder::AppendCommonFrameEntry() {
  has_common_frame_entry_ = true;
  BinaryStream out;
  out.Begin(0);
  out.SwitchSection(Section::Named(".text"));  // by custom, the first section
  WriteCommonFrameEntry(out);
  Append(out.Finish());
}

std::string ObjectBuilder::Finish(std::string_view source_name) {
  if (const auto lines = section_by_key_.find(".debug_line"); lines != section_by_key_.end())
    Define(Shared(kLineTableEnd), {lines->second, object_.sections[lines->second].size()});
  // Without this section, linkers make the stack executable.
  SectionFor(Section::Named(".note.GNU-stack"));
  Resolve(object_, questions_);
  object_.source_name = source_name;
  return WriteElf(object_);
}

ObjectSectionId ObjectBuilder::SectionFor(const Section& header) {
  const auto [entry, is_new] = section_by_key_.try_emplace(header.key());
  if (!is_new) return entry->second;
  const ObjectSectionId id = entry->second = object_.sections.Add({header});
  ObjectSection& section = object_.sections[id];
  section.symbol = object_.symbols.Add({.type = STT_SECTION});
  Define(section.symbol, {id, 0});
  if (!header.group.empty()) {
    section.group_signature = Named(header.group);
    object_.symbols[section.group_signature].is_listed = true;
  }
  return id;
}

ObjectBuilder::Place ObjectBuilder::AppendPiece(const Piece& piece) {
  const ObjectSectionId id = SectionFor(piece.section);
  ObjectSection& section = object_.sections[id];
  section.header.flags |= piece.section.flags;
  section.alignment = std::max(section.alignment, piece.alignment);
  const uint64_t start = AlignUp(section.size(), piece.alignment);
  if (section.header.has_bytes()) {
    AppendPadding(section.bytes, start - section.size(), section.header.is_code() ? -1 : 0);
    section.bytes.append(piece.bytes).append(piece.reserved, '\0');
  } else if (piece.bytes.empty()) {
    section.reserved = start + piece.reserved;
  } else {
    throw AssemblyError("section '" + section.header.name + "' can hold only zeros");
  }
  return {id, start};
}

ObjectSymbolId ObjectBuilder::Named(std::string_view name) {
  if (symbol_by_name_.empty()) {
    for (const ObjectSymbolId id : IdRange<ObjectSymbolId>(module_symbol_count_))
      symbol_by_name_.emplace(object_.symbols[id].name, id);
  }
  if (const auto found = symbol_by_name_.find(name); found != symbol_by_name_.end())
    return found->second;
  const std::string_view kept = names_.emplace_back(name);
  return symbol_by_name_[kept] = object_.symbols.Add({kept});
}

ObjectSymbolId ObjectBuilder::Shared(Label label) {
  if (label.index() >= shared_symbols_.size()) shared_symbols_.resize(label.index() + 1);
  ObjectSymbolId& symbol = shared_symbols_[label.index()];
  if (!symbol) symbol = object_.symbols.Add({".L"});
  return symbol;
}

ObjectSymbolId ObjectBuilder::PoolConstant(const std::string& bytes) {
  ObjectSymbolId& symbol = constant_by_bytes_[bytes];
  if (!symbol) {
    symbol = object_.symbols.Add({".Lconstant"});
    Define(symbol, AppendPiece({Section::ForConstants(bytes.size()), bytes.size(), bytes}));
  }
  return symbol;
}

void ObjectBuilder::Define(ObjectSymbolId id, Place place) {
  ObjectSymbol& symbol = object_.symbols[id];
  if (symbol.home != ObjectSymbol::Home::kUndefined)
    throw AssemblyError("symbol '" + std::string(symbol.name) + "' is defined twice");
  symbol.home = ObjectSymbol::Home::kSection;
  symbol.section = place.section;
  symbol.value = place.offset;
}

void ObjectBuilder::Apply(const SymbolFact& fact) {
  const ObjectSymbolId id = Translate(fact.label, Modifier::kNone).symbol;
  const SymbolicValue value = Translate(fact.value);
  ObjectSymbol& symbol = object_.symbols[id];
  switch (fact.kind) {
    case SymbolFact::Kind::kTrait: return ApplyTrait(symbol, fact.trait);
    case SymbolFact::Kind::kValue: return questions_.values.push_back({id, value});
    case SymbolFact::Kind::kSize: return questions_.sizes.push_back({id, value});
    case SymbolFact::Kind::kVersion: return questions_.versions.push_back({id, value});
    case SymbolFact::Kind::kCommon:
      if (symbol.home == ObjectSymbol::Home::kSection) return;  // a real definition wins
      symbol.home = ObjectSymbol::Home::kCommon;
      symbol.binding = STB_GLOBAL;
      symbol.type = STT_OBJECT;
      symbol.value = fact.alignment;
      symbol.size = value.addend;
  }
}

ObjectBuilder::Place ObjectBuilder::PlaceOf(Label local) const {
  const Fragment::Position& position = fragment_->labels[local.index()];
  Check(position.is_defined(), "a label is used but never defined");
  const auto [section, start] = piece_starts_[position.piece];
  return {section, start + position.offset};
}

SymbolicValue ObjectBuilder::Translate(Label label, Modifier modifier) {
  if (!label) return {};
  if (label.kind() == Label::Kind::kSymbol) return {ObjectSymbolId(label.index())};
  if (label.kind() == Label::Kind::kShared) return {Shared(label)};
  ObjectSymbolId& symbol = label_symbols_[label.index()];
  if (symbol) return {symbol};
  const Place place = PlaceOf(label);
  const ObjectSection& section = object_.sections[place.section];
  if (!NeedsOwnSymbol(section.header, modifier))
    return {.symbol = section.symbol, .addend = static_cast<int64_t>(place.offset)};
  symbol = object_.symbols.Add({".L"});
  Define(symbol, place);
  return {symbol};
}

SymbolicValue ObjectBuilder::Translate(const Expression& expression) {
  const SymbolicValue plus = Translate(expression.label, expression.modifier);
  const SymbolicValue minus = Translate(expression.minus, Modifier::kNone);
  const uint64_t addend = uint64_t(expression.addend) + plus.addend - minus.addend;
  return {plus.symbol, minus.symbol, static_cast<int64_t>(addend), expression.modifier};
}

}  // namespace huecc::codegen
