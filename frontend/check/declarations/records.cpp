// Checks the members of a struct or union (C17 6.7.2.1), and lays them out as gcc does for the
// System V ABI.
#include <algorithm>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

// Gives members their places, one after another.
class Layout {
 public:
  Layout(const Types& types, bool is_union, uint32_t pack)
      : types_(types), is_union_(is_union), pack_(pack) {}

  // `requested` is the member's own alignment attribute, or 0.
  void Place(Member& member, bool is_packed, uint32_t requested) {
    if (is_union_) position_ = 0;
    const uint32_t natural = types_.AlignOf(member.type);
    member.alignment = Capped(std::max(is_packed ? 1 : natural, requested));
    if (!member.is_bit_field) {
      Align(member.alignment);
    } else if (member.bit_width == 0) {
      Align(std::max(natural, requested));  // packing does not touch this
    } else {
      if (requested != 0) Align(Capped(requested));
      if (!is_packed && pack_ == 0 && Straddles(member, natural)) Align(natural);
    }
    if (member.name || !member.is_bit_field) alignment_ = std::max(alignment_, member.alignment);
    member.offset = position_ / 8;
    member.bit_offset = position_ % 8;
    position_ += member.is_bit_field ? member.bit_width : Uint128{8} * types_.SizeOf(member.type);
    end_ = std::max(end_, position_);
  }

  uint32_t alignment() const { return alignment_; }
  Uint128 bytes() const { return (end_ + 7) / 8; }

 private:
  uint32_t Capped(uint32_t alignment) const {
    return pack_ != 0 ? std::min(alignment, pack_) : alignment;
  }

  void Align(uint32_t alignment) {
    const Uint128 mask = Uint128{8} * alignment - 1;
    position_ = (position_ + mask) & ~mask;
  }

  // Whether the bit-field would not lie within one aligned object of its type.
  bool Straddles(const Member& field, uint32_t alignment) const {
    const uint64_t into_unit = static_cast<uint64_t>(position_) % (uint64_t{8} * alignment);
    return into_unit + field.bit_width > 8 * types_.SizeOf(field.type);
  }

  const Types& types_;
  bool is_union_;
  uint32_t pack_;
  Uint128 position_ = 0, end_ = 0;  // in bits
  uint32_t alignment_ = 1;
};

class RecordBuilder : CheckerPart {
 public:
  RecordBuilder(Context& context, NodeId node)
      : CheckerPart(context),
        node_(node),
        definition_(ast.Get<RecordDefinition>(node)),
        is_union_(tag().kind == TagKind::kUnion),
        is_packed_(FindAttribute(ast, ast[definition_.attributes], AttributeKind::kPacked)),
        is_big_endian_(AsksForBigEndian(context, ast[definition_.attributes])),
        layout_(types, is_union_, definition_.pack) {}

  TypeId Define() {
    const size_t sizes = context.sizes.size();
    for (const NodeId member : ast[definition_.members]) {
      if (ast.Is<StaticAssert>(member)) {
        CheckStaticAssert(context, member);
      } else {
        CheckMembers(member);
      }
    }
    context.sizes.resize(sizes);
    if (members_.empty()) report.Extension(node_, "structs and unions without members");
    CheckFlexibleArrays();
    PublishMembers();
    Complete();
    return tag().type;
  }

 private:
  Tag& tag() const { return types.tags[definition_.tag]; }

  void CheckMembers(NodeId declaration) {
    const auto [specifiers, declarators] = ast.Get<MemberDeclaration>(declaration);
    const uint32_t keywords = ast.Get<Specifiers>(specifiers).keywords;
    if (const uint32_t wrong =
            keywords & (Specifier::kStorageClasses | Specifier::kFunctionSpecifiers)) {
      report.Error(specifiers, "a member cannot be '%s'", SpellSpecifiers(wrong));
    }
    const TypeId specified = BuildSpecifiedType(context, specifiers);
    for (const NodeId declarator : ast[declarators]) CheckMember(declarator, specifiers, specified);
    if (!ast[declarators].empty()) return;
    const NodeId inner = ast.Get<Specifiers>(specifiers).type;
    if (inner && ast.Is<RecordDefinition>(inner) && specified &&
        !types.tags[types[specified].tag].name) {
      report.Needs(Standard::kC11, declaration, "anonymous structs and unions");
      AddMember({.type = specified, .location = ast.location(inner)},
                GatherAttributes(ast, specifiers, {}));
    } else if (specified) {
      report.Warn(WarningId::kConstraint, declaration, "the declaration does not declare a member");
    }
  }

