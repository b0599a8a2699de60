// Checks the expressions that designate objects, and what is done with those.
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/parse/suggestions.h"

namespace huecc::frontend {
namespace {

// Members of larger records are found by hashing.
constexpr uint32_t kMaxSearchedMembers = 24;

class Lvalues : CheckerPart {
 public:
  using CheckerPart::CheckerPart;

  TypeId Use(NodeId node) {
    NodeFacts& facts = Facts(node);
    const TypeId type = facts.type;
    if (types.kind(type) >= TypeKind::kArray || !IsComplete(type)) return UseNonScalar(node, type);
    if (facts.is_lvalue) {
      facts.has_side_effects |= type.Has(kVolatile) || type.Has(kAtomic);
      if (context.function.tracks_initialization) NoteRead(context, node);
      if (context.folding == Folding::kInitializer) FoldLoad(node, false);
    }
    return Convert(node, type);
  }

  bool RequireModifiable(NodeId node, std::string_view action) {
    const TypeId type = TypeOf(node);
    if (!type) return false;
    if (types.IsArray(type) || types.IsFunction(type) || !IsComplete(type)) {
      report.Error(node, "cannot %s something of type %s", action, type);
    } else if (!Facts(node).is_lvalue) {
      report.Error(node, "cannot %s this expression: it is not an lvalue", action);
    } else if (type.Has(kConst)) {
      ReportConst(node, action);
    } else if (types.IsRecord(type) && types.tags[types[type].tag].has_const_member) {
      report.Error(node, "cannot %s an object of type %s, which has a const member", action, type);
    } else {
      return true;
    }
    return false;
  }

  MemberId Find(TypeId record, NameId name, NodeId where) {
    if (!types.IsRecord(record)) {
      report.Error(where, "request for the member %s in %s, which is not a struct or union", name,
                   record);
      return {};
    }
    const TagId tag = types[record].tag;
    const Slice visible = types.tags[tag].visible;
    const MemberId found =
        visible.size > kMaxSearchedMembers ? FindByHash(tag, name) : Search(visible, name);
    if (!found) ReportMissingMember(record, name, where);
    return found;
  }

  TypeId CheckName(NodeId node) {
    DeclId id = ast.Get<Name>(node).decl;
    if (!context.late_links.empty() && context.late_links.contains(id)) id = context.late_links[id];
    Decl& decl = unit.decls[id];
    Facts(node).detail = id.index();
    if (decl.is_implicit && !decl.type) TypeImplicitFunction(context, id);
    if (decl.is_deprecated || decl.is_unavailable) WarnIfDeprecated(context, node, id);
    decl.is_referenced = decl.is_read = true;
    decl.is_evaluated |= context.unevaluated == 0;
    if (decl.kind == DeclKind::kEnumerator) {
      Facts(node).constant = ConstantId(decl.contents);
      Facts(node).is_integer_constant_expression = true;
    } else if (decl.kind == DeclKind::kVariable) {
      Facts(node).is_lvalue = true;
      if (decl.is_constexpr) FoldConstexpr(node, decl.type);
    }
    if (!decl.type && (id == context.inferred || report.error_count() == 0)) {
      report.Error(node, "%s is used before its type is known", decl.name);
    }
    if (decl.linkage == Linkage::kInternal) NoteStaticInInline(context, node, id);
    return decl.type;
  }

  TypeId CheckSubscript(NodeId node) {
    auto [base, index] = ast.Get<Subscript>(node);
    const bool is_vector = types.IsVector(CheckExpression(context, base));
    is_subscripted_ = !context.language.pedantic;  // gcc allows that of a register array
    TypeId pointer = is_vector ? Convert(base, TypeOf(base)) : Use(base);
    TypeId index_type = CheckValue(context, index);
    InheritEffects(node, base);
    InheritEffects(node, index);
    if (!pointer || !index_type) return {};
    if (types.IsPointer(index_type) && !is_vector) {
      std::swap(base, index);
      std::swap(pointer, index_type);
    }
    if (!is_vector && !types.IsPointer(pointer)) {
      return report.Error(base, "cannot subscript %s: it is not an array or a pointer", pointer);
    }
    if (!types.IsInteger(index_type)) {
      return report.Error(index, "a subscript must be an integer, not %s", index_type);
    }
    if (types[index_type].origin == kCharType && !IsFolded(index)) {
      report.Warn(WarningId::kCharSubscripts, index, "a subscript has type 'char'");
    }
    Convert(index, kLongType);
    if (IsFolded(index) && ast.Is<Name>(base)) WarnIfOutOfBounds(node, base, index);
    Facts(node).is_lvalue = !is_vector || Facts(base).is_lvalue;
    if (is_vector) return types.TargetOf(pointer).With(TypeOf(base).qualifiers());
    if (types.IsFunction(types.TargetOf(pointer))) {
      return report.Error(base, "cannot subscript %s, a pointer to a function", pointer);
    }
    return RequireSteppable(context, node, pointer) ? types.TargetOf(pointer) : TypeId();
  }

