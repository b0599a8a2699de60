// Checks calls of the builtins that take many types.
#include <bit>

#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

class GenericBuiltins : CheckerPart {
 public:
  GenericBuiltins(Context& context, NodeId call)
      : CheckerPart(context),
        call_(call),
        name_(unit.decls[unit.CalleeOf(call)].name),
        arguments_(ast[ast.Get<Call>(call).arguments]) {}

  TypeId Check(Builtin builtin) {
    using enum Builtin;
    switch (builtin) {
      case kClassifyType:
      case kConstantP: return HasCount(1) ? kIntType : TypeId();
      case kAddOverflow:
      case kSubOverflow:
      case kMulOverflow: return CheckOverflow(true);
      case kAddOverflowP:
      case kSubOverflowP:
      case kMulOverflowP: return CheckOverflow(false);
      case kFpClassify: return CheckClassification(5);
      case kComplex: return CheckComplex();
      case kShuffle: return CheckShuffle();
      case kShuffleVector: return CheckShuffleVector();
      case kAtomicLoadN: return CheckAtomic("To");
      case kAtomicLoad: return CheckAtomic("vpo");
      case kAtomicStoreN: return CheckAtomic("vTo");
      case kAtomicStore: return CheckAtomic("vpo");
      case kAtomicExchangeN: return CheckAtomic("TTo");
      case kAtomicExchange: return CheckAtomic("vppo");
      case kAtomicCompareExchangeN: return CheckAtomic("bpTboo");
      case kAtomicCompareExchange: return CheckAtomic("bppboo");
      case kSyncBoolCompareAndSwap: return CheckAtomic("bTT");
      case kSyncValCompareAndSwap: return CheckAtomic("TTT");
      case kSyncLockTestAndSet: return CheckAtomic("TT");
      case kSyncLockRelease: return CheckAtomic("v");
      default: break;
    }
    if (builtin >= kIsNan && builtin <= kSignBit) return CheckClassification(0);
    if (builtin >= kIsGreater && builtin <= kIsUnordered) return CheckQuietComparison();
    return CheckAtomic(unit.names[name_].starts_with("__sync") ? "TT" : "TTo");
  }

 private:
  TypeId TypeAt(size_t index) const { return Converted(arguments_[index]); }

  bool HasCount(size_t count) {
    if (arguments_.size() == count) return true;
    report.Error(call_, "%s takes %s arguments, not %s", name_, count, arguments_.size());
    return false;
  }

  TypeId Refuse(size_t index, std::string_view expected) {
    return report.Error(arguments_[index], "argument %s of %s must be %s, not %s", index + 1, name_,
                        expected, TypeAt(index));
  }

  void Pass(uint32_t index, TypeId type) {
    ConvertAsIfByAssignment(context, arguments_[index], type,
                            {Purpose::kArgument, index + 1, name_});
  }

  TypeId CheckOverflow(bool stores) {
    if (!HasCount(3)) return {};
    for (size_t index = 0; index < (stores ? 2 : 3); ++index) {
      if (!types.IsInteger(TypeAt(index))) return Refuse(index, "an integer");
    }
    if (!stores) {
      // Of a bit-field, the width counts.
      if (const Member* field = BitFieldOf(unit, arguments_[2])) {
        Convert(arguments_[2], types.BitInt(field->bit_width, types[field->type].is_signed));
      }
      return kBoolType;
    }
    const TypeId result = types.IsPointer(TypeAt(2)) ? types.TargetOf(TypeAt(2)) : TypeId();
    if (types.kind(result) == TypeKind::kInteger && !result.Has(kConst)) return kBoolType;
    return Refuse(2, "a pointer to a modifiable integer");
  }

  // The floating value comes after `results` integers.
  TypeId CheckClassification(uint32_t results) {
    if (!HasCount(results + 1)) return {};
    for (uint32_t index = 0; index < results; ++index) Pass(index, kIntType);
    return types.IsFloating(TypeAt(results)) ? kIntType : Refuse(results, "a floating value");
  }

  TypeId CheckQuietComparison() {
    if (!HasCount(2)) return {};
    if (!types.IsReal(TypeAt(0))) return Refuse(0, "a real number");
    if (!types.IsReal(TypeAt(1))) return Refuse(1, "a real number");
    const TypeId common = types.CommonType(TypeAt(0), TypeAt(1));
    if (!types.IsFloating(common)) return Refuse(0, "a floating value");
    for (const NodeId argument : arguments_) Convert(argument, common);
    return kIntType;
  }

