#include "support/diagnostics.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "support/errors.h"

namespace huecc {
namespace {

constexpr size_t kMaxExpansionNotes = 6;
constexpr size_t kMaxExcerptWidth = 160;

struct SeverityStyle {
  const char* label;
  const char* color;
};
constexpr SeverityStyle kStyles[] = {{"", ""},
                                     {"note:", "\33[1;36m"},
                                     {"remark:", "\33[1;34m"},
                                     {"warning:", "\33[1;35m"},
                                     {"error:", "\33[1;31m"}};
constexpr const char* kBold = "\33[1m";
constexpr const char* kGreen = "\33[1;32m";

std::string Paint(bool enabled, const char* color, std::string_view text) {
  return enabled ? color + std::string(text) + "\33[0m" : std::string(text);
}

bool IsWordByte(char byte) { return absl::ascii_isalnum(byte) || byte == '_' || byte < 0; }

// Where the token at `start` ends: near enough for an underline, without a scanner.
size_t EndOfToken(std::string_view line, size_t start) {
  if (start >= line.size()) return start + 1;
  size_t end = start + 1;
  if (line[start] == '"' || line[start] == '\'') {
    while (end < line.size() && line[end] != line[start]) end += line[end] == '\\' ? 2 : 1;
    return std::min(end + 1, line.size());
  }
  const bool is_number = absl::ascii_isdigit(line[start]);
  while (IsWordByte(line[start]) && end < line.size() &&
         (IsWordByte(line[end]) || (is_number && line[end] == '.'))) {
    ++end;
  }
  return end;
}

// A source line and the marks below it. Offsets are in bytes.
struct Excerpt {
  std::string text;
  std::string marks;

