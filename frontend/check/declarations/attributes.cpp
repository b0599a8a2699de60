// Applies attributes to types and to declarations.
#include <algorithm>
#include <bit>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

using Kind = AttributeKind;

constexpr uint32_t kMaxAlignment = 1 << 28;
constexpr uint32_t kLargestNaturalAlignment = 16;

struct Mode {
  std::string_view name;
  uint32_t integer_size;
  TypeId floating;
  bool is_complex = false;
};
constexpr Mode kModes[] = {
    {"QI", 1},
    {"HI", 2},
    {"SI", 4},
    {"DI", 8},
    {"TI", 16},
    {"byte", 1},
    {"word", 8},
    {"pointer", 8},
    {"unwind_word", 8},
    {"SF", 0, kFloatType},
    {"DF", 0, kDoubleType},
    {"XF", 0, kLongDoubleType},
    {"TF", 0, kFloat128Type},
    {"SC", 0, kFloatType, true},
    {"DC", 0, kDoubleType, true},
    {"XC", 0, kLongDoubleType, true},
    {"TC", 0, kFloat128Type, true},
};

Kind KindOf(const Ast& ast, NodeId attribute) {
  return static_cast<Kind>(ast.Get<Attribute>(attribute).kind);
}

class Attributes : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  uint32_t RequestedAlignment(std::span<const NodeId> attributes, TypeId type) {
    uint32_t strictest = 0;
    NodeId standard;
    for (const NodeId node : attributes) {
      const Kind kind = KindOf(ast, node);
      if (kind != Kind::kAligned && kind != Kind::kAlignas) continue;
      // Several declarators may share the attribute, but its argument is checked once.
      uint32_t& alignment = Facts(node).detail;
      if (alignment == UINT32_MAX) alignment = AlignmentOf(node, kind);
      if (kind == Kind::kAlignas && alignment != 0) standard = node;
      strictest = std::max(strictest, alignment);
    }
    if (standard && strictest < types.AlignOf(type)) {
      report.Error(standard, "'_Alignas' cannot ask for less than the %s bytes that %s needs",
                   types.AlignOf(type), type);
    }
    return strictest;
  }

  TypeId ApplyToBase(TypeId type, std::span<const NodeId> attributes) {
    for (const NodeId node : attributes) {
      const Kind kind = KindOf(ast, node);
      if (!type || (kind != Kind::kMode && kind != Kind::kVectorSize)) continue;
      if (!HasArguments(node, 1, 1)) return {};
      const Qualifiers qualifiers = type.qualifiers();
      type = (kind == Kind::kMode ? ApplyMode(node, type) : ApplyVectorSize(node, type))
                 .With(qualifiers);
    }
    return type;
  }

  bool IsBigEndian(NodeId node) { return Choice(node, {"big-endian", "little-endian"}) == 1; }

  void Apply(DeclId id, NodeId node) {
    Decl& decl = unit.decls[id];
    switch (KindOf(ast, node)) {
      case Kind::kAlwaysInline: decl.is_always_inline = true; break;
      case Kind::kCold: decl.is_cold = true; break;
      case Kind::kCommon: decl.is_common = true; break;
      case Kind::kConst: decl.is_const = true; break;
      case Kind::kGnuInline: decl.is_gnu_inline = true; break;
      case Kind::kMalloc: decl.is_malloc = true; break;
      case Kind::kNoCommon: decl.is_no_common = true; break;
      case Kind::kNodiscard:
        decl.is_nodiscard = true;
        if (!ArgumentsOf(node).empty()) TextArgument(node);
        if (decl.kind != DeclKind::kFunction) WarnIgnored(node);
        break;
      case Kind::kNoinline: decl.is_noinline = true; break;
      case Kind::kNoreturn: decl.is_noreturn = decl.kind == DeclKind::kFunction; break;
      case Kind::kPure: decl.is_pure = true; break;
      case Kind::kReturnsTwice: decl.returns_twice = true; break;
      case Kind::kUnused: decl.is_maybe_unused = true; break;
      case Kind::kUsed: decl.is_used = true; break;
      case Kind::kWarnUnusedResult: decl.must_use_result = true; break;
      case Kind::kDeprecated: decl.is_deprecated = true; return KeepMessage(id, node);
      case Kind::kUnavailable: decl.is_unavailable = true; return KeepMessage(id, node);
      case Kind::kError: return KeepText(id, node, &DeclAttributes::error_message);
      case Kind::kWarning: TextArgument(node); break;
      case Kind::kAlias: return ApplyAlias(id, node, &DeclAttributes::alias);
      case Kind::kIfunc: return ApplyAlias(id, node, &DeclAttributes::ifunc);
      case Kind::kWeak: return ApplyWeak(decl, node);
      case Kind::kWeakref: return ApplyWeakref(id, node);
      case Kind::kSection: return ApplySection(id, node);
      case Kind::kCleanup: return ApplyCleanup(id, node);
      case Kind::kConstructor: return ApplyStartup(id, node, true);
      case Kind::kDestructor: return ApplyStartup(id, node, false);
      case Kind::kVisibility: return ApplyVisibility(id, node);
      case Kind::kTlsModel: return CheckTlsModel(node);
      case Kind::kFormat: return ApplyFormat(id, node);
      case Kind::kFormatArgument: return ApplyFormatArgument(id, node);
      case Kind::kOptimize: return CheckOptimize(node);
      case Kind::kAlignas: return CheckAlignasSubject(decl, node);
      case Kind::kScalarStorageOrder:
        report.Error(node, "%s is supported only where a struct or union is defined", NameOf(node));
        break;
      case Kind::kPacked:
      case Kind::kFallthrough: return WarnIgnored(node);
      default: break;
    }
  }

 private:
  NameId NameOf(NodeId node) const { return ast.Get<Attribute>(node).name; }
  std::span<const NodeId> ArgumentsOf(NodeId node) const {
    return ast[ast.Get<Attribute>(node).arguments];
  }

  bool HasArguments(NodeId node, size_t least, size_t most) {
    const size_t count = ArgumentsOf(node).size();
    if (count >= least && count <= most) return true;
    report.Error(node, "wrong number of arguments for the attribute %s", NameOf(node));
    return false;
  }

  void WarnIgnored(NodeId node) {
    report.Warn(WarningId::kAttributes, node, "the attribute %s is ignored here", NameOf(node));
  }

  std::optional<Int128> IntegerArgument(NodeId argument, std::string_view what) {
    if (TypeOf(argument)) return KnownInteger(unit, argument);  // for an earlier declarator
    return CheckIntegerConstant(context, argument, what);
  }

  // The only argument, a string, without its terminator.
  std::optional<std::string_view> TextArgument(NodeId node) {
    if (!HasArguments(node, 1, 1)) return {};
    return TextOf(ArgumentsOf(node)[0], node);
  }

  std::optional<std::string_view> TextOf(NodeId argument, NodeId node) {
    if (!ast.Is<String>(argument)) {
      report.Error(argument, "the attribute %s needs a string", NameOf(node));
      return {};
    }
    const std::string_view bytes = unit.strings[ast.Get<String>(argument).bytes];
    return bytes.substr(0, bytes.find('\0'));
  }

  // The position of the text argument among `choices`, from 1; or 0.
  int Choice(NodeId node, std::initializer_list<std::string_view> choices) {
    const auto text = TextArgument(node);
    if (!text) return 0;
    const auto* found = std::ranges::find(choices, *text);
    if (found != choices.end()) return found - choices.begin() + 1;
    report.Error(ArgumentsOf(node)[0], "'%s' is not a value of the attribute %s", *text,
                 NameOf(node));
    return 0;
  }

  uint32_t AlignmentOf(NodeId node, Kind kind) {
    if (ArgumentsOf(node).empty()) return kLargestNaturalAlignment;
    if (!HasArguments(node, 1, 1)) return 0;
    const NodeId argument = ArgumentsOf(node)[0];
    if (ast.Is<TypeName>(argument)) {
      const TypeId type = CheckTypeName(context, argument);
      if (!IsComplete(type))
        report.Error(argument, "the incomplete type %s has no alignment", type);
      return type && IsComplete(type) ? types.AlignOf(type) : 0;
    }
    const std::optional<Int128> value = IntegerArgument(argument, "an alignment");
    if (!value || (*value == 0 && kind == Kind::kAlignas)) return 0;
    if (*value > 0 && *value <= kMaxAlignment && std::has_single_bit(static_cast<uint32_t>(*value)))
      return *value;
    report.Error(argument, "an alignment must be a power of two, and at most %s", kMaxAlignment);
    return 0;
  }

  void CheckAlignasSubject(const Decl& decl, NodeId node) {
    if (decl.kind != DeclKind::kVariable || decl.is_parameter || decl.is_register) {
      report.Error(node,
                   "'_Alignas' cannot be applied to a typedef, function, parameter or register");
    }
  }

  TypeId ApplyMode(NodeId node, TypeId type) {
    const NameId word = ast.Get<Word>(ArgumentsOf(node)[0]).name;
    const Mode* mode = std::ranges::find(kModes, WithoutUnderscores(unit.names[word]), &Mode::name);
    if (mode == std::end(kModes)) return report.Error(node, "the mode %s is not supported", word);
    if (mode->integer_size != 0 && types.IsInteger(type)) {
      return Types::IntegerOfSize(mode->integer_size, types[type].is_signed);
    }
    if (mode->floating && !mode->is_complex && types.IsFloating(type)) return mode->floating;
    if (mode->is_complex && types.IsComplex(type)) return types.ComplexOf(mode->floating);
    return report.Error(node, "the mode %s cannot be applied to %s", word, type);
  }

  TypeId ApplyVectorSize(NodeId node, TypeId element) {
    constexpr Int128 kMaxVectorSize = 1 << 16;
    const std::optional<Int128> size =
        IntegerArgument(ArgumentsOf(node)[0], "the size of a vector");
    if (!size) return {};
    if (!types.IsReal(element) || types.IsBool(element) || types[element].is_bit_precise) {
      return report.Error(node, "a vector cannot hold %s", element);
    }
    const uint64_t each = types.SizeOf(element);
    if (*size < each || *size > kMaxVectorSize ||
        !std::has_single_bit(static_cast<uint64_t>(*size))) {
      return report.Error(node, "the size of this vector must be a power of two from %s to 65536",
                          each);
    }
    return types.VectorOf(element, static_cast<uint64_t>(*size) / each);
  }

  void KeepText(DeclId id, NodeId node, NameId DeclAttributes::* field) {
    if (const auto text = TextArgument(node))
      EditAttributes(unit, id).*field = unit.strings.Intern(*text);
  }

  void KeepMessage(DeclId id, NodeId node) {
    if (!ArgumentsOf(node).empty()) KeepText(id, node, &DeclAttributes::deprecation_message);
  }

  void ApplyAlias(DeclId id, NodeId node, NameId DeclAttributes::* field) {
    const Decl& decl = unit.decls[id];
    if (decl.linkage == Linkage::kNone || decl.definition == Definition::kFull) {
      report.Error(
          node, "%s cannot be an alias: it is %s", decl.name,
          decl.linkage == Linkage::kNone ? "not a function or a global" : "already defined");
      return;
    }
    const bool is_listed = unit.AttributesOf(id).*field || decl.definition != Definition::kNone;
    KeepText(id, node, field);
    if (!is_listed) unit.definitions.push_back(id);
  }

  void ApplyWeak(Decl& decl, NodeId node) {
    if (decl.kind == DeclKind::kTypedef) return WarnIgnored(node);
    if (decl.linkage != Linkage::kExternal) {
      report.Error(node, "%s cannot be weak: it has no external linkage", decl.name);
    }
    decl.is_weak = true;
  }

  // Without an argument, an alias attribute names the target: see FinishDefinitions.
  void ApplyWeakref(DeclId id, NodeId node) {
    if (unit.decls[id].linkage != Linkage::kInternal) {
      report.Error(node, "the weak reference %s must be static", unit.decls[id].name);
    }
    unit.decls[id].is_weak = true;
    if (!ArgumentsOf(node).empty()) KeepText(id, node, &DeclAttributes::weakref);
  }

  void ApplySection(DeclId id, NodeId node) {
    const Decl& decl = unit.decls[id];
    const NameId earlier = unit.AttributesOf(id).section;
    KeepText(id, node, &DeclAttributes::section);
    if (decl.storage == Storage::kAutomatic || decl.kind == DeclKind::kTypedef) {
      report.Error(node, "%s cannot be put in a section", decl.name);
    } else if (earlier && earlier != unit.AttributesOf(id).section) {
      report.Error(node, "%s was declared in another section", decl.name);
    }
  }

  void ApplyCleanup(DeclId id, NodeId node) {
    if (!HasArguments(node, 1, 1)) return;
    const NodeId argument = ArgumentsOf(node)[0];
    const TypeId function = CheckExpression(context, argument);
    Decl& decl = unit.decls[id];
    if (decl.storage != Storage::kAutomatic || decl.is_parameter) return WarnIgnored(node);
    const auto parameters = types.ParametersOf(function);
    const bool takes_pointer = !types[function].has_prototype ||
                               (parameters.size() == 1 && types.IsPointer(parameters[0]));
    if (!ast.Is<Name>(argument) || !types.IsFunction(function) || !takes_pointer) {
      report.Error(argument, "a cleanup must name a function that takes one pointer, not %s",
                   function);
      return;
    }
    if (context.language.exceptions) {
      report.Error(argument,
                   "a cleanup is not supported with -fexceptions: unwinding would not run it");
    }
    decl.is_address_taken = decl.is_maybe_unused = true;
    EditAttributes(unit, id).cleanup = unit.DeclOf(argument);
  }

  void ApplyStartup(DeclId id, NodeId node, bool is_constructor) {
    Decl& decl = unit.decls[id];
    if (decl.kind != DeclKind::kFunction) return WarnIgnored(node);
    decl.is_constructor |= is_constructor;
    decl.is_destructor |= !is_constructor;
    decl.is_used = true;
    if (ArgumentsOf(node).empty() || !HasArguments(node, 1, 1)) return;
    const Int128 priority = IntegerArgument(ArgumentsOf(node)[0], "a priority").value_or(0);
    if (priority < 0 || priority > UINT16_MAX)
      report.Error(node, "a priority must be from 0 to 65535");
    DeclAttributes& attributes = EditAttributes(unit, id);
    (is_constructor ? attributes.constructor_priority : attributes.destructor_priority) = priority;
  }

  void ApplyVisibility(DeclId id, NodeId node) {
    const int choice = Choice(node, {"default", "hidden", "protected", "internal"});
    EditAttributes(unit, id).visibility = static_cast<Visibility>(choice);
  }

  // It only permits a cheaper model, so the choice is left to the back end.
  void CheckTlsModel(NodeId node) {
    Choice(node, {"global-dynamic", "local-dynamic", "initial-exec", "local-exec"});
  }

  uint8_t Position(NodeId argument) {
    const Int128 position = IntegerArgument(argument, "a parameter's position").value_or(0);
    return position > 0 && position <= UINT8_MAX ? position : 0;
  }

  void ApplyFormat(DeclId id, NodeId node) {
    if (!HasArguments(node, 3, 3)) return;
    const auto arguments = ArgumentsOf(node);
    std::string_view family = WithoutUnderscores(unit.names[ast.Get<Word>(arguments[0]).name]);
    if (family.starts_with("gnu_")) family.remove_prefix(4);
    const uint8_t index = Position(arguments[1]);
    const uint8_t first = Position(arguments[2]);
    if (index == 0 || (family != "printf" && family != "scanf")) return;
    DeclAttributes& attributes = EditAttributes(unit, id);
    attributes.format =
        family == "printf" ? DeclAttributes::Format::kPrintf : DeclAttributes::Format::kScanf;
    attributes.format_index = index;
    attributes.first_formatted = first;
  }

  void ApplyFormatArgument(DeclId id, NodeId node) {
    if (HasArguments(node, 1, 1))
      EditAttributes(unit, id).format_argument = Position(ArgumentsOf(node)[0]);
  }

  // How hard to optimize is a hint. What the code means is not.
  void CheckOptimize(NodeId node) {
    const LanguageOptions& language = context.language;
    for (const NodeId argument : ArgumentsOf(node)) {
      const std::string_view text = ast.Is<String>(argument) ? *TextOf(argument, node) : "";
      const auto asks = [&](std::string_view option) {
        return text.contains(option) && !text.contains("no-" + std::string(option));
      };
      if (((asks("wrapv") || asks("no-strict-overflow")) && !language.wrapv) || asks("trapv") ||
          (asks("no-strict-aliasing") && language.strict_aliasing) ||
          (asks("rounding-math") && !language.rounding_math)) {
        report.Error(argument,
                     "'%s' is not supported for one function; give it on the command line", text);
      }
    }
  }
};

}  // namespace