  TypeId CheckComplex() {
    if (!HasCount(2)) return {};
    if (!types.IsFloating(TypeAt(0))) return Refuse(0, "a floating value");
    if (!types.AreCompatible(TypeAt(0), TypeAt(1))) return Refuse(1, "of the first one's type");
    return types.ComplexOf(TypeAt(0));
  }

  TypeId CheckShuffle() {
    if (arguments_.size() != 2 && !HasCount(3)) return {};
    const size_t last = arguments_.size() - 1;
    const TypeId mask = TypeAt(last);
    if (!types.IsVector(TypeAt(0))) return Refuse(0, "a vector");
    if (!types.AreCompatible(TypeAt(0), TypeAt(last - 1)))
      return Refuse(1, "of the first one's type");
    const bool is_mask = types.IsVector(mask) && types.IsInteger(types.TargetOf(mask)) &&
                         types[mask].length == types[TypeAt(0)].length &&
                         types.SizeOf(mask) == types.SizeOf(TypeAt(0));
    return is_mask ? TypeAt(0) : Refuse(last, "an integer vector of the same shape");
  }

  TypeId CheckShuffleVector() {
    if (arguments_.size() < 3 && !HasCount(3)) return {};
    if (!types.IsVector(TypeAt(0))) return Refuse(0, "a vector");
    const TypeId element = types.TargetOf(TypeAt(0));
    if (!types.IsVector(TypeAt(1)) || types.TargetOf(TypeAt(1)) != element) {
      return Refuse(1, "a vector of the same elements");
    }
    const Int128 available = types[TypeAt(0)].length + types[TypeAt(1)].length;
    for (const NodeId argument : arguments_.subspan(2)) {
      const Int128 index = KnownInteger(unit, argument).value_or(available);
      if (index < -1 || index >= available) {
        return report.Error(argument, "an index must be a constant from -1 to %s",
                            static_cast<int64_t>(available - 1));
      }
    }
    const size_t length = arguments_.size() - 2;
    if (std::has_single_bit(length)) return types.VectorOf(element, length);
    return report.Error(call_, "the number of indices must be a power of two");
  }

  // `shape` has a letter for the result, and one for each argument after the object's address:
  //   T the object's type   p a pointer to it   o an order   b bool   v void
  TypeId CheckAtomic(std::string_view shape) {
    if (!HasCount(shape.size())) return {};
    const unsigned size = FindBuiltin(unit.names[name_])->object_size;
    if (size != 0 && types.IsPointer(TypeAt(0))) {
      Convert(arguments_[0], types.PointerTo(Types::IntegerOfSize(size, false).With(kVolatile)));
    }
    const TypeId object =
        types.IsPointer(TypeAt(0)) ? types.TargetOf(TypeAt(0)).Unqualified() : TypeId();
    const bool is_by_value = shape.contains('T');
    if (!object || !IsComplete(object) || types[object].is_variable_length) {
      return Refuse(0, "a pointer to an object of known size");
    }
    if (is_by_value && !types.IsInteger(object) && !types.IsPointer(object)) {
      return Refuse(0, "a pointer to an integer or to a pointer");
    }
    for (uint32_t index = 1; index < shape.size(); ++index) {
      if (shape[index] == 'p') {
        if (!types.IsPointer(TypeAt(index))) return Refuse(index, "a pointer");
      } else if (shape[index] == 'o' || shape[index] == 'b') {
        Pass(index, shape[index] == 'o' ? kIntType : kBoolType);
      } else if (types.IsInteger(TypeAt(index)) || types.IsPointer(TypeAt(index))) {
        Convert(arguments_[index], object);  // as in gcc, without a word
      } else {
        Pass(index, object);
      }
    }
    return shape[0] == 'T' ? object : shape[0] == 'b' ? kBoolType : kVoidType;
  }

  NodeId call_;
  NameId name_;
  std::span<const NodeId> arguments_;
};

}  // namespace

TypeId CheckGenericBuiltin(Context& context, NodeId call, Builtin builtin) {
  return GenericBuiltins(context, call).Check(builtin);
}

}  // namespace huecc::frontend
