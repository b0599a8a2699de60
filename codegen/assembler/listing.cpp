#include "codegen/assembler/listing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace huecc::codegen {

Listing::Listing(const ssa::Module& module, ssa::SymbolId function, Stream& out, Trace& trace)
    : printer_(module), out_(out), trace_(trace) {
  printer_.fragment_number = function.index();
  Add(Label(function));
}

void Listing::Add(std::string_view text) {
  lines_.push_back({std::string(text), out_.Here(), block_, value_});
  absl::StripAsciiWhitespace(&lines_.back().text);
  std::ranges::replace(lines_.back().text, '\t', ' ');
}

void Listing::Add(Label label) {
  printer_.Print(label);
  Add(std::exchange(printer_.text, {}) + ':');
}

void Listing::Add(const Instruction& instruction) {
  printer_.Print(instruction);
  Add(std::exchange(printer_.text, {}));
}

void Listing::AddPadding(uint32_t alignment) { Add(".balign " + std::to_string(alignment)); }

void Listing::Report(const Fragment& fragment) const {
  const auto start_of = [&](size_t line) { return fragment.labels[lines_[line].start.index()]; };
  const Piece& code = fragment.pieces[start_of(0).piece];
  std::vector<bool> is_relocated(code.bytes.size());
  for (const Fixup& fixup : code.fixups) is_relocated[fixup.offset] = true;

  for (size_t line = 0; line + 1 < lines_.size(); ++line) {
    const Fragment::Position start = start_of(line), end = start_of(line + 1);
    // Inline assembly may leave the function's section, and not come back.
    if (start.piece != start_of(0).piece || end.piece != start.piece) continue;
    std::string bytes;
    bool has_relocation = false;
    for (uint64_t offset = start.offset; offset < end.offset; ++offset) {
      absl::StrAppendFormat(&bytes, "%s%02x", bytes.empty() ? "" : " ",
                            static_cast<uint8_t>(code.bytes[offset]));
      has_relocation |= is_relocated[offset];
    }
    trace_.Add("assembly.line", {{"text", lines_[line].text},
                                 {"offset", start.offset - start_of(0).offset},
                                 {"bytes", bytes},
                                 {"relocated", has_relocation},
                                 {"block", lines_[line].block},
                                 {"value", lines_[line].value}});
  }
}

}  // namespace huecc::codegen
