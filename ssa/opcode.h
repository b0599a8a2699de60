// The operations of the IR, in one table that states each one's name, arity, payload and effects.
// docs/ir.md says what each of them means.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace huecc::ssa {

enum Trait : uint8_t {
  kPure = 0,
  kCommutative = 1 << 0,
  kFloating = 1 << 1,  // lies in no block, and is available everywhere in its function
  kPinned = 1 << 2,    // tied to its place: never moved or merged, but may go if it is unused
  kMayTrap = 1 << 3,   // must not run where the program would not have run it
  kReadsMemory = 1 << 4,
  kWritesMemory = 1 << 5,  // or has any other effect that keeps it alive
  kTerminator = 1 << 6,
  kAnyEffect = kPinned | kMayTrap | kReadsMemory | kWritesMemory,
};

// What the eight spare bytes of an instruction hold. The structs are in instruction.h.
enum class PayloadKind : uint8_t {
  kNone,
  kBits,       // a constant: read it through Function
  kNumber,     // uint64_t
  kValue,      // ValueId
  kSymbol,     // SymbolId
  kSlot,       // SlotId
  kPredicate,  // Predicate
  kLanes,      // Lanes, in lanes.h
  kAccess,     // MemoryAccess
  kCall,       // CallSite
  kAsm,        // AsmId
  kBranch,     // BranchOdds
  kCases,      // CaseList
};

inline constexpr int kAnyArity = -1;

