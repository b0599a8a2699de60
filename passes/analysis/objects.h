// Which object each address points into, and which objects' addresses get out of sight.
//
// An object is a slot, a global, a `restrict` parameter or fresh memory, and is named by the value
// that is its address. If it does not escape, every access to it goes through an address that Of
// traces back to it.
#pragma once

#include "passes/context.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {

class Objects {
 public:
  // Escapes are tracked only if some object could stay out of sight, or if `must_track` says so.
  explicit Objects(Context& context, bool must_track = false);

  // None if it is not known. Also answers for values that were made since.
  ValueId Of(ValueId address) {
    return address.index() < traced_count_ ? entries_[address].object : TraceNew(address);
  }
  bool Escapes(ValueId object) const {
    return !tracks_escapes_ || entries_.GetOrDefault(object).escapes;
  }

 private:
  struct Entry {
    ValueId object;
    bool escapes = false;
    bool is_traced = false;
    bool is_distance = false;  // from an object to somewhere else, so adding it leaves the object
  };

  bool MayStayHidden(ValueId object) const;
  ValueId TraceNew(ValueId value);
  ValueId Trace(ValueId value);
  ValueId Origin(ValueId value);
  bool JoinsDistance(ValueId phi);
  ValueId OriginOfPhi(ValueId phi);
  void NoteEscapes(ValueId user);

  const Context& context_;
  const Function& function_;
  IdVector<ValueId, Entry> entries_;
  uint32_t traced_count_ = 0;
  bool tracks_escapes_;
  int depth_ = 0;
};

// Whether the integer has been scaled or extended, which a pointer would not be.
inline bool IsPlainIndex(const Function& function, ValueId value) {
  const Opcode opcode = function.opcode(value);
  return opcode == kShiftLeft || opcode == kMul || IsExtension(opcode);
}

}  // namespace huecc::passes
