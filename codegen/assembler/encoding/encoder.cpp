// xbyak has one function for each mnemonic, overloaded on the types of the operands. So each form
// has a function here that picks the overload, and mnemonics.def pairs the two.
//
// xbyak lacks a few encodings. They are made from a relative that differs only in its opcode.
#include "codegen/assembler/encoding/encoder.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>

#include "codegen/assembler/encoding/xbyak_operand.h"
#include "codegen/assembler/forms.h"
#include "support/bits.h"

namespace huecc::codegen {

class Encoder::Generator : Xbyak::CodeGenerator {
 public:
  Generator() : CodeGenerator(sizeof buffer_, buffer_) {}

  Encoding Encode(const Instruction& instruction) {
    instruction_ = &instruction;
    encoding_ = {};
    uses_high_byte_ = false;
    setSize(0);
    ConvertOperands();
    EmitPrefixes();
    opcode_search_start_ = getSize();
    Dispatch();
    if (uses_high_byte_) RefuseRex();
    encoding_.bytes = {reinterpret_cast<const char*>(buffer_), getSize()};
    if (encoding_.displacement.operand) OpenDisplacement();
    if (encoding_.immediate.operand) OpenImmediate();
    return encoding_;
  }

 private:
  void ConvertOperands() {
    const Form& form = FormOf(instruction_->mnemonic);
    XbyakOperand* const converted[] = {&a_, &b_, &c_};
    for (unsigned i = 0; i < 3; ++i) {
      const Operand& operand = instruction_->operands[i];
      if (operand.kind == Operand::Kind::kNone) {
        converted[i]->Clear();
        continue;
      }
      const unsigned width = OperandWidth(*instruction_, i);
      const bool is_sized = form.is_sized() && !(form.operands[i].accepts & OperandRule::kXmm);
      converted[i]->Set(operand, width, is_sized && width <= 8 ? width : 0);
      uses_high_byte_ |= IsHighByte(operand.reg);
      if (operand.is_immediate()) {
        const bool is_byte = form.operands[i].accepts & OperandRule::kImmediate8;
        converted[i]->SetImmediate(ConvertImmediate(operand, is_byte ? 1 : width));
      } else if (operand.is_memory()) {
        if (operand.segment != Segment::kNone) db(operand.segment == Segment::kFs ? 0x64 : 0x65);
        if (!operand.value.is_constant()) encoding_.displacement = {&operand, 0, 4};
      }
    }
  }

