// The state of the type checker, which walks each external declaration once it has been parsed and
// fills in the side tables of the TranslationUnit. Its parts call each other through the functions
// that expressions.h, declarations.h, statements.h and warnings.h declare.
//
// Whatever is wrong gets the error type, about which nothing more is reported.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <utility>
#include <vector>

#include "frontend/ast/translation_unit.h"
#include "frontend/check/statements/jump_scopes.h"
#include "frontend/parse/resolver.h"
#include "frontend/reporter.h"

namespace huecc::frontend {

// How hard the checker tries to fold.
enum class Folding : uint8_t {
  kWhereSafe,    // an ordinary expression
  kRequired,     // the language needs a constant here
  kInitializer,  // of a static object: const objects may be read too
};

struct SwitchState {
  TypeId type;  // promoted
  JumpScopes::ScopeId scope;
  SwitchCases cases;
};

// A use of something static in a function that may turn out to be an inline definition.
struct InlineUse {
  NodeId node;
  DeclId function, used;
};

// A read of a variable that may have no value.
struct EarlyRead {
  NodeId node;
  DeclId variable;
  bool is_certain;
};

// What holds while one function's body is checked.
struct FunctionState {
  DeclId decl;
  TypeId result;
  int loops = 0;  // around the current statement
  std::vector<SwitchState> switches;
  JumpScopes jumps;
  std::vector<LabelId> labels, address_taken_labels;
  std::vector<DeclId> locals;

  // For warnings/initialization.cpp.
  bool tracks_initialization = false;
  std::vector<EarlyRead> early_reads;
  std::vector<DeclId> first_assigned;  // in the order in which they got a value
  // Those that only one arm of an `if` assigns. Whatever branches after that `if` empties this.
  std::vector<DeclId> half_assigned;
};

struct Context {
  TranslationUnit& unit;
  const LanguageOptions& language;
  Reporter& report;
  Resolver& resolver;

  Folding folding = Folding::kWhereSafe;
  int unevaluated = 0;  // inside sizeof, or an arm that a constant condition rules out
  FunctionState function;
  std::vector<NodeId> sizes;  // on their way to TranslationUnit::SizesOf
  std::vector<NodeId> chain;  // the stack of binary operators that wait for their left operand
  absl::flat_hash_map<std::pair<TagId, NameId>, MemberId> members_of_large_records;
  IdVector<NameId, MemberId> latest_member_named;
  absl::flat_hash_map<NameId, std::vector<TagId>> records_named;  // only in C23
  NodeId discarded;          // the expression of the current expression statement
  DeclId inferred;           // the variable whose type waits for its initializer
  bool addressed = false;    // inside the operand of &
  bool needs_nodes = false;  // a table now refers to the nodes of this external declaration
  std::vector<InlineUse> inline_uses;
  // A block's `function_type f;` turns out to declare a function only when its type is known.
  absl::flat_hash_map<DeclId, DeclId> late_links;
};

// Gives a variable a value for as long as it lives.
template <typename T>
class Temporarily {
 public:
  Temporarily(T& variable, T value)
      : variable_(variable), before_(std::exchange(variable, value)) {}
  ~Temporarily() { variable_ = before_; }
  Temporarily(const Temporarily&) = delete;
  Temporarily& operator=(const Temporarily&) = delete;

 private:
  T& variable_;
  T before_;
};

// Each part of the checker derives from this, for short names.
class CheckerPart {
 public:
  explicit CheckerPart(Context& context) : context(context), unit(context.unit) {}

 protected:
  // No node is added while the checker runs, so the reference stays valid.
  NodeFacts& Facts(NodeId node) const { return unit.facts[node]; }
  TypeId TypeOf(NodeId node) const { return Facts(node).type; }
  // The operand's type after the conversions that it has been given so far.
  TypeId Converted(NodeId node) const { return Facts(node).converted_type; }
  TypeId Convert(NodeId node, TypeId type) const {
    return Facts(node).converted_type = type.Unqualified();
  }
  bool IsFolded(NodeId node) const { return static_cast<bool>(Facts(node).constant); }
  void InheritEffects(NodeId node, NodeId operand) const {
    Facts(node).has_side_effects |= Facts(operand).has_side_effects;
  }
  bool IsComplete(TypeId type) const { return types[type].is_complete; }
  bool IsC23() const { return context.language.AtLeast(Standard::kC23); }

  Context& context;
  TranslationUnit& unit;
  const Ast& ast = unit.ast;
  Types& types = unit.types;
  Reporter& report = context.report;
};

}  // namespace huecc::frontend
