#include "codegen/dwarf/functions/function_describer.h"

#include <algorithm>

#include "codegen/dwarf/constants.h"
#include "codegen/dwarf/types.h"

namespace huecc::codegen {
namespace {

using PlaceKind = VariablePlace::Kind;

constexpr uint32_t kFrameAlignment = 16;

// A location description (DWARF 5, 2.6) of what is at `place`, or of what that points to. The
// second is also an expression whose value is the contents of `place`.
std::string Describe(const VariablePlace& place, bool is_indirect) {
  std::string bytes;
  if (!place.is_known()) return bytes;
  if (place.kind == PlaceKind::kRegister && !is_indirect) {
    bytes += static_cast<char>(dwarf::op::kRegx);
    AppendUnsignedLeb128(bytes, DwarfNumber(place.reg));
    return bytes;
  }
  bytes += static_cast<char>(place.kind == PlaceKind::kFromCfa
                                 ? dwarf::op::kFbreg
                                 : dwarf::op::kBreg0 + DwarfNumber(place.reg));
  AppendSignedLeb128(bytes, place.offset);
  if (is_indirect && place.kind != PlaceKind::kRegister) bytes += dwarf::op::kDeref;
  return bytes;
}

void RoundUp(std::string& address, int64_t alignment) {
  AppendUnsignedLeb128(address += static_cast<char>(dwarf::op::kPlusUconst), alignment - 1);
  AppendSignedLeb128(address += static_cast<char>(dwarf::op::kConsts), -alignment);
  address += static_cast<char>(dwarf::op::kAnd);
}

void ForEachVariable(const ssa::DebugScope& scope, auto visit) {
  for (uint32_t i = 0; i < scope.variables.count; ++i)
    visit(ssa::DebugVariableId(scope.variables.first + i));
}

}  // namespace

bool FunctionDescriber::Begin(const ssa::Function& function) {
  id_ = info_.function_by_symbol.GetOrDefault(function.symbol);
  if (!id_) return false;
  function_ = &function;
  places_.clear();
  start_ = stream_.Here();
  stream_.Define(unit_.CodeStartOf(id_));
  scopes_.Begin(function, start_);
  arguments_.Begin(start_);

  origin_ = noted_origin_ = {info_.functions[id_].body};
  line_ = unit_.LineOf(origin_.location);
  stream_.Emit(line_);
  needs_row_ = false;
  is_in_prologue_ = true;
  has_started_body_ = false;
  return true;
}

// The epilogue belongs to the closing brace, unless that leaves the return statement with no code.
void FunctionDescriber::BeginEpilogue() {
  if (!origin_.inlined_at && unit_.LineOf(origin_.location).line == line_.line)
    origin_ = {info_.functions[id_].end};
}

// A debugger that jumps into the middle of a row steps on to the next line, so a label starts one.
void FunctionDescriber::NoteLabel(Label label) {
  needs_row_ = true;
  if (arguments_.is_active()) arguments_.NoteLabel(label);
}

void FunctionDescriber::Emit(const Instruction& instruction) {
  BeforeCode();
  if (!arguments_.is_active()) return stream_.Emit(instruction);
  const bool starts_body = !is_in_prologue_ && !std::exchange(has_started_body_, true);
  if (starts_body && MayFollowAssignment()) arguments_.ForgetAssigned();
  arguments_.Before(instruction);
  stream_.Emit(instruction);
  if (starts_body) arguments_.ForgetAssigned();
  arguments_.After(instruction);
}

void FunctionDescriber::EmitInlineAsm(std::string_view text, SourceLocation location,
                                      std::span<const Label> labels) {
  BeforeCode();
  arguments_.Forget();
  stream_.Source(text, location);
  if (arguments_.is_active()) arguments_.NoteJumpsTo(labels);
}

// An assignment to a parameter may have left no code behind, yet have happened.
bool FunctionDescriber::MayFollowAssignment() const {
  ssa::Origin origin = origin_;
  while (origin.inlined_at) origin = function_->inline_sites[origin.inlined_at].call;
  return info_.sources.InvocationOf(origin.location) > info_.functions[id_].first_assignment;
}

void FunctionDescriber::NotePosition() {
  const ScopeTree::NodeId current = scopes_.current();
  const ScopeTree::NodeId node = origin_ == noted_origin_ ? current : scopes_.NodeOf(origin_);
  if (node != current) {
    needs_row_ |= scopes_[node].site != scopes_[current].site;
    scopes_.Enter(node, stream_.Here());
  }
  NoteLine();
  noted_origin_ = origin_;
  needs_row_ = false;
}

// A breakpoint on the function goes after the code that sets up the frame and the parameters.
bool FunctionDescriber::IsInPrologue() const {
  const ssa::DebugFunction& function = info_.functions[id_];
  return !origin_.inlined_at &&
         (origin_.location == function.location || origin_.location == function.body);
}

void FunctionDescriber::NoteLine() {
  if (IsInPrologue()) return;
  SourceLine line = unit_.LineOf(origin_.location);
  line.ends_prologue = std::exchange(is_in_prologue_, false);
  if (line.file == line_.file && line.line == line_.line && !line.ends_prologue && !needs_row_)
    return;
  stream_.Emit(line_ = line);
}

void FunctionDescriber::PlaceSlot(ssa::SlotId id, VariablePlace place) {
  const ssa::Slot& slot = function_->slots[id];
  if (!slot.variable) return;
  // If a variable has come to have two slots, neither is certain to be the current one.
  const auto [entry, is_new] = places_.try_emplace({slot.inlined_at, slot.variable}, place);
  if (!is_new) entry->second = {};
}

void FunctionDescriber::PlaceArgument(uint32_t argument, VariablePlace place) {
  ForEachVariable(info_.scopes[info_.functions[id_].scope], [&](ssa::DebugVariableId id) {
    const ssa::DebugVariable& variable = info_.variables[id];
    if (variable.argument != static_cast<int32_t>(argument) || PlaceOf({}, id).is_known()) return;
    if (variable.argument_size == 0 && !(info_.is_optimized && variable.is_assigned))
      places_[{ssa::InlineSiteId(), id}] = place;
    if (variable.argument_size != 0)
      arguments_.Track(
          {id, variable.argument_size, variable.is_assigned || info_.functions[id_].loops_to_start},
          place);
  });
}

VariablePlace FunctionDescriber::PlaceOf(ssa::InlineSiteId site,
                                         ssa::DebugVariableId variable) const {
  const auto found = places_.find(std::pair(site, variable));
  return found == places_.end() ? VariablePlace() : found->second;
}

void FunctionDescriber::Finish() {
  end_ = stream_.Here();
  stream_.Define(unit_.CodeEndOf(id_));
  scopes_.End(end_);
  WriteLists();
  out_.SwitchSection(".debug_info");
  WriteTree();
  out_.Flush();
}

void FunctionDescriber::WriteLists() {
  range_lists_.clear();
  for (const ScopeTree::NodeId id : scopes_.ids()) {
    const Node& node = scopes_[id];
    range_lists_.Add(node.first_range == node.last_range ? Label() : WriteRangeList(node));
  }
  location_lists_.clear();
  arguments_.Solve();
  ForEachVariable(info_.scopes[info_.functions[id_].scope], [&](ssa::DebugVariableId id) {
    if (const auto moves = arguments_.MovesOf(id); !moves.empty())
      location_lists_[id] = WriteLocationList(moves);
  });
}

Label FunctionDescriber::WriteRangeList(const Node& node) {
  out_.SwitchSection(".debug_rnglists");
  const Label list = out_.Here();
  out_.Byte(dwarf::range_list::kBaseAddress);
  out_.Value(8, start_);
  for (ScopeTree::RangeId range = node.first_range; range; range = scopes_[range].next) {
    out_.Byte(dwarf::range_list::kOffsetPair);
    out_.Distance(start_, scopes_[range].start);
    out_.Distance(start_, scopes_[range].end);
  }
  out_.Byte(dwarf::range_list::kEnd);
  return list;
}

Label FunctionDescriber::WriteLocationList(std::span<const ArgumentTracker::Move> moves) {
  out_.SwitchSection(".debug_loclists");
  const Label list = out_.Here();
  out_.Byte(dwarf::location_list::kBaseAddress);
  out_.Value(8, start_);
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const Label end = move + 1 == moves.end() ? end_ : move[1].at;
    if (!move->place.is_known() || end == move->at) continue;
    out_.Byte(dwarf::location_list::kOffsetPair);
    out_.Distance(start_, move->at);
    out_.Distance(start_, end);
    out_.Block(Describe(move->place, /*is_indirect=*/false));
  }
  out_.Byte(dwarf::location_list::kEnd);
  return list;
}