  Excerpt(std::string_view line, size_t caret, size_t first, size_t end) {
    const size_t from = caret > kMaxExcerptWidth ? caret - kMaxExcerptWidth / 2 : 0;
    const size_t to = std::min(std::max(line.size(), caret + 1), caret + kMaxExcerptWidth);
    for (size_t index = from; index < to; ++index) {
      const char byte = index < line.size() ? line[index] : ' ';
      const bool continues_character = (byte & 0xc0) == 0x80;
      const size_t width = byte == '\t' ? 8 - marks.size() % 8 : 1;
      // A control character in the source must not reach the terminal.
      text.append(width, absl::ascii_iscntrl(byte) ? ' ' : byte);
      if (continues_character) continue;
      marks.append(width, index >= first && index < end ? '~' : ' ');
      if (index == caret) marks[marks.size() - width] = '^';
    }
    marks.erase(marks.find_last_not_of(' ') + 1);
  }
};

}  // namespace

Diagnostics::Diagnostics(const SourceManager& sources, const Interner& names,
                         const DiagnosticOptions& options)
    : sources_(sources), names_(names), max_errors_(options.max_errors), color_(options.color) {
  ChangeSettings(SourceLocation(0), options.warnings);
}

void Diagnostics::ChangeSettings(SourceLocation location, const WarningSettings& settings) {
  changes_.push_back({sources_.InvocationOf(location), settings});
  for (size_t index = 0; index < ever_enabled_.size(); ++index) {
    ever_enabled_[index] |=
        settings.SeverityOf(static_cast<WarningId>(index)) != Severity::kIgnored;
  }
}

Severity Diagnostics::SeverityAt(WarningId warning, SourceLocation location) const {
  if (!location) return changes_.front().settings.SeverityOf(warning);
  const SourceLocation invocation = sources_.InvocationOf(location);
  auto change = std::ranges::upper_bound(changes_, invocation, {}, &SettingsChange::location) - 1;
  Severity severity = change->settings.SeverityOf(warning);
  // The pragmas within one macro invocation share its location, so any of them may apply.
  for (; change->location == invocation && change != changes_.begin(); --change) {
    severity = std::min(severity, change->settings.SeverityOf(warning));
  }
  if (severity == Severity::kIgnored || warning == WarningId::kCpp ||
      change->settings.warns_in_system_headers()) {
    return severity;
  }
  const bool is_system =
      sources_.IsInSystemHeader(location) || sources_.IsInSystemHeader(invocation);
  return is_system ? Severity::kIgnored : severity;
}

void Diagnostics::Emit(Severity severity, WarningId warning, Place place, std::string_view format,
                       std::initializer_list<Argument> arguments) {
  const bool is_warning = severity == Severity::kWarning;
  if (is_warning) severity = SeverityAt(warning, place.caret);
  if (severity != Severity::kNote) dropping_notes_ = severity == Severity::kIgnored;
  if (dropping_notes_) return;
  if (severity == Severity::kError && error_count_++ == max_errors_ && max_errors_ != 0) {
    throw FatalError("too many errors; -fmax-errors=0 shows them all");
  }

  std::string message = Format(format, arguments);
  if (is_warning) {
    message += severity == Severity::kError ? " [-Werror=" : " [-W";
    message.append(NameOf(warning)) += ']';
  }
  const SourceLocation written = place.caret;
  for (SourceLocation* location : {&place.caret, &place.range.first, &place.range.last}) {
    *location = sources_.InvocationOf(*location);
  }
  if (place.caret) PrintIncludeChain(place.caret);
  PrintMessage(severity, place, message);
  if (severity >= Severity::kWarning) PrintExpansionNotes(written);
}

std::string Diagnostics::Format(std::string_view format,
                                std::initializer_list<Argument> arguments) const {
  std::string message;
  const Argument* next = arguments.begin();
  for (size_t index = 0; index < format.size(); ++index) {
    const std::string_view rest = format.substr(index);
    if (rest.starts_with("%s") && next != arguments.end()) {
      if (next->is_number) message += std::to_string(next->number);
      message += next->name ? names_[next->name] : next->text;
      ++next;
      ++index;
    } else {
      message += rest.front();
      if (rest.starts_with("%%")) ++index;
    }
  }
  std::ranges::replace_if(message, absl::ascii_iscntrl, ' ');
  return message;
}

void Diagnostics::PrintIncludeChain(SourceLocation location) {
  SourceLocation include = sources_.SegmentOf(location).included_from;
  if (std::exchange(last_include_, include) == include) return;
  for (const char* lead = "In file included from "; include; lead = "                 from ") {
    const SourcePosition position = sources_.PositionOf(include);
    include = sources_.SegmentOf(include).included_from;
    absl::StrAppendFormat(&text_, "%s%s:%d%c\n", lead, std::string(position.file), position.line,
                          include ? ',' : ':');
  }
}

void Diagnostics::PrintMessage(Severity severity, Place place, std::string_view message) {
  const SeverityStyle& style = kStyles[static_cast<size_t>(severity)];
  const SourcePosition position = sources_.PositionOf(place.caret);
  const std::string where = place.caret ? absl::StrFormat("%s:%d:%d:", std::string(position.file),
                                                          position.line, position.column)
                                        : "huecc:";
  absl::StrAppendFormat(&text_, "%s %s %s\n", Paint(color_, kBold, where),
                        Paint(color_, style.color, style.label), std::string(message));
  if (!place.caret) return;

  // File locations count bytes, so the range can be clipped to the line by arithmetic.
  const std::string_view line = sources_.LineTextOf(place.caret);
  const size_t caret = position.column - 1;
  const auto offset_of = [&](SourceLocation location) -> size_t {
    if (!location) return caret;
    const int64_t distance = int64_t{location.index()} - place.caret.index();
    return std::clamp<int64_t>(static_cast<int64_t>(caret) + distance, 0, line.size());
  };
  const Excerpt excerpt(line, caret, offset_of(place.range.first),
                        std::min(EndOfToken(line, offset_of(place.range.last)), line.size()));
  const std::string number = absl::StrFormat("%5d", position.line);
  absl::StrAppendFormat(&text_, "%s | %s\n%s | %s\n", number, excerpt.text,
                        std::string(number.size(), ' '), Paint(color_, kGreen, excerpt.marks));
}

void Diagnostics::PrintExpansionNotes(SourceLocation location) {
  std::vector<SourceLocation> chain;
  for (; SourceManager::IsInMacro(location); location = sources_.ExpansionOf(location).invocation) {
    chain.push_back(location);
  }
  if (chain.size() > kMaxExpansionNotes) {
    chain.erase(chain.begin() + kMaxExpansionNotes / 2, chain.end() - kMaxExpansionNotes / 2);
  }
  std::ranges::reverse(chain);
  for (const SourceLocation step : chain) {
    PrintMessage(Severity::kNote, sources_.SpellingOf(step),
                 Format("expanded from macro '%s'", {sources_.ExpansionOf(step).macro}));
  }
}

}  // namespace huecc
