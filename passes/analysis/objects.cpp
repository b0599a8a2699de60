// Traces addresses forward from their objects, and notes each use that loses the trail.
#include "passes/analysis/objects.h"

#include "ssa/simplify/patterns.h"

namespace huecc::passes {

Objects::Objects(Context& context)
    : context_(context), function_(context.function), entries_(function_.value_count()) {
  std::vector<ValueId> phis;
  for (const BlockId block : context.analyses.order()) {
    for (const ValueId value : function_.instructions(block)) {
      if (function_.Is(value, kPhi)) {
        entries_[value] = {.object = OriginOfPhi(value), .is_traced = true};
        phis.push_back(value);
      } else {
        Trace(value);
        NoteEscapes(value);
      }
    }
  }
  for (const ValueId phi : phis) NoteEscapes(phi);
  for (; traced_count_ < entries_.size(); ++traced_count_) {
    if (function_.IsFloating(ValueId(traced_count_))) Trace(ValueId(traced_count_));
  }
}

// In the order in which they were made, which keeps the recursion shallow.
ValueId Objects::TraceNew(ValueId value) {
  entries_.resize(function_.value_count());
  for (; traced_count_ < entries_.size(); ++traced_count_) Trace(ValueId(traced_count_));
  return entries_[value].object;
}

ValueId Objects::Trace(ValueId value) {
  if (!std::exchange(entries_[value].is_traced, true)) entries_[value].object = Origin(value);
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
      const Opcode amount = function_.opcode(function_.operand(value, 1));
      return amount == kShiftLeft || amount == kMul || IsExtension(amount) ? left : ValueId();
    }
    case kSelect: return of_operand(1) == of_operand(2) ? of_operand(1) : ValueId();
    default: return {};
  }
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
      operand = function_.operand(operand, 0);
    }
    if (operand == phi) continue;
    if (is_ahead() || !Trace(operand) || (object && Trace(operand) != object)) return {};
    object = Trace(operand);
  }
  return object;
}

void Objects::NoteEscapes(ValueId user) {
  const std::span<const ValueId> operands = function_.operands(user);
  size_t first = 0;  // those before it are only accessed, called or compared
  switch (function_.opcode(user)) {
    case kLoad:
    case kCompare:
    case kCopyMemory:
    case kZeroMemory:
    case kPrefetch:
    case kBranch: return;
    case kStore:
    case kCall: first = 1; break;
    default: break;
  }
  const ValueId own_object = entries_[user].object;
  for (const ValueId operand : operands.subspan(first)) {
    if (function_.type(operand) != kAddressType) continue;
    const ValueId object = Trace(operand);
    if (object && object != own_object) entries_[object].escapes = true;
  }
}

}  // namespace huecc::passes