bool FunctionDescriber::HasChildren(ScopeTree::NodeId node) const {
  return scopes_[node].first_child || info_.scopes[scopes_[node].scope].variables.count != 0 ||
         (node == ScopeTree::kRoot && info_.functions[id_].is_variadic);
}

// In preorder, without recursion.
void FunctionDescriber::WriteTree() {
  ScopeTree::NodeId node = ScopeTree::kRoot;
  while (node) {
    BeginScope(node);
    ScopeTree::NodeId next = scopes_[node].first_child;
    for (; !next && node; node = scopes_[node].parent) {
      if (HasChildren(node)) out_.EndChildren();
      next = scopes_[node].next_sibling;
    }
    node = next;
  }
}

void FunctionDescriber::BeginScope(ScopeTree::NodeId id) {
  const Node& node = scopes_[id];
  const Label list = range_lists_[id];
  const bool is_block = static_cast<bool>(info_.scopes[node.scope].parent);
  if (id == ScopeTree::kRoot) {
    unit_.BeginFunction(out_, Entry::kFunction, info_.functions[id_], HasChildren(id));
  } else if (is_block) {
    out_.Begin(list ? Entry::kScatteredBlock : Entry::kBlock);
  } else {
    out_.Begin(list ? Entry::kScatteredInlinedCall : Entry::kInlinedCall, {}, {}, HasChildren(id));
  }

  if (list) {
    out_.Value(4, list);
  } else {
    const ScopeTree::Range& range = scopes_[node.first_range];
    out_.Value(8, range.start);
    out_.Value(4, Expression::Difference(range.end, range.start));
  }

  if (id == ScopeTree::kRoot) {
    out_.Block(std::string(1, static_cast<char>(dwarf::op::kCallFrameCfa)));
  } else if (!is_block) {
    const auto& [callee, call] = function_->inline_sites[node.site];
    const SourceLine line = unit_.LineOf(call.location);
    out_.Reference(unit_.AbstractEntryOf(info_.function_by_symbol[callee]));
    for (const uint32_t number : {line.file, line.line, line.column}) out_.Unsigned(number);
  }
  ForEachVariable(info_.scopes[node.scope],
                  [&](ssa::DebugVariableId variable) { WriteVariable(node.site, variable); });
  if (id == ScopeTree::kRoot && info_.functions[id_].is_variadic) out_.Begin(Entry::kEllipsis);
}

