// Whether two accesses may touch the same bytes: by base and offset, by object and escape, and by
// C's type rules.
#pragma once

#include "passes/analysis/objects.h"

namespace huecc::passes {

struct Location {
  ValueId address;
  ValueId object;  // if known
  int64_t offset = 0;
  int64_t size = 0;
  AliasTag tag;

  bool IsSame(const Location& other) const {
    return address == other.address && offset == other.offset && size == other.size;
  }
  bool Covers(const Location& other) const {
    return address == other.address && offset <= other.offset &&
           other.offset + other.size <= offset + size;
  }
};

// Two accesses with one address value are taken to have been made with one instance of it, which a
// walk around a loop must not carry past the address's definition.
class AliasAnalysis {
 public:
  explicit AliasAnalysis(Context& context)
      : context_(context), function_(context.function), objects_(context) {}

  // What a load reads, or what a store, memcopy or memzero writes.
  Location LocationOf(ValueId access);
  Location SourceOf(ValueId copy) {
    return Span(function_.operand(copy, 1), function_.payload<int64_t>(copy));
  }

  bool MayAlias(const Location& first, const Location& second) const;
  // For any instruction.
  bool MayWrite(ValueId value, const Location& location);
  bool MayRead(ValueId value, const Location& location);

  // Whether nothing outside this call of the function can reach the object.
  bool IsPrivate(ValueId object) const;
  // Whether reading the location cannot fault, wherever in the function it is done.
  bool IsAlwaysReadable(const Location& location) const;

 private:
  Location Span(ValueId address, int64_t size);
  bool IsHiddenFromPointers(ValueId object) const;
  bool CallMayWrite(ValueId call, const Location& location);

  const Context& context_;
  const Function& function_;
  Objects objects_;
};

// For a step that leaves `object` out of date for a while: a debugger must not show it.
inline void ForgetVariableIn(Function& function, ValueId object) {
  if (object && function.Is(object, kSlot))
    function.slots[function.payload<SlotId>(object)].variable = {};
}

// Whether the object holds its initial contents for as long as the program runs.
bool IsReadOnly(const Program& program, SymbolId symbol);

}  // namespace huecc::passes
