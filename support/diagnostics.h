// Errors, warnings and notes about the source. Each is declared as data, beside the code that
// reports it, with one "%s" for each argument:
//
//   constexpr Error<NameId> kDuplicateLabel{"label '%s' is already defined"};
//   constexpr Warning<NameId> kUnusedLabel{WarningId::kUnusedLabel, "label '%s' is not used"};
//   constexpr Note<> kDefinedHere{"it was first defined here"};
//
//   diagnostics.Report(location, kDuplicateLabel, name);
//   diagnostics.Report(earlier, kDefinedHere);
//
// An argument is a NameId, a std::string_view or an int64_t. A note belongs to the error or warning
// before it, and is dropped if that was.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/interner.h"
#include "support/source_manager.h"
#include "support/warning_settings.h"

namespace huecc {

template <typename... Arguments>
struct Error {
  const char* format;
};

template <typename... Arguments>
struct Warning {
  WarningId id;
  const char* format;
};

template <typename... Arguments>
struct Note {
  const char* format;
};

// Where the caret goes, and what is underlined. A lone location underlines its token.
struct Place {
  Place(SourceLocation location) : caret(location), range{location, location} {}
  Place(SourceRange range) : caret(range.first), range(range) {}
  Place(SourceLocation caret, SourceRange range) : caret(caret), range(range) {}

  SourceLocation caret;
  SourceRange range;
};

struct DiagnosticOptions {
  WarningSettings warnings;
  bool color = false;
  uint32_t max_errors = 100;  // one more throws FatalError; 0 for no limit
};

// Collects the text of what is reported; the driver prints it.
class Diagnostics {
 public:
  Diagnostics(const SourceManager& sources, const Interner& names,
              const DiagnosticOptions& options = {});

  template <typename... Arguments>
  void Report(Place place, const Error<Arguments...>& error,
              std::type_identity_t<Arguments>... arguments) {
    Emit(Severity::kError, WarningId::kCount, place, error.format, {arguments...});
  }
  template <typename... Arguments>
  void Report(Place place, const Warning<Arguments...>& warning,
              std::type_identity_t<Arguments>... arguments) {
    Emit(Severity::kWarning, warning.id, place, warning.format, {arguments...});
  }
  template <typename... Arguments>
  void Report(Place place, const Note<Arguments...>& note,
              std::type_identity_t<Arguments>... arguments) {
    Emit(Severity::kNote, WarningId::kCount, place, note.format, {arguments...});
  }

  // A note that stands alone, which no option silences or makes an error.
  void Inform(Place place, std::string_view message) {
    dropping_notes_ = false;
    Emit(Severity::kNote, WarningId::kCount, place, "%s", {message});
  }

  // For --remarks.
  void Remark(Place place, std::string_view message) {
    Emit(Severity::kRemark, WarningId::kCount, place, "%s", {message});
  }

  // Lets a costly analysis be skipped. Very cheap for a warning that is off everywhere.
  bool IsEnabled(WarningId warning, SourceLocation location) const {
    return ever_enabled_[static_cast<size_t>(warning)] &&
           SeverityAt(warning, location) != Severity::kIgnored;
  }

  // `#pragma GCC diagnostic`: the settings from `location` on. Locations only increase.
  void ChangeSettings(SourceLocation location, const WarningSettings& settings);
  const WarningSettings& first_settings() const { return changes_.front().settings; }
  const WarningSettings& latest_settings() const { return changes_.back().settings; }

  uint32_t error_count() const { return error_count_; }
  bool has_errors() const { return error_count_ != 0; }
  const std::string& text() const { return text_; }
  const SourceManager& sources() const { return sources_; }

 private:
  struct Argument {
    Argument(NameId name) : name(name) {}
    Argument(std::string_view text) : text(text) {}
    Argument(int64_t number) : number(number), is_number(true) {}

    NameId name;
    std::string_view text;
    int64_t number = 0;
    bool is_number = false;
  };

  struct SettingsChange {
    SourceLocation location;
    WarningSettings settings;
  };

  void Emit(Severity severity, WarningId warning, Place place, std::string_view format,
            std::initializer_list<Argument> arguments);
  Severity SeverityAt(WarningId warning, SourceLocation location) const;
  std::string Format(std::string_view format, std::initializer_list<Argument> arguments) const;
  void PrintIncludeChain(SourceLocation location);
  void PrintMessage(Severity severity, Place place, std::string_view message);
  void PrintExpansionNotes(SourceLocation location);

  const SourceManager& sources_;
  const Interner& names_;
  std::vector<SettingsChange> changes_;
  std::array<bool, static_cast<size_t>(WarningId::kCount)> ever_enabled_{};
  std::string text_;
  SourceLocation last_include_;  // whose chain was printed last
  uint32_t error_count_ = 0;
  uint32_t max_errors_;
  bool color_;
  bool dropping_notes_ = false;
};

}  // namespace huecc
