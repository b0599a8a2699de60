// Watches a function's code go by, and writes its debug information: the lines as it goes, and the
// entries for its scopes and variables at the end.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <utility>
#include <vector>

#include "codegen/dwarf/debug_unit.h"
#include "codegen/dwarf/scope_tree.h"
#include "codegen/dwarf/variable_place.h"

namespace huecc::codegen {

class FunctionDescriber {
 public:
  FunctionDescriber(const DebugUnit& unit, Stream& stream)
      : unit_(unit), info_(unit.info()), stream_(stream), out_(stream), scopes_(info_) {}

  // Returns false if the function has no debug information. Then nothing else may be called.
  bool Begin(const ssa::Function& function);
  // The stream is at the end of the code.
  void Finish();

  void SetOrigin(ssa::Origin origin) {
    if (origin.location) origin_ = origin;
  }
  // A debugger that jumps into the middle of a row steps on to the next line, so start one here.
  void NoteJumpTarget() { needs_row_ = true; }
  void BeforeInstruction() {
    if (origin_ != noted_origin_ || needs_row_ || !moves_pending_.empty()) NotePosition();
  }

  void PlaceSlot(ssa::SlotId slot, VariablePlace place);
  // From the next instruction on.
  void MoveArgument(uint32_t argument, VariablePlace place) {
    moves_pending_.push_back({{}, argument, place});
  }

 private:
  using Node = ScopeTree::Node;
  struct Move {
    Label at;
    uint32_t argument;
    VariablePlace place;
  };

  void NotePosition();
  void NoteLine();
  bool IsInPrologue() const;

  void WriteLists();
  Label WriteRangeList(const Node& node);
  Label WriteLocationList(const ssa::DebugVariable& variable);
  void WriteTree();
  void BeginScope(ScopeTree::NodeId id);
  void WriteVariable(ssa::InlineSiteId site, ssa::DebugVariableId id);
  Label TypeIn(ssa::InlineSiteId site, ssa::DebugTypeId id);
  VariablePlace PlaceOf(ssa::InlineSiteId site, ssa::DebugVariableId variable) const;

  const DebugUnit& unit_;
  const ssa::DebugInfo& info_;
  Stream& stream_;
  DebugBytes out_;
  ScopeTree scopes_;

  const ssa::Function* function_ = nullptr;
  ssa::DebugFunctionId id_;
  Label start_;
  Label end_;
  ssa::Origin origin_;
  ssa::Origin noted_origin_;
  SourceLine line_;
  bool needs_row_ = false;
  bool is_in_prologue_ = false;

  absl::flat_hash_map<std::pair<ssa::InlineSiteId, ssa::DebugVariableId>, VariablePlace> places_;
  std::vector<Move> moves_pending_;
  std::vector<Move> moves_;
  IdVector<ScopeTree::NodeId, Label> range_lists_;  // none where one range is enough
  absl::flat_hash_map<ssa::DebugVariableId, Label> location_lists_;
};

}  // namespace huecc::codegen
