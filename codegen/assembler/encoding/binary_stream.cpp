#include "codegen/assembler/encoding/binary_stream.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/parser/parser.h"
#include "codegen/object/byte_strings.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

// Offsets within a piece are 32 bits, and the small code model allows no more anyway.
constexpr uint64_t kMaxPieceBytes = uint64_t{1} << 31;

void CheckSize(const Piece& piece, uint64_t growth) {
  const uint64_t limit = piece.section.has_bytes() ? kMaxPieceBytes : uint64_t{1} << 62;
  if (growth > limit || piece.size() + growth > limit)
    throw AssemblyError("section '" + piece.section.name + "' is too large");
}

bool IsRelaxable(const Instruction& instruction) {
  if (instruction.mnemonic != Mnemonic::kJcc && instruction.mnemonic != Mnemonic::kJmp)
    return false;
  const Operand& operand = instruction.operands[0];
  return operand.is_target() && operand.value.label.is_local() && !operand.value.minus &&
         operand.value.modifier == Modifier::kNone && instruction.prefix == Prefix::kNone;
}

Fixup::Use DisplacementUse(const Instruction& instruction, const Operand& address) {
  if (address.reg != Register::kRip) {
    const bool is_truncated = instruction.mnemonic == Mnemonic::kLea && instruction.size < 8;
    return address.address32 || is_truncated ? Fixup::Use::kUnsigned : Fixup::Use::kSigned;
  }
  if (address.value.modifier != Modifier::kGotPcRel || address.value.addend != 0)
    return Fixup::Use::kPcRelative;
  if (instruction.mnemonic == Mnemonic::kCall || instruction.mnemonic == Mnemonic::kJmp)
    return Fixup::Use::kGotBranch;
  const bool is_load = instruction.mnemonic == Mnemonic::kMov && instruction.size == 8 &&
                       instruction.operands[0].is_register();
  return is_load ? Fixup::Use::kGotLoad : Fixup::Use::kPcRelative;
}

Fixup::Use ImmediateUse(const Instruction& instruction, const Encoding::Field& field) {
  if (field.operand->is_target()) return Fixup::Use::kBranch;
  return instruction.size == 8 && field.size == 4 ? Fixup::Use::kSigned : Fixup::Use::kUnsigned;
}

}  // namespace

BinaryStream::BinaryStream() = default;
BinaryStream::~BinaryStream() = default;

void BinaryStream::Begin(uint32_t fragment_number) {
  fragment_number_ = fragment_number;
  fragment_ = {};
  fragment_.pieces.reserve(2);
  fragment_.labels.reserve(32);
  for (std::vector<Variable>& list : variables_) list.clear();
  piece_by_name_.clear();
  label_by_name_.clear();
  frames_.clear();
  is_in_frame_ = false;
  lines_.clear();
  source_files_ = {};
  parser_.reset();
}

Fragment BinaryStream::Finish() {
  if (parser_) parser_->Finish();
  if (is_in_frame_) throw AssemblyError("'.cfi_startproc' has no '.cfi_endproc'");
  Relax(fragment_, std::span(variables_).first(fragment_.pieces.size()));
  // These two describe the code by its final offsets, and themselves need no relaxation.
  fragment_.uses_common_frame_entry = WriteCallFrames(*this, fragment_, frames_);
  if (!source_files_.names.empty()) WriteLineTableHeader(*this, source_files_);
  if (!lines_.empty()) WriteLineSequences(*this, fragment_, lines_);
  return std::move(fragment_);
}

Label BinaryStream::NewLabel() {
  fragment_.labels.emplace_back();
  return {Label::Kind::kLocal, static_cast<uint32_t>(fragment_.labels.size() - 1)};
}

Label BinaryStream::Named(std::string_view name) {
  // An asm statement may mention the function's own labels, as the Printer spells them.
  uint32_t index = 0;
  if (parser_ && name.starts_with(own_prefix_) &&
      absl::SimpleAtoi(absl::string_view(name.data(), name.size()).substr(own_prefix_.size()),
                       &index) &&
      index < fragment_.labels.size())
    return {Label::Kind::kLocal, index};
  const auto [entry, is_new] = label_by_name_.try_emplace(std::string(name));
  if (is_new) {
    entry->second = NewLabel();
    fragment_.names.push_back({entry->second, entry->first});
  }
  return entry->second;
}

Label BinaryStream::Constant(std::string_view bytes) {
  fragment_.constants.push_back({NewLabel(), std::string(bytes)});
  return fragment_.constants.back().label;
}

void BinaryStream::SwitchSection(const Section& section) {
  std::string key = section.key();
  if (section.subsection != 0) absl::StrAppend(&key, " ", section.subsection);
  const auto [entry, is_new] = piece_by_name_.try_emplace(std::move(key), fragment_.pieces.size());
  current_ = entry->second;
  if (!is_new) return;
  fragment_.pieces.push_back({section});
  if (variables_.size() < fragment_.pieces.size()) variables_.emplace_back();
}

void BinaryStream::Define(Label label) {
  if (!label.is_local()) return Equate(label, Here());
  fragment_.labels[label.index()] = {current_, static_cast<uint32_t>(variables_[current_].size()),
                                     piece().size()};
}

std::optional<int64_t> BinaryStream::Distance(Label from, Label to) const {
  const Fragment::Position &start = fragment_.labels[from.index()],
                           &end = fragment_.labels[to.index()];
  if (!start.is_defined() || start.piece != end.piece ||
      start.variables_before != end.variables_before)
    return std::nullopt;
  return end.offset - start.offset;
}

