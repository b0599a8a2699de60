// Gives enumerators their values, and an enum its underlying type (C23 6.7.3.3).
#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

class Enums : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId Define(NodeId node) {
    const auto [tag, underlying, enumerators, attributes] = ast.Get<EnumDefinition>(node);
    if (underlying) {
      FixType(tag, underlying);
    } else if (types.tags[tag].has_fixed_type) {
      report.Error(node, "%s was declared with a fixed underlying type", types.tags[tag].type);
    }
    const TypeId fixed = types.tags[tag].has_fixed_type ? types.tags[tag].type : TypeId();
    for (const NodeId enumerator : ast[enumerators]) CheckEnumerator(enumerator, fixed);
    types.tags[tag].definition = node;
    context.needs_nodes = true;
    if (fixed) return fixed;

    types.CompleteEnum(tag, ChooseType(node, ast[attributes]));
    const TypeId type = types.tags[tag].type;
    if (const uint32_t alignment = RequestedAlignment(context, ast[attributes], {})) {
      types.Edit(type).alignment = alignment;
    }
    if (Fits(lowest_, kIntType) && Fits(highest_, kIntType)) return type;
    for (const NodeId enumerator : ast[enumerators]) {
      Decl& decl = unit.decls[ast.Get<Enumerator>(enumerator).decl];
      if (decl.type && (decl.type != kIntType || IsC23())) decl.type = type;
    }
    return type;
  }

  TypeId Refer(NodeId node) {
    const auto [tag, underlying] = ast.Get<TagReference>(node);
    if (underlying) FixType(tag, underlying);
    const TypeId type = types.tags[tag].type;
    if (types.IsEnum(type) && !IsComplete(type))
      report.Extension(node, "forward references to enums");
    return type;
  }

 private:
  bool Fits(Int128 value, TypeId type) const {
    return IntegerFormatOf(types[type]).CanRepresent(value, {128, true});
  }

  void FixType(TagId id, NodeId type_name) {
    const TypeId type = CheckTypeName(context, type_name).Unqualified();
    Tag& tag = types.tags[id];
    if (tag.kind != TagKind::kEnum) return;
    if (!types.IsInteger(type) || types.IsEnum(type) || types[type].is_bit_precise) {
      report.Error(type_name, "%s cannot be the underlying type of an enum", type);
    } else if (IsComplete(tag.type) &&
               (!tag.has_fixed_type || tag.underlying != types[type].origin)) {
      report.Error(type_name, "%s was declared with another underlying type", tag.type);
    } else {
      tag.has_fixed_type = true;
      types.CompleteEnum(id, type);
    }
  }

  void CheckEnumerator(NodeId node, TypeId fixed) {
    const auto [id, expression, attributes] = ast.Get<Enumerator>(node);
    Int128 value = next_;
    if (expression) {
      const auto given = CheckIntegerConstant(context, expression, "the value of an enumerator");
      value = given.value_or(value);
      if (given) type_ = types.Promote(Converted(expression));
    }
    Decl& decl = unit.decls[id];
    if (fixed && !Fits(value, fixed)) {
      report.Error(node, "the value of %s does not fit in %s", decl.name,
                   types.tags[types[fixed].tag].underlying);
      value = 0;
    } else if (!Fits(value, kLongType) && !Fits(value, kUnsignedLongType)) {
      report.Error(node, "the value of %s does not fit in 64 bits", decl.name);
      value = 0;
    } else if (Fits(value, kIntType)) {
      type_ = kIntType;
    } else if (!fixed) {
      if (!Fits(value, type_) && !IsC23())
        report.Error(node, "the value of %s overflows %s", decl.name, type_);
      if (!Fits(value, type_)) type_ = Fits(value, kLongType) ? kLongType : kUnsignedLongType;
      report.Needs(Standard::kC23, node, "enumerators outside the range of 'int'");
    }
    decl.type = fixed ? fixed : type_;
    decl.contents = unit.numbers.Add({value}).index();
    ApplyAttributes(context, id, ast[attributes]);
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
    next_ = value + 1;
  }

  TypeId ChooseType(NodeId node, std::span<const NodeId> attributes) {
    const bool is_packed =
        static_cast<bool>(FindAttribute(ast, attributes, AttributeKind::kPacked));
    for (uint64_t size = is_packed ? 1 : 4; size <= 8; size *= 2) {
      const TypeId type = Types::IntegerOfSize(size, lowest_ < 0);
      if (!Fits(lowest_, type) || !Fits(highest_, type)) continue;
      const TypeId moded = ApplyBaseAttributes(context, type, attributes);
      if (!types.IsInteger(moded)) return type;
      if (Fits(lowest_, moded) && Fits(highest_, moded)) return moded;
      break;
    }
    report.Error(node, "the values of this enum do not all fit in one underlying type");
    return kLongType;
  }

  Int128 next_ = 0, lowest_ = 0, highest_ = 0;
  TypeId type_ = kIntType;  // of the latest enumerator
};

}  // namespace

TypeId DefineEnum(Context& context, NodeId definition) { return Enums(context).Define(definition); }
TypeId ReferToTag(Context& context, NodeId reference) { return Enums(context).Refer(reference); }

}  // namespace huecc::frontend
