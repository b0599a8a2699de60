#include "frontend/reporter.h"

#include <algorithm>

namespace huecc::frontend {
namespace {

constexpr size_t kMaxWaiting = 256;

bool IsErrorType(const Reporter::Argument& argument) {
  const TypeId* type = std::get_if<TypeId>(&argument);
  return type != nullptr && !*type;
}

std::string Quote(std::string_view text) { return "'" + std::string(text) + "'"; }

}  // namespace

Place Reporter::PlaceOf(Where where) const {
  const NodeId* node = std::get_if<NodeId>(&where);
  if (node == nullptr) return std::get<SourceLocation>(where);
  const Ast::Extent& extent = unit_.ast.extent(*node);
  return {extent.location, {extent.first, extent.last}};
}

std::string Reporter::Show(const Argument& argument) const {
  if (const auto* name = std::get_if<NameId>(&argument)) {
    return *name ? Quote(unit_.names[*name]) : "<unnamed>";
  }
  if (const auto* text = std::get_if<std::string_view>(&argument)) return std::string(*text);
  if (const auto* number = std::get_if<int64_t>(&argument)) return std::to_string(*number);
  const std::string spelled = unit_.types.Spell(std::get<TypeId>(argument));
  const std::string plain = unit_.types.SpellPlainly(std::get<TypeId>(argument));
  const bool adds_nothing = plain == spelled || plain.contains("<anonymous>");
  return adds_nothing ? Quote(spelled) : Quote(spelled) + " (aka " + Quote(plain) + ")";
}

bool Reporter::IsWanted(Severity severity, WarningId warning, Where where) const {
  if (severity != Severity::kWarning) return severity == Severity::kError || !dropping_notes_;
  if (warning == WarningId::kPedantic || warning == WarningId::kPointerArith ||
      warning == WarningId::kVla) {
    const NodeId* node = std::get_if<NodeId>(&where);
    if (extension_depth != 0 || (node != nullptr && unit_.ast.is_extension(*node))) return false;
  }
  return IsEnabled(warning, where);
}

void Reporter::ReportTooNew(Standard standard, Where where, std::string_view feature) {
  constexpr std::string_view kNames[] = {"C89", "C99", "C11", "C17", "C23"};
  Warn(WarningId::kPedantic, where, "ISO C does not support %s before %s", feature,
       kNames[static_cast<size_t>(standard)]);
}

void Reporter::Emit(Severity severity, WarningId warning, Where where, std::string_view format,
                    std::initializer_list<Argument> arguments) {
  const bool follows_error = error_count() != 0 && std::ranges::any_of(arguments, IsErrorType);
  dropping_notes_ = follows_error || !IsWanted(severity, warning, where);
  if (dropping_notes_) return;

  std::string message;
  for (const Argument& argument : arguments) {
    const size_t position = format.find("%s");
    message.append(format.substr(0, position)).append(Show(argument));
    format.remove_prefix(position + 2);
  }
  message.append(format);

  const Place place = PlaceOf(where);
  const bool is_note = severity == Severity::kNote;
  // Not for ever, since Diagnostics ends the compilation when errors become too many.
  if (!is_note && waiting_.size() >= kMaxWaiting) PassOn();
  const SourceLocation order =
      is_note ? waiting_.back().order : sources().InvocationOf(place.caret);
  waiting_.push_back({order, severity, warning, place, std::move(message)});
  if (severity == Severity::kError) ++error_count_difference_;
}

void Reporter::PassOn() {
  const uint32_t errors = error_count();
  std::ranges::stable_sort(waiting_, {}, &Message::order);
  for (const auto& [order, severity, warning, place, text] : std::exchange(waiting_, {})) {
    if (severity == Severity::kError) {
      diagnostics_.Report(place, huecc::Error<std::string_view>{"%s"}, text);
    } else if (severity == Severity::kWarning) {
      diagnostics_.Report(place, Warning<std::string_view>{warning, "%s"}, text);
    } else {
      diagnostics_.Report(place, huecc::Note<std::string_view>{"%s"}, text);
    }
  }
  error_count_difference_ = errors - diagnostics_.error_count();
}

void Reporter::Flush() {
  if (!waiting_.empty()) PassOn();
  errors_at_flush_ = error_count();
  dropping_notes_ = true;
}

}  // namespace huecc::frontend
