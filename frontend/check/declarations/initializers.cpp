// Flattens an initializer (C17 6.7.9) into a list of offsets and values. A cursor walks over the
// subobjects: it advances after each value, jumps at a designator, and descends by itself where
// braces are left out.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/declarations/initializer_items.h"
#include "frontend/check/expressions/expressions.h"

namespace huecc::frontend {
namespace {

constexpr uint64_t kMaxRepeatedItems = 1 << 24;

// A place to initialize: an item that has no value yet.
using Subobject = InitializerItem;

// An aggregate that the cursor is inside of, and the position in it.
struct Level {
  TypeId type;
  uint64_t offset = 0;
  bool is_big_endian = false;
  uint64_t index = 0;
};
Level Inside(const Subobject& aggregate) {
  return {aggregate.type, aggregate.offset, aggregate.is_big_endian};
}

using Cursor = absl::InlinedVector<Level, 4>;

// [first ... last] initializes `last`, and the items are then copied to the elements below it.
struct Range {
  uint64_t further_elements, stride;
};
using Ranges = absl::InlinedVector<Range, 1>;

class Flattener : CheckerPart {
 public:
  Flattener(Context& context, DeclId object)
      : CheckerPart(context),
        decl_(unit.decls[object]),
        is_constant_(decl_.storage != Storage::kAutomatic || decl_.is_constexpr),
        items_(types) {}

  void Flatten(NodeId initializer, bool is_checked) {
    const bool is_list = ast.Is<InitializerList>(initializer);
    // An automatic compound literal inside a static initializer may yet be copied into it.
    const Temporarily folding(context.folding,
                              is_constant_ ? Folding::kInitializer : context.folding);
    const bool has_variable_rows = types.IsArray(decl_.type) && !IsComplete(decl_.type) &&
                                   types[types.TargetOf(decl_.type)].is_variable_length;
    if (has_variable_rows ||
        (types[decl_.type].is_variable_length && !(is_list && ItemsOf(initializer).empty()))) {
      decl_.type = report.Error(initializer, "a variable length array cannot be initialized");
    }
    if (is_list) {
      InitializeFromList({.type = decl_.type}, initializer);
    } else {
      if (!is_checked) CheckExpression(context, initializer);
      Store({.type = decl_.type}, initializer);
    }
    if (!IsComplete(decl_.type)) CompleteArray(initializer);
    const auto start = static_cast<uint32_t>(unit.initializer_items.size());
    items_.Finish(unit.initializer_items);
    decl_.contents = unit.initializers.size();
    unit.initializers.push_back(
        {{start, static_cast<uint32_t>(unit.initializer_items.size() - start)},
         std::max(types.SizeOf(decl_.type), open_end_)});
  }

 private:
  std::span<const NodeId> ItemsOf(NodeId list) const {
    return ast[ast.Get<InitializerList>(list).items];
  }

  bool IsAggregate(TypeId type) const {
    return types.IsArray(type) || types.IsRecord(type) || types.IsVector(type);
  }

  void CompleteArray(NodeId initializer) {
    if (open_length_ == 0 && ast.Is<InitializerList>(initializer) && ItemsOf(initializer).empty()) {
      report.Extension(initializer, "arrays of size zero");
    }
    decl_.type = types.ArrayOf(types.TargetOf(decl_.type), open_length_);
  }

  // ---- The cursor

  uint64_t CountOf(TypeId type) const {
    if (types.IsRecord(type)) return types.MembersOf(type).size();
    if (IsComplete(type)) return types[type].length;
    return kMaxObjectSize / std::max<uint64_t>(types.SizeOf(types.TargetOf(type)), 1);
  }

  // Moves past unnamed bit-fields. Returns whether a subobject is left.
  bool Settle(Level& level) const {
    if (!types.IsRecord(level.type)) return level.index < CountOf(level.type);
    const auto members = types.MembersOf(level.type);
    while (level.index < members.size() && members[level.index].is_bit_field &&
           !members[level.index].name) {
      ++level.index;
    }
    return level.index < members.size();
  }

  void Advance(Cursor& cursor) const {
    while (true) {
      Level& level = cursor.back();
      level.index =
          types.kind(level.type) == TypeKind::kUnion ? CountOf(level.type) : level.index + 1;
      if (Settle(level) || cursor.size() == 1) return;
      cursor.pop_back();
    }
  }

  Subobject Enter(const Level& level) {
    if (!types.IsRecord(level.type)) {
      const TypeId element = types.TargetOf(level.type);
      if (!IsComplete(level.type)) Extend(level.offset, level.index + 1, element);
      return {.offset = level.offset + level.index * types.SizeOf(element),
              .type = element,
              .is_big_endian = level.is_big_endian};
    }
    if (types.kind(level.type) == TypeKind::kUnion) ChooseMember(level);
    const Member& member = types.MembersOf(level.type)[level.index];
    return {level.offset + member.offset, member.type, {}, member.bit_offset, member.bit_width,
            member.is_big_endian};
  }

