// Expressions, lowered for their values.
#include "frontend/lower/static_data.h"
#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"
#include "frontend/lower/values/vector.h"
#include "support/errors.h"

namespace huecc::frontend::lower {
namespace {

bool IsComma(const Ast& ast, NodeId node) {
  return ast.Is<Binary>(node) && ast.Get<Binary>(node).op == BinaryOperator::kComma;
}

// A binary operator that needs the values of both operands.
bool CombinesValues(const Ast& ast, NodeId node) {
  return ast.Is<Binary>(node) && ast.Get<Binary>(node).op < BinaryOperator::kLogicalAnd;
}

}  // namespace

Value FunctionLowering::LowerValue(NodeId node) {
  return Convert(out_, LowerUnconverted(node), unit_.ConvertedTypeOf(node));
}

Value FunctionLowering::LowerUnconverted(NodeId node) {
  const TypeId type = unit_.ValueTypeOf(node);
  if (const Number* folded = unit_.FoldedValueOf(node)) return LowerFolded(type, folded);
  switch (ast_.kind(node)) {
    case NodeKind::kName:
    case NodeKind::kString:
    case NodeKind::kMemberAccess:
    case NodeKind::kCompoundLiteral: return Load(out_, LowerPlace(node));
    case NodeKind::kSubscript: return LowerElement(node);
    case NodeKind::kUnary: return LowerUnary(node);
    case NodeKind::kBinary: return LowerBinary(node);
    case NodeKind::kAssign: return Snapshot(out_, LowerAssign(node));
    case NodeKind::kCompoundAssign: {
      const auto [op, target, value] = ast_.Get<CompoundAssign>(node);
      return LowerUpdate(node, target, op, LowerValue(value)).new_value;
    }
    case NodeKind::kConditional: return LowerConditional(node);
    case NodeKind::kCast: return LowerCast(node);
    case NodeKind::kCall: return LowerCall(node);
    case NodeKind::kSizeof: return LowerSizeof(node);
    case NodeKind::kOffsetof: return LowerOffsetof(node);
    case NodeKind::kVaArg: return LowerVaArg(node);
    case NodeKind::kStatementExpression:
      return LowerBlock(ast_.Get<StatementExpression>(node).body, !types_.IsVoid(type));
    case NodeKind::kLabelAddress:
      return {type, out_.AddressOf(symbols_.Of(ast_.Get<LabelAddress>(node).label))};
    case NodeKind::kGeneric:
    case NodeKind::kChoose: return LowerUnconverted(unit_.SelectedBy(node));
    case NodeKind::kConvertVector:
      return ConvertLanes(out_, LowerValue(ast_.Get<ConvertVector>(node).operand), type);
    default: throw InternalError("an expression that is always constant was not folded");
  }
}

// For its effects alone, which saves the copy that the value of a struct would need.
void FunctionLowering::LowerDiscarded(NodeId node) {
  if (IsComma(ast_, node)) node = LowerUpToLastOperand(node);
  if (ast_.Is<Assign>(node)) {
    LowerAssign(node);
  } else if (ast_.Is<StatementExpression>(node)) {
    LowerBlock(ast_.Get<StatementExpression>(node).body, false);
  } else {
    LowerUnconverted(node);
  }
}

// For an operator that passes its operand on. The result is no lvalue, so it must not follow later
// stores to the operand.
Value FunctionLowering::LowerCopy(NodeId node) {
  const Value value = LowerValue(node);
  return unit_.IsLvalue(node) ? Snapshot(out_, value) : value;
}

// Of a, b, ..., z: evaluates all but z, and returns that.
NodeId FunctionLowering::LowerUpToLastOperand(NodeId comma) {
  absl::InlinedVector<NodeId, 4> operands;
  for (; IsComma(ast_, comma); comma = ast_.Get<Binary>(comma).left) {
    operands.push_back(ast_.Get<Binary>(comma).right);
  }
  operands.push_back(comma);
  for (; operands.size() > 1; operands.pop_back()) LowerDiscarded(operands.back());
  return operands[0];
}

Value FunctionLowering::LowerFolded(TypeId type, const Number* parts) {
  if (!types_.IsComplex(type)) return out_.Constant(type, BitsOf(types_[type], parts[0]));
  const TypeId element = types_.TargetOf(type);
  return {type, LowerFolded(element, parts).first, LowerFolded(element, parts + 1).first};
}

// Reading a lane of a vector should not force it into memory.
Value FunctionLowering::LowerElement(NodeId node) {
  const auto [base, index] = ast_.Get<Subscript>(node);
  if (!unit_.FoldedValueOf(index) || !HasIrLanes(out_, unit_.TypeOf(base))) {
    return Load(out_, LowerPlace(node));
  }
  Elements elements(out_, LowerUnconverted(base));
  return elements.At(LowerValue(index).first);
}

Value FunctionLowering::LowerUnary(NodeId node) {
  const auto [op, operand] = ast_.Get<Unary>(node);
  const TypeId type = unit_.ValueTypeOf(node);
  switch (op) {
    case UnaryOperator::kPlus: return LowerValue(operand);
    case UnaryOperator::kNegate:
    case UnaryOperator::kComplement: {
      const Value value = LowerValue(operand);
      Locate(node);
      return Apply(out_, op, value);
    }
    case UnaryOperator::kNot:
      return {type, out_.Compare(Predicate::kEqual, LowerCondition(operand), 0)};
    case UnaryOperator::kAddressOf: return {type, AddressOf(out_, LowerPlace(operand))};
    case UnaryOperator::kDereference: return Load(out_, LowerPlace(node));
    case UnaryOperator::kReal: return RealPart(out_, LowerUnconverted(operand));
    case UnaryOperator::kImaginary: return ImaginaryPart(out_, LowerUnconverted(operand));
    default: return LowerIncrement(node);
  }
}

// a + b + c + ... leans to the left, and may be very long.
Value FunctionLowering::LowerBinary(NodeId node) {
  if (IsLogical(ast_.Get<Binary>(node).op)) return LowerLogical(node);
  if (IsComma(ast_, node)) return LowerCopy(LowerUpToLastOperand(node));
  absl::InlinedVector<NodeId, 4> spine;
  do {
    spine.push_back(node);
    node = ast_.Get<Binary>(node).left;
  } while (CombinesValues(ast_, node) && !unit_.FoldedValueOf(node));

  Value value = LowerUnconverted(node);
  for (; !spine.empty(); spine.pop_back()) {
    const auto [op, left, right] = ast_.Get<Binary>(spine.back());
    value = Convert(out_, value, unit_.ConvertedTypeOf(left));
    const Value operand = LowerValue(right);
    Locate(spine.back());
    value = Combine(op, value, operand, unit_.ValueTypeOf(spine.back()));
  }
  return value;
}

Value FunctionLowering::Combine(BinaryOperator op, Value left, Value right, TypeId result) {
  if (types_.IsPointer(result)) {
    if (!types_.IsPointer(left.type)) std::swap(left, right);
    const Opcode opcode = op == BinaryOperator::kAdd ? Opcode::kAdd : Opcode::kSub;
    const ValueId bytes = Scale(right.first, types_.TargetOf(result));
    return {result, out_.Binary(opcode, left.first, bytes, out_.NoWrap())};
  }
  if (op == BinaryOperator::kSubtract && types_.IsPointer(left.type)) {
    return {result, CountElements(out_.Sub(left.first, right.first), types_.TargetOf(left.type))};
  }
  return Apply(out_, op, left, right, result);
}

Value FunctionLowering::LowerCast(NodeId node) {
  const auto [type_name, operand] = ast_.Get<Cast>(node);
  LowerSizes(type_name);
  const TypeId type = unit_.ValueTypeOf(node);
  if (types_.IsVoid(type)) {
    LowerDiscarded(operand);
    return {};
  }
  const Value value = LowerUnconverted(operand);
  Locate(node);
  return types_.IsVector(type) ? Reinterpret(out_, value, type) : Convert(out_, value, type);
}

// The value comes first, so that the address need not live across any call in it.
Value FunctionLowering::LowerAssign(NodeId node) {
  const auto [target, source] = ast_.Get<Assign>(node);
  const Value value = LowerValue(source);
  const Place place = LowerPlace(target);
  Locate(node);
  return Store(out_, place, value);
}

Update FunctionLowering::LowerUpdate(NodeId node, NodeId target, BinaryOperator op, Value operand) {
  const Place place = LowerPlace(target);
  const TypeId type = place.type.Unqualified();
  const TypeId operation_type = unit_.OperationTypeOf(node);
  const auto compute = [&](Value old) {
    // A real target with a complex operand makes a complex result.
    const TypeId result = types_.IsComplex(operand.type) ? operand.type : operation_type;
    return Convert(out_, Combine(op, Convert(out_, old, operation_type), operand, result), type);
  };
  Locate(node);
  if (place.type.Has(kAtomic)) {
    const bool is_sum = op == BinaryOperator::kAdd || op == BinaryOperator::kSubtract;
    if (is_sum && types_.kind(type) == TypeKind::kInteger && types_.IsInteger(operand.type)) {
      return AtomicApply(out_, place, op, operand);
    }
    return AtomicUpdate(out_, place, compute);
  }
  const Value old_value = Snapshot(out_, Load(out_, place));
  return {old_value, Store(out_, place, compute(old_value))};
}

Value FunctionLowering::LowerIncrement(NodeId node) {
  using enum UnaryOperator;
  const auto [op, target] = ast_.Get<Unary>(node);
  const TypeId type = unit_.OperationTypeOf(node);
  const TypeId step_type = types_.IsPointer(type)   ? kLongType
                           : types_.IsComplex(type) ? types_.TargetOf(type)
                                                    : type;
  const bool adds = op == kPreIncrement || op == kPostIncrement;
  const Update update =
      LowerUpdate(node, target, adds ? BinaryOperator::kAdd : BinaryOperator::kSubtract,
                  Convert(out_, out_.Constant(kIntType, 1), step_type));
  return op == kPreIncrement || op == kPreDecrement ? update.new_value : update.old_value;
}

// Of a variable length array.
Value FunctionLowering::LowerSizeof(NodeId node) {
  const NodeId operand = ast_.Get<Sizeof>(node).operand;
  if (ast_.Is<TypeName>(operand)) {
    LowerSizes(operand);
  } else {
    LowerUnconverted(operand);
  }
  return {unit_.ValueTypeOf(node), SizeOf(unit_.TypeOf(operand))};
}

// With an index that is not constant.
Value FunctionLowering::LowerOffsetof(NodeId node) {
  ValueId offset = out_.Int64(0);
  for (const NodeId designator : ast_[ast_.Get<Offsetof>(node).designators]) {
    if (ast_.Is<MemberDesignator>(designator)) {
      offset = out_.Offset(offset, unit_.MemberOf(designator).offset);
    } else {
      const Value index = LowerValue(ast_.Get<IndexDesignator>(designator).first);
      offset = out_.Add(offset, Scale(index.first, unit_.TypeOf(designator)));
    }
  }
  return {unit_.ValueTypeOf(node), offset};
}

Value FunctionLowering::LowerVaArg(NodeId node) {
  const auto [list, type_name] = ast_.Get<VaArg>(node);
  LowerSizes(type_name);
  const ValueId address = LowerValue(list).first;
  Locate(node);
  return TakeVariadicArgument(out_, address, unit_.ValueTypeOf(node));
}

}  // namespace huecc::frontend::lower
