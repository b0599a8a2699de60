// How the parser and the checker report: at a node, whose text is underlined, and with names and
// types as arguments.
//
//   report.Error(node, "%s has no member named %s", record_type, name);
//
// Names and types are put in quotes. A message about the error type is dropped, since whatever has
// that type has been reported already.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "frontend/ast/translation_unit.h"
#include "frontend/language_options.h"
#include "support/diagnostics.h"

namespace huecc::frontend {

class Reporter {
 public:
  using Argument = std::variant<NameId, TypeId, std::string_view, int64_t>;
  using Where = std::variant<NodeId, SourceLocation>;

  // A string literal with one "%s" for each argument; any other does not compile.
  template <size_t kCount>
  struct Format {
    consteval Format(const char* literal) : text(literal) {
      size_t count = 0;
      for (const char* c = literal; *c != 0; ++c) count += c[0] == '%' && c[1] == 's' ? 1 : 0;
      if (count != kCount) throw "the arguments do not match the format";
    }
    const char* text;
  };

  Reporter(const TranslationUnit& unit, const LanguageOptions& language, Diagnostics& diagnostics)
      : unit_(unit), language_(language), diagnostics_(diagnostics) {}

  // Returns the error type, which is then usually the answer.
  template <typename... Arguments>
  [[gnu::cold]] TypeId Error(Where where, Format<sizeof...(Arguments)> format,
                             const Arguments&... arguments) {
    Emit(Severity::kError, WarningId::kCount, where, format.text, {Wrap(arguments)...});
    return {};
  }
  template <typename... Arguments>
  [[gnu::cold]] void Warn(WarningId warning, Where where, Format<sizeof...(Arguments)> format,
                          const Arguments&... arguments) {
    Emit(Severity::kWarning, warning, where, format.text, {Wrap(arguments)...});
  }
  template <typename... Arguments>
  [[gnu::cold]] void Note(Where where, Format<sizeof...(Arguments)> format,
                          const Arguments&... arguments) {
    Emit(Severity::kNote, WarningId::kCount, where, format.text, {Wrap(arguments)...});
  }

  // For -pedantic. `feature` is a plural: "statement expressions".
  void Extension(Where where, std::string_view feature) {
    if (language_.pedantic) Warn(WarningId::kPedantic, where, "ISO C forbids %s", feature);
  }
  void Needs(Standard standard, Where where, std::string_view feature) {
    if (language_.pedantic && !language_.AtLeast(standard)) ReportTooNew(standard, where, feature);
  }

  bool IsEnabled(WarningId warning, Where where) const {
    return diagnostics_.IsEnabled(warning, LocationOf(where));
  }
  // With those of the preprocessor, and without warnings that were made errors.
  uint32_t error_count() const { return diagnostics_.error_count() + error_count_difference_; }
  bool has_errors_since_flush() const { return error_count() != errors_at_flush_; }
  // The parser finishes a declaration before the checker starts on it. So messages wait here, and
  // this passes them on in the order of the source.
  void Flush();
  const SourceManager& sources() const { return diagnostics_.sources(); }

  // How many __extension__ keywords the parser is inside of.
  int extension_depth = 0;

 private:
  struct Message {
    SourceLocation order;  // a note has that of its error or warning
    Severity severity;
    WarningId warning;
    Place place;
    std::string text;
  };

  template <typename T>
  static Argument Wrap(const T& argument) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<int64_t>(argument);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      return std::string_view(argument);
    } else {
      return argument;
    }
  }

  SourceLocation LocationOf(Where where) const {
    const NodeId* node = std::get_if<NodeId>(&where);
    return node != nullptr ? unit_.ast.location(*node) : std::get<SourceLocation>(where);
  }
  Place PlaceOf(Where where) const;
  bool IsWanted(Severity severity, WarningId warning, Where where) const;
  std::string Show(const Argument& argument) const;
  void PassOn();
  void ReportTooNew(Standard standard, Where where, std::string_view feature);
  void Emit(Severity severity, WarningId warning, Where where, std::string_view format,
            std::initializer_list<Argument> arguments);

  const TranslationUnit& unit_;
  const LanguageOptions& language_;
  Diagnostics& diagnostics_;
  std::vector<Message> waiting_;
  uint32_t error_count_difference_ = 0;  // modulo 2^32
  uint32_t errors_at_flush_ = 0;
  bool dropping_notes_ = false;
};

}  // namespace huecc::frontend
