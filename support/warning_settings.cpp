#include "support/warning_settings.h"

#include <algorithm>
#include <string>

namespace huecc {
namespace {

struct NamedGroups {
  std::string_view name;
  uint8_t groups;
};

constexpr NamedGroups kWarnings[] = {
#define HUECC_WARNING_ROW(id, name, groups) {name, groups},
    HUECC_WARNINGS(HUECC_WARNING_ROW)
#undef HUECC_WARNING_ROW
};

constexpr NamedGroups kGroups[] = {
    {"all", kInAll},       {"extra", kInExtra},       {"", kInExtra},
    {"unused", kInUnused}, {"pedantic", kInPedantic}, {"implicit", kInImplicit},
    {"format", kInFormat},
};

// gcc's other warnings for C, each between spaces. A warning is advice, not a promise, so builds
// that ask for these go on without them.
constexpr std::string_view kAcceptedWarnings =
    " abi absolute-value address-of-packed-member aggregate-return aggressive-loop-optimizations"
    " alloc-size alloc-size-larger-than alloc-zero alloca alloca-larger-than arith-conversion"
    " array-compare array-parameter attribute-alias attribute-warning bad-function-cast"
    " bidi-chars bool-compare bool-operation c++-compat c11-c23-compat c11-c2x-compat"
    " c90-c99-compat c99-c11-compat calloc-transposed-args cannot-profile cast-align"
    " cast-function-type clobbered comment comments conversion coverage-invalid-line-number"
    " dangling-else dangling-pointer date-time declaration-missing-parameter-type deprecated"
    " deprecated-non-prototype designated-init disabled-optimization discarded-array-qualifiers"
    " double-promotion duplicate-decl-specifier duplicated-branches duplicated-cond enum-compare"
    " enum-conversion enum-int-mismatch expansion-to-defined fatal-errors"
    " flex-array-member-not-at-end float-conversion float-equal format-contains-nul format-diag"
    " format-nonliteral format-overflow format-signedness format-truncation format-y2k"
    " format-zero-length frame-address frame-larger-than free-nonheap-object header-guard"
    " if-not-aligned ignored-attributes implicit-fallthrough infinite-recursion init-self inline"
    " int-in-bool-context invalid-memory-model invalid-pch jump-misses-init larger-than"
    " logical-not-parentheses logical-op long-long lto-type-mismatch memset-elt-size"
    " memset-transposed-args misleading-indentation mismatched-dealloc missing-attributes"
    " missing-braces missing-field-initializers missing-format-attribute missing-include-dirs"
    " missing-noreturn missing-parameter-type multistatement-macros narrowing nested-externs"
    " nonnull nonnull-compare normalized null-dereference odr old-style-declaration openmp-simd"
    " overlength-strings override-init override-init-side-effects packed packed-bitfield-compat"
    " packed-not-aligned padded pointer-compare prio-ctor-dtor psabi redundant-decls restrict"
    " scalar-storage-order sequence-point shadow-compatible-local shadow-local"
    " shift-negative-value shift-overflow sign-conversion sizeof-array-div sizeof-pointer-div"
    " sizeof-pointer-memaccess stack-protector stack-usage strict-aliasing strict-flex-arrays"
    " strict-overflow string-compare stringop-overflow stringop-overread stringop-truncation"
    " suggest-attribute suggest-final-methods suggest-final-types switch-bool"
    " switch-outside-range switch-unreachable sync-nand tautological-compare traditional"
    " traditional-conversion trampolines trigraphs trivial-auto-var-init tsan type-limits"
    " unreachable-code unsafe-loop-optimizations unsuffixed-float-constants"
    " unterminated-string-initialization unused-but-set-parameter unused-const-variable"
    " unused-macros use-after-free useless-cast variadic-macros vector-operation-performance"
    " vla-larger-than vla-parameter volatile-register-var write-strings xor-used-as-pow"
    " zero-length-bounds ";

bool ConsumePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

uint8_t GroupNamed(std::string_view name) {
  const auto* group = std::ranges::find(kGroups, name, &NamedGroups::name);
  return group == std::end(kGroups) ? 0 : group->groups;
}

bool IsKnown(std::string_view name) {
  if (GroupNamed(name) != 0 || name.starts_with("analyzer-")) return true;
  if (std::ranges::find(kWarnings, name, &NamedGroups::name) != std::end(kWarnings)) return true;
  const size_t start = kAcceptedWarnings.find(' ' + std::string(name) + ' ');
  return start != std::string_view::npos;
}

// Whether the option `name` governs the warning, as its own or as its group's.
bool Governs(std::string_view name, const NamedGroups& warning) {
  return warning.name == name || (warning.groups & GroupNamed(name)) != 0;
}

std::string_view WithoutLevel(std::string_view name) {
  // These ask for less than -Wshadow, which would fail a build with -Werror in their place.
  if (name == "shadow=local" || name == "shadow=compatible-local") return "shadow-local";
  return name.substr(0, name.find('='));
}

}  // namespace

std::string_view NameOf(WarningId warning) { return kWarnings[static_cast<size_t>(warning)].name; }

bool WarningSettings::ApplyOption(std::string_view option) {
  bool on = !ConsumePrefix(option, "no-");
  if (option == "error" || option == "system-headers") {
    (option == "error" ? all_are_errors_ : system_headers_) = on;
    return true;
  }
  const bool sets_error = ConsumePrefix(option, "error=") || ConsumePrefix(option, "error-");
  if (option.ends_with("=0")) on = false;
  if (option == "format=2" && on) ApplyOption("format-security");
  const std::string_view name = WithoutLevel(option);

  if (on || !sets_error) {
    const uint8_t group = GroupNamed(name);
    (on ? groups_on_ : groups_off_) |= group;
    (on ? groups_off_ : groups_on_) &= ~group;
  }
  for (size_t index = 0; index < choices_.size(); ++index) {
    if (sets_error && Governs(name, kWarnings[index])) choices_[index].is_error = on;
    if ((on || !sets_error) && kWarnings[index].name == name) choices_[index].enabled = on;
  }
  // Like gcc, say nothing about turning off a warning that does not exist.
  return IsKnown(name) || (!on && !sets_error);
}

bool WarningSettings::Override(std::string_view name, Severity severity) {
  name = WithoutLevel(name);
  for (size_t index = 0; index < choices_.size(); ++index) {
    if (!Governs(name, kWarnings[index])) continue;
    choices_[index] = {severity != Severity::kIgnored, severity == Severity::kError};
  }
  return IsKnown(name);
}

bool WarningSettings::IsOnThroughGroup(WarningId warning) const {
  const uint8_t groups = kWarnings[static_cast<size_t>(warning)].groups;
  // Turning off a small group wins over -Wall.
  if ((groups & groups_off_ & (kInUnused | kInImplicit | kInFormat)) != 0) return false;
  if (warning == WarningId::kUnusedParameter) {
    return (groups_on_ & kInExtra) != 0 && (groups_on_ & (kInAll | kInUnused)) != 0;
  }
  return (groups & groups_on_) != 0;
}

Severity WarningSettings::SeverityOf(WarningId warning) const {
  const Choice choice = choices_[static_cast<size_t>(warning)];
  if (silent_ || !choice.enabled.value_or(IsOnThroughGroup(warning))) return Severity::kIgnored;
  const bool is_required = (kWarnings[static_cast<size_t>(warning)].groups & kRequired) != 0;
  const bool is_error = all_are_errors_ || (required_are_errors_ && is_required);
  return choice.is_error.value_or(is_error) ? Severity::kError : Severity::kWarning;
}

}  // namespace huecc
