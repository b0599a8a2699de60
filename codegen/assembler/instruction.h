// An x86-64 instruction with physical registers: what the code generator emits, what the assembler
// parses, and what the encoder and the printer consume.
#pragma once

#include <array>
#include <cstdint>

#include "codegen/object/expression.h"

namespace huecc::codegen {

// A register, whatever part of it an instruction uses. Within a class, in the order of encoding.
// clang-format off
enum class Register : uint8_t {
  kRax, kRcx, kRdx, kRbx, kRsp, kRbp, kRsi, kRdi, kR8, kR9, kR10, kR11, kR12, kR13, kR14, kR15,
  kXmm0, kXmm15 = kXmm0 + 15,
  kSt0, kSt1, kSt7 = kSt0 + 7,
  kAh, kCh, kDh, kBh,
  kRip,
  kNone,
};
// clang-format on

constexpr Register operator+(Register first, unsigned offset) {
  return static_cast<Register>(static_cast<unsigned>(first) + offset);
}
constexpr unsigned operator-(Register reg, Register first) {
  return static_cast<unsigned>(reg) - static_cast<unsigned>(first);
}
constexpr bool IsGeneral(Register reg) { return reg <= Register::kR15; }
constexpr bool IsXmm(Register reg) { return reg >= Register::kXmm0 && reg <= Register::kXmm15; }
constexpr bool IsX87(Register reg) { return reg >= Register::kSt0 && reg <= Register::kSt7; }
constexpr bool IsHighByte(Register reg) { return reg >= Register::kAh && reg <= Register::kBh; }

// In the order of encoding, where each condition stands beside its opposite.
// clang-format off
enum class Condition : uint8_t {
  kOverflow, kNoOverflow, kBelow, kAboveOrEqual, kEqual, kNotEqual, kBelowOrEqual, kAbove,
  kSign, kNoSign, kParity, kNoParity, kLess, kGreaterOrEqual, kLessOrEqual, kGreater,
};
// clang-format on

constexpr Condition Negate(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1);
}

enum class Mnemonic : uint16_t {
#define MNEMONIC(enumerator, name, form, xbyak) enumerator,
#include "codegen/assembler/mnemonics.def"
#undef MNEMONIC
};

enum class Prefix : uint8_t { kNone, kLock, kRep, kRepne };
enum class Segment : uint8_t { kNone, kFs, kGs };

struct Operand {
  enum class Kind : uint8_t { kNone, kRegister, kImmediate, kMemory, kTarget };

  constexpr Operand() = default;
  constexpr Operand(Register reg) : kind(Kind::kRegister), reg(reg) {}  // implicit on purpose

  static constexpr Operand Immediate(Expression value) { return {Kind::kImmediate, value}; }
  // Where a direct jump or call goes.
  static constexpr Operand Target(Expression target) { return {Kind::kTarget, target}; }
  // displacement(base, index, scale). The base may be kRip, and either register kNone.
  static constexpr Operand Memory(Register base, Expression displacement = {},
                                  Register index = Register::kNone, unsigned scale = 1) {
    Operand operand(Kind::kMemory, displacement);
    operand.reg = base;
    operand.index = index;
    operand.scale = scale;
    return operand;
  }

  constexpr bool is_register() const { return kind == Kind::kRegister; }
  constexpr bool is_immediate() const { return kind == Kind::kImmediate; }
  constexpr bool is_memory() const { return kind == Kind::kMemory; }
  constexpr bool is_target() const { return kind == Kind::kTarget; }

  Kind kind = Kind::kNone;
  Register reg = Register::kNone;  // the register itself, or the base of an address
  Register index = Register::kNone;
  uint8_t scale = 1;
  Segment segment = Segment::kNone;
  bool address32 = false;  // the base and the index are 32-bit registers
  Expression value;        // the immediate, the displacement or the target

 private:
  constexpr Operand(Kind kind, Expression value) : kind(kind), value(value) {}
};

//   {Mnemonic::kAdd, 4, {Register::kRax, Operand::Immediate(1)}}   is   addl $1, %eax
struct Instruction {
  Mnemonic mnemonic{};
  // What the AT&T suffix says, in bytes: the size of the destination for kMovzb and its kin, of the
  // integer for a conversion, of the memory for x87. Ignored where there is no suffix, as in SSE.
  uint8_t size = 0;
  // The destination comes first, and x87 instructions mean what Intel's manual says.
  std::array<Operand, 3> operands{};
  Condition condition{};  // of kJcc, kSet and kCmov
  Prefix prefix = Prefix::kNone;

  constexpr unsigned operand_count() const {
    unsigned count = 0;
    while (count < operands.size() && operands[count].kind != Operand::Kind::kNone) ++count;
    return count;
  }
};

}  // namespace huecc::codegen