  void CheckMember(NodeId node, NodeId specifiers, TypeId specified) {
    const auto [declarator, width, trailing] = ast.Get<MemberDeclarator>(node);
    Member member{.name = declarator ? ast.Get<Declarator>(declarator).name : NameId(),
                  .type = BuildDeclaredType(context, specified, specifiers, declarator,
                                            DeclaratorSite::kMember),
                  .location = ast.location(node)};
    AttributeList attributes = GatherAttributes(ast, specifiers, declarator);
    attributes.insert(attributes.end(), ast[trailing].begin(), ast[trailing].end());
    const TypeId type = member.type;
    if (types.IsFunction(type)) {
      member.type = report.Error(node, "the member %s is declared as a function", member.name);
    } else if (types[type].is_variably_modified) {
      member.type = report.Error(
          node, "the size of the member %s is not constant, which is not supported", member.name);
    } else if (!IsComplete(type) && !types.IsArray(type)) {
      member.type =
          report.Error(node, "the member %s has the incomplete type %s", member.name, type);
    } else if (width) {
      CheckBitField(node, member, attributes);
    }
    AddMember(member, attributes);
  }

  void CheckBitField(NodeId node, Member& member, std::span<const NodeId> attributes) {
    const NodeId expression = ast.Get<MemberDeclarator>(node).width;
    const auto width = CheckIntegerConstant(context, expression, "the width of a bit-field");
    const TypeId type = std::exchange(member.type, {});
    if (!types.IsInteger(type) || type.Has(kAtomic)) {
      report.Error(node, "the bit-field %s cannot have type %s", member.name, type);
    } else if (FindAttribute(ast, attributes, AttributeKind::kAlignas)) {
      report.Error(node, "'_Alignas' cannot be applied to the bit-field %s", member.name);
    } else if (!width) {
      return;
    } else if (*width < 0) {
      report.Error(expression, "the bit-field %s has a negative width", member.name);
    } else if (*width > types[type].width) {
      report.Error(expression, "the bit-field %s is wider than its type %s", member.name, type);
    } else if (*width == 0 && member.name) {
      report.Error(expression, "the bit-field %s has a name, but a width of zero", member.name);
    } else {
      member.type = type;
      member.is_bit_field = true;
      member.bit_width = *width;
    }
  }

  void AddMember(Member member, std::span<const NodeId> attributes) {
    member.position = members_.size();
    member.is_deprecated = FindAttribute(ast, attributes, AttributeKind::kDeprecated) ||
                           FindAttribute(ast, attributes, AttributeKind::kUnavailable);
    const bool is_packed = is_packed_ || FindAttribute(ast, attributes, AttributeKind::kPacked);
    layout_.Place(member, is_packed, RequestedAlignment(context, attributes, member.type));

    TypeId element = member.type;
    while (types.IsArray(element)) element = types.TargetOf(element);
    member.is_big_endian = is_big_endian_ && types.IsArithmetic(element);
    members_.push_back(member);

    const bool holds_const =
        types.IsRecord(element) && types.tags[types[element].tag].has_const_member;
    tag().has_const_member |= element.Has(kConst) || holds_const;
    tag().has_errors |= !member.type;
  }

  void CheckFlexibleArrays() {
    for (Member& member : members_) {
      if (types.IsRecord(member.type) && types.tags[types[member.type].tag].has_flexible_array &&
          !is_union_) {
        report.Extension(member.location, "members that have a flexible array member");
      }
      if (IsComplete(member.type)) continue;
      const bool follows_a_name = std::any_of(members_.data(), &member, [](const Member& earlier) {
        return earlier.name || !earlier.is_bit_field;
      });
      const char* problem = is_union_                     ? "is in a union"
                            : &member != &members_.back() ? "is not at the end of the struct"
                            : !follows_a_name             ? "is the struct's only named member"
                                                          : nullptr;
      if (problem != nullptr && !tag().has_errors) {
        member.type =
            report.Error(member.location, "the flexible array member %s %s", member.name, problem);
      }
      if (!ast.is_extension(node_))
        report.Needs(Standard::kC99, member.location, "flexible array members");
      tag().has_flexible_array = true;
    }
  }

