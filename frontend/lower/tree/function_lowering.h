// Walks the syntax tree of one function. An expression is lowered in one of three ways: for its
// value, for its place, or as a branch. The files of this folder each take one group of methods.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "frontend/lower/debug/variable_homes.h"
#include "frontend/lower/values/atomic.h"
#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {

using Values = absl::InlinedVector<Value, 8>;

// Serves one function after another, so that its tables need not grow from nothing each time.
struct Workspace {
  ssa::Function function{{}, {}};
  // The address of each automatic variable; for a variable length array, of a slot that holds it.
  absl::flat_hash_map<DeclId, ValueId> variables;
};

class FunctionLowering {
 public:
  FunctionLowering(Symbols& symbols, Workspace& workspace, DeclId decl)
      : unit_(symbols.unit),
        ast_(unit_.ast),
        types_(unit_.types),
        symbols_(symbols),
        function_(workspace.function),
        variables_(workspace.variables),
        decl_(decl),
        out_(symbols, function_) {
    variables_.clear();
  }

  // May throw Unsupported, about what is at location().
  void Run();
  SourceLocation location() const { return out_.origin().location; }
  VariableHomes homes() const { return {variables_, length_slots_, first_parameters_}; }

 private:
  friend class AsmLowering;

  // What must happen when control leaves the scope of a variable.
  struct Cleanup {
    DeclId variable;
    ValueId saved_stack;  // for a variable length array: the slot with the stack pointer before it
  };
  struct JumpTarget {
    BlockId block;
    size_t cleanup_depth = 0;
  };
  struct Targets {
    BlockId if_true, if_false;
    BranchOdds odds;
  };

  // New instructions come from `node`.
  void Locate(NodeId node) { out_.set_origin({ast_.location(node)}); }

  // functions.cpp
  void ReceiveParameters(const FunctionBody& body, bool is_variadic);
  void ReceiveParameter(DeclId variable, const CallLayout::Argument& argument,
                        std::span<const ValueId> scalars);
  void LowerReturn(Return statement);
  void ReturnNothing();
  void MakeAccessesVolatile();

  // expressions.cpp
  Value LowerValue(NodeId node);  // after its conversion
  Value LowerUnconverted(NodeId node);
  void LowerDiscarded(NodeId node);
  Value LowerCopy(NodeId node);
  NodeId LowerUpToLastOperand(NodeId comma);
  Value LowerFolded(TypeId type, const Number* parts);
  Value LowerElement(NodeId node);
  Value LowerUnary(NodeId node);
  Value LowerBinary(NodeId node);
  Value LowerCast(NodeId node);
  Value LowerAssign(NodeId node);
  Update LowerUpdate(NodeId node, NodeId target, BinaryOperator op, Value operand);
  Value LowerIncrement(NodeId node);
  Value LowerSizeof(NodeId node);
  Value LowerOffsetof(NodeId node);
  Value LowerVaArg(NodeId node);
  Value Combine(BinaryOperator op, Value left, Value right, TypeId result);

  // places.cpp
  Place LowerPlace(NodeId node);
  Place LowerPointee(NodeId pointer, TypeId type);
  Place LowerSubscript(NodeId node);
  Place LowerMemberAccess(NodeId node);
  Place LowerComplexPart(NodeId node);
  Place PlaceOf(DeclId decl);
  ValueId Scale(ValueId index, TypeId element);
  ValueId CountElements(ValueId bytes, TypeId element);

  // branches.cpp
  void LowerBranch(NodeId node, Targets targets);
  bool SeeThrough(NodeId& node, Targets& targets) const;
  ValueId LowerCondition(NodeId node);
  Value LowerLogical(NodeId node);
  Value LowerConditional(NodeId node);

  // calls.cpp
  Value LowerCall(NodeId node, ValueId destination = {});
  Value LowerValueInto(NodeId node, const Place& place);
  Values LowerArguments(std::span<const NodeId> arguments);
  Value CallFunction(TypeId function, CallTarget target, std::span<const Value> arguments);
  Value LowerBuiltin(NodeId node, Builtin builtin);
  Value LowerQuestion(Builtin builtin, std::span<const NodeId> arguments);

  // declarations.cpp
  void LowerDeclaration(NodeId node);
  void LowerSizes(NodeId node);
  ValueId LengthSlot(NodeId length);
  ValueId SizeOf(TypeId type);
  void DeclareVariable(DeclId variable);
  void Initialize(DeclId variable);
  Value LowerLanes(TypeId vector, std::span<const InitializerItem> items);
  bool CopyConstantInitializer(const Place& object, const Initializer& initializer);
  void StoreItems(const Place& object, std::span<const InitializerItem> items);
  void RunCleanups(size_t depth, bool restores_stack = true);
  void LeaveScope(size_t depth);

  // statements.cpp
  void LowerStatement(NodeId node);
  Value LowerBlock(NodeId node, bool has_value);
  void LowerIf(NodeId node);
  void LowerLoop(For loop, bool tests_first);
  void JumpTo(JumpTarget target);
  JumpTarget TargetOf(LabelId label);
  void LowerComputedGoto(ComputedGoto statement);
  void FinishComputedGotos(const FunctionBody& body);

  // switches.cpp
  void LowerSwitch(NodeId node);
  void Dispatch(Value value, const SwitchCases& cases, BlockId otherwise);
  void DispatchWide(Value value, const SwitchCases& cases, BlockId otherwise);

  // inline_asm.cpp
  void LowerAsm(NodeId node);

  const TranslationUnit& unit_;
  const Ast& ast_;
  const Types& types_;
  Symbols& symbols_;
  ssa::Function& function_;
  absl::flat_hash_map<DeclId, ValueId>& variables_;
  DeclId decl_;
  Emitter out_;

  TypeId result_type_;
  ssa::Passing result_passing_;
  ValueId result_address_;  // if the result goes in memory

  absl::flat_hash_map<NodeId, ValueId> length_slots_;
  absl::InlinedVector<uint32_t, 8> first_parameters_;
  absl::flat_hash_map<LabelId, BlockId> label_blocks_;
  absl::flat_hash_map<NodeId, BlockId> case_blocks_;
  std::vector<Cleanup> cleanups_;
  JumpTarget break_target_, continue_target_;
  ValueId computed_target_;  // a phi, in the one block through which all computed gotos go
  bool has_builtin_setjmp_ = false;
};

}  // namespace huecc::frontend::lower
