// The keywords among declaration specifiers, as the bits of a set.
#pragma once

#include <cstdint>
#include <string>

#include "frontend/ast/types.h"

namespace huecc::frontend {

// X(name, spelling). The qualifiers come first, so that their bits are those of Qualifier.
// clang-format off
#define HUECC_SPECIFIERS(X)                                                                        \
  X(Const, "const") X(Volatile, "volatile") X(Restrict, "restrict") X(Atomic, "_Atomic")           \
  X(Typedef, "typedef") X(Extern, "extern") X(Static, "static") X(Auto, "auto")                    \
  X(Register, "register") X(ThreadLocal, "_Thread_local") X(Constexpr, "constexpr")                \
  X(Inline, "inline") X(Noreturn, "_Noreturn")                                                     \
  X(Signed, "signed") X(Unsigned, "unsigned") X(Complex, "_Complex") X(Short, "short")             \
  X(Long, "long") X(Void, "void") X(Bool, "_Bool") X(Char, "char") X(Int, "int")                   \
  X(Int128, "__int128") X(Float, "float") X(Double, "double") X(Float128, "__float128")            \
  X(AutoType, "__auto_type")
// clang-format on

struct Specifier {
 private:
#define HUECC_POSITION(name, spelling) k##name##Position,
  enum Position { HUECC_SPECIFIERS(HUECC_POSITION) kCount };
#undef HUECC_POSITION

 public:
#define HUECC_BIT(name, spelling) static constexpr uint32_t k##name = 1U << k##name##Position;
  HUECC_SPECIFIERS(HUECC_BIT)
#undef HUECC_BIT
  static constexpr uint32_t kSecondLong = 1U << kCount;
  static constexpr uint32_t kInvalid = 2U << kCount;  // the type has been reported as wrong

  static constexpr uint32_t kQualifiers = kConst | kVolatile | kRestrict | kAtomic;
  static constexpr uint32_t kStorageClasses =
      kTypedef | kExtern | kStatic | kAuto | kRegister | kThreadLocal | kConstexpr;
  static constexpr uint32_t kFunctionSpecifiers = kInline | kNoreturn;
  static constexpr uint32_t kTypes = ~(kQualifiers | kStorageClasses | kFunctionSpecifiers);
};
static_assert(Specifier::kConst == kConst && Specifier::kAtomic == kAtomic);

// Such as "static unsigned long".
std::string SpellSpecifiers(uint32_t keywords);

}  // namespace huecc::frontend
