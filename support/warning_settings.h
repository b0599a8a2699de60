// Which warnings are on, and which of those are errors: the state that -W options and
// `#pragma GCC diagnostic` change.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "support/warnings.h"

namespace huecc {

enum class Severity : uint8_t { kIgnored, kNote, kRemark, kWarning, kError };

std::string_view NameOf(WarningId warning);

class WarningSettings {
 public:
  // Takes what follows "-W", such as "all", "no-unused" or "error=vla". Returns false if gcc knows
  // no such warning. As in gcc, a warning's own option wins over its group's, in any order.
  bool ApplyOption(std::string_view option);
  // For the pragma: sets a warning or a whole group, whatever the command line said.
  bool Override(std::string_view name, Severity severity);
  void SilenceAll() { silent_ = true; }                       // -w
  void MakeRequiredErrors() { required_are_errors_ = true; }  // -pedantic-errors

  Severity SeverityOf(WarningId warning) const;
  bool warns_in_system_headers() const { return system_headers_; }

 private:
  struct Choice {
    std::optional<bool> enabled;
    std::optional<bool> is_error;
  };

  bool IsOnThroughGroup(WarningId warning) const;

  std::array<Choice, static_cast<size_t>(WarningId::kCount)> choices_{};
  uint8_t groups_on_ = kOnByDefault;
  uint8_t groups_off_ = 0;
  bool silent_ = false;
  bool all_are_errors_ = false;
  bool required_are_errors_ = false;
  bool system_headers_ = false;
};

}  // namespace huecc