// X(enumerator, name, operands, payload, traits)
// clang-format off
#define HUECC_SSA_OPCODES(X)                                                                       \
  /* Floating values. Each is interned, so equal ones have equal IDs. */                           \
  X(kConstant, "const", 0, kBits, kFloating)                                                       \
  X(kUndefined, "undef", 0, kNone, kFloating)                                                      \
  X(kGlobal, "global", 0, kSymbol, kFloating) /* the address of a function, object or label */     \
  X(kSlot, "slot", 0, kSlot, kFloating)       /* the address of a stack slot */                    \
  X(kHome, "home", 0, kSlot, kFloating)       /* what a spill slot holds; only after selection */  \
  /* What Function leaves in place of an instruction that is gone. */                              \
  X(kForward, "forward", 0, kValue, kPure)                                                         \
  X(kRemoved, "removed", 0, kNone, kPure)                                                          \
  /* Plumbing. Parameters open the entry block, and phis open the other blocks. */                 \
  X(kParameter, "param", 0, kNumber, kPinned)                                                      \
  X(kPhi, "phi", kAnyArity, kNone, kPinned)                                                        \
  X(kCopy, "copy", 1, kNone, kPure)                                                                \
  X(kResult, "result", 1, kNumber, kPinned) /* result N of a call or asm; directly follows it */   \
  X(kSelect, "select", 3, kNone, kPure)     /* any integer (true if not zero), then, else */       \
  /* Integers. A shift count has any integer type, and counts modulo 64 for i64, else 32. */       \
  X(kAdd, "add", 2, kNone, kCommutative)                                                           \
  X(kSub, "sub", 2, kNone, kPure)                                                                  \
  X(kMul, "mul", 2, kNone, kCommutative)                                                           \
  X(kSignedMulHigh, "smulh", 2, kNone, kCommutative) /* i64 only */                                \
  X(kUnsignedMulHigh, "umulh", 2, kNone, kCommutative)                                             \
  X(kSignedDiv, "sdiv", 2, kNone, kMayTrap)                                                        \
  X(kUnsignedDiv, "udiv", 2, kNone, kMayTrap)                                                      \
  X(kSignedRem, "srem", 2, kNone, kMayTrap)                                                        \
  X(kUnsignedRem, "urem", 2, kNone, kMayTrap)                                                      \
  X(kAnd, "and", 2, kNone, kCommutative)                                                           \
  X(kOr, "or", 2, kNone, kCommutative)                                                             \
  X(kXor, "xor", 2, kNone, kCommutative)                                                           \
  X(kShiftLeft, "shl", 2, kNone, kPure)                                                            \
  X(kUnsignedShiftRight, "ushr", 2, kNone, kPure)                                                  \
  X(kSignedShiftRight, "sshr", 2, kNone, kPure)                                                    \
  X(kRotateLeft, "rotl", 2, kNone, kPure)                                                          \
  X(kNegate, "neg", 1, kNone, kPure)                                                               \
  X(kNot, "not", 1, kNone, kPure)                                                                  \
  X(kLeadingZeros, "clz", 1, kNone, kPure) /* i32 or i64; clz and ctz of zero are undefined */     \
  X(kTrailingZeros, "ctz", 1, kNone, kPure)                                                        \
  X(kPopulationCount, "popcount", 1, kNone, kPure)                                                 \
  X(kByteSwap, "bswap", 1, kNone, kPure)                                                           \
  /* Tests, which give an i32 that is 0 or 1. The overflow tests take i32 or i64. */               \
  X(kCompare, "cmp", 2, kPredicate, kPure)                                                         \
  X(kSignedAddOverflows, "saddo", 2, kNone, kCommutative)                                          \
  X(kSignedSubOverflows, "ssubo", 2, kNone, kPure)                                                 \
  X(kSignedMulOverflows, "smulo", 2, kNone, kCommutative)                                          \
  /* Floating point. */                                                                            \
  X(kFloatAdd, "fadd", 2, kNone, kCommutative)                                                     \
  X(kFloatSub, "fsub", 2, kNone, kPure)                                                            \
  X(kFloatMul, "fmul", 2, kNone, kCommutative)                                                     \
  X(kFloatDiv, "fdiv", 2, kNone, kPure)                                                            \
  X(kFloatNegate, "fneg", 1, kNone, kPure)                                                         \
  X(kFloatAbs, "fabs", 1, kNone, kPure)                                                            \
  X(kFloatSqrt, "fsqrt", 1, kNone, kPure)                                                          \
  /* Conversions, to the type of the instruction. */                                               \
  X(kSignExtend, "sext", 1, kNone, kPure)                                                          \
  X(kZeroExtend, "zext", 1, kNone, kPure)                                                          \
  X(kTruncate, "trunc", 1, kNone, kPure)                                                           \
  X(kFloatConvert, "fconv", 1, kNone, kPure)                                                       \
  X(kIntToFloat, "itof", 1, kNone, kPure) /* from a signed i32 or i64 */                           \
  X(kFloatToInt, "ftoi", 1, kNone, kPure) /* to a signed i32 or i64, toward zero */                \
  X(kBitcast, "bitcast", 1, kNone, kPure) /* i32 and f32, or i64 and f64 */                        \
  /* Vectors; see lanes.h. */                                                                      \
  X(kLanewise, "lanes", 2, kLanes, kPure)                                                          \
  X(kInterleave, "interleave", 2, kLanes, kPure) /* a0 b0 a1 b1 ..., from the low halves */        \
  X(kToVector, "tovector", 1, kNone, kPure)      /* a scalar in lane 0; the rest is undefined */   \
  X(kExtract, "extract", 1, kNumber, kPure)      /* lane N */                                      \
  /* Memory. The address comes first. */                                                           \
  X(kLoad, "load", 1, kAccess, kReadsMemory | kMayTrap)                                            \
  X(kStore, "store", 2, kAccess, kWritesMemory | kMayTrap)                                         \
  /* To, from; N bytes. The two are the same place or do not overlap. */                           \
  X(kCopyMemory, "memcopy", 2, kNumber, kReadsMemory | kWritesMemory | kMayTrap)                   \
  X(kZeroMemory, "memzero", 1, kNumber, kWritesMemory | kMayTrap)                                  \
  X(kAtomicExchange, "xchg", 2, kAccess, kAnyEffect) /* these three give the old integer */        \
  X(kAtomicAdd, "xadd", 2, kAccess, kAnyEffect)                                                    \
  X(kCompareExchange, "cmpxchg", 3, kAccess, kAnyEffect) /* address, expected, desired */          \
  X(kFence, "fence", 0, kNone, kAnyEffect)                                                         \
  X(kPrefetch, "prefetch", 1, kNumber, kPinned | kWritesMemory) /* locality 0 to 3 */              \
  X(kThreadLocal, "tlsaddr", 0, kSymbol, kPure)                                                    \
  /* The stack. */                                                                                 \
  X(kAllocate, "alloca", 1, kNumber, kAnyEffect) /* i64 size; alignment N */                       \
  X(kSaveStack, "stacksave", 0, kNone, kPinned)                                                    \
  X(kRestoreStack, "stackrestore", 1, kNone, kAnyEffect)                                           \
  X(kFrameAddress, "frameaddr", 0, kNone, kPinned) /* the return address lies 8 bytes above it */  \
  X(kVaStart, "vastart", 1, kNone, kAnyEffect)     /* fills in the va_list at this address */      \
  /* Calls. The callee comes first, then the arguments. A call's value is its result 0. */         \
  X(kCall, "call", kAnyArity, kCall, kAnyEffect)                                                   \
  X(kAsm, "asm", kAnyArity, kAsm, kAnyEffect) /* void; see InlineAsm */                            \
  /* Questions that wait for inlining. What is still open at selection gets the safe answer. */    \
  X(kIsConstant, "isconst", 1, kNone, kPure)                                                       \
  X(kObjectSize, "objsize", 1, kNumber, kPure) /* __builtin_object_size of type N */               \
  X(kVarargCount, "vacount", 0, kNone, kPure)  /* __builtin_va_arg_pack_len */                     \
  /* Terminators. The block lists the successors. */                                               \
  X(kJump, "jump", 0, kNone, kTerminator)                                                          \
  X(kBranch, "branch", 1, kBranch, kTerminator) /* to successor 0 if the integer is not zero */    \
  X(kSwitch, "switch", 1, kCases, kTerminator)  /* on an i32 or i64; successor 0 is the default */ \
  X(kIndirectJump, "ijump", 1, kNone, kTerminator) /* each successor has a label, and no phis */   \
  X(kAsmGoto, "asmgoto", kAnyArity, kAsm, kTerminator | kAnyEffect) /* successor 0 falls through */\
  X(kReturn, "ret", kAnyArity, kNone, kTerminator)                                                 \
  X(kTrap, "trap", 0, kNone, kTerminator)                                                          \
  X(kUnreachable, "unreachable", 0, kNone, kTerminator)                                            \
  /* After selection. A target numbers its own operations from kFirstTargetOpcode. */              \
  X(kSpill, "spill", 2, kNone, kPinned) /* home, value */
