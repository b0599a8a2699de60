// Our operands as xbyak's. Only the encoder includes this.
#pragma once

#include <xbyak/xbyak.h>

#include <optional>

#include "codegen/assembler/assembly_error.h"
#include "codegen/assembler/instruction.h"

namespace huecc::codegen {

// xbyak picks the shortest encoding of a displacement. One that waits for an address is given this
// value, which takes four bytes and can be found among them afterwards.
constexpr uint32_t kDisplacementMarker = 0x7e5a3c1d;

[[noreturn]] inline void RefuseOperands() { throw AssemblyError("invalid operands"); }

// Each accessor refuses an operand of another kind.
class XbyakOperand {
 public:
  // `width` is that of a general register, and `memory_width` is 0 where xbyak needs none.
  void Set(const Operand& operand, unsigned width, unsigned memory_width) {
    kind_ = operand.kind;
    if (operand.is_register()) SetRegister(operand.reg, width);
    if (operand.is_memory()) SetAddress(operand, memory_width);
  }
  void SetImmediate(int64_t value) { immediate_ = value; }
  void Clear() { kind_ = Operand::Kind::kNone; }

  bool is_absent() const { return kind_ == Operand::Kind::kNone; }
  bool is_immediate() const { return kind_ == Operand::Kind::kImmediate; }
  bool is_memory() const { return kind_ == Operand::Kind::kMemory; }
  bool is_target() const { return kind_ == Operand::Kind::kTarget; }
  bool is_register() const { return kind_ == Operand::Kind::kRegister; }
  bool is_xmm() const { return is_register() && register_.isXMM(); }

  const Xbyak::Operand& any() const {
    if (is_memory()) return *address_;
    return reg();
  }
  const Xbyak::Address& memory() const { return Require(is_memory()), *address_; }
  const Xbyak::Reg& reg() const { return Require(is_register()), register_; }
  int64_t immediate() const { return Require(is_immediate()), immediate_; }
  Xbyak::Xmm xmm() const { return Require(is_xmm()), Xbyak::Xmm(index()); }
  Xbyak::Fpu x87() const { return Require(reg().isFPU()), Xbyak::Fpu(index()); }
  Xbyak::Reg32e wide() const { return Xbyak::Reg32e(index(), reg().getBit()); }
  Xbyak::Reg32 reg32() const { return Require(reg().isREG()), Xbyak::Reg32(index()); }
  Xbyak::Reg64 reg64() const { return Require(reg().isREG()), Xbyak::Reg64(index()); }
  Xbyak::Reg8 count_register() const { return Xbyak::Reg8(index()); }
  int index() const { return reg().getIdx(); }

 private:
  static void Require(bool condition) {
    if (!condition) [[unlikely]]
      RefuseOperands();
  }

  static Xbyak::Reg General(Register reg, unsigned width) {
    // Without a REX prefix, the numbers of spl, bpl, sil and dil mean ah, ch, dh and bh.
    const bool needs_rex = width == 1 && reg >= Register::kRsp && reg <= Register::kRdi;
    return {static_cast<int>(reg), Xbyak::Operand::REG, static_cast<int>(8 * width), needs_rex};
  }

  void SetRegister(Register reg, unsigned width) {
    if (IsGeneral(reg)) {
      register_ = General(reg, width);
    } else if (IsXmm(reg)) {
      register_ = Xbyak::Xmm(reg - Register::kXmm0);
    } else if (IsX87(reg)) {
      register_ = Xbyak::Fpu(reg - Register::kSt0);
    } else {
      Require(IsHighByte(reg) && width == 1);
      register_ = Xbyak::Reg8(Xbyak::Operand::AH + (reg - Register::kAh));
    }
  }

  void SetAddress(const Operand& operand, unsigned width) {
    int64_t displacement = operand.value.is_constant() ? operand.value.addend : kDisplacementMarker;
    if (operand.reg == Register::kRip) {
      Require(operand.index == Register::kNone);
      address_.emplace(8 * width, false, Xbyak::RegRip(displacement));
      return;
    }
    const unsigned register_width = operand.address32 ? 4 : 8;
    if (operand.address32) displacement = static_cast<int32_t>(displacement);
    Xbyak::RegExp sum(displacement);
    if (operand.reg != Register::kNone) sum = sum + General(operand.reg, register_width);
    if (operand.index != Register::kNone)
      sum = sum + Xbyak::RegExp(General(operand.index, register_width), operand.scale);
    address_.emplace(8 * width, false, sum);
  }

  Operand::Kind kind_ = Operand::Kind::kNone;
  Xbyak::Reg register_;
  std::optional<Xbyak::Address> address_;
  int64_t immediate_ = 0;
};

}  // namespace huecc::codegen
