// All scoping of names (C17 6.2.1 to 6.2.3). The parser calls this as it goes, since it must know
// typedef names, and each variable, function, typedef, tag and label comes out with a unique ID.
//
// The innermost bindings of a name are one array element, indexed by its NameId. Declaring a name
// saves what it hides on a stack, and leaving a scope puts that back.
#pragma once

#include <vector>

#include "frontend/ast/translation_unit.h"
#include "frontend/reporter.h"

namespace huecc::frontend {

struct Identifier {
  NameId name;
  SourceLocation location;
};

class Resolver {
 public:
  Resolver(TranslationUnit& unit, const LanguageOptions& language, Reporter& report);

  // Open for as long as the object lives.
  class Scope {
   public:
    explicit Scope(Resolver& resolver) : resolver_(resolver), start_(resolver.hidden_.size()) {
      ++resolver.depth_;
    }
    ~Scope() { resolver_.CloseScope(start_); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    // The scope of a function's parameters closes with its declarator, and opens again if a body
    // follows: Save remembers what it declares for Reopen.
    void Save() const;
    void Reopen() const;

   private:
    Resolver& resolver_;
    size_t start_;
  };

  bool at_file_scope() const { return depth_ == 0; }

  // ---- Ordinary identifiers

  DeclId Lookup(NameId name) const {
    return name.index() < bindings_.size() ? bindings_[name].decl : DeclId();
  }
  bool IsTypedefName(NameId name) const {
    const DeclId decl = Lookup(name);
    return decl && unit_.decls[decl].kind == DeclKind::kTypedef;
  }
  // Not declared, or not until it was reported.
  bool IsUnknown(NameId name) const {
    const DeclId decl = Lookup(name);
    return !decl || unit_.decls[decl].kind == DeclKind::kUndeclared;
  }
  // The variable or function with linkage that has this name, visible or not.
  DeclId LinkedEntity(NameId name) const { return bindings_.GetOrDefault(name).linked; }

  // A name in an expression. One that is called may be a builtin, or declare itself.
  DeclId Use(Identifier identifier, bool is_called);
  void ReportUnknownType(Identifier identifier);
  // `keywords` is the declaration's set of Specifier.
  DeclId Declare(Identifier identifier, uint32_t keywords, bool is_function);
  // For a local name whose type turns out to be a function's: the function that it declares.
  DeclId LinkAsFunction(DeclId local);
  // The name may be absent.
  DeclId DeclareParameter(Identifier identifier);
  DeclId DeclareEnumerator(Identifier identifier);
  // In the declarations between an old-style parameter list and the body.
  DeclId FindOldStyleParameter(Identifier identifier);
  DeclId AddUnnamedObject(SourceLocation location);

  // ---- Tags

  enum class TagUse : uint8_t {
    kReference,    // struct s *p;
    kDeclaration,  // struct s;
    kDefinition,   // struct s { ... }
  };
  // The name may be absent in a definition.
  TagId ResolveTag(TagKind kind, Identifier identifier, TagUse use);

  // ---- Labels

  void BeginFunction(DeclId function);
  void EndFunction();
  LabelId UseLabel(Identifier identifier);
  LabelId DefineLabel(Identifier identifier);
  void DeclareLocalLabel(Identifier identifier);  // __label__

 private:
  struct Bindings {
    DeclId decl;
    TagId tag;
    LabelId local_label;
    uint16_t decl_depth = 0, tag_depth = 0;
    // These do not follow scopes.
    DeclId linked;
    LabelId label;
  };
  struct NamedBindings {
    NameId name;
    Bindings bindings;
  };

  Bindings& BindingsOf(NameId name);
  // The bindings of `name`, to be changed until the end of the current scope.
  Bindings& Rebind(NameId name);
  void Restore(const NamedBindings& saved);
  void CloseScope(size_t start);

  DeclId AddDecl(Identifier identifier, DeclKind kind);
  DeclId Bind(NameId name, DeclId decl);
  void Predeclare(std::string_view name, TypeId type);
  DeclId InCurrentScope(NameId name);
  DeclId DeclareWithoutLinkage(Identifier identifier, DeclKind kind);
  DeclId DeclareWithLinkage(Identifier identifier, uint32_t keywords, bool is_function);
  DeclId AddLinkedEntity(Identifier identifier, Linkage linkage, bool is_function);
  DeclId DeclareImplicitly(Identifier identifier);
  Builtin BuiltinNamed(NameId name) const;
  void ReportRedeclaration(Identifier identifier, DeclId earlier, DeclKind kind);
  void WarnIfShadowing(Identifier identifier);
  void Suggest(Identifier identifier, bool wants_type);
  LabelId AddLabel(Identifier identifier);

  TranslationUnit& unit_;
  const LanguageOptions& language_;
  Reporter& report_;
  IdVector<NameId, Bindings> bindings_;
  std::vector<NamedBindings> hidden_;
  std::vector<NamedBindings> saved_parameters_;
  uint16_t depth_ = 0;
  DeclId function_;
  uint32_t first_label_ = 0;  // of the current function
  NameId alloca_;
  int suggestions_left_ = 50;  // each one looks at every name
};

}  // namespace huecc::frontend