  // Only one member of a union holds a value.
  void ChooseMember(const Level& level) {
    const auto [entry, is_new] =
        union_members_.try_emplace({level.offset, types[level.type].tag}, level.index);
    if (std::exchange(entry->second, level.index) != level.index)
      items_.Clear(level.offset, level.type);
  }

  // The object itself is an array without a length, or ends with one.
  void Extend(uint64_t offset, uint64_t length, TypeId element) {
    open_length_ = std::max(open_length_, length);
    open_end_ = std::max(open_end_, offset + length * types.SizeOf(element));
  }

  // ---- Lists

  void InitializeFromList(const Subobject& target, NodeId list) {
    const auto items = ItemsOf(list);
    if (!IsAggregate(target.type)) return InitializeScalarFromList(target, list);
    if (!items.empty() && !MayInitialize(target, list)) return CheckIgnored(list);
    items_.Clear(target.offset, target.type);
    if (!items.empty() && ast.Is<String>(items[0]) && TakesString(target.type)) {
      CheckExpression(context, items[0]);
      Store(target, items[0]);
      return CheckExcess(items.subspan(1), target.type);
    }
    Cursor cursor{Inside(target)};
    bool has_excess = false;
    for (const NodeId item : items) {
      if (ast.Is<Designation>(item)) {
        InitializeDesignated(cursor, item);
      } else if (Settle(cursor.back())) {
        InitializeNext(cursor, item);
      } else if (std::exchange(has_excess, true)) {
        CheckIgnored(item);
      } else {
        CheckExcess({&item, 1}, target.type);
      }
    }
  }

  void InitializeScalarFromList(const Subobject& target, NodeId list) {
    const auto items = ItemsOf(list);
    if (!target.type) return CheckIgnored(list);
    if (items.empty()) {
      items_.Erase(target);
    } else if (ast.Is<Designation>(items[0])) {
      report.Error(items[0], "a designator cannot be used for the scalar type %s", target.type);
    } else if (ast.Is<InitializerList>(items[0])) {
      report.Warn(WarningId::kConstraint, items[0],
                  "too many braces around a scalar's initializer");
      InitializeScalarFromList(target, items[0]);
    } else {
      CheckExpression(context, items[0]);
      Store(target, items[0]);
    }
    if (items.size() > 1) CheckExcess(items.subspan(1), target.type);
  }

  // GNU C allows values for a flexible array member at the end of a static object.
  bool MayInitialize(const Subobject& target, NodeId where) {
    if (IsComplete(target.type) || (target.offset == 0 && target.type == decl_.type)) return true;
    const bool is_own = types.IsRecord(decl_.type) &&
                        types.tags[types[decl_.type].tag].has_flexible_array &&
                        types.MembersOf(decl_.type).back().offset == target.offset;
    if (decl_.storage == Storage::kAutomatic || !is_own) {
      report.Error(where,
                   "a flexible array member can be initialized only at the end of a static object");
      return false;
    }
    report.Extension(where, "initializing a flexible array member");
    return true;
  }

  void CheckExcess(std::span<const NodeId> items, TypeId type) {
    if (items.empty()) return;
    if (!types.IsRecord(type) || !types.tags[types[type].tag].has_errors) {
      report.Warn(WarningId::kConstraint, items[0], "excess elements in the initializer of %s",
                  type);
    }
    for (const NodeId item : items) CheckIgnored(item);
  }

  // For the errors inside it.
  void CheckIgnored(NodeId item) {
    if (ast.Is<Designation>(item)) item = ast.Get<Designation>(item).value;
    if (!ast.Is<InitializerList>(item)) {
      CheckExpression(context, item);
      return;
    }
    for (const NodeId inner : ItemsOf(item)) CheckIgnored(inner);
  }

  void InitializeNext(Cursor& cursor, NodeId value) {
    Subobject target = Enter(cursor.back());
    if (ast.Is<InitializerList>(value)) {
      InitializeFromList(target, value);
      return Advance(cursor);
    }
    CheckExpression(context, value);
    while (IsAggregate(target.type) && !IsWholeValue(target.type, value)) {
      Level inner = Inside(target);
      if (!Settle(inner)) {
        report.Warn(WarningId::kConstraint, value, "excess elements in the initializer of %s",
                    target.type);
        return Advance(cursor);
      }
      if (!MayInitialize(target, value)) return;
      cursor.push_back(inner);
      target = Enter(inner);
    }
    if (MayInitialize(target, value)) Store(target, value);
    Advance(cursor);
  }

  bool TakesString(TypeId type) const {
    return types.IsArray(type) && types.kind(types.TargetOf(type)) == TypeKind::kInteger;
  }

