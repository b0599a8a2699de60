// Which operands each instruction takes. The encoder, the printer and the parser all read this.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "codegen/assembler/instruction.h"

namespace huecc::codegen {

// One operand of a form.
struct OperandRule {
  enum Accepts : uint8_t {
    kGeneral = 1,
    kXmm = 2,
    kX87 = 4,
    kMemory = 8,
    kImmediate = 16,  // as wide as the instruction, but at most 32 bits
    kImmediate8 = 32,
    kTarget = 64,
  };
  static constexpr uint8_t kInstructionSize = 0;

  uint8_t accepts = 0;
  uint8_t width = kInstructionSize;  // of a general register in this place, in bytes
};

// The letters that spell an instruction's size.
struct Suffix {
  std::string_view letters;
  uint8_t size;
};
using Suffixes = std::array<Suffix, 4>;  // those that a form has no use for are empty

struct Form {
  Suffixes suffixes{};
  uint8_t required_operands = 0;
  std::array<OperandRule, 3> operands{};

  constexpr bool is_sized() const { return suffixes[0].size != 0; }
};

namespace forms {

constexpr uint8_t kR = OperandRule::kGeneral, kX = OperandRule::kXmm, kSt = OperandRule::kX87,
                  kM = OperandRule::kMemory, kI = OperandRule::kImmediate,
                  kI8 = OperandRule::kImmediate8, kTo = OperandRule::kTarget;

constexpr Suffixes kUnsized{};
constexpr Suffixes kBwlq{{{"b", 1}, {"w", 2}, {"l", 4}, {"q", 8}}};
constexpr Suffixes kBwl{{{"b", 1}, {"w", 2}, {"l", 4}}};
constexpr Suffixes kWlq{{{"w", 2}, {"l", 4}, {"q", 8}}};
constexpr Suffixes kLq{{{"l", 4}, {"q", 8}}};
constexpr Suffixes kQ{{{"q", 8}}};
constexpr Suffixes kQw{{{"q", 8}, {"w", 2}}};
constexpr Suffixes kFloats{{{"s", 4}, {"l", 8}}};
constexpr Suffixes kAllFloats{{{"s", 4}, {"l", 8}, {"t", 10}}};
constexpr Suffixes kX87Integers{{{"s", 2}, {"l", 4}, {"q", 8}, {"ll", 8}}};

// The destination comes first. Two operands are never both in memory.
inline constexpr Form kBare{};
inline constexpr Form kBinary{kBwlq, 2, {{{kR | kM}, {kR | kM | kI}}}};
inline constexpr Form kTest = kBinary;
inline constexpr Form kMove = kBinary;
inline constexpr Form kMoveAbsolute{kQ, 2, {{{kR}, {kI}}}};
inline constexpr Form kUnary{kBwlq, 1, {{{kR | kM}}}};
inline constexpr Form kMultiply{kBwlq, 1, {{{kR | kM}, {kR | kM}, {kI}}}};
inline constexpr Form kShift{kBwlq, 1, {{{kR | kM}, {kR | kI8, 1}}}};
inline constexpr Form kDoubleShift{kWlq, 2, {{{kR | kM}, {kR}, {kR | kI8, 1}}}};
inline constexpr Form kBitTest{kWlq, 2, {{{kR | kM}, {kR | kI8}}}};
inline constexpr Form kCount{kWlq, 2, {{{kR}, {kR | kM}}}};
inline constexpr Form kWideCount{kLq, 2, {{{kR}, {kR | kM}}}};
inline constexpr Form kByteSwap{kLq, 1, {{{kR}}}};
inline constexpr Form kChecksum{kBwlq, 2, {{{kR, 4}, {kR | kM}}}};
inline constexpr Form kAddress{kWlq, 2, {{{kR}, {kM}}}};
inline constexpr Form kFromByte{kWlq, 2, {{{kR}, {kR | kM, 1}}}};
inline constexpr Form kFromWord{kLq, 2, {{{kR}, {kR | kM, 2}}}};
inline constexpr Form kFromLong{kQ, 2, {{{kR}, {kR | kM, 4}}}};
inline constexpr Form kConditionalMove = kCount;
inline constexpr Form kSet{kUnsized, 1, {{{kR | kM, 1}}}};
inline constexpr Form kPush{kQw, 1, {{{kR | kM | kI}}}};
inline constexpr Form kPop{kQw, 1, {{{kR | kM}}}};
inline constexpr Form kMoveSwapped{kWlq, 2, {{{kR | kM}, {kR | kM}}}};
inline constexpr Form kStoreUncached{kLq, 2, {{{kM}, {kR}}}};
inline constexpr Form kJump{kUnsized, 1, {{{kTo | kR | kM, 8}}}};
inline constexpr Form kCall = kJump;
inline constexpr Form kBranch{kUnsized, 1, {{{kTo}}}};
inline constexpr Form kCountBranch = kBranch;
inline constexpr Form kReturn{kUnsized, 0, {{{kI, 2}}}};
inline constexpr Form kInterrupt{kUnsized, 1, {{{kI8}}}};
inline constexpr Form kNop{kWlq, 0, {{{kM}}}};
inline constexpr Form kExchange{kBwlq, 2, {{{kR | kM}, {kR | kM}}}};
inline constexpr Form kUpdate{kBwlq, 2, {{{kR | kM}, {kR}}}};
inline constexpr Form kMemory{kUnsized, 1, {{{kM}}}};
inline constexpr Form kState = kMemory;
inline constexpr Form kPortInput{kBwl, 2, {{{kR}, {kR | kI8, 2}}}};
inline constexpr Form kPortOutput{kBwl, 2, {{{kR | kI8, 2}, {kR}}}};
inline constexpr Form kRandom{kWlq, 1, {{{kR}}}};
inline constexpr Form kBitMerge{kLq, 3, {{{kR}, {kR}, {kR | kM}}}};
inline constexpr Form kBitField{kLq, 3, {{{kR}, {kR | kM}, {kR}}}};
inline constexpr Form kRotate{kLq, 3, {{{kR}, {kR | kM}, {kI8}}}};

inline constexpr Form kX87Load{kAllFloats, 1, {{{kSt | kM}}}};
inline constexpr Form kX87Store{kFloats, 1, {{{kSt | kM}}}};
inline constexpr Form kX87StorePop = kX87Load;
inline constexpr Form kX87Integer{kX87Integers, 1, {{{kM}}}};
inline constexpr Form kX87Arithmetic{kFloats, 1, {{{kSt | kM}, {kSt}}}};
inline constexpr Form kX87ArithmeticPop{kUnsized, 0, {{{kSt}, {kSt}}}};
inline constexpr Form kX87Compare{kFloats, 0, {{{kSt | kM}}}};
inline constexpr Form kX87Pair{kUnsized, 0, {{{kSt}, {kSt}}}};
inline constexpr Form kX87Register{kUnsized, 0, {{{kSt}}}};
inline constexpr Form kX87Move{kUnsized, 2, {{{kSt}, {kSt}}}};
inline constexpr Form kX87Free{kUnsized, 1, {{{kSt}}}};
inline constexpr Form kX87Status{kUnsized, 0, {{{kR | kM, 2}}}};

inline constexpr Form kSse{kUnsized, 2, {{{kX}, {kX | kM}}}};
inline constexpr Form kSseImmediate{kUnsized, 3, {{{kX}, {kX | kM}, {kI8}}}};
inline constexpr Form kSseWithXmm0{kUnsized, 2, {{{kX}, {kX | kM}, {kX}}}};
inline constexpr Form kSseMove{kUnsized, 2, {{{kX | kM}, {kX | kM}}}};
inline constexpr Form kSseHalfMove = kSseMove;
inline constexpr Form kSseRegisters{kUnsized, 2, {{{kX}, {kX}}}};
inline constexpr Form kSseLoad{kUnsized, 2, {{{kX}, {kM}}}};
inline constexpr Form kSseStore{kUnsized, 2, {{{kM}, {kX}}}};
inline constexpr Form kSseMask{kUnsized, 2, {{{kR, 4}, {kX}}}};
inline constexpr Form kSseShift{kUnsized, 2, {{{kX}, {kX | kM | kI8}}}};
inline constexpr Form kSseByteShift{kUnsized, 2, {{{kX}, {kI8}}}};
inline constexpr Form kSseInsert{kUnsized, 3, {{{kX}, {kR | kM, 4}, {kI8}}}};
inline constexpr Form kSseInsertQuad{kUnsized, 3, {{{kX}, {kR | kM, 8}, {kI8}}}};
inline constexpr Form kSseExtract{kUnsized, 3, {{{kR | kM, 4}, {kX}, {kI8}}}};
inline constexpr Form kSseExtractQuad{kUnsized, 3, {{{kR | kM, 8}, {kX}, {kI8}}}};
inline constexpr Form kMovd{kUnsized, 2, {{{kX | kR | kM, 4}, {kX | kR | kM, 4}}}};
inline constexpr Form kMovq{kUnsized, 2, {{{kX | kR | kM, 8}, {kX | kR | kM, 8}}}};
inline constexpr Form kFromInteger{kLq, 2, {{{kX}, {kR | kM}}}};
inline constexpr Form kToInteger{kLq, 2, {{{kR}, {kX | kM}}}};

}  // namespace forms

struct MnemonicInfo {
  std::string_view name;
  const Form* form;
};

inline constexpr MnemonicInfo kMnemonics[] = {
#define MNEMONIC(enumerator, name, form, xbyak) {name, &forms::k##form},
#include "codegen/assembler/mnemonics.def"
#undef MNEMONIC
};

constexpr std::string_view NameOf(Mnemonic mnemonic) {
  return kMnemonics[static_cast<size_t>(mnemonic)].name;
}
constexpr const Form& FormOf(Mnemonic mnemonic) {
  return *kMnemonics[static_cast<size_t>(mnemonic)].form;
}

constexpr bool HasCondition(Mnemonic mnemonic) {
  return mnemonic == Mnemonic::kJcc || mnemonic == Mnemonic::kSet || mnemonic == Mnemonic::kCmov;
}

// How many bytes of a general register, or of an integer in memory, the operand at `index` uses.
constexpr unsigned OperandWidth(const Instruction& instruction, unsigned index) {
  // crc32 sums into 32 bits, but its encoding has one size bit for both operands.
  if (instruction.mnemonic == Mnemonic::kCrc32 && instruction.size == 8) return 8;
  const unsigned width = FormOf(instruction.mnemonic).operands[index].width;
  return width == OperandRule::kInstructionSize ? instruction.size : width;
}

}  // namespace huecc::codegen
