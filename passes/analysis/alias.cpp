// The alias queries. Each takes constant time.
#include "passes/analysis/alias.h"

#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

constexpr int64_t kUnknownSize = int64_t{1} << 60;

}  // namespace

bool IsReadOnly(const Program& program, SymbolId symbol) {
  const SymbolUse use = program.uses.GetOrDefault(symbol);
  return program.module.symbols[symbol].is_constant || (use.is_confined && !use.is_written);
}

Location AliasAnalysis::Span(ValueId address, int64_t size) {
  auto [base, offset] = SplitOffset(function_, address);
  if (!FitsSigned(offset, 32)) std::tie(base, offset) = std::pair(address, 0);
  return {base, objects_.Of(address), offset, std::min(size, kUnknownSize)};
}

Location AliasAnalysis::LocationOf(ValueId access) {
  const ValueId address = function_.operand(access, 0);
  if (!function_.Is(access, kLoad) && !function_.Is(access, kStore)) {
    return Span(address, function_.payload<int64_t>(access));
  }
  const auto [offset, tag] = function_.payload<MemoryAccess>(access);
  return {address, objects_.Of(address), offset, SizeOf(AccessedType(function_, access)), tag};
}

bool AliasAnalysis::IsPrivate(ValueId object) const {
  // After a longjmp, control comes back by a way that the graph does not show.
  return object && !function_.Is(object, kGlobal) && !objects_.Escapes(object) &&
         !function_.calls_returns_twice;
}

bool AliasAnalysis::IsHiddenFromPointers(ValueId object) const {
  if (objects_.Escapes(object)) return false;
  return !function_.Is(object, kGlobal) ||
         context_.program.uses.GetOrDefault(function_.payload<SymbolId>(object)).is_confined;
}

bool AliasAnalysis::IsAlwaysReadable(const Location& location) const {
  uint64_t size = 0;
  if (function_.Is(location.address, kSlot)) {
    size = function_.slots[function_.payload<SlotId>(location.address)].size;
  } else if (function_.Is(location.address, kGlobal)) {
    const Symbol& symbol = context_.module.symbols[function_.payload<SymbolId>(location.address)];
    if (symbol.data) size = context_.module.data[symbol.data].size;
  }
  return location.offset >= 0 && static_cast<uint64_t>(location.offset + location.size) <= size;
}

bool AliasAnalysis::MayAlias(const Location& first, const Location& second) const {
  if (first.address == second.address) {
    return first.offset < second.offset + second.size && second.offset < first.offset + first.size;
  }
  if (!first.tag.MayAlias(second.tag)) return false;
  if (first.object == second.object) return true;
  const ValueId known = first.object ? first.object : second.object;
  if (first.object && second.object) return false;
  if (function_.Is(known, kGlobal) &&
      context_.module.symbols[function_.payload<SymbolId>(known)].is_constant) {
    return false;  // one of the two accesses is a write, or the question is idle
  }
  // What a parameter points to existed before this call's slots did.
  const ValueId unknown = first.object ? second.address : first.address;
  if (function_.Is(known, kSlot) && function_.Is(unknown, kParameter)) return false;
  return !IsHiddenFromPointers(known);
}

bool AliasAnalysis::CallMayWrite(ValueId call, const Location& location) {
  switch (context_.RoutineOf(call)) {
    case Routine::kMemcpy:
    case Routine::kMemmove:
    case Routine::kMemset:
    case Routine::kStrcpy:
      return MayAlias(Span(function_.operand(call, 1), kUnknownSize), location);
    case Routine::kMath:  // errno is an int of its own, and is reached through a pointer
      return !location.object && location.tag.member == 0 &&
             (location.size == 4 || location.tag.type == 0) &&
             !function_.Is(location.address, kAdd);
    default: return context_.EffectsOf(call).writes.MayAlias(location.tag);
  }
}

bool AliasAnalysis::MayWrite(ValueId value, const Location& location) {
  const Instruction& instruction = function_[value];
  const bool is_ordered = instruction.flags.order != AtomicOrder::kNone;
  switch (instruction.opcode) {
    case kStore:
    case kCopyMemory:
    case kZeroMemory:
      if (MayAlias(LocationOf(value), location)) return true;
      [[fallthrough]];
    case kLoad:
      if (!is_ordered) return false;
      break;
    case kPrefetch: return false;
    default:
      if (!HasTrait(instruction.opcode, kWritesMemory)) return false;
  }
  if (IsPrivate(location.object)) return false;
  if (location.object && function_.Is(location.object, kGlobal) &&
      IsReadOnly(context_.program, function_.payload<SymbolId>(location.object))) {
    return false;
  }
  return instruction.opcode != kCall || CallMayWrite(value, location);
}

bool AliasAnalysis::MayRead(ValueId value, const Location& location) {
  const Instruction& instruction = function_[value];
  if (instruction.opcode == kLoad && MayAlias(LocationOf(value), location)) return true;
  if (instruction.opcode == kCopyMemory) return MayAlias(SourceOf(value), location);
  if (IsPrivate(location.object)) {
    // What a `restrict` parameter points to is seen again once a call has left by longjmp or exit.
    return instruction.opcode == kCall && function_.Is(location.object, kParameter) &&
           context_.EffectsOf(value).must_run;
  }
  if (instruction.opcode == kCall) {
    // A call that may not come back lets whatever runs in its place see memory.
    const Effects effects = context_.EffectsOf(value);
    return effects.must_run || !effects.reads.empty();
  }
  if (instruction.flags.order != AtomicOrder::kNone) return true;
  return instruction.opcode != kLoad && HasTrait(instruction.opcode, kReadsMemory);
}

}  // namespace huecc::passes