void FunctionDescriber::WriteVariable(ssa::InlineSiteId site, ssa::DebugVariableId id) {
  const ssa::DebugVariable& variable = info_.variables[id];
  const auto list = site ? location_lists_.end() : location_lists_.find(id);
  const bool moves = list != location_lists_.end();
  const Entry entry = moves                   ? Entry::kMovingParameter
                      : variable.is_parameter ? Entry::kParameter
                                              : Entry::kVariable;
  out_.Begin(entry, unit_.NameOf(variable.name), TypeIn(site, variable.type));
  unit_.WriteFileAndLine(out_, variable.location);
  if (moves) return out_.Value(4, list->second);
  if (variable.is_static) return unit_.WriteStaticAddress(out_, variable);
  std::string address = Describe(PlaceOf(site, id), variable.is_indirect);
  if (!address.empty() && variable.alignment > kFrameAlignment)
    RoundUp(address, variable.alignment);
  out_.Block(address);
}

// A type whose size depends on the frame gets an entry of its own here.
Label FunctionDescriber::TypeIn(ssa::InlineSiteId site, ssa::DebugTypeId id) {
  if (!id || !info_.types[id].is_variably_modified) return unit_.LabelOf(id);
  const ssa::DebugType& type = info_.types[id];
  const Label target = TypeIn(site, type.target);
  const Label label = out_.Here();
  WriteType(out_, unit_, type, target, Describe(PlaceOf(site, type.length_variable), true));
  return label;
}

}  // namespace huecc::codegen
