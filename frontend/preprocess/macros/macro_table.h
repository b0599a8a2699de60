// The macros that are defined, found from their names by an array index.
//
// Most macros of system headers are never used, so their definitions are kept as text, and are
// scanned only when first needed.
#pragma once

#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/scanner.h"

namespace huecc::frontend {

// X(kind, name) for the macros whose replacement is computed.
#define HUECC_BUILTIN_MACROS(X)                \
  X(File, "__FILE__")                          \
  X(FileName, "__FILE_NAME__")                 \
  X(BaseFile, "__BASE_FILE__")                 \
  X(Line, "__LINE__")                          \
  X(Counter, "__COUNTER__")                    \
  X(IncludeLevel, "__INCLUDE_LEVEL__")         \
  X(Date, "__DATE__")                          \
  X(Time, "__TIME__")                          \
  X(Timestamp, "__TIMESTAMP__")                \
  X(Pragma, "_Pragma")                         \
  X(HasBuiltin, "__has_builtin")               \
  X(HasAttribute, "__has_attribute")           \
  X(HasStandardAttribute, "__has_c_attribute") \
  X(HasInclude, "__has_include")               \
  X(HasIncludeNext, "__has_include_next")      \
  X(HasEmbed, "__has_embed")

enum class BuiltinMacro : uint8_t {
  kNone,
#define HUECC_BUILTIN_MACRO_KIND(kind, name) k##kind,
  HUECC_BUILTIN_MACROS(HUECC_BUILTIN_MACRO_KIND)
#undef HUECC_BUILTIN_MACRO_KIND
};

// A scanned definition. In the body, the operators # and ## have become flags of their operands,
// and a parameter is a kParameter token whose `name` holds its position.
struct MacroDefinition {
  std::span<const NameId> parameters;
  std::span<const Token> body;
  BuiltinMacro builtin = BuiltinMacro::kNone;
  bool is_function_like = false;
  bool is_variadic = false;
  bool needs_substitution = false;  // the body has parameters or operators
  bool is_being_expanded = false;
};

using MacroId = Id<struct MacroTag>;

class MacroTable {
 public:
  explicit MacroTable(const Environment& environment);

  MacroId Find(NameId name) const { return current_.GetOrDefault(name); }
  // The reference stays valid, even after #undef.
  MacroDefinition& DefinitionOf(MacroId macro) {
    MacroDefinition* const definition = macros_[macro].definition;
    return definition != nullptr ? *definition : ScanDefinition(macro);
  }
  bool IsBeingExpanded(MacroId macro) const {
    const MacroDefinition* const definition = macros_[macro].definition;
    return definition != nullptr && definition->is_being_expanded;
  }
  SourceLocation LocationOf(MacroId macro) const { return macros_[macro].location; }

  // Reads the rest of a #define. A trusted definition is not checked until it is used.
  void Define(const Token& name, Scanner& scanner, bool is_trusted);
  void Undefine(const Token& name);
  // For `#pragma pop_macro`; `macro` may be none.
  void Restore(NameId name, MacroId macro) { current_.Grow(name) = macro; }

  // The #define line of a macro, or of all of them, as -dM prints it.
  std::string Print(NameId name);
  std::string PrintAll();

 private:
  struct Macro {
    MacroDefinition* definition;
    const char* text;  // what follows the name
    uint32_t text_size;
    SourceLocation text_location;
    SourceLocation location;
  };

  MacroDefinition& ScanDefinition(MacroId macro);
  MacroDefinition& Keep(MacroDefinition definition);
  bool AreSame(MacroId first, MacroId second);

  const Environment& environment_;
  IdVector<MacroId, Macro> macros_;
  IdVector<NameId, MacroId> current_;
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<NameId> scratch_parameters_;
  std::vector<Token> scratch_body_;
};

}  // namespace huecc::frontend
