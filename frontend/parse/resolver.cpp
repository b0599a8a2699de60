#include "frontend/parse/resolver.h"

#include <algorithm>

#include "frontend/ast/specifiers.h"
#include "frontend/parse/suggestions.h"

namespace huecc::frontend {
namespace {

// Those that are long enough to be recognized when mistyped.
constexpr std::string_view kLongerKeywords[] = {
    "break",  "char",    "const",    "continue", "double",   "extern", "float",
    "inline", "long",    "return",   "short",    "sizeof",   "static", "struct",
    "switch", "typedef", "unsigned", "void",     "volatile", "while"};

bool HasBuiltinPrefix(std::string_view name) {
  return name.starts_with("__builtin_") || name.starts_with("__sync_") ||
         name.starts_with("__atomic_");
}

}  // namespace

Resolver::Resolver(TranslationUnit& unit, const LanguageOptions& language, Reporter& report)
    : unit_(unit), language_(language), report_(report), alloca_(unit.names.Intern("alloca")) {
  Predeclare("__builtin_va_list", unit.types.va_list_type);
  Predeclare("__int128_t", kInt128Type);
  Predeclare("__uint128_t", kUnsignedInt128Type);
  Predeclare("__float80", kLongDoubleType);
}

void Resolver::Predeclare(std::string_view name, TypeId type) {
  const DeclId decl = DeclareWithoutLinkage({unit_.names.Intern(name), {}}, DeclKind::kTypedef);
  unit_.decls[decl].type = type;
}

// ---- Scopes

Resolver::Bindings& Resolver::BindingsOf(NameId name) {
  if (name.index() >= bindings_.size()) bindings_.resize(unit_.names.size() + 256);
  return bindings_[name];
}

Resolver::Bindings& Resolver::Rebind(NameId name) {
  Bindings& bindings = BindingsOf(name);
  if (!at_file_scope()) hidden_.push_back({name, bindings});
  return bindings;
}

void Resolver::Restore(const NamedBindings& saved) {
  Bindings& bindings = bindings_[saved.name];
  const Bindings unscoped = bindings;
  bindings = saved.bindings;
  bindings.linked = unscoped.linked;
  bindings.label = unscoped.label;
}

void Resolver::CloseScope(size_t start) {
  for (; hidden_.size() > start; hidden_.pop_back()) Restore(hidden_.back());
  --depth_;
}

void Resolver::Scope::Save() const {
  resolver_.saved_parameters_.clear();
  for (const NamedBindings& hidden : std::span(resolver_.hidden_).subspan(start_)) {
    resolver_.saved_parameters_.push_back({hidden.name, resolver_.bindings_[hidden.name]});
  }
}

void Resolver::Scope::Reopen() const {
  for (const NamedBindings& saved : resolver_.saved_parameters_) {
    resolver_.Rebind(saved.name);
    resolver_.Restore(saved);
  }
}

// ---- Ordinary identifiers

DeclId Resolver::AddDecl(Identifier identifier, DeclKind kind) {
  return unit_.decls.Add({.name = identifier.name,
                          .location = identifier.location,
                          .kind = kind,
                          .is_local = !at_file_scope()});
}

DeclId Resolver::Bind(NameId name, DeclId decl) {
  Bindings& bindings = Rebind(name);
  bindings.decl_depth = depth_;
  return bindings.decl = decl;
}

DeclId Resolver::InCurrentScope(NameId name) {
  const Bindings& bindings = BindingsOf(name);
  return bindings.decl_depth == depth_ && !IsUnknown(name) ? bindings.decl : DeclId();
}

DeclId Resolver::Use(Identifier identifier, bool is_called) {
  DeclId decl = Lookup(identifier.name);
  if (!decl) [[unlikely]] {
    if (is_called ||
        (identifier.name != alloca_ && BuiltinNamed(identifier.name) != Builtin::kNone)) {
      return DeclareImplicitly(identifier);
    }
    report_.Error(identifier.location, "use of undeclared identifier %s", identifier.name);
    Suggest(identifier, false);
    decl = Bind(identifier.name, AddDecl(identifier, DeclKind::kUndeclared));
  }
  return decl;
}

// C89 6.3.2.2: as if `extern int name();` stood in the innermost block.
DeclId Resolver::DeclareImplicitly(Identifier identifier) {
  const auto [name, location] = identifier;
  const bool is_builtin = BuiltinNamed(name) != Builtin::kNone && name != alloca_;
  if (!is_builtin) {
    if (HasBuiltinPrefix(unit_.names[name])) {
      report_.Error(location, "the builtin %s is not supported", name);
    } else if (language_.AtLeast(Standard::kC23)) {
      report_.Error(location, "call to undeclared function %s", name);
    } else if (language_.AtLeast(Standard::kC99)) {
      report_.Warn(WarningId::kImplicitFunctionDeclaration, location,
                   "implicit declaration of function %s", name);
    }
    if (language_.AtLeast(Standard::kC99)) Suggest(identifier, false);
  }
  DeclId decl = LinkedEntity(name);
  if (!decl) {
    decl = AddLinkedEntity(identifier, Linkage::kExternal, true);
    unit_.decls[decl].is_implicit = true;
  }
  // At file scope, so that the user hears of it only once.
  Bindings& bindings = BindingsOf(name);
  bindings.decl_depth = 0;
  return bindings.decl = decl;
}

Builtin Resolver::BuiltinNamed(NameId name) const {
  if (name == alloca_ && language_.gnu && language_.builtins) return Builtin::kAlloca;
  const std::string_view text = unit_.names[name];
  const auto info = HasBuiltinPrefix(text) ? FindBuiltin(text) : std::nullopt;
  return info && info->builtin != Builtin::kSyntax ? info->builtin : Builtin::kNone;
}

void Resolver::ReportUnknownType(Identifier identifier) {
  if (Lookup(identifier.name)) return;
  const auto [name, location] = identifier;
  report_.Error(location, "unknown type name %s", name);
  if (const TagId tag = BindingsOf(name).tag) {
    report_.Note(location, "did you mean %s?", unit_.types.tags[tag].type);
  } else {
    Suggest(identifier, true);
  }
  BindingsOf(name).decl = AddDecl(identifier, DeclKind::kUndeclared);
}

void Resolver::Suggest(Identifier identifier, bool wants_type) {
  const auto [name, location] = identifier;
  const std::string_view header = HeaderDeclaring(unit_.names[name]);
  if (!header.empty()) {
    report_.Note(location, "%s is declared in <%s>; did you forget to '#include <%s>'?", name,
                 header, header);
    return;
  }
  if (--suggestions_left_ < 0) return;
  NearestName nearest(unit_.names, name);
  // Backwards, so that of two equally near names the user's wins over a header's.
  for (uint32_t index = bindings_.size(); index-- > 0;) {
    const NameId candidate(index);
    if (!IsUnknown(candidate) && IsTypedefName(candidate) == wants_type)
      nearest.Consider(candidate);
  }
  for (const std::string_view keyword : kLongerKeywords)
    nearest.Consider(unit_.names.Intern(keyword));
  if (nearest.best()) report_.Note(location, "did you mean %s?", nearest.best());
}

DeclId Resolver::Declare(Identifier identifier, uint32_t keywords, bool is_function) {
  if ((keywords & Specifier::kTypedef) != 0) {
    const DeclId earlier = InCurrentScope(identifier.name);
    if (earlier && unit_.decls[earlier].kind == DeclKind::kTypedef) return earlier;
    return DeclareWithoutLinkage(identifier, DeclKind::kTypedef);
  }
  if (at_file_scope() || is_function || (keywords & Specifier::kExtern) != 0) {
    return DeclareWithLinkage(identifier, keywords, is_function);
  }
  WarnIfShadowing(identifier);
  return DeclareWithoutLinkage(identifier, DeclKind::kVariable);
}

DeclId Resolver::DeclareWithoutLinkage(Identifier identifier, DeclKind kind) {
  if (const DeclId earlier = InCurrentScope(identifier.name)) {
    ReportRedeclaration(identifier, earlier, kind);
  }
  return Bind(identifier.name, AddDecl(identifier, kind));
}

// C17 6.2.2.
DeclId Resolver::DeclareWithLinkage(Identifier identifier, uint32_t keywords, bool is_function) {
  const auto [name, location] = identifier;
  const DeclId neighbour = InCurrentScope(name);
  if (neighbour && unit_.decls[neighbour].linkage == Linkage::kNone) {
    ReportRedeclaration(identifier, neighbour,
                        is_function ? DeclKind::kFunction : DeclKind::kVariable);
  }
  const bool is_static =
      at_file_scope() && (keywords & (Specifier::kStatic | Specifier::kConstexpr)) != 0;
  DeclId decl = LinkedEntity(name);
  if (!decl || (unit_.decls[decl].is_implicit && name == alloca_ && is_static)) {
    decl = AddLinkedEntity(identifier, is_static ? Linkage::kInternal : Linkage::kExternal,
                           is_function);
  }
  return Bind(name, decl);
}

DeclId Resolver::AddLinkedEntity(Identifier identifier, Linkage linkage, bool is_function) {
  const DeclId id = AddDecl(identifier, is_function ? DeclKind::kFunction : DeclKind::kVariable);
  Decl& decl = unit_.decls[id];
  decl.linkage = linkage;
  decl.is_local = false;
  if (is_function && linkage == Linkage::kExternal) decl.builtin = BuiltinNamed(identifier.name);
  return BindingsOf(identifier.name).linked = id;
}

DeclId Resolver::LinkAsFunction(DeclId local) {
  Decl& decl = unit_.decls[local];
  decl.kind = DeclKind::kFunction;
  DeclId& linked = BindingsOf(decl.name).linked;
  if (linked) return linked;
  decl.linkage = Linkage::kExternal;
  decl.is_local = false;
  return linked = local;
}

DeclId Resolver::DeclareParameter(Identifier identifier) {
  const DeclId decl = identifier.name ? DeclareWithoutLinkage(identifier, DeclKind::kVariable)
                                      : AddDecl(identifier, DeclKind::kVariable);
  unit_.decls[decl].is_parameter = true;
  return decl;
}

DeclId Resolver::DeclareEnumerator(Identifier identifier) {
  return DeclareWithoutLinkage(identifier, DeclKind::kEnumerator);
}

DeclId Resolver::FindOldStyleParameter(Identifier identifier) {
  const DeclId decl = InCurrentScope(identifier.name);
  if (decl && unit_.decls[decl].is_parameter) return decl;
  report_.Error(identifier.location, "%s is not in the parameter list", identifier.name);
  return DeclareParameter(identifier);
}

DeclId Resolver::AddUnnamedObject(SourceLocation location) {
  return AddDecl({{}, location}, DeclKind::kVariable);
}

void Resolver::ReportRedeclaration(Identifier identifier, DeclId earlier, DeclKind kind) {
  const Decl& decl = unit_.decls[earlier];
  if (!decl.location) return;  // a program may declare what we predeclare
  if (decl.kind != kind) {
    report_.Error(identifier.location, "%s is redeclared as a different kind of symbol", decl.name);
  } else {
    report_.Error(identifier.location, "redefinition of %s", decl.name);
  }
  report_.Note(decl.location, "the previous declaration is here");
}

void Resolver::WarnIfShadowing(Identifier identifier) {
  if (IsUnknown(identifier.name) || InCurrentScope(identifier.name)) return;
  const Decl& hidden = unit_.decls[Lookup(identifier.name)];
  if (hidden.kind == DeclKind::kFunction ||
      !report_.IsEnabled(WarningId::kShadow, identifier.location) || !hidden.location ||
      report_.sources().IsInSystemHeader(hidden.location)) {
    return;
  }
  report_.Warn(WarningId::kShadow, identifier.location, "declaration of %s shadows another",
               identifier.name);
  report_.Note(hidden.location, "the shadowed declaration is here");
}

// ---- Tags (C17 6.7.2.3)

TagId Resolver::ResolveTag(TagKind kind, Identifier identifier, TagUse use) {
  Types& types = unit_.types;
  const auto [name, location] = identifier;
  if (!name) return types.AddTag(kind, name, location);
  const Bindings visible = BindingsOf(name);
  if (visible.tag && (use == TagUse::kReference || visible.tag_depth == depth_)) {
    const Tag& tag = types.tags[visible.tag];
    if (tag.kind != kind) {
      report_.Error(location, "%s is a different kind of tag: it was declared as %s", name,
                    tag.type);
    } else if (use == TagUse::kDefinition && tag.is_defined && kind != TagKind::kEnum &&
               language_.AtLeast(Standard::kC23)) {
      const TagId again = types.AddTag(kind, name, location);
      types.tags[again].repeats = visible.tag;
      return Rebind(name).tag = again;
    } else if (use == TagUse::kDefinition && tag.is_defined) {
      report_.Error(location, "redefinition of %s", tag.type);
    } else {
      return visible.tag;
    }
    report_.Note(tag.location, "the previous declaration is here");
    if (use == TagUse::kReference) return visible.tag;
    return types.AddTag(kind, name, location);
  }
  Bindings& bindings = Rebind(name);
  bindings.tag_depth = depth_;
  return bindings.tag = types.AddTag(kind, name, location);
}

// ---- Labels

void Resolver::BeginFunction(DeclId function) {
  function_ = function;
  first_label_ = unit_.labels.size();
}

void Resolver::EndFunction() {
  for (uint32_t index = first_label_; index < unit_.labels.size(); ++index) {
    const Label& label = unit_.labels[LabelId(index)];
    bindings_[label.name].label = {};
    if (label.is_defined || !label.is_referenced) continue;
    report_.Error(label.location, "use of undeclared label %s", label.name);
    if (--suggestions_left_ < 0) continue;
    NearestName nearest(unit_.names, label.name);
    for (uint32_t other = first_label_; other < unit_.labels.size(); ++other) {
      if (unit_.labels[LabelId(other)].is_defined)
        nearest.Consider(unit_.labels[LabelId(other)].name);
    }
    if (nearest.best()) report_.Note(label.location, "did you mean %s?", nearest.best());
  }
  function_ = {};
}

LabelId Resolver::AddLabel(Identifier identifier) {
  return unit_.labels.Add({identifier.name, identifier.location, function_});
}

LabelId Resolver::UseLabel(Identifier identifier) {
  Bindings& bindings = BindingsOf(identifier.name);
  if (!bindings.local_label && !bindings.label) bindings.label = AddLabel(identifier);
  const LabelId label = bindings.local_label ? bindings.local_label : bindings.label;
  Label& entry = unit_.labels[label];
  if (!entry.is_referenced && !entry.is_defined) entry.location = identifier.location;
  entry.is_referenced = true;
  return label;
}

LabelId Resolver::DefineLabel(Identifier identifier) {
  Bindings& bindings = BindingsOf(identifier.name);
  LabelId id = bindings.local_label ? bindings.local_label : bindings.label;
  if (!id) {
    id = bindings.label = AddLabel(identifier);
  } else if (unit_.labels[id].is_defined) {
    report_.Error(identifier.location, "redefinition of label %s", identifier.name);
    report_.Note(unit_.labels[id].location, "the previous definition is here");
    id = AddLabel(identifier);
  }
  unit_.labels[id].is_defined = true;
  unit_.labels[id].location = identifier.location;
  return id;
}

void Resolver::DeclareLocalLabel(Identifier identifier) {
  Rebind(identifier.name).local_label = AddLabel(identifier);
}

}  // namespace huecc::frontend
