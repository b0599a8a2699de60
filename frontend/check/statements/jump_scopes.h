// The regions of a function that no jump may enter: the scope of a variably modified name (C17
// 6.8.6.1) or of a variable with a cleanup, and a statement expression. They nest, and are numbered
// in the order in which they open, so those inside one have consecutive numbers.
#pragma once

#include <vector>

#include "frontend/reporter.h"

namespace huecc::frontend {

class JumpScopes {
 public:
  using ScopeId = Id<struct JumpScopeTag>;
  enum class Kind : uint8_t {
    kFunction,
    kVariableArray,
    kCleanup,
    kVariablyModified,
    kStatementExpression,
  };

  void Reset();
  ScopeId current() const { return current_; }
  void Open(Kind kind, NodeId node);
  // Closes all that were opened since `outer` was current.
  void CloseInside(ScopeId outer);

  // Returns the Label::cleanup_depth.
  uint32_t PlaceLabel(LabelId label);
  void AddJump(NodeId node, LabelId label) { jumps_.push_back({node, label, current_}); }

  // Reports if a jump from `from` to the current place enters a region.
  void CheckJumpHere(Reporter& report, NodeId where, ScopeId from) const {
    CheckJump(report, where, from, current_);
  }
  // At the end of the function.
  void CheckJumps(Reporter& report);

 private:
  struct Scope {
    Kind kind;
    NodeId node;
    ScopeId parent;
    ScopeId end;  // the first that is not inside; none while this one is open
    uint32_t cleanup_depth;
  };
  struct Jump {
    NodeId node;
    LabelId label;
    ScopeId scope;
  };

  void CheckJump(Reporter& report, NodeId where, ScopeId from, ScopeId to) const;

  IdVector<ScopeId, Scope> scopes_;
  ScopeId current_;
  IdVector<LabelId, ScopeId> label_scopes_;
  std::vector<Jump> jumps_;
};

}  // namespace huecc::frontend
