// Conversions of constants, and address constants (C17 6.6p9).
#include "frontend/ast/constants.h"

#include <algorithm>

#include "frontend/ast/translation_unit.h"

namespace huecc::frontend {
namespace {

using Kind = Constant::Kind;
using MaybeConstant = std::optional<Constant>;

bool IsZero(const Type& type, Number number) {
  return type.kind == TypeKind::kFloating ? number.floating == 0 : number.integer == 0;
}

Number ConvertReal(Number number, const Type& from, const Type& to) {
  Number result;
  if (to.kind == TypeKind::kFloating) {
    result.floating =
        from.kind == TypeKind::kFloating
            ? Round(FloatFormatOf(to), number.floating)
            : IntegerToFloat(FloatFormatOf(to), number.integer, IntegerFormatOf(from));
  } else if (from.kind == TypeKind::kFloating) {
    result.integer = FloatToInteger(IntegerFormatOf(to), number.floating).value;
  } else {
    result.integer = IntegerFormatOf(to).Wrap(number.integer);
  }
  return result;
}

Constant Integer(Int128 value) { return {.real = {value}}; }

MaybeConstant Offset(MaybeConstant address, Int128 bytes) {
  if (!address) return address;
  const uint64_t sum = static_cast<uint64_t>(address->real.integer) + static_cast<uint64_t>(bytes);
  address->real.integer = address->kind == Kind::kNumber ? Int128{sum} : static_cast<int64_t>(sum);
  return address;
}

class Evaluator {
 public:
  explicit Evaluator(const TranslationUnit& unit, int depth = 0)
      : unit_(unit), ast_(unit.ast), types_(unit.types), depth_(depth) {}

  MaybeConstant Converted(NodeId node) const { return Convert(Value(node), node); }

  MaybeConstant Load(NodeId lvalue) const {
    const TypeId type = unit_.TypeOf(lvalue);
    if (!types_.IsScalar(type) || type.Has(kVolatile) || depth_ > kMaxLoads) return {};
    if (ast_.Is<MemberAccess>(lvalue) && unit_.MemberOf(lvalue).is_bit_field) return {};
    const MaybeConstant address = Locate(lvalue);
    if (!address) return {};
    const auto offset = static_cast<uint64_t>(address->real.integer);
    if (address->kind == Kind::kStringAddress) return LoadFromString(address->string, offset, type);
    MaybeConstant value = LoadFromObject(address->decl, offset, type);
    if (value) value->is_loaded = true;
    return value;
  }

  MaybeConstant Locate(NodeId lvalue) const {
    const MaybeConstant address = Address(lvalue);
    if (!address || address->kind == Kind::kStringAddress) return address;
    if (address->kind != Kind::kDeclAddress) return {};
    const Decl& decl = unit_.decls[address->decl];
    if (decl.kind != DeclKind::kVariable || decl.is_weak ||
        unit_.InitializerOf(address->decl) == nullptr)
      return {};
    // A compound literal may have been written to, if its address was kept in a pointer.
    const bool is_new_literal = !decl.name && !address->is_loaded;
    return is_new_literal || decl.type.Has(Qualifier::kConst) ? address : std::nullopt;
  }

 private:
  // Arithmetic is folded once, so only a chain of const pointers makes one load lead to another.
  static constexpr int kMaxLoads = 16;

  MaybeConstant Convert(const MaybeConstant& value, NodeId node) const {
    const TypeId to = unit_.ConvertedTypeOf(node);
    return to ? Convert(value, node, to) : value;
  }

  MaybeConstant Convert(const MaybeConstant& value, NodeId node, TypeId to) const {
    if (!value || (types_.IsBool(to) && IsWeakAddress(unit_, *value))) return {};
    return ConvertConstant(types_, *value, unit_.ValueTypeOf(node), to);
  }

  MaybeConstant Value(NodeId node) const {
    const TypeId type = unit_.TypeOf(node);
    if (!type) return {};
    if (const Number* folded = unit_.FoldedValueOf(node)) {
      return Constant{folded[0], types_.IsComplex(type) ? folded[1] : Number()};
    }
    if (types_.IsArray(type) || types_.IsFunction(type)) return StaticAddress(node);
    if (unit_.IsLvalue(node)) return types_.IsPointer(type) ? Load(node) : std::nullopt;
    switch (ast_.kind(node)) {
      case NodeKind::kUnary: return ValueOfUnary(ast_.Get<Unary>(node));
      case NodeKind::kBinary: return ValueOfSum(node);
      case NodeKind::kCast: return Converted(ast_.Get<Cast>(node).operand);
      case NodeKind::kConditional: return ValueOfConditional(ast_.Get<Conditional>(node));
      case NodeKind::kGeneric:
      case NodeKind::kChoose: return Value(unit_.SelectedBy(node));
      case NodeKind::kLabelAddress:
        return Constant{.kind = Kind::kLabelAddress, .label = ast_.Get<LabelAddress>(node).label};
      default: return {};
    }
  }