  // Whether `value` initializes all of an aggregate, and not just its first scalar.
  bool IsWholeValue(TypeId aggregate, NodeId value) const {
    if (types.IsArray(aggregate)) {
      return TakesString(aggregate) ? ast.Is<String>(unit.Unwrap(value)) : !TypeOf(value);
    }
    return types.IsVector(aggregate)
               ? types.IsVector(TypeOf(value))
               : types.AreCompatible(aggregate.Unqualified(), TypeOf(value).Unqualified());
  }

  // ---- Designators

  void InitializeDesignated(Cursor& cursor, NodeId node) {
    const auto [designators, value] = ast.Get<Designation>(node);
    cursor.resize(1);
    Ranges ranges;
    for (const NodeId designator : ast[designators]) {
      bool is_valid = true;
      if (designator != ast[designators][0]) {
        const Subobject outer = Enter(cursor.back());
        is_valid = MayInitialize(outer, designator);
        cursor.push_back(Inside(outer));
      }
      if (!is_valid || !(ast.Is<MemberDesignator>(designator)
                             ? MoveToMember(cursor, designator)
                             : MoveToElement(cursor.back(), designator, ranges))) {
        cursor.resize(1);
        return CheckIgnored(value);
      }
    }
    const size_t start = items_.size();
    if (!ranges.empty() && ast.Is<InitializerList>(value)) {
      items_.Erase(Enter(cursor.back()));  // repeated too, since lower elements may have values
    }
    InitializeNext(cursor, value);
    for (const Range& range : ranges) Repeat(node, start, range);
  }

  void Repeat(NodeId where, size_t start, Range range) {
    const size_t end = items_.size();
    if (end == start) return;
    if (Uint128{range.further_elements} * (end - start) + end > kMaxRepeatedItems) {
      report.Error(where, "ranges in one initializer may give at most %s values",
                   kMaxRepeatedItems);
      return;
    }
    for (uint64_t below = range.further_elements; below > 0; --below) {
      items_.RepeatBelow(start, end, below * range.stride);
    }
  }

  bool MoveToMember(Cursor& cursor, NodeId designator) {
    const NameId name = ast.Get<MemberDesignator>(designator).member;
    while (true) {
      Level& level = cursor.back();
      const MemberId member = FindMember(context, level.type, name, designator);
      if (!member) return false;
      level.index = types.members[member].position;
      if (types.MembersOf(level.type)[level.index].name) return true;
      cursor.push_back(Inside(Enter(level)));
    }
  }

  bool MoveToElement(Level& level, NodeId designator, Ranges& ranges) {
    const auto [first, last] = ast.Get<IndexDesignator>(designator);
    const auto low = CheckIntegerConstant(context, first, "an array designator");
    const auto high = last ? CheckIntegerConstant(context, last, "an array designator") : low;
    if (!low || !high) return false;
    if (!types.IsArray(level.type)) {
      report.Error(designator, "an array designator cannot be used for %s", level.type);
    } else if (*low < 0 || *high >= CountOf(level.type)) {
      report.Error(designator, "the index %s is outside the bounds of %s",
                   static_cast<int64_t>(*low < 0 ? *low : *high), level.type);
    } else if (*high < *low) {
      report.Error(designator, "the range of indices is empty");
    } else {
      level.index = *high;
      if (*high > *low)
        ranges.push_back(
            {static_cast<uint64_t>(*high - *low), types.SizeOf(types.TargetOf(level.type))});
      return true;
    }
    return false;
  }

  // ---- Values, which have been checked

  void Store(Subobject target, NodeId value) {
    if (!target.type || !TypeOf(value)) {
      open_length_ = std::max<uint64_t>(open_length_, 1);
      return;
    }
    target.value = value;
    if (types.IsArray(target.type)) return StoreArray(target);
    UseValue(context, value);
    const uint32_t errors = report.error_count();
    ConvertAsIfByAssignment(context, value, target.type, {Purpose::kInitialization});
    if (!Converted(value) || report.error_count() != errors) return;
    if (is_constant_) return StoreConstant(target);
    if (context.language.pedantic && target.type != decl_.type && !EvaluateConstant(unit, value)) {
      report.Needs(Standard::kC99, value, "elements of an initializer that are not constant");
    }
    items_.Add(target);
  }

