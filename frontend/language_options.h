// The command-line options that change what a C program means.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::frontend {

enum class Standard : uint8_t { kC89, kC99, kC11, kC17, kC23 };

// kUnspecified leaves the choice to the next weaker source: attribute, pragma, command line.
enum class Visibility : uint8_t { kUnspecified, kDefault, kHidden, kProtected, kInternal };

// kUnspecified if there is none of that name.
constexpr Visibility VisibilityNamed(std::string_view name) {
  if (name == "default") return Visibility::kDefault;
  if (name == "hidden") return Visibility::kHidden;
  if (name == "protected") return Visibility::kProtected;
  return name == "internal" ? Visibility::kInternal : Visibility::kUnspecified;
}

enum class StackProtector : uint8_t { kNone, kBuffers, kStrong, kAll };

struct LanguageOptions {
  Standard standard = Standard::kC17;
  bool gnu = true;  // -std=gnuNN, not -std=cNN
  bool pedantic = false;
  bool gnu89_inline = false;  // the driver sets it for C89 too
  bool trigraphs = false;
  bool hosted = true;
  bool builtins = true;                        // library functions are known by their plain names
  std::vector<std::string> disabled_builtins;  // -fno-builtin-NAME
  bool unsigned_char = false;
  bool wrapv = false;
  bool strict_aliasing = true;
  bool exceptions = false;  // -fexceptions: unwinding must run cleanups
  bool common = false;
  bool rounding_math = false;
  bool math_errno = true;
  bool optimizing = false;
  bool optimizing_for_size = false;
  bool debug_info = false;
  bool pic = true;  // position-independent code; for a shared library unless `pie` is set too
  bool pie = true;
  StackProtector stack_protector = StackProtector::kNone;
  Visibility visibility = Visibility::kDefault;

  bool AtLeast(Standard wanted) const { return standard >= wanted; }
};

}  // namespace huecc::frontend