  TypeId CheckMemberAccess(NodeId node) {
    const auto [base, name, is_arrow] = ast.Get<MemberAccess>(node);
    TypeId record = is_arrow ? CheckValue(context, base) : CheckExpression(context, base);
    InheritEffects(node, base);
    if (!record) return {};
    if (is_arrow) {
      if (!types.IsPointer(record)) {
        return report.Error(node, "'->' needs a pointer, not %s%s", record,
                            types.IsRecord(record) ? "; did you mean '.'?" : "");
      }
      record = types.TargetOf(record);
    } else if (types.IsPointer(record) && types.IsRecord(types.TargetOf(record))) {
      return report.Error(node, "%s is a pointer; did you mean '->'?", record);
    } else {
      Convert(base, record);
    }
    const MemberId member = Find(record, name, node);
    if (!member) return {};
    if (types.members[member].is_deprecated) {
      report.Warn(WarningId::kDeprecatedDeclarations, node, "%s is deprecated", name);
    }
    Facts(node).detail = member.index();
    Facts(node).is_lvalue = is_arrow || Facts(base).is_lvalue;
    const TypeId type = types.members[member].type.With(record.qualifiers() & (kConst | kVolatile));
    if (!is_arrow && type.Has(kConst)) {
      const DeclId variable = VariableOf(unit, base);
      if (variable && unit.decls[variable].is_constexpr) FoldConstexpr(node, type);
    }
    return type;
  }

  TypeId CheckAddressOf(NodeId node, NodeId operand) {
    const Temporarily addressed(context.addressed, true);
    const TypeId type = CheckExpression(context, operand);
    InheritEffects(node, operand);
    if (!type) return {};
    if (types.IsFunction(type)) return UseNonScalar(operand, type);
    if (!Facts(operand).is_lvalue) {
      return report.Error(
          node, "cannot take the address of a value of type %s: it is not an lvalue", type);
    }
    if (const Member* field = BitFieldOf(unit, operand)) {
      return report.Error(node, "cannot take the address of the bit-field %s", field->name);
    }
    NodeId holder = operand;
    while (ast.Is<Subscript>(holder) && types.IsArray(TypeOf(ast.Get<Subscript>(holder).base)))
      holder = ast.Get<Subscript>(holder).base;
    if (ast.Is<MemberAccess>(holder) && unit.MemberOf(holder).is_big_endian &&
        !types.IsArray(type)) {
      return report.Error(node, "cannot take the address of a member in reverse byte order");
    }
    return TakeAddress(operand) ? types.PointerTo(type) : TypeId();
  }

  TypeId CheckDereference(NodeId node, NodeId operand) {
    const TypeId pointer = CheckValue(context, operand);
    InheritEffects(node, operand);
    if (!types.IsPointer(pointer)) {
      return report.Error(node, "cannot dereference %s: it is not a pointer", pointer);
    }
    Facts(node).is_lvalue = !types.IsFunction(types.TargetOf(pointer));
    return types.TargetOf(pointer);
  }

 private:
  TypeId UseNonScalar(NodeId node, TypeId type) {
    if (types.IsArray(type)) {
      return Convert(node, TakeAddress(node) ? types.PointerTo(types.TargetOf(type)) : TypeId());
    }
    if (types.IsFunction(type)) {
      const NodeId name = unit.Unwrap(node);
      const Decl* decl = ast.Is<Name>(name) ? &unit.decls[unit.DeclOf(name)] : nullptr;
      if (decl != nullptr && decl->builtin > Builtin::kLibrary) {
        return report.Error(node, "the builtin %s can only be called", decl->name);
      }
      return Convert(node, types.PointerTo(type));
    }
    if (!IsComplete(type) && !types.IsVoid(type)) {
      return Convert(node,
                     report.Error(node, "cannot use a value of the incomplete type %s", type));
    }
    Facts(node).has_side_effects |= type.Has(kVolatile);
    return Convert(node, type);
  }

  bool TakeAddress(NodeId lvalue) {
    const DeclId variable = VariableOf(unit, lvalue);
    if (!variable) return true;
    Decl& decl = unit.decls[variable];
    decl.is_address_taken = true;
    if (!decl.is_register || is_subscripted_) return true;
    report.Error(lvalue, "cannot take the address of the register variable %s", decl.name);
    return false;
  }

  // A macro may guard the access in a way that only the optimizer sees through.
  void WarnIfOutOfBounds(NodeId node, NodeId base, NodeId index) {
    const Type& array = types[TypeOf(base)];
    if (array.length == 0 || context.unevaluated != 0 ||
        SourceManager::IsInMacro(ast.location(node)))
      return;
    const auto position = static_cast<int64_t>(*KnownInteger(unit, index));
    const bool may_be_past_end = context.addressed || types.IsArray(array.target);
    if (static_cast<uint64_t>(position) < array.length + (may_be_past_end ? 1 : 0)) return;
    report.Warn(WarningId::kArrayBounds, node, "the index %s is outside the bounds of %s", position,
                TypeOf(base));
  }