  // An immediate that waits for an address is given a value that needs the whole field.
  int64_t ConvertImmediate(const Operand& operand, unsigned width) {
    const unsigned field = instruction_->mnemonic == Mnemonic::kMovabs ? 8 : std::min(width, 4U);
    if (!operand.value.is_constant()) {
      encoding_.immediate = {&operand, 0, static_cast<uint8_t>(field)};
      return SignExtend(0xaaaa'aaaa'aaaa'aaaa, 8 * field);
    }
    const int64_t value = operand.value.addend;
    const bool is_register_move =
        instruction_->mnemonic == Mnemonic::kMov && instruction_->operands[0].is_register();
    if (width == 8 && is_register_move) return value;
    const bool fits_unsigned = field == width && ZeroExtend(value, 8 * field) == uint64_t(value);
    if (!fits_unsigned && !FitsSigned(value, 8 * field))
      throw AssemblyError(
          absl::StrCat("the immediate ", value, " needs over ", 8 * field, " bits"));
    return SignExtend(value, 8 * field);
  }

  void EmitPrefixes() {
    constexpr uint8_t kBytes[] = {0, 0xf0, 0xf3, 0xf2};
    if (instruction_->prefix != Prefix::kNone) db(kBytes[static_cast<int>(instruction_->prefix)]);
  }

  // xbyak does not notice that a REX prefix turns ah into spl.
  void RefuseRex() const {
    const uint8_t* byte = buffer_ + opcode_search_start_;
    while (*byte == 0x66 || *byte == 0x67 || *byte == 0xf2) ++byte;
    if ((*byte & 0xf0) == 0x40)
      throw AssemblyError("%ah, %bh, %ch and %dh cannot be used with the newer registers");
  }

  void OpenDisplacement() {
    const void* marker = memmem(buffer_, getSize(), &kDisplacementMarker, 4);
    encoding_.displacement.offset = static_cast<const uint8_t*>(marker) - buffer_;
    rewrite(encoding_.displacement.offset, 0, 4);
  }

  void OpenImmediate() {
    encoding_.immediate.offset = getSize() - encoding_.immediate.size;
    rewrite(encoding_.immediate.offset, 0, encoding_.immediate.size);
  }

  // No prefix that xbyak emits has the value of an opcode that is replaced.
  void ReplaceOpcode(uint8_t from, uint8_t to) {
    *std::find(buffer_ + opcode_search_start_, buffer_ + getSize(), from) = to;
  }
  unsigned condition() const { return static_cast<unsigned>(instruction_->condition); }

  void EmitTarget(unsigned field_size) {
    if (!a_.is_target()) RefuseOperands();
    encoding_.immediate = {&instruction_->operands[0], 0, static_cast<uint8_t>(field_size)};
    setSize(getSize() + field_size);
  }

  void Dispatch() {
    switch (instruction_->mnemonic) {
#define MNEMONIC(enumerator, name, form, xbyak) \
  case Mnemonic::enumerator: return form([this](const auto&... all) { this->xbyak(all...); });
#include "codegen/assembler/mnemonics.def"
#undef MNEMONIC
    }
  }

  // Integer forms.

  void Bare(auto emit) { emit(); }
  void Unary(auto emit) { emit(a_.any()); }
  void Memory(auto emit) { emit(a_.memory()); }
  void Random(auto emit) { emit(a_.reg()); }
  void ByteSwap(auto emit) { emit(a_.wide()); }
  void Pop(auto emit) { emit(a_.any()); }
  void Interrupt(auto emit) { emit(uint8_t(a_.immediate())); }
  void Update(auto emit) { emit(a_.any(), b_.reg()); }
  void FromByte(auto emit) { emit(a_.reg(), b_.any()); }
  void WideCount(auto emit) { emit(a_.wide(), b_.any()); }
  void Checksum(auto emit) { WideCount(emit); }
  void Address(auto emit) { emit(a_.reg(), b_.memory()); }
  void FromWord(auto emit) { FromByte(emit); }
  void FromLong(auto emit) { emit(a_.reg64(), b_.any()); }
  void StoreUncached(auto emit) { emit(a_.memory(), b_.wide()); }
  void BitMerge(auto emit) { emit(a_.wide(), b_.wide(), c_.any()); }
  void BitField(auto emit) { emit(a_.wide(), b_.any(), c_.wide()); }
  void Rotate(auto emit) { emit(a_.wide(), b_.any(), uint8_t(c_.immediate())); }

  void Binary(auto emit) {
    b_.is_immediate() ? emit(a_.any(), uint32_t(b_.immediate())) : emit(a_.any(), b_.any());
  }
  void Test(auto emit) {
    if (b_.is_immediate()) return emit(a_.any(), uint32_t(b_.immediate()));
    b_.is_memory() ? emit(b_.any(), a_.reg()) : emit(a_.any(), b_.reg());
  }
  void BitTest(auto emit) {
    b_.is_immediate() ? emit(a_.any(), uint8_t(b_.immediate())) : emit(a_.any(), b_.reg());
  }
  void Push(auto emit) {
    if (!a_.is_immediate()) return emit(a_.any());
    if (instruction_->size != 8) RefuseOperands();
    emit(uint32_t(a_.immediate()));
  }
  void Exchange(auto emit) {
    const bool is_nop = a_.is_register() && b_.is_register() && a_.index() == 0 && b_.index() == 0;
    is_nop && instruction_->size == 8 ? nop() : emit(b_.any(), a_.any());
  }
  void Count(auto emit) {
    emit(a_.reg(), b_.any());
    uint8_t* start = buffer_ + opcode_search_start_;
    if (start[0] != 0x66 || start[1] != 0xf3) return;
    std::copy(start + 1, buffer_ + getSize(), start);  // xbyak gives popcntw this prefix twice
    setSize(getSize() - 1);
  }
  void MoveSwapped(auto emit) {
    a_.is_memory() ? emit(a_.memory(), b_.reg()) : emit(a_.reg(), b_.memory());
  }

  void Move(auto emit) {
    if (!b_.is_immediate()) return emit(a_.any(), b_.any());
    const int64_t value = b_.immediate();
    if (instruction_->size != 8 || a_.is_memory()) return emit(a_.any(), uint64_t(value));
    if (!FitsSigned(value, 32)) return MoveAbsolute(emit);
    // xbyak would turn this into a 32-bit move, which is not what was written.
    emit(a_.any(), ~uint64_t{0});
    rewrite(getSize() - 4, value, 4);
  }
  void MoveAbsolute(auto emit) {
    emit(a_.reg(), uint64_t{1} << 63);
    rewrite(getSize() - 8, b_.immediate(), 8);
  }

  void Multiply(auto emit) {
    if (b_.is_absent()) return emit(a_.any());
    if (instruction_->size == 1) RefuseOperands();
    c_.is_absent() ? emit(a_.reg(), b_.any()) : emit(a_.reg(), b_.any(), int(c_.immediate()));
  }
  void Shift(auto emit) {
    if (b_.is_register()) return emit(a_.any(), b_.count_register());
    emit(a_.any(), b_.is_absent() ? 1 : int(b_.immediate()));
  }
  void DoubleShift(auto emit) {
    if (c_.is_immediate()) return emit(a_.any(), b_.reg(), uint8_t(c_.immediate()));
    emit(a_.any(), b_.reg(), c_.is_absent() ? cl : c_.count_register());
  }

  void ConditionalMove(auto emit) {
    Count(emit);
    AddConditionToOpcode();
  }
  void Set(auto emit) {
    Unary(emit);
    AddConditionToOpcode();
  }
  void AddConditionToOpcode() {
    std::find(buffer_ + opcode_search_start_, buffer_ + getSize(), 0x0f)[1] += condition();
  }

  void Nop(auto emit) {
    if (a_.is_absent()) return emit();
    not_(a_.memory());  // F7 /2 becomes 0F 1F /0
    uint8_t* opcode = std::find(buffer_ + opcode_search_start_, buffer_ + getSize(), 0xf7);
    db(0);
    std::copy_backward(opcode, buffer_ + getSize() - 1, buffer_ + getSize());
    opcode[0] = 0x0f;
    opcode[1] = 0x1f;
    opcode[2] &= ~0x38;
  }

  void PortInput(auto emit) {
    b_.is_immediate() ? emit(a_.reg(), uint8_t(b_.immediate())) : emit(a_.reg(), b_.reg());
  }
  void PortOutput(auto emit) {
    a_.is_immediate() ? emit(uint8_t(a_.immediate()), b_.reg()) : emit(a_.reg(), b_.reg());
  }
  // All are 0F AE /n, and follow fxsave in the table.
  void State(auto emit) {
    constexpr uint8_t kExtensions[] = {0, 1, 4, 5, 6};
    Memory(emit);
    uint8_t& mod_rm = std::find(buffer_ + opcode_search_start_, buffer_ + getSize(), 0xae)[1];
    const int index =
        static_cast<int>(instruction_->mnemonic) - static_cast<int>(Mnemonic::kFxsave);
    mod_rm = (mod_rm & ~0x38) | kExtensions[index] << 3;
  }

  // Control. xbyak's labels know nothing of relocations, so direct branches are spelled out.

  void Transfer(auto emit, uint8_t direct_opcode) {
    if (!a_.is_target()) return emit(a_.any());
    db(direct_opcode);
    EmitTarget(4);
  }
  void Jump(auto emit) { Transfer(emit, 0xe9); }
  void Call(auto emit) { Transfer(emit, 0xe8); }
  void Branch(auto /*emit*/) {
    db(0x0f);
    db(0x80 + condition());
    EmitTarget(4);
  }
  void CountBranch(auto /*emit*/) {
    db(instruction_->mnemonic == Mnemonic::kLoop ? 0xe2 : 0xe3);
    EmitTarget(1);
  }
  void Return(auto emit) { a_.is_absent() ? emit() : emit(int(a_.immediate())); }

  // x87 forms. Where st(1) is implied, it may be left out.

  Xbyak::Fpu X87OrSt1(const XbyakOperand& operand) const {
    return operand.is_absent() ? st1 : operand.x87();
  }
  bool is_extended() const { return a_.is_memory() && instruction_->size == 10; }
  Xbyak::Address AsQuadword() const {
    Operand operand = instruction_->operands[0];
    XbyakOperand converted;
    converted.Set(operand, 8, 8);
    return converted.memory();
  }

  void X87Integer(auto emit) { emit(a_.memory()); }
  void X87Register(auto emit) { emit(X87OrSt1(a_)); }
  void X87Compare(auto emit) { a_.is_memory() ? emit(a_.memory()) : X87Register(emit); }
  void X87Store(auto emit) { X87Compare(emit); }
  void X87Load(auto emit) {
    if (!is_extended()) return X87Compare(emit);
    fild(AsQuadword());
    ReplaceOpcode(0xdf, 0xdb);
  }
  void X87StorePop(auto emit) {
    if (!is_extended()) return X87Compare(emit);
    fistp(AsQuadword());
    ReplaceOpcode(0xdf, 0xdb);
  }
  void X87Arithmetic(auto emit) { b_.is_absent() ? X87Compare(emit) : emit(a_.x87(), b_.x87()); }
  void X87Free(auto emit) { emit(a_.x87()); }
  void X87Pair(auto emit) { b_.is_absent() ? X87Register(emit) : X87Move(emit); }
  void X87Move(auto emit) {
    if (a_.index() != 0) RefuseOperands();
    emit(b_.x87());
  }
  void X87ArithmeticPop(auto emit) {
    if (!b_.is_absent() && b_.index() != 0) RefuseOperands();
    if (X87OrSt1(a_).getIdx() != 0) return emit(X87OrSt1(a_));
    emit(st1);  // xbyak takes st(0) as the destination for a mistake
    --buffer_[getSize() - 1];
  }
  void X87Status(auto emit) {
    a_.is_memory() ? emit(a_.memory()) : emit(Xbyak::Reg16(a_.is_absent() ? 0 : a_.index()));
  }

  // SSE forms.

  void Sse(auto emit) { emit(a_.xmm(), b_.any()); }
  void SseImmediate(auto emit) { emit(a_.xmm(), b_.any(), uint8_t(c_.immediate())); }
  void SseInsert(auto emit) { SseImmediate(emit); }
  void SseInsertQuad(auto emit) { SseImmediate(emit); }
  void SseExtract(auto emit) { emit(a_.any(), b_.xmm(), uint8_t(c_.immediate())); }
  void SseExtractQuad(auto emit) { SseExtract(emit); }
  void SseRegisters(auto emit) { emit(a_.xmm(), b_.xmm()); }
  void SseLoad(auto emit) { emit(a_.xmm(), b_.memory()); }
  void SseStore(auto emit) { emit(a_.memory(), b_.xmm()); }
  void SseMask(auto emit) { emit(a_.wide(), b_.xmm()); }
  void SseMove(auto emit) { a_.is_memory() ? SseStore(emit) : Sse(emit); }
  void SseHalfMove(auto emit) { emit(a_.any(), b_.any()); }
  void SseByteShift(auto emit) { emit(a_.xmm(), int(b_.immediate())); }
  void SseShift(auto emit) { b_.is_immediate() ? SseByteShift(emit) : Sse(emit); }
  void ToInteger(auto emit) { emit(a_.reg(), b_.any()); }
  void SseWithXmm0(auto emit) {
    if (!c_.is_absent() && c_.index() != 0) RefuseOperands();
    Sse(emit);
  }
  void Movd(auto emit) {
    if (!a_.is_xmm()) return a_.is_memory() ? SseStore(emit) : emit(a_.reg32(), b_.xmm());
    b_.is_memory() ? SseLoad(emit) : emit(a_.xmm(), b_.reg32());
  }
  void Movq(auto emit) {
    if (!a_.is_xmm()) return a_.is_memory() ? SseStore(emit) : emit(a_.reg64(), b_.xmm());
    b_.is_memory() || b_.is_xmm() ? Sse(emit) : emit(a_.xmm(), b_.reg64());
  }
  void FromInteger(auto emit) {
    if (!b_.is_memory() || instruction_->size != 8) return Sse(emit);
    db(instruction_->mnemonic == Mnemonic::kCvtsi2ss ? 0xf3 : 0xf2);
    imul(Xbyak::Reg64(a_.xmm().getIdx()), b_.any());
    ReplaceOpcode(0xaf, 0x2a);
  }

  uint8_t buffer_[32];
  const Instruction* instruction_ = nullptr;
  XbyakOperand a_, b_, c_;
  size_t opcode_search_start_ = 0;
  bool uses_high_byte_ = false;
  Encoding encoding_;
};

Encoder::Encoder() : generator_(std::make_unique<Generator>()) {}
Encoder::~Encoder() = default;

Encoding Encoder::Encode(const Instruction& instruction) {
  try {
    return generator_->Encode(instruction);
  } catch (const Xbyak::Error& error) {
    throw AssemblyError(absl::StrCat("invalid operands (", error.what(), ")"));
  }
}

}  // namespace huecc::codegen
