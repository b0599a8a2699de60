#include "frontend/lower/debug/describer.h"

#include <algorithm>
#include <ranges>

namespace huecc::frontend::lower {

void Describer::DescribeFunction(DeclId id, ssa::Function& function, const VariableHomes& homes) {
  const Decl& decl = unit_.decls[id];
  const Type& type = unit_.types[decl.type];
  const FunctionBody& body = unit_.BodyOf(id);
  function_ = &function;
  homes_ = &homes;
  described_ = {.name = decl.name,
                .location = decl.location,
                .body = ast_.extent(body.block).first,
                .end = ast_.extent(body.block).last,
                .result = types_.Of(type.target),
                .is_external = decl.linkage == Linkage::kExternal,
                .has_prototype = type.has_prototype,
                .is_variadic = type.is_variadic,
                .boundaries = {static_cast<uint32_t>(info_.boundaries.size())}};

  const uint32_t first = info_.variables.size();
  AddParameters(body);
  AddDeclared(ast_[ast_.Get<Block>(body.block).statements]);
  described_.scope = info_.scopes.Add({{}, VariablesFrom(first)});
  WalkBody(body.block, described_.scope);
  described_.boundaries.count = info_.boundaries.size() - described_.boundaries.first;
  info_.function_by_symbol.Grow(function.symbol) = info_.functions.Add(described_);
  types_.Complete();
  // The order of this loop shows only in IDs that are never output.
  for (const auto& [length, slot] : homes.length_slots)
    TieToSlot(slot, types_.LengthVariable(length));
}

// ---- Scopes

// In preorder, which is the order of the source.
void Describer::WalkBody(NodeId body, ssa::DebugScopeId outermost) {
  std::vector<std::pair<NodeId, ssa::DebugScopeId>> stack{{body, outermost}};
  std::vector<NodeId> children;
  open_scopes_.assign(1, {outermost});
  while (!stack.empty()) {
    auto [node, scope] = stack.back();
    stack.pop_back();
    if (ast_.Is<Block>(node) && node != body) {
      scope = EnterScope(node, ast_[ast_.Get<Block>(node).statements], scope);
    } else if (ast_.Is<For>(node)) {
      if (const NodeId start = ast_.Get<For>(node).start)
        scope = EnterScope(node, {&start, 1}, scope);
    }
    NoteUse(node);
    children.clear();
    ast_.AppendChildren(node, children);
    for (const NodeId child : std::views::reverse(children)) stack.emplace_back(child, scope);
  }
  CloseScopesWithin(outermost, {});
}

// Returns `parent` if the statements declare no variable.
ssa::DebugScopeId Describer::EnterScope(NodeId node, std::span<const NodeId> statements,
                                        ssa::DebugScopeId parent) {
  const uint32_t first_variable = info_.variables.size();
  AddDeclared(statements);
  if (info_.variables.size() == first_variable) return parent;
  const ssa::DebugScopeId scope = info_.scopes.Add({parent, VariablesFrom(first_variable)});
  const SourceLocation first = info_.sources.InvocationOf(ast_.extent(node).first);
  CloseScopesWithin(parent, first);
  AddBoundary(first, scope);
  open_scopes_.push_back({scope, info_.sources.InvocationOf(ast_.extent(node).last)});
  return scope;
}

// Scopes that come from one use of a macro have the same location, and the last of them gets it.
void Describer::CloseScopesWithin(ssa::DebugScopeId scope, SourceLocation at_latest) {
  while (open_scopes_.back().scope != scope) {
    const SourceLocation after(open_scopes_.back().last.index() + 1);
    open_scopes_.pop_back();
    AddBoundary(std::min(after, at_latest), open_scopes_.back().scope);
  }
}

void Describer::AddBoundary(SourceLocation location, ssa::DebugScopeId scope) {
  if (info_.boundaries.size() > described_.boundaries.first)  // a macro may reorder its arguments
    location = std::max(location, info_.boundaries.back().location);
  info_.boundaries.push_back({location, scope});
}

// ---- Uses

void Describer::NoteUse(NodeId node) {
  switch (ast_.kind(node)) {
    case NodeKind::kTypeName:  // so that the user can repeat a cast in the debugger
      if (unit_.TypeOf(node)) types_.Of(unit_.TypeOf(node));
      return;
    case NodeKind::kAssign: return NoteAssignment(ast_.Get<Assign>(node).target);
    case NodeKind::kCompoundAssign: return NoteAssignment(ast_.Get<CompoundAssign>(node).target);
    case NodeKind::kUnary: {
      const auto [op, operand] = ast_.Get<Unary>(node);
      const bool is_step =
          op >= UnaryOperator::kPreIncrement && op <= UnaryOperator::kPostDecrement;
      if (is_step || op == UnaryOperator::kAddressOf) NoteAssignment(operand);
      return;
    }
    case NodeKind::kAsmOperand:
      if (const auto operand = ast_.Get<AsmOperand>(node); operand.role == AsmOperand::kOutput)
        NoteAssignment(operand.value);
      return;
    default: return;
  }
}

void Describer::NoteAssignment(NodeId target) {
  while (!ast_.Is<Name>(target)) {
    if (ast_.Is<MemberAccess>(target) && !ast_.Get<MemberAccess>(target).is_arrow) {
      target = ast_.Get<MemberAccess>(target).base;
    } else if (ast_.Is<Subscript>(target) &&
               !unit_.types.IsPointer(unit_.TypeOf(ast_.Get<Subscript>(target).base))) {
      target = ast_.Get<Subscript>(target).base;
    } else if (ast_.Is<Unary>(target) && ast_.Get<Unary>(target).op >= UnaryOperator::kReal) {
      target = ast_.Get<Unary>(target).operand;
    } else if (ast_.Is<Generic>(target) || ast_.Is<Choose>(target)) {
      target = unit_.SelectedBy(target);
    } else {
      return;
    }
  }
  const auto parameter = parameters_.find(unit_.DeclOf(target));
  if (parameter == parameters_.end()) return;
  info_.variables[parameter->second].is_assigned = true;
  described_.first_assignment =
      std::min(described_.first_assignment, info_.sources.InvocationOf(ast_.location(target)));
}

// ---- Variables

void Describer::AddParameters(const FunctionBody& body) {
  parameters_.clear();
  for (size_t index = 0; index < body.parameters.size(); ++index) {
    const auto [id, passed_as] = body.parameters[index];
    const Decl& decl = unit_.decls[id];
    ssa::DebugVariable& variable = info_.variables[parameters_[id] = AddVariable(id)];
    const uint64_t size = unit_.types.SizeOf(decl.type);
    const auto home = homes_->variables.find(id);
    const bool is_callers_copy =
        home != homes_->variables.end() && function_->Is(home->second, ssa::Opcode::kParameter);
    // An old-style float arrives as a double.
    const bool is_one_scalar =
        unit_.types.IsScalar(decl.type) && size <= 8 &&
        (unit_.types.IsInteger(decl.type) || size == unit_.types.SizeOf(passed_as));
    if (is_callers_copy || is_one_scalar) variable.argument = homes_->first_parameters[index];
    if (is_one_scalar) variable.argument_size = size;
    variable.is_assigned = decl.is_address_taken;
  }
}

void Describer::AddDeclared(std::span<const NodeId> statements) {
  for (const NodeId statement : statements) {
    if (!ast_.Is<Declaration>(statement)) continue;
    for (const NodeId declarator : ast_[ast_.Get<Declaration>(statement).declarators]) {
      const DeclId id = ast_.Get<InitDeclarator>(declarator).decl;
      if (unit_.decls[id].kind == DeclKind::kVariable && unit_.decls[id].is_local) AddVariable(id);
    }
  }
}

ssa::DebugVariableId Describer::AddVariable(DeclId id) {
  const Decl& decl = unit_.decls[id];
  const bool is_static = decl.storage != Storage::kAutomatic;
  const ssa::DebugVariableId variable =
      info_.variables.Add({.name = decl.name,
                           .location = decl.location,
                           .type = types_.Of(decl.type),
                           .is_parameter = decl.is_parameter,
                           .is_static = is_static,
                           .is_external = decl.linkage == Linkage::kExternal,
                           .is_indirect = unit_.types[decl.type].is_variable_length,
                           .alignment = is_static ? 1 : symbols_.StorageAlignmentOf(id),
                           .symbol = symbols_.Find(id)});
  if (is_static) return variable;
  if (const auto home = homes_->variables.find(id); home != homes_->variables.end())
    TieToSlot(home->second, variable);
  return variable;
}

void Describer::TieToSlot(ssa::ValueId address, ssa::DebugVariableId variable) {
  if (function_->Is(address, ssa::Opcode::kSlot))
    function_->slots[function_->payload<ssa::SlotId>(address)].variable = variable;
}

void Describer::DescribeGlobals() {
  const uint32_t first = info_.variables.size();
  for (const DeclId id : unit_.decls.ids()) {
    const Decl& decl = unit_.decls[id];
    if (decl.kind != DeclKind::kVariable || decl.linkage == Linkage::kNone) continue;
    if (symbols_.Find(id) ||
        (decl.definition != Definition::kNone && info_.sources.IsInMainFile(decl.location)))
      AddVariable(id);
  }
  info_.globals = VariablesFrom(first);

  // An enumerator has the type int, so nothing else may lead to its enum.
  for (const Tag& tag : unit_.types.tags) {
    if (tag.kind != TagKind::kEnum || !tag.definition) continue;
    const auto is_used = [&](NodeId node) {
      return unit_.decls[ast_.Get<Enumerator>(node).decl].is_referenced;
    };
    if (std::ranges::any_of(ast_[ast_.Get<EnumDefinition>(tag.definition).enumerators], is_used))
      types_.Of(tag.type);
  }
  types_.Complete();
}

}  // namespace huecc::frontend::lower