  void StoreArray(Subobject target) {
    target.value = unit.Unwrap(target.value);
    const TypeId source = TypeOf(target.value);
    const TypeId element = types.TargetOf(target.type);
    const bool is_string = ast.Is<String>(target.value);
    const bool is_literal = ast.Is<CompoundLiteral>(target.value) && is_constant_ &&
                            types.AreCompatible(target.type.Unqualified(), source.Unqualified());
    if (!is_literal && !(is_string && MatchesCharacters(element, types.TargetOf(source)))) {
      if (is_string) {
        report.Error(target.value, "cannot initialize %s from a string of type %s", target.type,
                     source);
      } else {
        report.Error(target.value, "the array %s needs a list in braces as its initializer",
                     target.type);
      }
      return;
    }
    if (!IsComplete(target.type)) {
      Extend(target.offset, types[source].length, element);
      target.type = types.ArrayOf(element, types[source].length);
    } else if (is_string && types[source].length - 1 > types[target.type].length) {
      report.Warn(WarningId::kConstraint, target.value, "the string is too long for %s",
                  target.type);
    }
    if (is_string) return items_.Add(target);
    StoreConstant(target);
  }

  bool MatchesCharacters(TypeId element, TypeId character) const {
    if (types.SizeOf(character) != 1) return types.AreCompatible(element.Unqualified(), character);
    return types.kind(element) == TypeKind::kInteger &&
           types[element].rank == types[kCharType].rank;
  }

  void StoreConstant(Subobject target) {
    if (!types.IsScalar(target.type)) return StoreConstantAggregate(target);
    const std::optional<Constant> value = EvaluateConstant(unit, target.value);
    if (!value || (value->kind != Constant::Kind::kNumber && !target.can_hold_address())) {
      return ReportNotConstant(target.value);
    }
    if (decl_.is_constexpr) CheckExact(target, *value);
    items_.Add(target);
  }

  // The value must come from an initializer that is constant itself, whose items are copied.
  void StoreConstantAggregate(Subobject target) {
    NodeId node = target.value;
    while (ast.Is<Cast>(node) || ast.Is<Generic>(node) || ast.Is<Choose>(node)) {
      const bool is_cast = ast.Is<Cast>(node);
      node = is_cast ? ast.Get<Cast>(node).operand : unit.SelectedBy(node);
      if (is_cast && types.IsScalar(unit.ValueTypeOf(node))) {  // to a union or a vector
        items_.Clear(target.offset, target.type);
        return StoreConstant({target.offset, Convert(node, unit.ValueTypeOf(node)), node});
      }
    }
    const std::optional<Constant> source = LocateConstant(unit, node);
    if (!source || !source->decl) return ReportNotConstant(target.value);
    if (!unit.decls[source->decl].is_constexpr)
      report.Extension(node, "objects in constant initializers");
    items_.Clear(target.offset, target.type);
    const auto begin = static_cast<uint64_t>(source->real.integer);
    const uint64_t end = begin + types.SizeOf(TypeOf(node));
    for (InitializerItem item : unit.ItemsOf(*unit.InitializerOf(source->decl))) {
      const uint64_t item_end = (items_.EndOf(item) + 7) / 8;
      if (item_end <= begin || item.offset >= end) continue;
      if (item.offset < begin || item_end > end) return ReportNotConstant(target.value);
      item.offset += target.offset - begin;
      if (types.IsArray(item.type)) {
        items_.Add(item);
      } else {
        StoreConstant(item);
      }
    }
  }

  void ReportNotConstant(NodeId value) {
    report.Error(value, "the initializer of a %s object is not a constant",
                 decl_.is_constexpr ? "'constexpr'" : "static");
  }

  // C23 6.7.2p5: converting the value of a constexpr object must not change it.
  void CheckExact(const Subobject& target, const Constant& value) {
    const TypeId source = unit.ValueTypeOf(target.value);
    bool is_exact = value.kind == Constant::Kind::kNumber;
    if (!is_exact || types.IsPointer(target.type)) {
      is_exact = is_exact && value.real.integer == 0;
    } else if (types.IsInteger(target.type)) {
      IntegerFormat format = IntegerFormatOf(types[target.type]);
      if (target.bit_width != 0) format.width = target.bit_width;
      is_exact =
          types.IsInteger(source) && format.CanRepresent(unit.FoldedValueOf(target.value)->integer,
                                                         IntegerFormatOf(types[source]));
    } else if (types.IsFloating(target.type) && types.IsReal(source)) {
      const auto original =
          ConvertConstant(types, {*unit.FoldedValueOf(target.value)}, source, kLongDoubleType);
      is_exact = !std::islessgreater(original->real.floating, value.real.floating);
    }
    if (!is_exact) {
      report.Error(target.value, "a 'constexpr' object of type %s cannot hold exactly this value",
                   target.type);
    }
  }

  Decl& decl_;
  bool is_constant_;
  InitializerItems items_;
  uint64_t open_length_ = 0, open_end_ = 0;
  absl::flat_hash_map<std::pair<uint64_t, TagId>, uint64_t> union_members_;
};

}  // namespace

void Initialize(Context& context, DeclId object, NodeId initializer, bool is_checked) {
  context.needs_nodes = true;
  Flattener(context, object).Flatten(initializer, is_checked);
}

}  // namespace huecc::frontend
