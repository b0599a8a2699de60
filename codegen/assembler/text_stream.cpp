#include "codegen/assembler/text_stream.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "codegen/assembler/syntax.h"

namespace huecc::codegen {
namespace {

bool LooksLikeText(std::string_view bytes) {
  if (bytes.ends_with('\0')) bytes.remove_suffix(1);
  return bytes.size() > 1 && std::ranges::all_of(bytes, [](char c) {
           return absl::ascii_isprint(c) || absl::ascii_isspace(c);
         });
}

}  // namespace

void TextStream::Begin(uint32_t fragment_number) {
  printer_.fragment_number = fragment_number;
  label_count_ = 0;
  section_name_.clear();
  constants_.clear();
  text_ = "\n";
}

Fragment TextStream::Finish() {
  for (const auto& [label, bytes] : constants_) {
    SwitchSection(Section::ForConstants(bytes.size()));
    Align(bytes.size(), kAnySkip);
    Define(label);
    Bytes(bytes);
  }
  Fragment fragment;
  fragment.text = std::exchange(text_, {});
  fragment.used_symbols = std::exchange(printer_.used_symbols, {});
  return fragment;
}

Label TextStream::Constant(std::string_view bytes) {
  constants_.push_back({NewLabel(), std::string(bytes)});
  return constants_.back().label;
}

void TextStream::SwitchSection(const Section& section) {
  if (section.name == section_name_) return;
  section_name_ = section.name;
  if (section.name == ".text" || section.name == ".data" || section.name == ".bss")
    return absl::StrAppend(&text_, "\t", section.name, "\n");
  text_ += "\t.section\t";
  AppendName(text_, section.name);
  text_ += ",\"";
  for (const auto& [letter, flag] : kSectionFlagLetters)
    if (section.flags & flag) text_ += letter;
  text_ += "\",@";
  text_ += std::ranges::find(kSectionTypeNames, section.type, &SectionWord::value)->text;
  if (section.entry_size != 0) absl::StrAppend(&text_, ",", section.entry_size);
  text_ += '\n';
}

void TextStream::Define(Label label) {
  printer_.Print(label);
  text_ += ":\n";
}

void TextStream::Directive(std::string_view name, const Expression& operand) {
  text_.append("\t").append(name).append("\t");
  printer_.Print(operand);
  text_ += '\n';
}

void TextStream::Directive(std::string_view name, Label label, const Expression& value) {
  Directive(name, label);
  text_.back() = ',';
  text_ += ' ';
  printer_.Print(value);
  text_ += '\n';
}

void TextStream::PrintTrait(Label label, SymbolTrait trait) {
  const std::string_view name = kTraitNames[static_cast<int>(trait)];
  if (name.starts_with('.')) return Directive(name, label);
  Directive(".type", label);
  text_.back() = ',';
  text_.append(" @").append(name).append("\n");
}

void TextStream::State(const SymbolFact& fact) {
  switch (fact.kind) {
    case SymbolFact::Kind::kTrait: return PrintTrait(fact.label, fact.trait);
    case SymbolFact::Kind::kValue: return Directive(".set", fact.label, fact.value);
    case SymbolFact::Kind::kSize: return Directive(".size", fact.label, fact.value);
    case SymbolFact::Kind::kVersion: return Directive(".symver", fact.label, fact.value);
    case SymbolFact::Kind::kCommon:
      Directive(".comm", fact.label, fact.value);
      text_.back() = ',';
      return absl::StrAppend(&text_, " ", fact.alignment, "\n");
  }
}

void TextStream::Align(uint64_t alignment, uint32_t max_skip) {
  if (alignment <= 1) return;
  absl::StrAppend(&text_, "\t.p2align\t", std::countr_zero(alignment));
  if (max_skip < alignment - 1) absl::StrAppend(&text_, ",,", max_skip);
  text_ += '\n';
}

void TextStream::Bytes(std::string_view bytes) {
  if (LooksLikeText(bytes)) {
    const bool is_terminated = bytes.ends_with('\0');
    text_ += is_terminated ? "\t.string\t" : "\t.ascii\t";
    AppendQuoted(text_, bytes.substr(0, bytes.size() - is_terminated));
    text_ += '\n';
    return;
  }
  constexpr size_t kPerLine = 16;
  for (size_t i = 0; i < bytes.size(); ++i) {
    absl::StrAppend(&text_, i % kPerLine == 0 ? "\t.byte\t" : ",", bytes[i] & 0xff);
    if ((i + 1) % kPerLine == 0 || i + 1 == bytes.size()) text_ += '\n';
  }
}

void TextStream::Zeros(uint64_t count) {
  if (count != 0) Directive(".zero", count);
}

void TextStream::Value(unsigned size, const Expression& value) {
  constexpr std::string_view kNames[] = {".byte", ".short", ".long", ".quad"};
  Directive(kNames[std::countr_zero(size)], value);
}

void TextStream::Leb128(const Expression& value, bool is_signed) {
  Directive(is_signed ? ".sleb128" : ".uleb128", value);
}

void TextStream::Emit(const Cfi& cfi) {
  const auto [name, operands] = kCfiSyntax[static_cast<int>(cfi.kind)];
  text_.append("\t").append(name);
  if (operands & CfiSyntax::kRegister) absl::StrAppend(&text_, " ", cfi.reg);
  if (operands == CfiSyntax::kBoth) text_ += ',';
  if (operands & CfiSyntax::kNumber) absl::StrAppend(&text_, " ", cfi.number);
  text_ += '\n';
}

void TextStream::Emit(const SourceLine& line) {
  absl::StrAppend(&text_, "\t.loc\t", line.file, " ", line.line, " ", line.column,
                  line.ends_prologue ? " prologue_end" : "",
                  line.is_statement ? " is_stmt 1\n" : " is_stmt 0\n");
}

void TextStream::SourceFile(uint32_t number, std::string_view directory, std::string_view name) {
  absl::StrAppend(&text_, "\t.file\t", number, " ");
  if (!directory.empty()) {
    AppendQuoted(text_, directory);
    text_ += ' ';
  }
  AppendQuoted(text_, name);
  text_ += '\n';
}

void TextStream::Source(std::string_view text, SourceLocation /*location*/) {
  text_.append("#APP\n\t").append(text).append("\n#NO_APP\n");
  section_name_.clear();  // it may have switched
}

}  // namespace huecc::codegen
