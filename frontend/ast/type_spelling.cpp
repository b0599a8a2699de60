// Writes types as C declares them, for messages and dumps.
#include "frontend/ast/specifiers.h"
#include "frontend/ast/types.h"

namespace huecc::frontend {
namespace {

// In the order of the constants in types.h.
constexpr const char* kBasicNames[] = {"<error>",     "void",
                                       "_Bool",       "char",
                                       "signed char", "unsigned char",
                                       "short",       "unsigned short",
                                       "int",         "unsigned int",
                                       "long",        "unsigned long",
                                       "long long",   "unsigned long long",
                                       "__int128",    "unsigned __int128",
                                       "float",       "double",
                                       "long double", "__float128",
                                       "nullptr_t"};

// Typedefs let a short program declare a type whose plain spelling is exponentially long.
constexpr int kMaxParts = 200;

std::string Join(const std::string& left, const std::string& right) {
  return left.empty() || right.empty() || right[0] == '[' ? left + right : left + " " + right;
}

class Speller {
 public:
  Speller(const Types& types, bool keeps_typedefs)
      : types_(types), keeps_typedefs_(keeps_typedefs) {}

  // Wraps `declarator` in one derivation after another, until a type with a name is left.
  std::string Spell(TypeId type, std::string declarator) {
    for (;; type = types_.TargetOf(type)) {
      const Type& entry = types_[type];
      if (++parts_ > kMaxParts) return Join("...", declarator);
      if (entry.name && keeps_typedefs_) {
        return Named(type.qualifiers() & ~entry.named_qualifiers, Text(entry.name), declarator);
      }
      if (entry.kind == TypeKind::kPointer) {
        declarator = "*" + Join(SpellSpecifiers(type.qualifiers()), declarator);
      } else if (entry.kind == TypeKind::kArray || entry.kind == TypeKind::kFunction) {
        if (declarator.starts_with('*')) declarator.insert(0, "(").append(")");
        declarator += entry.kind == TypeKind::kArray ? Length(entry) : Parameters(type);
      } else {
        return Named(type.qualifiers(), BaseName(entry), declarator);
      }
    }
  }

 private:
  std::string Text(NameId name) const { return std::string(types_.names()[name]); }

  static std::string Named(Qualifiers qualifiers, const std::string& name,
                           const std::string& declarator) {
    return Join(Join(SpellSpecifiers(qualifiers), name), declarator);
  }

  static std::string Length(const Type& array) {
    if (!array.is_complete) return "[]";
    if (array.is_variable_length && array.length == 0) return "[*]";
    return "[" + std::to_string(array.length) + "]";
  }

  std::string Parameters(TypeId function) {
    std::string list;
    for (const TypeId parameter : types_.ParametersOf(function)) {
      list += (list.empty() ? "" : ", ") + Spell(parameter, "");
    }
    if (types_[function].is_variadic) list += list.empty() ? "..." : ", ...";
    if (list.empty() && types_[function].has_prototype) list = "void";
    return "(" + list + ")";
  }

  std::string BaseName(const Type& type) {
    if (type.tag) {
      constexpr const char* kKeywords[] = {"struct ", "union ", "enum "};
      const Tag& tag = types_.tags[type.tag];
      return kKeywords[static_cast<size_t>(tag.kind)] + (tag.name ? Text(tag.name) : "<anonymous>");
    }
    if (type.is_bit_precise) {
      return (type.is_signed ? "_BitInt(" : "unsigned _BitInt(") + std::to_string(type.width) + ")";
    }
    if (type.kind == TypeKind::kComplex) return "_Complex " + Spell(type.target, "");
    if (type.kind == TypeKind::kVector) {
      return "__vector(" + std::to_string(type.length) + ") " + Spell(type.target, "");
    }
    return kBasicNames[type.origin.index()];
  }

  const Types& types_;
  bool keeps_typedefs_;
  int parts_ = 0;
};

}  // namespace

std::string Types::Spell(TypeId type, std::string_view name) const {
  return Speller(*this, true).Spell(type, std::string(name));
}

std::string Types::SpellPlainly(TypeId type) const { return Speller(*this, false).Spell(type, ""); }

}  // namespace huecc::frontend
