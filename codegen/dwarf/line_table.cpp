#include "codegen/dwarf/line_table.h"

#include <algorithm>

#include "codegen/object/byte_strings.h"
#include "codegen/object/shared_labels.h"

namespace huecc::codegen {
namespace {

// DW_LNS_*, and after kExtended and a length, DW_LNE_*.
constexpr char kExtended = 0, kAdvancePc = 2, kAdvanceLine = 3, kSetFile = 4, kSetColumn = 5,
               kNegateStatement = 6, kSetPrologueEnd = 10;
constexpr char kEndSequence = 1, kSetAddress = 2;

// One "special" opcode advances the address and the line together, and adds a row.
constexpr int kFirstSpecialOpcode = 13;
constexpr int kLineBase = -5;
constexpr int kLineRange = 14;

constexpr char kPathContent = 1, kDirectoryContent = 2;  // DW_LNCT_*
constexpr char kStringForm = 0x08, kByteForm = 0x0b;     // DW_FORM_*

void AppendRow(std::string& program, uint64_t address_step, int64_t line_step) {
  if (line_step < kLineBase || line_step >= kLineBase + kLineRange) {
    program += kAdvanceLine;
    AppendSignedLeb128(program, line_step);
    line_step = 0;
  }
  const uint64_t without_address = kFirstSpecialOpcode + line_step - kLineBase;
  if (without_address + address_step * kLineRange > UINT8_MAX) {
    program += kAdvancePc;
    AppendUnsignedLeb128(program, address_step);
    address_step = 0;
  }
  program += static_cast<char>(without_address + address_step * kLineRange);
}

void AppendChanges(std::string& program, const SourceLine& from, const SourceLine& to) {
  if (to.file != from.file) AppendUnsignedLeb128(program += kSetFile, to.file);
  if (to.column != from.column) AppendUnsignedLeb128(program += kSetColumn, to.column);
  if (to.is_statement != from.is_statement) program += kNegateStatement;
  if (to.ends_prologue) program += kSetPrologueEnd;
}

void WriteSequence(Stream& out, const Fragment& code, std::span<const PlacedLine> lines) {
  const Fragment::Position start = code.labels[lines.front().at.index()];
  const uint64_t end = code.pieces[start.piece].size();
  std::string program{kExtended, 9, kSetAddress};
  out.Bytes(program);
  out.Value(8, lines.front().at);

  program.clear();
  SourceLine state{.file = 1, .line = 1};
  uint64_t address = start.offset;
  for (const auto& [at, line] : lines) {
    const uint64_t offset = code.labels[at.index()].offset;
    AppendChanges(program, state, line);
    AppendRow(program, offset - address, int64_t{line.line} - state.line);
    state = line;
    address = offset;
  }
  AppendUnsignedLeb128(program += kAdvancePc, end - address);
  program += {kExtended, 1, kEndSequence};
  out.Bytes(program);
}

}  // namespace

void WriteLineTableHeader(Stream& out, const SourceFiles& files) {
  // The size of an instruction, operations in one, is_stmt at first, and the special opcodes.
  std::string header{1, 1, 1, kLineBase, kLineRange, kFirstSpecialOpcode};
  header += {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};  // how many operands each standard opcode has
  header += {1, kPathContent, kStringForm, 1};     // one directory
  header.append(files.directory) += '\0';
  header += {2, kPathContent, kStringForm, kDirectoryContent, kByteForm};
  AppendUnsignedLeb128(header, files.names.size());
  for (const std::string& name : files.names)
    header.append(name.empty() ? files.names.back() : name) += {'\0', 0};

  out.SwitchSection(Section::Named(".debug_line"));
  out.Value(4, Expression::Difference(kLineTableEnd, out.Here(), -4));
  out.Value(2, 5);  // the version
  out.Value(1, 8);  // the size of an address
  out.Value(1, 0);  // and of a segment selector
  out.Value(4, header.size());
  out.Bytes(header);
}

void WriteLineSequences(Stream& out, const Fragment& code, std::span<PlacedLine> lines) {
  const auto piece_of = [&](const PlacedLine& line) { return code.labels[line.at.index()].piece; };
  if (!std::ranges::is_sorted(lines, {}, piece_of)) std::ranges::stable_sort(lines, {}, piece_of);
  out.SwitchSection(Section::Named(".debug_line"));
  while (!lines.empty()) {
    const auto end = std::ranges::upper_bound(lines, piece_of(lines.front()), {}, piece_of);
    WriteSequence(out, code, {lines.begin(), end});
    lines = {end, lines.end()};
  }
}

}  // namespace huecc::codegen
