// The 16-byte instruction, and the things that its payload can hold.
#pragma once

#include <cstring>
#include <type_traits>

#include "ssa/opcode.h"
#include "ssa/type.h"
#include "support/id.h"
#include "support/list_pool.h"
#include "support/source_location.h"

namespace huecc::ssa {

// Within a function. An instruction and the value that it defines share one ID.
using ValueId = Id<struct ValueTag>;
using BlockId = Id<struct BlockTag>;
using SlotId = Id<struct SlotTag>;
using InlineSiteId = Id<struct InlineSiteTag>;
// Within a module.
using SymbolId = Id<struct SymbolTag>;
using SignatureId = Id<struct SignatureTag>;
using AsmId = Id<struct AsmTag>;

enum class AtomicOrder : uint8_t {
  kNone,
  kRelaxed,
  kAcquire,
  kRelease,
  kAcquireRelease,
  kSequential
};

struct Flags {
  // On add, sub, mul, neg and shl: signed overflow does not happen.
  bool no_wrap : 1 = false;
  // On memory operations.
  bool is_volatile : 1 = false;
  AtomicOrder order : 3;          // g++ refuses a default here, so always write Flags{}
  uint8_t log_alignment : 3 = 0;  // the address is known to be a multiple of 1 << this

  // Whether the access may be removed, merged or moved like any other.
  bool is_plain() const { return !is_volatile && order == AtomicOrder::kNone; }
  bool operator==(const Flags&) const = default;
};

// What C's type rules (C17 6.5p7) say about an access. Both fields are hashes of structure, so they
// need no table and agree between files; a collision only loses an optimization. Zero matches all.
struct AliasTag {
  uint16_t type = 0;    // the scalar type, ignoring sign
  uint16_t member = 0;  // the innermost struct and the member of it

  bool MayAlias(AliasTag other) const {
    if (type == 0 || other.type == 0) return true;
    return type == other.type && (member == 0 || other.member == 0 || member == other.member);
  }
  bool operator==(const AliasTag&) const = default;
};

struct MemoryAccess {
  int32_t offset = 0;  // added to the address operand
  AliasTag tag;
};

struct CallSite {
  SignatureId signature;            // lists every argument of this call, variadic ones too
  uint32_t passes_varargs : 1 = 0;  // __builtin_va_arg_pack: inlining appends the caller's own
  // For a call through a pointer: the `profile_id` of the function that it mostly reached, or 0.
  uint32_t usual_callee : 31 = 0;
};

struct BranchOdds {
  float taken = -1;          // the chance of successor 0; negative if nothing is known
  uint32_t is_measured = 0;  // it comes from a profile, not from a hint such as __builtin_expect

  bool is_known() const { return taken >= 0; }
};

// The values from `low` to `high`, sign-extended to 64 bits. A switch's cases are sorted and
// disjoint.
struct SwitchCase {
  int64_t low;
  int64_t high;
  uint32_t successor;  // an index into the block's successors
  // From a profile; negative without one. What the cases leave over is the chance of the default.
  float chance = -1;
};

struct CaseList {
  uint32_t first = 0;
  uint32_t count = 0;
};

// Eight bytes whose meaning the opcode gives. What goes in has no padding, so payloads compare by
// bits.
class Payload {
 public:
  Payload() = default;

  template <typename T>
  static Payload Of(const T& content) {
    static_assert(sizeof(T) <= sizeof(uint64_t) && std::is_trivially_copyable_v<T>);
    Payload payload;
    std::memcpy(&payload.bits_, &content, sizeof(T));
    return payload;
  }

  template <typename T>
  T As() const {
    T content;
    std::memcpy(static_cast<void*>(&content), &bits_, sizeof(T));
    return content;
  }

  uint64_t bits() const { return bits_; }
  bool operator==(const Payload&) const = default;

 private:
  uint64_t bits_ = 0;
};

struct Instruction {
  Opcode opcode;
  Type type;  // of the value defined, or void
  Flags flags{};
  uint8_t target_flags = 0;  // for machine instructions
  ListId operands;
  Payload payload;
};
static_assert(sizeof(Instruction) == 16 && std::is_trivially_copyable_v<Instruction>);

// Where an instruction came from: a place in the source, seen through a chain of inlined calls.
struct Origin {
  SourceLocation location;
  InlineSiteId inlined_at;

  bool operator==(const Origin&) const = default;
};

struct InlineSite {
  SymbolId callee;
  Origin call;
};

}  // namespace huecc::ssa