  MaybeConstant ValueOfUnary(Unary unary) const {
    if (unary.op == UnaryOperator::kPlus) return Converted(unary.operand);
    return unary.op == UnaryOperator::kAddressOf ? StaticAddress(unary.operand) : std::nullopt;
  }

  MaybeConstant ValueOfConditional(Conditional node) const {
    const MaybeConstant truth = Convert(Value(node.condition), node.condition, kBoolType);
    if (!truth) return {};
    if (truth->real.integer == 0) return Converted(node.otherwise);
    return Converted(node.then ? node.then : node.condition);
  }

  bool IsSum(NodeId node) const {
    if (!ast_.Is<Binary>(node) || unit_.FoldedValueOf(node) != nullptr) return false;
    const BinaryOperator op = ast_.Get<Binary>(node).op;
    return op == BinaryOperator::kAdd || op == BinaryOperator::kSubtract;
  }

  MaybeConstant ValueOfSum(NodeId node) const {
    std::vector<NodeId> chain;
    for (; IsSum(node); node = ast_.Get<Binary>(node).left) chain.push_back(node);
    if (chain.empty()) return {};
    MaybeConstant value = Value(node);
    for (; value && !chain.empty(); chain.pop_back()) {
      const Binary sum = ast_.Get<Binary>(chain.back());
      const MaybeConstant left = Convert(value, sum.left);
      const MaybeConstant right = Converted(sum.right);
      const TypeId type = unit_.TypeOf(chain.back());
      if (!left || !right || !(types_.IsInteger(type) || types_.IsPointer(type))) return {};
      value =
          sum.op == BinaryOperator::kAdd ? Add(*left, *right, type) : Subtract(*left, *right, sum);
    }
    return value;
  }

  // The bytes that one step of an operand of this type covers; nothing if that is variable.
  std::optional<uint64_t> StrideOf(TypeId type) const {
    if (!types_.IsPointer(type)) return 1;
    const Type& target = types_[types_.TargetOf(type)];
    return target.is_variable_length ? std::nullopt : std::optional(target.size);
  }

  MaybeConstant Step(const Constant& base, uint64_t count, TypeId type) const {
    const auto stride = StrideOf(type);
    return stride ? Offset(base, count * *stride) : std::nullopt;
  }

  MaybeConstant Add(const Constant& left, const Constant& right, TypeId type) const {
    if (right.kind == Kind::kNumber) return Step(left, right.real.integer, type);
    return left.kind == Kind::kNumber ? Step(right, left.real.integer, type) : std::nullopt;
  }

  MaybeConstant Subtract(Constant left, const Constant& right, Binary sum) const {
    const TypeId type = unit_.ConvertedTypeOf(sum.left);
    const bool is_of_pointers = types_.IsPointer(unit_.ConvertedTypeOf(sum.right));
    if (right.kind == Kind::kNumber && !is_of_pointers) {
      return Step(left, -static_cast<uint64_t>(right.real.integer), type);
    }
    const auto stride = static_cast<int64_t>(StrideOf(type).value_or(0));
    if (left.kind != right.kind || left.kind == Kind::kLabelDifference || stride == 0) return {};
    const auto distance = static_cast<int64_t>(left.real.integer - right.real.integer);
    if (left.decl == right.decl && left.string == right.string && left.label == right.label) {
      return Integer(distance / stride);
    }
    if (left.kind != Kind::kLabelAddress || stride != 1) return {};
    return Constant{.real = {distance},
                    .kind = Kind::kLabelDifference,
                    .label = left.label,
                    .subtracted_label = right.label};
  }

  MaybeConstant StaticAddress(NodeId lvalue) const {
    const MaybeConstant address = Address(lvalue);
    const bool is_static =
        !address || !address->decl || unit_.decls[address->decl].storage == Storage::kStatic;
    return is_static ? address : std::nullopt;
  }

  // Goes through automatic objects too, since constants can be loaded from those.
  MaybeConstant Address(NodeId node) const {
    if (!unit_.TypeOf(node)) return {};
    switch (ast_.kind(node)) {
      case NodeKind::kName: return Constant{.kind = Kind::kDeclAddress, .decl = unit_.DeclOf(node)};
      case NodeKind::kString: return Constant{.kind = Kind::kStringAddress, .string = node};
      case NodeKind::kCompoundLiteral:
        return Constant{.kind = Kind::kDeclAddress, .decl = ast_.Get<CompoundLiteral>(node).object};
      case NodeKind::kUnary: return AddressOfUnary(node, ast_.Get<Unary>(node));
      case NodeKind::kSubscript: return AddressOfElement(node, ast_.Get<Subscript>(node));
      case NodeKind::kMemberAccess: {
        const MemberAccess access = ast_.Get<MemberAccess>(node);
        return Offset(access.is_arrow ? Value(access.base) : Address(access.base),
                      unit_.MemberOf(node).offset);
      }
      case NodeKind::kGeneric:
      case NodeKind::kChoose: return Address(unit_.SelectedBy(node));
      default: return {};
    }
  }

