// A function's entry and exits.
#include "frontend/lower/tree/function_lowering.h"
#include "frontend/lower/values/convert.h"

namespace huecc::frontend::lower {

void FunctionLowering::Run() {
  const Decl& decl = unit_.decls[decl_];
  const FunctionBody& body = unit_.BodyOf(decl_);
  function_.location = decl.location;
  out_.set_origin({decl.location});
  result_type_ = types_.TargetOf(decl.type).Unqualified();

  ReceiveParameters(body, types_[decl.type].is_variadic);
  LowerSizes(body.definition);
  LowerStatement(body.block);
  out_.set_origin({ast_.extent(body.block).last});
  ReturnNothing();
  FinishComputedGotos(body);
  function_.RemoveUnreachableBlocks();
  if (has_builtin_setjmp_) MakeAccessesVolatile();
}

void FunctionLowering::ReceiveParameters(const FunctionBody& body, bool is_variadic) {
  CallLayout layout(out_, result_type_);
  for (const auto& [variable, type] : body.parameters) layout.AddArgument(type.Unqualified());
  if (is_variadic) layout.AddEllipsis();
  function_.signature = symbols_.module.Intern(layout.signature());

  Scalars scalars;
  for (const ssa::Parameter& parameter : layout.signature().parameters) {
    const auto index = ssa::Payload::Of<uint64_t>(scalars.size());
    scalars.push_back(out_.Insert(Opcode::kParameter, parameter.type, {}, index));
  }
  result_passing_ = layout.result();
  if (result_passing_.is_in_memory()) result_address_ = scalars[0];
  for (size_t index = 0; const CallLayout::Argument& argument : layout.arguments()) {
    first_parameters_.push_back(argument.first_parameter);
    ReceiveParameter(body.parameters[index++].decl, argument,
                     std::span(scalars).subspan(argument.first_parameter));
  }
}

void FunctionLowering::ReceiveParameter(DeclId variable, const CallLayout::Argument& argument,
                                        std::span<const ValueId> scalars) {
  const Decl& decl = unit_.decls[variable];
  const auto& [type, passing, first_parameter] = argument;
  if (out_.ShapeOf(type) == Shape::kScalar) function_.set_name(scalars[0], decl.name);
  if (decl.type.Has(kRestrict) && first_parameter < 64) {
    function_.restrict_parameters |= uint64_t{1} << first_parameter;
  }
  if (out_.ShapeOf(type) == Shape::kMemory) {
    if (!passing.is_in_memory()) return StorePieces(out_, PlaceOf(variable), passing, scalars);
    // The caller's copy serves as the variable.
    if (unit_.AlignOf(variable) <= types_.AlignOf(types_[type].origin)) {
      variables_[variable] = scalars[0];
      return;
    }
  }
  const Value value = passing.is_in_memory() ? Load(out_, Place{type, scalars[0]}.Punned(type))
                                             : Assemble(out_, type, passing, scalars);
  const Place place = PlaceOf(variable);
  Store(out_, place.Part(decl.type.Unqualified(), 0),
        Convert(out_, value, decl.type.Unqualified()));
}

void FunctionLowering::LowerReturn(Return statement) {
  if (!statement.value || types_.IsVoid(result_type_)) {
    if (statement.value) LowerValue(statement.value);
    return ReturnNothing();
  }
  const ssa::Origin origin = out_.origin();
  Scalars results;
  if (result_address_) {
    LowerValueInto(statement.value, PlaceAt(out_, result_type_, result_address_));
    results.push_back(result_address_);
  } else {
    Split(out_, LowerValue(statement.value), result_passing_, results);
  }
  out_.set_origin(origin);
  RunCleanups(0, false);
  out_.Return(results);
  out_.StartDeadCode();
}

// Leaving without a value is an error only if the caller uses it (C17 6.9.1p12); main gives 0.
void FunctionLowering::ReturnNothing() {
  const bool is_main = unit_.names[unit_.decls[decl_].name] == "main";
  Scalars results;
  if (result_address_) results.push_back(result_address_);
  for (const ssa::Piece& piece : result_passing_.pieces()) {
    results.push_back(is_main ? function_.Constant(piece.type, 0)
                              : function_.Undefined(piece.type));
  }
  RunCleanups(0, false);
  out_.Return(results);
  out_.StartDeadCode();
}

// Unlike longjmp, __builtin_longjmp keeps the latest values of all variables.
void FunctionLowering::MakeAccessesVolatile() {
  for (const BlockId block : function_.block_ids()) {
    for (const ValueId value : function_.instructions(block)) {
      if (InfoOf(function_.opcode(value)).payload == ssa::PayloadKind::kAccess) {
        function_[value].flags.is_volatile = true;
      }
    }
  }
}

}  // namespace huecc::frontend::lower
