// The named warnings, under gcc's names and in gcc's groups.
#pragma once

#include <cstdint>

namespace huecc {

// The options that turn on several warnings, as bits.
enum WarningGroups : uint8_t {
  kInNoGroup = 0,
  kOnByDefault = 1,
  kInAll = 2,
  kInExtra = 4,
  kInUnused = 8,
  kInPedantic = 16,
  kInImplicit = 32,
  kInFormat = 64,
  // The standard requires the diagnostic, so -pedantic-errors makes it an error.
  kRequired = 128,
};

// X(identifier, name after -W, groups)
#define HUECC_WARNINGS(X)                                                                    \
  X(Address, "address", kInAll)                                                              \
  X(ArrayBounds, "array-bounds", kInAll)                                                     \
  X(Attributes, "attributes", kOnByDefault)                                                  \
  X(BuiltinDeclarationMismatch, "builtin-declaration-mismatch", kOnByDefault)                \
  X(BuiltinMacroRedefined, "builtin-macro-redefined", kOnByDefault)                          \
  X(CastQual, "cast-qual", kInNoGroup)                                                       \
  X(CharSubscripts, "char-subscripts", kInAll)                                               \
  X(CompareDistinctPointerTypes, "compare-distinct-pointer-types", kOnByDefault | kRequired) \
  X(Constraint, "constraint", kOnByDefault | kRequired) /* those that gcc leaves unnamed */  \
  X(CoverageMismatch, "coverage-mismatch", kOnByDefault)                                     \
  X(Cpp, "cpp", kOnByDefault)                                                                \
  X(DeclarationAfterStatement, "declaration-after-statement", kInNoGroup)                    \
  X(DeprecatedDeclarations, "deprecated-declarations", kOnByDefault)                         \
  X(DiscardedQualifiers, "discarded-qualifiers", kOnByDefault | kRequired)                   \
  X(DivByZero, "div-by-zero", kOnByDefault)                                                  \
  X(EmptyBody, "empty-body", kInExtra)                                                       \
  X(EndifLabels, "endif-labels", kOnByDefault | kRequired)                                   \
  X(Format, "format", kInAll | kInFormat)                                                    \
  X(FormatExtraArgs, "format-extra-args", kInAll | kInFormat)                                \
  X(FormatSecurity, "format-security", kInNoGroup)                                           \
  X(General, "general", kOnByDefault) /* likewise, where the standard asks for none */       \
  X(IgnoredQualifiers, "ignored-qualifiers", kInExtra)                                       \
  X(ImplicitFunctionDeclaration, "implicit-function-declaration",                            \
    kOnByDefault | kInImplicit | kRequired)                                                  \
  X(ImplicitInt, "implicit-int", kOnByDefault | kInImplicit | kRequired)                     \
  X(IncompatiblePointerTypes, "incompatible-pointer-types", kOnByDefault | kRequired)        \
  X(IntConversion, "int-conversion", kOnByDefault | kRequired)                               \
  X(IntToPointerCast, "int-to-pointer-cast", kOnByDefault)                                   \
  X(Main, "main", kInAll | kInPedantic)                                                      \
  X(MacroRedefined, "macro-redefined", kOnByDefault | kRequired)                             \
  X(MaybeUninitialized, "maybe-uninitialized", kInAll | kInExtra)                            \
  X(MissingDeclarations, "missing-declarations", kInNoGroup)                                 \
  X(MissingProfile, "missing-profile", kOnByDefault)                                         \
  X(MissingPrototypes, "missing-prototypes", kInNoGroup)                                     \
  X(Multichar, "multichar", kOnByDefault)                                                    \
  X(OldStyleDefinition, "old-style-definition", kInNoGroup)                                  \
  X(Overflow, "overflow", kOnByDefault)                                                      \
  X(Parentheses, "parentheses", kInAll)                                                      \
  X(Pedantic, "pedantic", kInPedantic | kRequired)                                           \
  X(PointerArith, "pointer-arith", kInPedantic | kRequired)                                  \
  X(PointerSign, "pointer-sign", kInAll | kInPedantic | kRequired)                           \
  X(PointerToIntCast, "pointer-to-int-cast", kOnByDefault)                                   \
  X(Pragmas, "pragmas", kOnByDefault)                                                        \
  X(ReturnLocalAddr, "return-local-addr", kOnByDefault)                                      \
  X(ReturnMismatch, "return-mismatch", kOnByDefault | kRequired)                             \
  X(ReturnType, "return-type", kInAll)                                                       \
  X(Shadow, "shadow", kInNoGroup)                                                            \
  X(ShiftCountNegative, "shift-count-negative", kOnByDefault)                                \
  X(ShiftCountOverflow, "shift-count-overflow", kOnByDefault)                                \
  X(SignCompare, "sign-compare", kInExtra)                                                   \
  X(SizeofArrayArgument, "sizeof-array-argument", kOnByDefault)                              \
  X(StrictPrototypes, "strict-prototypes", kInNoGroup)                                       \
  X(Switch, "switch", kInAll)                                                                \
  X(SwitchDefault, "switch-default", kInNoGroup)                                             \
  X(SwitchEnum, "switch-enum", kInNoGroup)                                                   \
  X(Undef, "undef", kInNoGroup)                                                              \
  X(Uninitialized, "uninitialized", kInAll | kInExtra)                                       \
  X(UnknownPragmas, "unknown-pragmas", kInAll)                                               \
  X(UnusedButSetVariable, "unused-but-set-variable", kInAll | kInUnused)                     \
  X(UnusedFunction, "unused-function", kInAll | kInUnused)                                   \
  X(UnusedLabel, "unused-label", kInAll | kInUnused)                                         \
  X(UnusedLocalTypedefs, "unused-local-typedefs", kInAll | kInUnused)                        \
  X(UnusedParameter, "unused-parameter", kInExtra | kInUnused) /* needs both */              \
  X(UnusedResult, "unused-result", kOnByDefault)                                             \
  X(UnusedValue, "unused-value", kInAll | kInUnused)                                         \
  X(UnusedVariable, "unused-variable", kInAll | kInUnused)                                   \
  X(Varargs, "varargs", kOnByDefault)                                                        \
  X(Vla, "vla", kInNoGroup)

enum class WarningId : uint8_t {
#define HUECC_WARNING_ID(id, name, groups) k##id,
  HUECC_WARNINGS(HUECC_WARNING_ID)
#undef HUECC_WARNING_ID
      kCount
};

}  // namespace huecc
