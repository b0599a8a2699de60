// Watches a function's code go by, and writes its debug information: the lines as it goes, and the
// entries for its scopes and variables at the end.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <utility>
#include <vector>

#include "codegen/dwarf/debug_unit.h"
#include "codegen/dwarf/functions/argument_tracker.h"
#include "codegen/dwarf/functions/scope_tree.h"
#include "codegen/dwarf/functions/variable_place.h"

namespace huecc::codegen {

class FunctionDescriber {
 public:
  FunctionDescriber(const DebugUnit& unit, Stream& stream)
      : unit_(unit),
        info_(unit.info()),
        stream_(stream),
        out_(stream),
        scopes_(info_),
        arguments_(stream) {}

  // Returns false if the function has no debug information. Then nothing else may be called.
  bool Begin(const ssa::Function& function);
  // The stream is at the end of the code.
  void Finish();

  void SetOrigin(ssa::Origin origin) {
    if (origin.location) origin_ = origin;
  }
  void BeginEpilogue();
  void Note(const Cfi& cfi) { arguments_.Note(cfi); }
  void NoteLabel(Label label);
  void NoteJumpTable(std::span<const Label> targets) { arguments_.NoteJumpTable(targets); }
  // These two tell the stream themselves.
  void Emit(const Instruction& instruction);
  void EmitInlineAsm(std::string_view text, SourceLocation location, std::span<const Label> labels);
  // Other code is about to be emitted.
  void BeforeCode() {
    if (origin_ != noted_origin_ || needs_row_) NotePosition();
  }

  // Before any code, and the slots first.
  void PlaceSlot(ssa::SlotId slot, VariablePlace place);
  void PlaceSpillSlot(int64_t offset_from_cfa) { arguments_.AddSpillSlot(offset_from_cfa); }
  void PlaceArgument(uint32_t argument, VariablePlace place);

 private:
  using Node = ScopeTree::Node;

  void NotePosition();
  void NoteLine();
  bool IsInPrologue() const;
  bool MayFollowAssignment() const;

  void WriteLists();
  Label WriteRangeList(const Node& node);
  Label WriteLocationList(std::span<const ArgumentTracker::Move> moves);
  bool HasChildren(ScopeTree::NodeId node) const;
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
  ArgumentTracker arguments_;

  const ssa::Function* function_ = nullptr;
  ssa::DebugFunctionId id_;
  Label start_;
  Label end_;
  ssa::Origin origin_;
  ssa::Origin noted_origin_;
  SourceLine line_;
  bool needs_row_ = false;
  bool is_in_prologue_ = false;
  bool has_started_body_ = false;

  absl::flat_hash_map<std::pair<ssa::InlineSiteId, ssa::DebugVariableId>, VariablePlace> places_;
  IdVector<ScopeTree::NodeId, Label> range_lists_;  // none where one range is enough
  absl::flat_hash_map<ssa::DebugVariableId, Label> location_lists_;
};

}  // namespace huecc::codegen
