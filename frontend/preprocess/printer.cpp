#include "frontend/preprocess/printer.h"

#include <algorithm>

#include "frontend/preprocess/spelling.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr uint32_t kMaxBlankLines = 8;
constexpr size_t kExpectedSize = 1 << 20;

// The characters that would make a longer token, or a comment, after a punctuator's last one.
std::string_view ContinuationsOf(char last) {
  switch (last) {
    case '+': return "+=";
    case '-': return "-=>";
    case '&': return "&=";
    case '|': return "|=";
    case '<': return "<=:%";
    case '>': return ">=";
    case '/': return "/*=";
    case '%': return "=:>";
    case ':': return ">%:";
    case '#': return "#%";
    case '.': return ".0123456789";
    case '*':
    case '^':
    case '!':
    case '=': return "=";
    default: return "";
  }
}

}  // namespace

Printer::Printer(const Environment& environment) : environment_(environment) {
  text_.reserve(kExpectedSize);
}

void Printer::Print(const Token& token) {
  const std::string_view spelling = environment_.Spelling(token);
  bool starts_line = token.Has(Token::kStartsLine);
  if (environment_.keeps_comments) [[unlikely]] {
    const SourceLocation place = environment_.sources.InvocationOf(token.location);
    PrintCommentsBefore(place);
    starts_line &= place != after_comment_;
  }
  if (starts_line || at_line_start_) {
    BeginLine(token.location);
    // In the first column it would be taken for a directive when the output is read again.
    if (token.Is(kHash) && text_.ends_with('\n')) text_ += ' ';
  } else if (token.Has(Token::kAfterSpace) ||
             (token.location.index() != previous_end_ && WouldJoinPrevious(token, spelling[0]))) {
    text_ += ' ';
  }
  if (spelling.size() == 1) {
    text_ += spelling[0];
  } else {
    text_ += spelling;
  }
  at_line_start_ = false;
  previous_kind_ = token.kind;
  // Neighbours in the source cannot join. Those in a macro's body may have been replaced.
  previous_end_ =
      SourceManager::IsInMacro(token.location) ? 0 : token.location.index() + spelling.size();
}

void Printer::PrintCommentsBefore(SourceLocation location) {
  while (!comments_.empty() && (!location || comments_.front().location < location)) {
    const std::string_view source = environment_.sources.text(segment_.file);
    const auto [start, text] = comments_.front();
    comments_.pop_front();
    const uint32_t offset = OffsetOf(start);
    const size_t before = source.substr(0, offset).find_last_not_of(" \t");
    if (at_line_start_ || before == std::string_view::npos || source[before] == '\n') {
      BeginLine(start);
    } else {
      text_ += ' ';
    }
    text_ += text;
    line_ += std::ranges::count(text, '\n');
    at_line_start_ = false;
    const size_t next =
        std::min(source.find_first_not_of(" \t", offset + text.size()), source.size());
    after_comment_ = SourceLocation(start.index() + next - offset);
    if (!text.starts_with("/*")) EndLine();
  }
}

bool Printer::WouldJoinPrevious(const Token& token, char first) const {
  const bool is_word = token.Is(kIdentifier) || token.Is(kNumber);
  const bool is_quoted = token.Is(kString) || token.Is(kCharacter);
  const char last = text_.back();
  switch (previous_kind_) {
    case kIdentifier: return (is_word && first != '.') || is_quoted;
    case kNumber:
      if (first == '+' || first == '-') return (last | 0x20) == 'e' || (last | 0x20) == 'p';
      return is_word || is_quoted || first == '.';
    case kOther: return last == '\\' && token.Is(kIdentifier) && !environment_.options.is_assembly;
    default: return ContinuationsOf(last).contains(first);
  }
}

void Printer::PrintDirective(SourceLocation location, std::string_view text) {
  if (!environment_.options.print_tokens) return;
  PrintCommentsBefore({});
  EndLine();
  MoveToLine(LineAt(OffsetOf(location)));
  text_ += text;
  at_line_start_ = false;
  EndLine();
}

void Printer::ChangeFile(const SourceManager::Segment& segment, FileChange change) {
  if (!environment_.options.print_tokens) return;
  PrintCommentsBefore({});
  // What reads the output learns the line of the #include from where the marker stands.
  if (change == FileChange::kEnter && segment.included_from >= segment_.start &&
      segment.included_from) {
    EndLine();
    MoveToLine(LineAt(OffsetOf(segment.included_from)));
  }
  segment_ = segment;
  marker_name_ = Quote(segment.name);
  EndLine();
  PrintMarker(LineAt(segment.offset), change);
}

std::string Printer::Finish() {
  PrintCommentsBefore({});
  EndLine();
  return std::move(text_);
}

// A location before the current segment counts as its start.
uint32_t Printer::OffsetOf(SourceLocation location) const {
  const SourceLocation invocation = environment_.sources.InvocationOf(location);
  return segment_.offset + (std::max(invocation, segment_.start).index() - segment_.start.index());
}

uint32_t Printer::LineAt(uint32_t offset) const {
  if (!environment_.options.line_markers) return 0;
  const uint32_t line = offset == 0 ? 1 : environment_.sources.PhysicalLine(segment_.file, offset);
  return line + segment_.line_shift;
}

// Keeps the indentation, so that columns in diagnostics about the output are roughly right.
void Printer::BeginLine(SourceLocation location) {
  const uint32_t offset = OffsetOf(location);
  EndLine();
  MoveToLine(LineAt(offset));
  const std::string_view before = environment_.sources.text(segment_.file).substr(0, offset);
  const size_t line_start = before.find_last_not_of(" \t") + 1;
  text_.append(offset - line_start, ' ');
}

void Printer::MoveToLine(uint32_t line) {
  if (line - line_ <= kMaxBlankLines && environment_.options.line_markers) {
    for (; line_ != line; ++line_) text_ += '\n';
  } else {
    PrintMarker(line, FileChange::kNone);
  }
}

void Printer::EndLine() {
  if (std::exchange(at_line_start_, true)) return;
  text_ += '\n';
  ++line_;
}

void Printer::PrintMarker(uint32_t line, FileChange change) {
  line_ = line;
  if (!environment_.options.line_markers) return;
  text_.append("# ").append(std::to_string(line)).append(" ").append(marker_name_);
  if (change != FileChange::kNone) text_ += change == FileChange::kEnter ? " 1" : " 2";
  text_ += segment_.is_system ? " 3 4\n" : "\n";
}

}  // namespace huecc::frontend