std::string& BinaryStream::bytes() {
  if (!section().has_bytes()) [[unlikely]]
    throw AssemblyError("section '" + section().name + "' can hold only zeros");
  return piece().bytes;
}

void BinaryStream::AddVariable(Variable variable) {
  variable.offset = bytes().size();
  variables_[current_].push_back(variable);
}

void BinaryStream::Align(uint64_t alignment, uint32_t max_skip) {
  if (alignment > 1) AlignWith(section().is_code() ? -1 : 0, alignment, max_skip);
}

void BinaryStream::AlignWith(int fill, uint64_t alignment, uint32_t max_skip) {
  piece().alignment = std::max(piece().alignment, alignment);
  if (!variables_[current_].empty()) {
    return AddVariable({.kind = Variable::Kind::kPadding,
                        .fill = static_cast<int16_t>(fill),
                        .max_skip = max_skip,
                        .value = static_cast<int64_t>(alignment)});
  }
  const uint64_t skip = AlignUp(piece().size(), alignment) - piece().size();
  if (skip > max_skip) return;
  fill == 0 ? Zeros(skip) : AppendPadding(bytes(), skip, fill);
}

void BinaryStream::Space(const Expression& size, uint8_t fill) {
  const auto is_earlier = [&](Label label) {
    return fragment_.labels[label.index()].piece == current_;
  };
  if (!size.minus || !is_earlier(size.minus) || (size.label && !is_earlier(size.label)))
    throw AssemblyError("a size can depend only on earlier labels of the same section");
  AddVariable({.kind = Variable::Kind::kSpace, .fill = fill, .value = size});
}

void BinaryStream::Bytes(std::string_view data) {
  if (!section().has_bytes() && data.find_first_not_of('\0') == std::string_view::npos)
    return Zeros(data.size());
  CheckSize(piece(), data.size());
  bytes() += data;
}

void BinaryStream::Zeros(uint64_t count) {
  CheckSize(piece(), count);
  if (section().has_bytes()) {
    piece().bytes.append(count, '\0');
  } else {
    piece().reserved += count;
  }
}

void BinaryStream::Value(unsigned size, const Expression& value) {
  if (value.is_constant()) return Bytes({reinterpret_cast<const char*>(&value.addend), size});
  const uint32_t offset = bytes().size();
  piece().fixups.push_back({value, offset, static_cast<uint8_t>(size)});
  Zeros(size);
}

void BinaryStream::Leb128(const Expression& value, bool is_signed) {
  if (value.is_constant()) return AppendLeb128(bytes(), value.addend, is_signed);
  AddVariable({.kind = is_signed ? Variable::Kind::kSignedLeb128 : Variable::Kind::kUnsignedLeb128,
               .size = 1,
               .value = value});
}

void BinaryStream::Emit(const Instruction& instruction) {
  if (IsRelaxable(instruction)) {
    const bool is_jump = instruction.mnemonic == Mnemonic::kJmp;
    return AddVariable({.kind = is_jump ? Variable::Kind::kJump : Variable::Kind::kBranch,
                        .condition = instruction.condition,
                        .size = 2,
                        .value = instruction.operands[0].value});
  }
  const Encoding encoding = encoder_.Encode(instruction);
  std::string& code = bytes();
  if (encoding.displacement.operand || encoding.immediate.operand)
    AddFixups(instruction, encoding, code.size());
  code += encoding.bytes;
}

void BinaryStream::AddFixups(const Instruction& instruction, const Encoding& encoding,
                             uint32_t start) {
  const auto add = [&](const Encoding::Field& field, Fixup::Use use) {
    Fixup fixup{field.operand->value, start + field.offset, field.size, use};
    // The processor counts from the end of the instruction, and a relocation from its field.
    if (fixup.is_pc_relative()) fixup.value.addend -= encoding.bytes.size() - field.offset;
    piece().fixups.push_back(fixup);
  };
  if (const Operand* address = encoding.displacement.operand)
    add(encoding.displacement, DisplacementUse(instruction, *address));
  if (encoding.immediate.operand)
    add(encoding.immediate, ImmediateUse(instruction, encoding.immediate));
}

void BinaryStream::Emit(const Cfi& cfi) {
  if (is_in_frame_ == (cfi.kind == Cfi::Kind::kStart)) {
    throw AssemblyError("'" + std::string(kCfiSyntax[static_cast<int>(cfi.kind)].name) +
                        (is_in_frame_ ? "' comes before the last one's '.cfi_endproc'"
                                      : "' has no '.cfi_startproc' before it"));
  }
  is_in_frame_ = cfi.kind != Cfi::Kind::kEnd;
  frames_.push_back({Here(), cfi});
}

void BinaryStream::SourceFile(uint32_t number, std::string_view directory, std::string_view name) {
  if (number >= source_files_.names.size()) source_files_.names.resize(number + 1);
  std::string& path = source_files_.names[number];
  if (number == 0) {
    source_files_.directory = directory;
  } else if (!directory.empty() && !name.starts_with('/')) {
    path.append(directory).append("/");
  }
  path += name;
}

void BinaryStream::Source(std::string_view text, SourceLocation location) {
  if (!parser_) {
    parser_ = std::make_unique<Parser>(*this);
    own_prefix_ = absl::StrCat(".L", fragment_number_, "_");
  }
  parser_->ParseInline(text, location);
}

}  // namespace huecc::codegen