  void FoldConstexpr(NodeId node, TypeId type) {
    Facts(node).type = type;
    FoldLoad(node, types.IsInteger(type));
  }

  void FoldLoad(NodeId node, bool is_strictly_constant) {
    if (IsFolded(node)) return;
    const std::optional<Constant> value = LoadConstant(unit, node);
    if (value && value->kind == Constant::Kind::kNumber) {
      SetConstant(context, node, *value, is_strictly_constant);
    }
  }

  void ReportConst(NodeId node, std::string_view action) {
    if (ast.Is<Name>(node)) {
      const Decl& decl = unit.decls[unit.DeclOf(node)];
      report.Error(node, "cannot %s %s, which has the const type %s", action, decl.name, decl.type);
      report.Note(decl.location, "it is declared here");
    } else {
      report.Error(node, "cannot %s a read-only location of type %s", action, TypeOf(node));
    }
  }

  MemberId Search(Slice visible, NameId name) const {
    for (uint32_t index = visible.start; index < visible.start + visible.size; ++index) {
      if (types.members[MemberId(index)].name == name) return MemberId(index);
    }
    return {};
  }

  // A record's members are entered when the first one is looked for.
  MemberId FindByHash(TagId tag, NameId name) {
    auto& table = context.members_of_large_records;
    if (const auto found = table.find({tag, name}); found != table.end()) return found->second;
    if (!table.try_emplace({tag, NameId()}).second) return {};
    const Slice visible = types.tags[tag].visible;
    for (uint32_t index = visible.start; index < visible.start + visible.size; ++index) {
      table.try_emplace({tag, types.members[MemberId(index)].name}, index);
    }
    return FindByHash(tag, name);
  }

  void ReportMissingMember(TypeId record, NameId name, NodeId where) {
    const Tag& tag = types.tags[types[record].tag];
    if (tag.has_errors) return;
    if (!IsComplete(record)) {
      report.Error(where, "cannot use the member %s of the incomplete type %s", name, record);
      report.Note(tag.location, "it is declared here");
      return;
    }
    report.Error(where, "%s has no member named %s", record.Unqualified(), name);
    NearestName nearest(unit.names, name);
    for (uint32_t index = 0; index < tag.visible.size; ++index) {
      nearest.Consider(types.members[MemberId(tag.visible.start + index)].name);
    }
    if (nearest.best()) report.Note(where, "did you mean %s?", nearest.best());
  }

  bool is_subscripted_ = false;
};

}  // namespace

DeclId VariableOf(const TranslationUnit& unit, NodeId lvalue) {
  const Ast& ast = unit.ast;
  while (true) {
    lvalue = unit.Unwrap(lvalue);
    switch (ast.kind(lvalue)) {
      case NodeKind::kName: return unit.DeclOf(lvalue);
      case NodeKind::kCompoundLiteral: return ast.Get<CompoundLiteral>(lvalue).object;
      case NodeKind::kMemberAccess:
        if (ast.Get<MemberAccess>(lvalue).is_arrow) return {};
        lvalue = ast.Get<MemberAccess>(lvalue).base;
        break;
      case NodeKind::kSubscript:
        lvalue = ast.Get<Subscript>(lvalue).base;
        if (!unit.types.IsVector(unit.TypeOf(lvalue))) return {};
        break;
      case NodeKind::kUnary:
        if (ast.Get<Unary>(lvalue).op < UnaryOperator::kReal) return {};
        lvalue = ast.Get<Unary>(lvalue).operand;
        break;
      default: return {};
    }
  }
}

const Member* BitFieldOf(const TranslationUnit& unit, NodeId node) {
  node = unit.Unwrap(node);
  if (!unit.ast.Is<MemberAccess>(node) || !unit.TypeOf(node)) return nullptr;
  return unit.MemberOf(node).is_bit_field ? &unit.MemberOf(node) : nullptr;
}

TypeId UseValue(Context& context, NodeId node) { return Lvalues(context).Use(node); }
bool RequireModifiable(Context& context, NodeId node, std::string_view action) {
  return Lvalues(context).RequireModifiable(node, action);
}
MemberId FindMember(Context& context, TypeId record, NameId name, NodeId where) {
  return Lvalues(context).Find(record, name, where);
}
TypeId CheckName(Context& context, NodeId node) { return Lvalues(context).CheckName(node); }
TypeId CheckSubscript(Context& context, NodeId node) {
  return Lvalues(context).CheckSubscript(node);
}
TypeId CheckMemberAccess(Context& context, NodeId node) {
  return Lvalues(context).CheckMemberAccess(node);
}
TypeId CheckAddressOf(Context& context, NodeId node, NodeId operand) {
  return Lvalues(context).CheckAddressOf(node, operand);
}
TypeId CheckDereference(Context& context, NodeId node, NodeId operand) {
  return Lvalues(context).CheckDereference(node, operand);
}

}  // namespace huecc::frontend