  // The members of an anonymous member are listed again, as seen from this record.
  void PublishMembers() {
    const uint32_t start = types.members.size();
    for (const Member& member : members_) Publish(member, start);
    for (const Member& holder : members_) {
      if (holder.name || !types.IsRecord(holder.type)) continue;
      const Slice inner = types.tags[types[holder.type].tag].visible;
      for (uint32_t index = inner.start; index < inner.start + inner.size; ++index) {
        Member member = types.members[MemberId(index)];
        if (!member.name) continue;
        member.type = member.type.With(holder.type.qualifiers());
        member.offset += holder.offset;
        member.alignment = std::min(member.alignment, holder.alignment);
        member.position = holder.position;
        Publish(member, start);
      }
    }
    tag().members = {start, static_cast<uint32_t>(members_.size())};
    tag().visible = {start, types.members.size() - start};
  }

  void Publish(const Member& member, uint32_t start) {
    const MemberId id = types.members.Add(member);
    if (!member.name) return;
    const MemberId other = std::exchange(context.latest_member_named.Grow(member.name), id);
    if (!other || other.index() < start) return;
    const bool is_later = member.position >= types.members[other].position;
    report.Error(types.members[is_later ? id : other].location, "duplicate member %s", member.name);
    report.Note(types.members[is_later ? other : id].location, "the previous declaration is here");
  }

  void Complete() {
    const auto attributes = ast[definition_.attributes];
    const uint32_t alignment =
        std::max(layout_.alignment(), RequestedAlignment(context, attributes, {}));
    uint64_t size = AlignUp(layout_.bytes(), alignment);
    if (layout_.bytes() > kMaxObjectSize) {
      report.Error(node_, "%s is too large: the limit is 2^60 bytes", tag().type);
      size = 0;
    }

    Type& type = types.Edit(tag().type);
    type.may_alias = static_cast<bool>(FindAttribute(ast, attributes, AttributeKind::kMayAlias));
    type.is_transparent = is_union_ && !members_.empty() &&
                          FindAttribute(ast, attributes, AttributeKind::kTransparentUnion);
    if (IsC23() && tag().name) IdentifyWithEarlier(alignment);
    types.CompleteRecord(definition_.tag, size, alignment);
  }

  // C23 6.2.7: records with one tag and the same members are compatible. Here they become one type.
  void IdentifyWithEarlier(uint32_t alignment) {
    Type& type = types.Edit(tag().type);
    std::vector<TagId>& namesakes = context.records_named[tag().name];
    const TagId repeated = tag().repeats ? types[types.tags[tag().repeats].type].tag : TagId();
    for (const TagId earlier :
         repeated ? std::span(&repeated, 1) : std::span<const TagId>(namesakes)) {
      type.origin = types.tags[earlier].type;  // first, since a member may point to the record
      if (types.kind(type.origin) == type.kind && IsComplete(type.origin) &&
          types.AlignOf(type.origin) == alignment &&
          std::ranges::equal(types.MembersOf(type.origin), members_,
                             [&](const Member& a, const Member& b) { return AreAlike(a, b); })) {
        type.tag = earlier;
        return;
      }
    }
    type.origin = tag().type;
    namesakes.push_back(definition_.tag);
    if (!repeated) return;
    report.Error(node_, "redefinition of %s with other members", tag().type);
    report.Note(types.tags[repeated].location, "the previous definition is here");
  }

  bool AreAlike(const Member& a, const Member& b) const {
    if (a.name != b.name || a.offset != b.offset || a.bit_offset != b.bit_offset ||
        a.bit_width != b.bit_width)
      return false;
    if (a.name || !types.IsRecord(a.type) || !types.IsRecord(b.type))
      return types.AreCompatible(a.type, b.type);
    return std::ranges::equal(types.MembersOf(a.type), types.MembersOf(b.type),
                              [&](const Member& x, const Member& y) { return AreAlike(x, y); });
  }

  NodeId node_;
  RecordDefinition definition_;
  bool is_union_, is_packed_, is_big_endian_;
  Layout layout_;
  absl::InlinedVector<Member, 16> members_;
};

}  // namespace

TypeId DefineRecord(Context& context, NodeId definition) {
  return RecordBuilder(context, definition).Define();
}

}  // namespace huecc::frontend