AttributeList GatherAttributes(const Ast& ast, NodeId specifiers, NodeId declarator) {
  AttributeList attributes;
  const auto append = [&](ListId list) {
    for (const NodeId attribute : ast[list]) attributes.push_back(attribute);
  };
  if (specifiers) append(ast.Get<Specifiers>(specifiers).attributes);
  if (declarator) append(ast.Get<Declarator>(declarator).attributes);
  return attributes;
}

NodeId FindAttribute(const Ast& ast, std::span<const NodeId> attributes, AttributeKind kind) {
  for (const NodeId attribute : attributes) {
    if (KindOf(ast, attribute) == kind) return attribute;
  }
  return {};
}

uint32_t RequestedAlignment(Context& context, std::span<const NodeId> attributes, TypeId type) {
  return attributes.empty() ? 0 : Attributes(context).RequestedAlignment(attributes, type);
}

bool AsksForBigEndian(Context& context, std::span<const NodeId> attributes) {
  const NodeId node = FindAttribute(context.unit.ast, attributes, Kind::kScalarStorageOrder);
  return node && Attributes(context).IsBigEndian(node);
}

TypeId ApplyBaseAttributes(Context& context, TypeId type, std::span<const NodeId> attributes) {
  return Attributes(context).ApplyToBase(type, attributes);
}

