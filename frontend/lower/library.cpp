#include "frontend/lower/library.h"

#include <algorithm>
#include <array>

namespace huecc::frontend::lower {
namespace {

struct Entry {
  std::string_view name;
  LibraryFunction function;
};

using enum LibraryFunction::Trait;

// clang-format off
#define IS(trait, name) {name, {trait}},
#define MATH(trait, name) IS(trait, name) IS(trait, name "f") IS(trait, name "l")
#define LIKE(builtin, name) {name, {kConst, Builtin::builtin}},
#define MATH_LIKE(builtin, name) LIKE(builtin, name) LIKE(builtin, name "f") LIKE(builtin, name "l")

constexpr auto kFunctions = [] {
  auto entries = std::to_array<Entry>({
      IS(kNoReturn, "abort") IS(kNoReturn, "exit") IS(kNoReturn, "_exit") IS(kNoReturn, "_Exit")
      IS(kNoReturn, "longjmp") IS(kNoReturn, "_longjmp") IS(kNoReturn, "siglongjmp")
      // glibc's headers do not say so.
      IS(kReturnsTwice, "setjmp") IS(kReturnsTwice, "_setjmp") IS(kReturnsTwice, "sigsetjmp")
      IS(kReturnsTwice, "__sigsetjmp") IS(kReturnsTwice, "vfork") IS(kReturnsTwice, "getcontext")
      IS(kReturnsTwice, "savectx")
      IS(kAllocates, "malloc") IS(kAllocates, "calloc") IS(kAllocates, "aligned_alloc")
      IS(kAllocates, "strdup") IS(kAllocates, "strndup")
      IS(kReadsMemory, "memcmp") IS(kReadsMemory, "bcmp") IS(kReadsMemory, "memchr")
      IS(kReadsMemory, "strlen") IS(kReadsMemory, "strnlen") IS(kReadsMemory, "strcmp")
      IS(kReadsMemory, "strncmp") IS(kReadsMemory, "strchr") IS(kReadsMemory, "strrchr")
      IS(kReadsMemory, "strstr") IS(kReadsMemory, "strpbrk") IS(kReadsMemory, "strspn")
      IS(kReadsMemory, "strcspn") IS(kReadsMemory, "tolower") IS(kReadsMemory, "toupper")
      // As gcc does, take these never to set errno.
      MATH(kRounds, "floor") MATH(kRounds, "ceil") MATH(kRounds, "trunc") MATH(kRounds, "round")
      MATH(kRounds, "rint") MATH(kRounds, "nearbyint") MATH(kConst, "fmin") MATH(kConst, "fmax")
      MATH(kConst, "sin") MATH(kConst, "cos") MATH(kConst, "tan") MATH(kConst, "atan")
      MATH(kConst, "tanh") MATH(kConst, "cbrt") MATH(kConst, "erf") MATH(kConst, "fma")
      MATH(kConstButForErrno, "exp") MATH(kConstButForErrno, "exp2") MATH(kConstButForErrno, "log")
      MATH(kConstButForErrno, "log2") MATH(kConstButForErrno, "log10") MATH(kConstButForErrno, "pow")
      MATH(kConstButForErrno, "asin") MATH(kConstButForErrno, "acos") MATH(kConstButForErrno, "fmod")
      MATH(kConstButForErrno, "atan2") MATH(kConstButForErrno, "hypot")
      MATH(kSquareRoot, "sqrt")
      LIKE(kAbs, "abs") LIKE(kAbs, "labs") LIKE(kAbs, "llabs") LIKE(kAbs, "imaxabs")
      MATH_LIKE(kFabs, "fabs") MATH_LIKE(kCopySign, "copysign") MATH_LIKE(kConjugate, "conj")
      MATH_LIKE(kRealPart, "creal") MATH_LIKE(kImaginaryPart, "cimag")
      {"alloca", {kOrdinary, Builtin::kAlloca}},
  });
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}();
// clang-format on

}  // namespace

LibraryFunction FindLibraryFunction(std::string_view name) {
  const auto entry = std::ranges::lower_bound(kFunctions, name, {}, &Entry::name);
  return entry != kFunctions.end() && entry->name == name ? entry->function : LibraryFunction{};
}

}  // namespace huecc::frontend::lower
