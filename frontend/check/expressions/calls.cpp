// Checks function calls (C17 6.5.2.2), and types the functions that calls declare.
#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

class Calls : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId CheckCall(NodeId node) {
    const auto [callee, list] = ast.Get<Call>(node);
    const TypeId function = CheckCallee(callee);
    const DeclId named = unit.CalleeOf(node);
    const Builtin builtin = named ? unit.decls[named].builtin : Builtin::kNone;
    const bool has_errors = !CheckArguments(ast[list], builtin) || !function;
    Facts(node).has_side_effects = true;
    if (!function || (has_errors && builtin != Builtin::kNone)) return {};

    const bool is_generic = builtin > Builtin::kLibrary && !types[function].has_prototype;
    const TypeId result = is_generic ? CheckGenericBuiltin(context, node, builtin)
                                     : PassArguments(node, function, named);
    Facts(node).type = result;
    if (!result || !named) return result;
    if (builtin != Builtin::kNone) {
      FinishBuiltinCall(context, node, builtin);
    } else if (context.folding != Folding::kWhereSafe && types.IsInteger(result) &&
               MayBeOfLibrary(unit.decls[named])) {
      FinishBuiltinCall(context, node, Builtin::kLibrary);  // strlen("abc") serves as a constant
    }
    if (!has_errors && (types[function].is_variadic || unit.decls[named].attributes)) {
      CheckFormat(context, node, named);
    }
    return result;
  }

  void TypeImplicitFunction(DeclId function) {
    Decl& decl = unit.decls[function];
    const std::string_view name = unit.names[decl.name];
    std::string_view signature;
    std::string_view library_name = name;
    if (decl.builtin != Builtin::kNone) {
      const BuiltinInfo info = *FindBuiltin(name == "alloca" ? "__builtin_alloca" : name);
      signature = info.signature;
      library_name = info.library_name;
      if (!library_name.empty())
        EditAttributes(unit, function).asm_label = unit.strings.Intern(library_name);
    } else if (MayBeOfLibrary(decl)) {
      signature = LibrarySignature(name);
    }
    decl.type = signature.empty() || signature == "*" ? types.FunctionWithoutPrototype(kIntType)
                                                      : DecodeSignature(signature);
    decl.is_noreturn = decl.builtin == Builtin::kUnreachable || decl.builtin == Builtin::kTrap ||
                       decl.builtin == Builtin::kLongjmp ||
                       (!signature.empty() && IsNoreturnLibraryFunction(library_name));
  }

 private:
  bool MayBeOfLibrary(const Decl& decl) const {
    return decl.kind == DeclKind::kFunction && decl.linkage == Linkage::kExternal &&
           context.language.builtins &&
           !std::ranges::contains(context.language.disabled_builtins, unit.names[decl.name]);
  }

  // Returns the type of the function.
  TypeId CheckCallee(NodeId callee) {
    TypeId type = CheckExpression(context, callee);
    type =
        types.IsFunction(type) ? Convert(callee, types.PointerTo(type)) : UseValue(context, callee);
    if (types.IsPointer(type) && types.IsFunction(types.TargetOf(type)))
      return types.TargetOf(type);
    return report.Error(callee, "cannot call %s: it is not a function or a pointer to one", type);
  }

  bool CheckArguments(std::span<const NodeId> arguments, Builtin builtin) {
    const bool only_inspects = builtin == Builtin::kConstantP ||
                               builtin == Builtin::kClassifyType || builtin == Builtin::kObjectSize;
    const Temporarily unevaluated(context.unevaluated,
                                  context.unevaluated + (only_inspects ? 1 : 0));
    bool are_valid = true;
    for (const NodeId argument : arguments) {
      if (types.IsVoid(CheckValue(context, argument)) && !only_inspects) {
        Convert(argument, report.Error(argument, "an argument cannot have type 'void'"));
      }
      are_valid &= static_cast<bool>(Converted(argument));
    }
    return are_valid;
  }

  // Returns the type of the result.
  TypeId PassArguments(NodeId node, TypeId function, DeclId named) {
    const auto arguments = ast[ast.Get<Call>(node).arguments];
    const size_t count = types.ParametersOf(function).size();
    const bool takes_more = types[function].is_variadic || !types[function].has_prototype;
    const NameId name = named ? unit.decls[named].name : NameId();
    if (arguments.size() < count || (arguments.size() > count && !takes_more)) {
      ReportCount(node, named, count, takes_more);
      return {};
    }
    for (uint32_t index = 0; index < arguments.size(); ++index) {
      const NodeId argument = arguments[index];
      if (index >= count) {
        const bool is_nullptr = types.kind(Converted(argument)) == TypeKind::kNullptr;
        Convert(argument, is_nullptr ? kVoidPointerType
                                     : types.PromoteArgument(PromotedTypeOf(unit, argument)));
        continue;
      }
      const TypeId parameter = types.ParametersOf(function)[index];
      if (IsComplete(parameter)) {
        ConvertAsIfByAssignment(context, argument, parameter,
                                {Purpose::kArgument, index + 1, name});
      } else {
        report.Error(argument, "the parameter has the incomplete type %s", parameter);
      }
    }
    const TypeId result = types.TargetOf(function).Unqualified();
    if (IsComplete(result) || types.IsVoid(result)) return result;
    return report.Error(node, "the function returns the incomplete type %s", result);
  }

  void ReportCount(NodeId node, DeclId named, size_t expected, bool takes_more) {
    const auto arguments = ast[ast.Get<Call>(node).arguments];
    const bool is_short = arguments.size() < expected;
    const std::string callee =
        named ? "'" + std::string(unit.names[unit.decls[named].name]) + "'" : "the function";
    report.Error(is_short ? node : arguments[expected],
                 "too %s arguments to %s: expected %s%s, have %s", is_short ? "few" : "many",
                 callee, takes_more ? "at least " : "", expected, arguments.size());
    if (named && !unit.decls[named].is_implicit) {
      report.Note(unit.decls[named].location, "it is declared here");
    }
  }

  TypeId DecodeSignature(std::string_view signature) {
    const bool is_variadic = signature.ends_with('.');
    if (is_variadic) signature.remove_suffix(1);
    std::vector<TypeId> parameters;
    for (const char letter : signature.substr(1)) parameters.push_back(DecodeType(letter));
    return types.Function(DecodeType(signature[0]), parameters, is_variadic);
  }

  // The letters are explained in builtins.h.
  TypeId DecodeType(char letter) {
    switch (letter) {
      case 'b': return kBoolType;
      case 'h': return kUnsignedShortType;
      case 'i': return kIntType;
      case 'u': return kUnsignedType;
      case 'l': return kLongType;
      case 'z': return kUnsignedLongType;
      case 'L': return kLongLongType;
      case 'Z': return kUnsignedLongLongType;
      case 'W': return kUnsignedInt128Type;
      case 'f': return kFloatType;
      case 'd': return kDoubleType;
      case 'D': return kLongDoubleType;
      case 'q': return kFloat128Type;
      case 'x': return types.ComplexOf(kFloatType);
      case 'y': return types.ComplexOf(kDoubleType);
      case 'w': return types.ComplexOf(kLongDoubleType);
      case 'p': return kVoidPointerType;
      case 'P': return types.PointerTo(kVoidType.With(kConst));
      case 'V': return types.PointerTo(kVoidType.With(kConst | kVolatile));
      case 's': return types.PointerTo(kCharType);
      case 'S': return types.PointerTo(kCharType.With(kConst));
      case 'a': return types.PointerTo(types.TargetOf(types.va_list_type));
      case 'I': return types.PointerTo(kIntType);
      case 'U': return types.PointerTo(kUnsignedType);
      case 'M': return types.PointerTo(kLongType);
      case 'N': return types.PointerTo(kUnsignedLongType);
      case 'O': return types.PointerTo(kLongLongType);
      case 'Q': return types.PointerTo(kUnsignedLongLongType);
      default: return kVoidType;
    }
  }
};

}  // namespace

TypeId CheckCall(Context& context, NodeId node) { return Calls(context).CheckCall(node); }
void TypeImplicitFunction(Context& context, DeclId function) {
  Calls(context).TypeImplicitFunction(function);
}

}  // namespace huecc::frontend
