#include "frontend/check/statements/jump_scopes.h"

namespace huecc::frontend {

void JumpScopes::Reset() {
  scopes_.clear();
  jumps_.clear();
  current_ = scopes_.Add({Kind::kFunction, {}, {}, {}, 0});
}

void JumpScopes::Open(Kind kind, NodeId node) {
  const bool acts_on_exit = kind == Kind::kVariableArray || kind == Kind::kCleanup;
  const uint32_t depth = scopes_[current_].cleanup_depth + (acts_on_exit ? 1 : 0);
  current_ = scopes_.Add({kind, node, current_, {}, depth});
}

void JumpScopes::CloseInside(ScopeId outer) {
  for (; current_ != outer; current_ = scopes_[current_].parent) {
    scopes_[current_].end = ScopeId(scopes_.size());
  }
}

uint32_t JumpScopes::PlaceLabel(LabelId label) {
  label_scopes_.Grow(label) = current_;
  return scopes_[current_].cleanup_depth;
}

void JumpScopes::CheckJumps(Reporter& report) {
  for (const Jump& jump : jumps_) {
    if (const ScopeId target = label_scopes_.GetOrDefault(jump.label)) {
      CheckJump(report, jump.node, jump.scope, target);
    }
  }
}

void JumpScopes::CheckJump(Reporter& report, NodeId where, ScopeId from, ScopeId to) const {
  const Scope& entered = scopes_[to];
  if (to <= from && from < entered.end) return;
  constexpr std::string_view kRegions[] = {
      "", "the scope of a variable length array", "the scope of a variable with a cleanup",
      "the scope of a name with a variably modified type", "a statement expression"};
  report.Error(where, "cannot jump into %s", kRegions[static_cast<size_t>(entered.kind)]);
  report.Note(entered.node, "it begins here");
}

}  // namespace huecc::frontend
