// Calls, and the builtins that do not simply evaluate all of their arguments.
#include "frontend/lower/builtins/builtins.h"
#include "frontend/lower/tree/function_lowering.h"

namespace huecc::frontend::lower {

Values FunctionLowering::LowerArguments(std::span<const NodeId> arguments) {
  Values values;
  for (const NodeId argument : arguments) values.push_back(LowerValue(argument));
  return values;
}

Value FunctionLowering::LowerCall(NodeId node, ValueId destination) {
  const Builtin builtin = unit_.BuiltinOf(node);
  if (builtin != Builtin::kNone && builtin != Builtin::kLibrary) return LowerBuiltin(node, builtin);
  const Call call = ast_.Get<Call>(node);
  std::span<const NodeId> arguments = ast_[call.arguments];
  CallTarget target{.callee = LowerValue(call.callee).first,
                    .result = unit_.ValueTypeOf(node),
                    .destination = destination};
  if (!arguments.empty() && ast_.Is<Call>(arguments.back()) &&
      unit_.BuiltinOf(arguments.back()) == Builtin::kVaArgPack) {
    target.passes_varargs = true;
    arguments = arguments.first(arguments.size() - 1);
  }
  const Values values = LowerArguments(arguments);
  Locate(node);
  return CallFunction(types_.TargetOf(unit_.ConvertedTypeOf(call.callee)), target, values);
}

// Initializes `place`, which nothing else can see yet. A call puts its result straight there.
Value FunctionLowering::LowerValueInto(NodeId node, const Place& place) {
  const bool is_direct = ast_.Is<Call>(node) && types_.IsRecord(place.type) &&
                         types_[unit_.TypeOf(node)].tag == types_[place.type].tag &&
                         place.alignment >= types_.AlignOf(place.type);
  return Store(out_, place, is_direct ? LowerCall(node, AddressOf(out_, place)) : LowerValue(node));
}

Value FunctionLowering::CallFunction(TypeId function, CallTarget target,
                                     std::span<const Value> arguments) {
  const ssa::SymbolId symbol = function_.Is(target.callee, Opcode::kGlobal)
                                   ? function_.payload<ssa::SymbolId>(target.callee)
                                   : ssa::SymbolId();
  const Type& type = types_[function];
  if (type.is_variadic) {
    target.ellipsis = types_.ParametersOf(function).size();
  } else if (!type.has_prototype) {
    // Any function may be variadic, unless its definition is in sight.
    const DeclId definition = symbols_.DefinitionOf(symbol);
    if (!definition || types_[unit_.decls[definition].type].is_variadic) {
      target.ellipsis = arguments.size();
    }
  }

  const LibraryFunction library = symbols_.LibraryFunctionOf(symbol);
  if (const auto value = ExpandLibraryCall(out_, library, target, arguments)) return *value;
  function_.calls_returns_twice |= library.trait == LibraryFunction::kReturnsTwice;
  const Value result = EmitCall(out_, target, arguments);
  if (type.is_noreturn || (symbol && symbols_.module.symbols[symbol].is_noreturn)) {
    out_.Stop(Opcode::kUnreachable);
  }
  return result;
}

Value FunctionLowering::LowerBuiltin(NodeId node, Builtin builtin) {
  std::span<const NodeId> arguments = ast_[ast_.Get<Call>(node).arguments];
  if (builtin == Builtin::kConstantP || builtin == Builtin::kObjectSize) {
    return LowerQuestion(builtin, arguments);
  }
  if (builtin == Builtin::kVaStart) arguments = arguments.first(1);
  has_builtin_setjmp_ |= builtin == Builtin::kSetjmp;
  if (builtin == Builtin::kAlloca || builtin == Builtin::kAllocaWithAlign) {
    // Its memory lasts until the return, so the arrays that lie above it must stay too.
    for (Cleanup& cleanup : cleanups_) cleanup.saved_stack = {};
  }
  const Values values = LowerArguments(arguments);
  Locate(node);
  return ExpandBuiltin(out_, {builtin, values, unit_.ValueTypeOf(node)});
}

// The operand must not be evaluated. One without effects can be, since the optimizer drops it
// once it has answered.
Value FunctionLowering::LowerQuestion(Builtin builtin, std::span<const NodeId> arguments) {
  const NodeId operand = arguments[0];
  const bool can_ask = symbols_.options.optimizing && !unit_.HasSideEffects(operand) &&
                       out_.ShapeOf(unit_.ValueTypeOf(operand)) == Shape::kScalar;
  if (builtin == Builtin::kConstantP) {
    if (!can_ask) return out_.Zero(kIntType);
    return {kIntType, out_.Convert(Opcode::kIsConstant, IrType::kI32, LowerValue(operand).first)};
  }
  const uint64_t kind = function_.AsInteger(LowerValue(arguments[1]).first).value_or(0) & 3;
  if (!can_ask) return out_.Constant(kUnsignedLongType, kind < 2 ? -1 : 0);
  const ValueId pointer = LowerValue(operand).first;
  return {kUnsignedLongType,
          out_.Emit({Opcode::kObjectSize, IrType::kI64, {pointer}, ssa::Payload::Of(kind)})};
}

}  // namespace huecc::frontend::lower