TypeId MakeAttributedAlias(Context& context, TypeId type, NameId name,
                           std::span<const NodeId> attributes) {
  const Ast& ast = context.unit.ast;
  Types& types = context.unit.types;
  const uint32_t alignment = RequestedAlignment(context, attributes, {});
  const TypeId alias = types.Alias(type, name);
  if (!alias || attributes.empty()) return alias;
  if (alignment != 0) types.Edit(alias).alignment = alignment;
  if (FindAttribute(ast, attributes, Kind::kMayAlias)) types.Edit(alias).may_alias = true;
  if (FindAttribute(ast, attributes, Kind::kTransparentUnion) &&
      types.kind(alias) == TypeKind::kUnion && !types.MembersOf(alias).empty()) {
    types.Edit(alias).is_transparent = true;
  }
  return alias;
}

TypeId ApplyNoreturn(Context& context, TypeId type, std::span<const NodeId> attributes) {
  Types& types = context.unit.types;
  if (!types.IsPointer(type) || !types.IsFunction(types.TargetOf(type)) ||
      !FindAttribute(context.unit.ast, attributes, Kind::kNoreturn)) {
    return type;
  }
  const TypeId function = types.Alias(types.TargetOf(type), {});
  types.Edit(function).is_noreturn = true;
  return types.PointerTo(function).With(type.qualifiers());
}

void ApplyAttributes(Context& context, DeclId decl, std::span<const NodeId> attributes) {
  if (attributes.empty()) return;
  TranslationUnit& unit = context.unit;
  for (const NodeId attribute : attributes) Attributes(context).Apply(decl, attribute);
  if (unit.decls[decl].kind == DeclKind::kTypedef) return;
  if (const uint32_t alignment = RequestedAlignment(context, attributes, unit.decls[decl].type)) {
    EditAttributes(unit, decl).alignment = std::max(alignment, unit.AlignOf(decl));
  }
}

DeclAttributes& EditAttributes(TranslationUnit& unit, DeclId decl) {
  if (!unit.decls[decl].attributes) unit.decls[decl].attributes = unit.attributes.Add({});
  return unit.attributes[unit.decls[decl].attributes];
}

}  // namespace huecc::frontend