  MaybeConstant AddressOfUnary(NodeId node, Unary unary) const {
    if (unary.op == UnaryOperator::kDereference) return Value(unary.operand);
    if (!unit_.IsLvalue(node)) return {};
    const bool is_second = unary.op == UnaryOperator::kImaginary;
    return Offset(Address(unary.operand), is_second ? types_.SizeOf(unit_.TypeOf(node)) : 0);
  }

  MaybeConstant AddressOfElement(NodeId node, Subscript subscript) const {
    auto [base, index] = subscript;
    if (types_.IsInteger(unit_.TypeOf(base))) std::swap(base, index);
    const Type& element = types_[unit_.TypeOf(node)];
    const MaybeConstant position = Converted(index);
    if (!position || position->kind != Kind::kNumber || element.is_variable_length) return {};
    return Offset(types_.IsPointer(unit_.TypeOf(base)) ? Value(base) : Address(base),
                  static_cast<uint64_t>(position->real.integer) * element.size);
  }

  MaybeConstant LoadFromString(NodeId string, uint64_t offset, TypeId type) const {
    const std::string_view bytes = unit_.strings[ast_.Get<String>(string).bytes];
    const uint64_t size = types_.SizeOf(type);
    if (!types_.IsInteger(type) || offset >= bytes.size() || size > bytes.size() - offset)
      return {};
    Uint128 bits = 0;
    std::memcpy(&bits, bytes.data() + offset, size);
    return Integer(IntegerFormatOf(types_[type]).Wrap(bits));
  }

  MaybeConstant LoadFromObject(DeclId object, uint64_t offset, TypeId type) const {
    const Initializer* initializer = unit_.InitializerOf(object);
    if (offset >= initializer->size) return {};
    const auto items = unit_.ItemsOf(*initializer);
    const auto next = std::ranges::upper_bound(items, offset, {}, &InitializerItem::offset);
    if (next != items.end() && next->offset < offset + types_.SizeOf(type)) return {};
    // It may be a string that goes on behind items which override its characters.
    const auto covering =
        std::find_if(std::reverse_iterator(next), items.rend(), [&](const InitializerItem& item) {
          return offset < item.offset + types_.SizeOf(item.type);
        });
    if (covering == items.rend()) return ConvertConstant(types_, {}, kIntType, type);
    const InitializerItem& item = *covering;
    if (types_.IsArray(item.type)) return LoadFromString(item.value, offset - item.offset, type);
    const bool is_same = item.offset == offset && item.bit_width == 0 &&
                         types_.AreCompatible(item.type.Unqualified(), type.Unqualified());
    return is_same ? Evaluator(unit_, depth_ + 1).Converted(item.value) : std::nullopt;
  }

  const TranslationUnit& unit_;
  const Ast& ast_;
  const Types& types_;
  int depth_;
};

}  // namespace

IntegerFormat IntegerFormatOf(const Type& type) {
  return {type.width != 0 ? type.width : 64U, type.is_signed};
}

FloatFormat FloatFormatOf(const Type& type) {
  return type.width == 32   ? FloatFormat::kF32
         : type.width == 64 ? FloatFormat::kF64
                            : FloatFormat::kF80;
}

bool IsWeakAddress(const TranslationUnit& unit, const Constant& value) {
  return value.decl && unit.decls[value.decl].is_weak;
}

bool IsZero(const Types& types, const Constant& number, TypeId type) {
  if (!types.IsComplex(type)) return IsZero(types[type], number.real);
  const Type& part = types[types.TargetOf(type)];
  return IsZero(part, number.real) && IsZero(part, number.imaginary);
}

MaybeConstant ConvertConstant(const Types& types, Constant value, TypeId from, TypeId to) {
  if (!types.IsScalar(from) || !types.IsScalar(to)) return {};
  if (from == to) return value;
  if (value.kind != Kind::kNumber) {
    if (types.IsFloating(to) || types.IsComplex(to)) return {};
    if (value.kind == Kind::kLabelDifference) return types.IsBool(to) ? MaybeConstant() : value;
    if (types.IsBool(to)) return Integer(1);
    return types.SizeOf(to) == 8 ? value : MaybeConstant();
  }
  if (types.IsBool(to)) return Integer(IsZero(types, value, from) ? 0 : 1);
  const Type& source = types[types.IsComplex(from) ? types.TargetOf(from) : from];
  const Type& target = types[types.IsComplex(to) ? types.TargetOf(to) : to];
  Constant result{ConvertReal(value.real, source, target)};
  if (types.IsComplex(to) && types.IsComplex(from)) {
    result.imaginary = ConvertReal(value.imaginary, source, target);
  }
  return result;
}

MaybeConstant EvaluateConstant(const TranslationUnit& unit, NodeId expression) {
  return Evaluator(unit).Converted(expression);
}

MaybeConstant LoadConstant(const TranslationUnit& unit, NodeId lvalue) {
  return Evaluator(unit).Load(lvalue);
}

MaybeConstant LocateConstant(const TranslationUnit& unit, NodeId lvalue) {
  return Evaluator(unit).Locate(lvalue);
}

}  // namespace huecc::frontend
