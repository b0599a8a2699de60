// Traces addresses forward from their objects, and notes each use that loses the trail.
#include "passes/analysis/objects.h"

#include "ssa/simplify/patterns.h"

namespace huecc::passes {

Objects::Objects(Context& context, bool must_track)
    : context_(context),
      function_(context.function),
      entries_(function_.value_count()),
      tracks_escapes_(must_track) {
  for (const ValueId value : entries_.ids()) {
    const Opcode opcode = function_.opcode(value);
    if (opcode != kSlot && opcode != kGlobal && opcode != kParameter && opcode != kCall &&
        opcode != kAllocate)
      continue;
    if (Trace(value) && !tracks_escapes_) tracks_escapes_ = MayStayHidden(value);
  }
  if (!tracks_escapes_) return;

  std::vector<ValueId> phis;
  for (const BlockId block : context.analyses.order()) {
    for (const ValueId value : function_.instructions(block)) {
      const Instruction& instruction = function_[value];
      if (instruction.opcode == kPhi) {
        entries_[value] = {
            .object = OriginOfPhi(value), .is_traced = true, .is_distance = JoinsDistance(value)};
        if (instruction.type == kAddressType) phis.push_back(value);
      } else if (instruction.opcode == kLoad || instruction.opcode == kCompare) {
        entries_[value].is_traced = true;
      } else {
        if (instruction.type == kAddressType) Trace(value);
        NoteEscapes(value);
      }
    }
  }
  for (const ValueId phi : phis) NoteEscapes(phi);
  traced_count_ = entries_.size();
}

bool Objects::MayStayHidden(ValueId object) const {
  if (function_.Is(object, kSlot)) return !function_.slots.empty();
  if (!function_.Is(object, kGlobal)) return true;
  const SymbolUse use = context_.program.uses.GetOrDefault(function_.payload<SymbolId>(object));
  return use.is_confined && use.is_written;
}

ValueId Objects::TraceNew(ValueId value) {
  entries_.resize(function_.value_count());
  // In the order in which they were made, which keeps the recursion shallow.
  for (; tracks_escapes_ && traced_count_ < entries_.size(); ++traced_count_) {
    const ValueId made(traced_count_);
    Trace(made);
    // A simpler form of an address may lose the trail that the old one kept.
    if (!function_.Is(made, kLoad) && !function_.Is(made, kCompare)) NoteEscapes(made);
  }
  return Trace(value);
}

ValueId Objects::Trace(ValueId value) {
  constexpr int kMaxDepth = 16;
  if (entries_[value].is_traced) return entries_[value].object;
  // Where every object counts as escaped, it does no harm to lose a trail.
  if (!tracks_escapes_ && depth_ == kMaxDepth) return {};
  entries_[value].is_traced = true;
  ++depth_;
  entries_[value].object = Origin(value);
  --depth_;
  return entries_[value].object;
}

ValueId Objects::Origin(ValueId value) {
  if (function_.type(value) != kAddressType) return {};
  const auto of_operand = [&](int index) { return Trace(function_.operand(value, index)); };
  const auto is_distance = [&](int index) {
    return entries_[function_.operand(value, index)].is_distance;
  };
  switch (function_.opcode(value)) {
    case kSlot:
    case kAllocate: return value;
    case kGlobal:
      return context_.module.symbols[function_.payload<SymbolId>(value)].alias_of ? ValueId()
                                                                                  : value;
    case kParameter: {
      const auto index = function_.payload<uint64_t>(value);
      return index < 64 && (function_.restrict_parameters >> index & 1) ? value : ValueId();
    }
    case kCall: {
      const SymbolId callee = context_.CalleeOf(value);
      return callee && context_.module.symbols[callee].is_malloc ? value : ValueId();
    }
    case kAdd: {
      const ValueId left = of_operand(0);
      const ValueId right = of_operand(1);
      entries_[value].is_distance = is_distance(0) || is_distance(1);
      return entries_[value].is_distance || (left && right) ? ValueId() : left ? left : right;
    }
    case kSub: {
      const ValueId left = of_operand(0);
      const ValueId right = of_operand(1);
      entries_[value].is_distance = (right && right != left) || is_distance(0) || is_distance(1);
      // What is subtracted may be a pointer too, unless it is plainly an index.
      return IsPlainIndex(function_, function_.operand(value, 1)) ? left : ValueId();
    }
    case kNegate:
      entries_[value].is_distance = !IsPlainIndex(function_, function_.operand(value, 0));
      return {};
    case kSelect: {
      const bool is_one_object = of_operand(1) == of_operand(2);
      entries_[value].is_distance = is_distance(1) || is_distance(2);
      return is_one_object ? of_operand(1) : ValueId();
    }
    case kPhi: entries_[value].is_distance = JoinsDistance(value); return {};
    default: return {};
  }
}

bool Objects::JoinsDistance(ValueId phi) {
  return std::ranges::any_of(function_.operands(phi), [&](ValueId operand) {
    // The sweep that tracks escapes has traced all that comes before, and must not run ahead.
    if (!tracks_escapes_ && (function_.Is(operand, kSub) || function_.Is(operand, kPhi)))
      Trace(operand);
    return entries_[operand].is_distance;
  });
}

// A pointer that steps through a loop stays in the object where it started.
ValueId Objects::OriginOfPhi(ValueId phi) {
  if (function_.type(phi) != kAddressType) return {};
  ValueId object;
  for (ValueId operand : function_.operands(phi)) {
    const auto is_ahead = [&] {
      return !entries_[operand].is_traced && !function_.IsFloating(operand);
    };
    for (int steps = 0; steps < 4 && is_ahead(); ++steps) {
      if (!function_.Is(operand, kAdd) && !function_.Is(operand, kSub)) break;
      if (entries_[function_.operand(operand, 1)].is_distance) return {};
      operand = function_.operand(operand, 0);
    }
    if (operand == phi) continue;
    if (is_ahead() || !Trace(operand) || (object && Trace(operand) != object)) return {};
    object = Trace(operand);
  }
  return object;
}

void Objects::NoteEscapes(ValueId user) {
  const Opcode opcode = function_.opcode(user);
  if (opcode == kCopyMemory || opcode == kZeroMemory || opcode == kPrefetch || opcode == kBranch)
    return;
  // The first operand of these is only accessed or called.
  const size_t first = opcode == kStore || opcode == kCall ? 1 : 0;
  for (const ValueId operand : function_.operands(user).subspan(first)) {
    const ValueId object = entries_[operand].object;
    if (object && object != entries_[user].object) entries_[object].escapes = true;
  }
}

}  // namespace huecc::passes