// clang-format on

enum class Opcode : uint8_t {
#define X(enumerator, ...) enumerator,
  HUECC_SSA_OPCODES(X)
#undef X
      kFirstTargetOpcode
};

struct OpcodeInfo {
  std::string_view name;
  int arity;
  PayloadKind payload;
  uint8_t traits;
};

inline constexpr std::array kOpcodes{
#define X(enumerator, name, arity, payload, traits) \
  OpcodeInfo{name, arity, PayloadKind::payload, traits},
    HUECC_SSA_OPCODES(X)
#undef X
};

constexpr bool IsTargetOpcode(Opcode opcode) { return opcode >= Opcode::kFirstTargetOpcode; }
// Not for a target's opcodes.
constexpr const OpcodeInfo& InfoOf(Opcode opcode) { return kOpcodes[std::to_underlying(opcode)]; }
// Whether `opcode` has any of `traits`. Not for a target's opcodes.
constexpr bool HasTrait(Opcode opcode, unsigned traits) { return InfoOf(opcode).traits & traits; }
constexpr bool IsFloating(Opcode opcode) { return opcode <= Opcode::kHome; }

// Each predicate stands next to its negation. The "not" forms of floating comparisons hold for NaN.
enum class Predicate : uint8_t {
  kEqual,
  kNotEqual,
  kSignedLess,
  kSignedGreaterEqual,
  kSignedGreater,
  kSignedLessEqual,
  kUnsignedLess,
  kUnsignedGreaterEqual,
  kUnsignedGreater,
  kUnsignedLessEqual,
  kFloatEqual,
  kFloatNotEqual,
  kFloatLess,
  kFloatNotLess,
  kFloatGreater,
  kFloatNotGreater,
  kFloatLessEqual,
  kFloatNotLessEqual,
  kFloatGreaterEqual,
  kFloatNotGreaterEqual,
  kFloatOrdered,
  kFloatUnordered,
};

inline constexpr std::array<std::string_view, 22> kPredicateNames{
    "eq",  "ne",  "slt",  "sge", "sgt",  "sle", "ult",  "uge", "ugt",  "ule",  "feq",
    "fne", "flt", "fnlt", "fgt", "fngt", "fle", "fnle", "fge", "fnge", "ford", "funord"};

constexpr bool IsFloatPredicate(Predicate predicate) { return predicate >= Predicate::kFloatEqual; }

// !(a p b)  ==  a Negated(p) b
constexpr Predicate Negated(Predicate predicate) {
  return static_cast<Predicate>(static_cast<int>(predicate) ^ 1);
}

// a p b  ==  b Swapped(p) a
constexpr Predicate Swapped(Predicate predicate) {
  constexpr std::array<uint8_t, 22> kMirror{0,  1,  4,  5,  2,  3,  8,  9,  6,  7,  10,
                                            11, 14, 15, 12, 13, 18, 19, 16, 17, 20, 21};
  return static_cast<Predicate>(kMirror[std::to_underlying(predicate)]);
}

}  // namespace huecc::ssa
