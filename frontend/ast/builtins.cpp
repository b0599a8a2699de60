#include "frontend/ast/builtins.h"

#include <algorithm>
#include <array>
#include <string>

namespace huecc::frontend {
namespace {

struct BuiltinEntry {
  std::string_view name;
  Builtin builtin;
  std::string_view signature;
  std::string_view library_name;
};

template <size_t kSize>
constexpr std::array<BuiltinEntry, kSize> Sorted(std::array<BuiltinEntry, kSize> entries) {
  std::ranges::sort(entries, {}, &BuiltinEntry::name);
  return entries;
}

template <size_t kSize>
const BuiltinEntry* Find(const std::array<BuiltinEntry, kSize>& entries, std::string_view name) {
  const auto entry = std::ranges::lower_bound(entries, name, {}, &BuiltinEntry::name);
  return entry != entries.end() && entry->name == name ? &*entry : nullptr;
}

// clang-format off
#define ENTRY(enumerator, name, signature) {name, enumerator, signature},
#define FURTHER(enumerator, name, signature) {"__builtin_" name, enumerator, signature},
#define WIDER(enumerator, name, long_form, long_long_form) \
  FURTHER(enumerator, name "l", long_form) FURTHER(enumerator, name "ll", long_long_form)
#define FLOATING(enumerator, name, float_form, long_form) \
  FURTHER(enumerator, name "f", float_form) FURTHER(enumerator, name "l", long_form)
// In these, an upper-case I, U, M, N, O or Q is a pointer to the type i, u, l, z, L or Z.
#define OVERFLOWING(enumerator, name)                                                        \
  FURTHER(enumerator, "s" name "_overflow", "biiI") FURTHER(enumerator, "u" name "_overflow", "buuU")   \
  FURTHER(enumerator, "s" name "l_overflow", "bllM") FURTHER(enumerator, "u" name "l_overflow", "bzzN") \
  FURTHER(enumerator, "s" name "ll_overflow", "bLLO") FURTHER(enumerator, "u" name "ll_overflow", "bZZQ")
#define SYNC(operation, name)                                  \
  ENTRY(kAtomicFetch##operation, "__sync_fetch_and_" name, "*") \
  ENTRY(kAtomic##operation##Fetch, "__sync_" name "_and_fetch", "*")

using enum Builtin;
constexpr auto kBuiltins = Sorted(std::to_array<BuiltinEntry>({
    HUECC_BUILTINS(ENTRY)
    FURTHER(kSyntax, "va_arg", "") FURTHER(kSyntax, "offsetof", "")
    FURTHER(kSyntax, "choose_expr", "") FURTHER(kSyntax, "types_compatible_p", "")
    FURTHER(kSyntax, "convertvector", "")
    FURTHER(kExpect, "expect_with_probability", "llld")
    FURTHER(kObjectSize, "dynamic_object_size", "zPi")
    FURTHER(kExtractReturnAddress, "frob_return_addr", "pp")
    FURTHER(kVaStart, "c23_va_start", "va.")
    FURTHER(kInfinity, "huge_val", "d") FURTHER(kInfinity, "huge_valq", "q")
    FURTHER(kInfinity, "infq", "q") FURTHER(kNan, "nanq", "qS")
    FLOATING(kInfinity, "huge_val", "f", "D") FLOATING(kInfinity, "inf", "f", "D")
    FLOATING(kNan, "nan", "fS", "DS") FLOATING(kSignalingNan, "nans", "fS", "DS")
    FLOATING(kFabs, "fabs", "ff", "DD") FLOATING(kCopySign, "copysign", "fff", "DDD")
    FLOATING(kIsNan, "isnan", "if", "iD") FLOATING(kIsInf, "isinf", "if", "iD")
    FLOATING(kSignBit, "signbit", "if", "iD")
    FURTHER(kIsFinite, "finite", "id") FLOATING(kIsFinite, "finite", "if", "iD")
    FLOATING(kRealPart, "creal", "fx", "Dw") FLOATING(kImaginaryPart, "cimag", "fx", "Dw")
    FLOATING(kConjugate, "conj", "xx", "ww")
    WIDER(kClz, "clz", "iz", "iZ") WIDER(kCtz, "ctz", "iz", "iZ")
    WIDER(kClrsb, "clrsb", "il", "iL") WIDER(kFfs, "ffs", "il", "iL")
    WIDER(kPopcount, "popcount", "iz", "iZ") WIDER(kParity, "parity", "iz", "iZ")
    FURTHER(kByteSwap, "bswap16", "hh") FURTHER(kByteSwap, "bswap64", "zz")
    FURTHER(kByteSwap, "bswap128", "WW")
    FURTHER(kAbs, "labs", "ll") FURTHER(kAbs, "llabs", "LL") FURTHER(kAbs, "imaxabs", "ll")
    OVERFLOWING(kAddOverflow, "add") OVERFLOWING(kSubOverflow, "sub")
    OVERFLOWING(kMulOverflow, "mul")
    SYNC(Add, "add") SYNC(Sub, "sub") SYNC(And, "and") SYNC(Or, "or") SYNC(Xor, "xor")
    SYNC(Nand, "nand")
    {"__builtin_powi", kLibrary, "ddi", "__powidf2"},
    {"__builtin_powif", kLibrary, "ffi", "__powisf2"},
    {"__builtin_powil", kLibrary, "DDi", "__powixf2"},
}));

#define LIBC(name, signature) {#name, kLibrary, signature},
#define MATH(name, double_form, float_form, long_form) \
  LIBC(name, double_form) LIBC(name##f, float_form) LIBC(name##l, long_form)
#define MATH1(name) MATH(name, "dd", "ff", "DD")
#define MATH2(name) MATH(name, "ddd", "fff", "DDD")
#define COMPLEX1(name) MATH(name, "yy", "xx", "ww")

constexpr auto kLibraryFunctions = Sorted(std::to_array<BuiltinEntry>({
    LIBC(abort, "v") LIBC(exit, "vi") LIBC(_exit, "vi") LIBC(_Exit, "vi")
    LIBC(malloc, "pz") LIBC(calloc, "pzz") LIBC(realloc, "ppz") LIBC(free, "vp")
    LIBC(aligned_alloc, "pzz") LIBC(abs, "ii") LIBC(labs, "ll") LIBC(llabs, "LL")
    LIBC(memcpy, "ppPz") LIBC(memmove, "ppPz") LIBC(mempcpy, "ppPz") LIBC(memset, "ppiz")
    LIBC(memcmp, "iPPz") LIBC(memchr, "pPiz") LIBC(bcmp, "iPPz") LIBC(bcopy, "vPpz")
    LIBC(bzero, "vpz") LIBC(index, "sSi") LIBC(rindex, "sSi")
    LIBC(strlen, "zS") LIBC(strnlen, "zSz") LIBC(strcmp, "iSS") LIBC(strncmp, "iSSz")
    LIBC(strcasecmp, "iSS") LIBC(strncasecmp, "iSSz") LIBC(strcpy, "ssS") LIBC(stpcpy, "ssS")
    LIBC(strncpy, "ssSz") LIBC(stpncpy, "ssSz") LIBC(strcat, "ssS") LIBC(strncat, "ssSz")
    LIBC(strchr, "sSi") LIBC(strrchr, "sSi") LIBC(strstr, "sSS") LIBC(strpbrk, "sSS")
    LIBC(strspn, "zSS") LIBC(strcspn, "zSS") LIBC(strdup, "sS") LIBC(strndup, "sSz")
    LIBC(printf, "iS.") LIBC(fprintf, "ipS.") LIBC(sprintf, "isS.") LIBC(snprintf, "iszS.")
    LIBC(vprintf, "iSa") LIBC(vfprintf, "ipSa") LIBC(vsprintf, "isSa") LIBC(vsnprintf, "iszSa")
    LIBC(scanf, "iS.") LIBC(fscanf, "ipS.") LIBC(sscanf, "iSS.")
    LIBC(puts, "iS") LIBC(putchar, "ii") LIBC(fputs, "iSp") LIBC(fputc, "iip") LIBC(putc, "iip")
    LIBC(fwrite, "zPzzp") LIBC(vscanf, "iSa") LIBC(vfscanf, "ipSa") LIBC(vsscanf, "iSSa")
    LIBC(isalnum, "ii") LIBC(isalpha, "ii") LIBC(isdigit, "ii") LIBC(islower, "ii")
    LIBC(isprint, "ii") LIBC(isspace, "ii") LIBC(isupper, "ii") LIBC(isxdigit, "ii")
    LIBC(tolower, "ii") LIBC(toupper, "ii") LIBC(isascii, "ii") LIBC(isblank, "ii")
    LIBC(iscntrl, "ii") LIBC(isgraph, "ii") LIBC(ispunct, "ii")
    LIBC(__memcpy_chk, "ppPzz") LIBC(__memmove_chk, "ppPzz") LIBC(__mempcpy_chk, "ppPzz")
    LIBC(__memset_chk, "ppizz") LIBC(__strcpy_chk, "ssSz") LIBC(__stpcpy_chk, "ssSz")
    LIBC(__strncpy_chk, "ssSzz") LIBC(__stpncpy_chk, "ssSzz") LIBC(__strcat_chk, "ssSz")
    LIBC(__strncat_chk, "ssSzz") LIBC(__sprintf_chk, "isizS.") LIBC(__snprintf_chk, "iszizS.")
    LIBC(__vsprintf_chk, "isizSa") LIBC(__vsnprintf_chk, "iszizSa") LIBC(__printf_chk, "iiS.")
    LIBC(__fprintf_chk, "ipiS.") LIBC(__vprintf_chk, "iiSa") LIBC(__vfprintf_chk, "ipiSa")
    MATH1(acos) MATH1(acosh) MATH1(asin) MATH1(asinh) MATH1(atan) MATH1(atanh) MATH1(cbrt)
    MATH1(ceil) MATH1(cos) MATH1(cosh) MATH1(erf) MATH1(erfc) MATH1(exp) MATH1(exp2) MATH1(expm1)
    MATH1(fabs) MATH1(floor) MATH1(lgamma) MATH1(log) MATH1(log10) MATH1(log1p) MATH1(log2)
    MATH1(logb) MATH1(nearbyint) MATH1(rint) MATH1(round) MATH1(sin) MATH1(sinh) MATH1(sqrt)
    MATH1(tan) MATH1(tanh) MATH1(tgamma) MATH1(trunc)
    MATH2(atan2) MATH2(copysign) MATH2(fdim) MATH2(fmax) MATH2(fmin) MATH2(fmod) MATH2(hypot)
    MATH2(nextafter) MATH2(pow) MATH2(remainder) MATH1(exp10)
    MATH(remquo, "dddI", "fffI", "DDDI") MATH(scalbln, "ddl", "ffl", "DDl")
    MATH(nexttoward, "ddD", "ffD", "DDD") MATH(sincos, "vdpp", "vfpp", "vDpp")
    MATH(fma, "dddd", "ffff", "DDDD") MATH(frexp, "ddI", "ffI", "DDI") MATH(modf, "ddp", "ffp", "DDp")
    MATH(ldexp, "ddi", "ffi", "DDi") MATH(scalbn, "ddi", "ffi", "DDi") MATH(ilogb, "id", "if", "iD")
    MATH(lrint, "ld", "lf", "lD") MATH(llrint, "Ld", "Lf", "LD")
    MATH(lround, "ld", "lf", "lD") MATH(llround, "Ld", "Lf", "LD")
    MATH(cabs, "dy", "fx", "Dw") MATH(carg, "dy", "fx", "Dw") MATH(cpow, "yyy", "xxx", "www")
    MATH(creal, "dy", "fx", "Dw") MATH(cimag, "dy", "fx", "Dw")
    COMPLEX1(conj) COMPLEX1(ccos) COMPLEX1(cexp) COMPLEX1(clog) COMPLEX1(cproj) COMPLEX1(csin)
    COMPLEX1(csqrt) COMPLEX1(cacos) COMPLEX1(cacosh) COMPLEX1(casin) COMPLEX1(casinh)
    COMPLEX1(catan) COMPLEX1(catanh) COMPLEX1(ccosh) COMPLEX1(csinh) COMPLEX1(ctan) COMPLEX1(ctanh)
}));
// clang-format on

// __sync_lock_release_4 is __sync_lock_release, and __atomic_load_4 is __atomic_load_n, on an
// unsigned integer of that size.
std::optional<BuiltinInfo> FindSizedAtomic(std::string_view name) {
  if (!name.starts_with("__sync_") && !name.starts_with("__atomic_")) return std::nullopt;
  constexpr std::array<std::string_view, 5> kSuffixes{"_1", "_2", "_4", "_8", "_16"};
  const std::string stem(name.substr(0, name.rfind('_')));
  const size_t log_size =
      std::ranges::find(kSuffixes, name.substr(stem.size())) - kSuffixes.begin();
  if (log_size == kSuffixes.size() || stem.ends_with("_n")) return std::nullopt;
  const BuiltinEntry* entry = Find(kBuiltins, stem + "_n");
  if (entry == nullptr) entry = Find(kBuiltins, stem);
  if (entry == nullptr || entry->signature != "*") return std::nullopt;
  return BuiltinInfo{entry->builtin, entry->signature, {}, 1U << log_size};
}

}  // namespace

std::optional<BuiltinInfo> FindBuiltin(std::string_view name) {
  if (const BuiltinEntry* entry = Find(kBuiltins, name)) {
    return BuiltinInfo{entry->builtin, entry->signature, entry->library_name};
  }
  constexpr std::string_view kPrefix = "__builtin_";
  if (!name.starts_with(kPrefix)) return FindSizedAtomic(name);
  const BuiltinEntry* entry = Find(kLibraryFunctions, name.substr(kPrefix.size()));
  if (entry == nullptr) return std::nullopt;
  return BuiltinInfo{kLibrary, entry->signature, entry->name};
}

std::string_view LibrarySignature(std::string_view name) {
  const BuiltinEntry* entry = Find(kLibraryFunctions, name);
  return entry != nullptr ? entry->signature : std::string_view();
}

bool IsNoreturnLibraryFunction(std::string_view name) {
  return name == "abort" || name == "exit" || name == "_exit" || name == "_Exit";
}

}  // namespace huecc::frontend
