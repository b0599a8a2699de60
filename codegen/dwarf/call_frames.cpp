#include "codegen/dwarf/call_frames.h"

#include <bit>
#include <utility>
#include <vector>

#include "codegen/assembler/assembly_error.h"
#include "codegen/object/byte_strings.h"
#include "codegen/object/shared_labels.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

// DW_CFA_*. The last three hold a small operand in their low six bits.
enum Opcode : uint8_t {
  kAdvanceLoc1 = 0x02,
  kRestoreExtended = 0x06,
  kUndefined = 0x07,
  kSameValue = 0x08,
  kRegister = 0x09,
  kRememberState = 0x0a,
  kRestoreState = 0x0b,
  kDefCfa = 0x0c,
  kDefCfaRegister = 0x0d,
  kDefCfaOffset = 0x0e,
  kOffsetExtendedSigned = 0x11,
  kAdvanceLoc = 0x40,
  kOffset = 0x80,
  kRestore = 0xc0,
};
constexpr unsigned kSmallOperandLimit = 0x40;

// DW_EH_PE_*: how a pointer is stored.
constexpr uint8_t kPcRelative = 0x10;
constexpr uint8_t kPcRelativeSigned4 = 0x1b;

constexpr int kSlotSize = 8;  // offsets of saved registers are stored in units of minus this
constexpr unsigned kReturnAddress = 16;

// What a function asks of its CIE, beyond the usual.
struct Augmentation {
  bool is_usual() const { return !personality && !lsda && !is_signal_frame && !starts_empty; }

  const Cfi* personality = nullptr;
  const Cfi* lsda = nullptr;
  bool is_signal_frame = false;
  bool starts_empty = false;  // .cfi_startproc simple
};

unsigned PointerSize(unsigned encoding) {
  constexpr uint8_t kSizes[] = {8, 0, 2, 4, 8, 0, 0, 0};
  if (kSizes[encoding & 7] == 0) throw AssemblyError("unsupported encoding of a pointer in CFI");
  return kSizes[encoding & 7];
}

void WritePointer(Stream& out, unsigned encoding, Label target) {
  const bool is_relative = (encoding & 0x70) == kPcRelative;
  out.Value(PointerSize(encoding),
            Expression::Difference(target, is_relative ? out.Here() : Label()));
}

// Both kinds of entry start with their length, and are padded with DW_CFA_nop, which is zero.
// Returns the size of the padding.
unsigned BeginEntry(Stream& out, size_t content_size) {
  const size_t padded = AlignUp(4 + content_size, 8) - 4;
  out.Value(4, padded);
  return padded - content_size;
}

void SwitchToFrames(Stream& out) {
  out.SwitchSection(Section::Named(".eh_frame"));
  out.Align(8, Stream::kAnySkip);
}

void WriteCie(Stream& out, const Augmentation& augmentation) {
  const auto [personality, lsda, is_signal_frame, starts_empty] = augmentation;
  const unsigned pointer_size = personality ? PointerSize(personality->reg) : 0;

  std::string head("\0\0\0\0\1z", 6);  // the ID of a CIE, and its version
  head.append(personality ? "P" : "").append(lsda ? "L" : "").append(is_signal_frame ? "RS" : "R");
  head += '\0';
  AppendUnsignedLeb128(head, 1);  // the unit of code offsets
  AppendSignedLeb128(head, -kSlotSize);
  head += static_cast<char>(kReturnAddress);
  AppendUnsignedLeb128(head, (personality ? 1 + pointer_size : 0) + (lsda ? 1 : 0) + 1);
  if (personality) head += static_cast<char>(personality->reg);

  std::string tail;
  if (lsda) tail += static_cast<char>(lsda->reg);
  tail += static_cast<char>(kPcRelativeSigned4);
  if (!starts_empty) {
    tail += {kDefCfa, DwarfNumber(Register::kRsp), kSlotSize};
    tail += {static_cast<char>(kOffset + kReturnAddress), 1};
  }

  const unsigned padding = BeginEntry(out, head.size() + pointer_size + tail.size());
  out.Bytes(head);
  if (personality) WritePointer(out, personality->reg, personality->label);
  out.Bytes(tail);
  out.Zeros(padding);
}

// Translates the directives of one function.
class FrameProgram {
 public:
  void Add(const Cfi& cfi, uint64_t offset) {
    using enum Cfi::Kind;
    switch (cfi.kind) {
      case kStart: augmentation.starts_empty = cfi.number != 0; return;
      case kEnd: return;
      case kSignalFrame: augmentation.is_signal_frame = true; return;
      case kPersonality: augmentation.personality = &cfi; return;
      case kLsda: augmentation.lsda = &cfi; return;
      default: AdvanceTo(offset); AddRule(cfi);
    }
  }

  Augmentation augmentation;
  std::string bytes;

 private:
  void AdvanceTo(uint64_t offset) {
    const uint64_t delta = offset - std::exchange(offset_, offset);
    if (delta == 0) return;
    if (delta < kSmallOperandLimit) return Append(kAdvanceLoc + delta);
    const unsigned size = delta <= UINT8_MAX ? 1 : delta <= UINT16_MAX ? 2 : 4;
    Append(kAdvanceLoc1 + std::countr_zero(size));
    AppendInteger(bytes, delta, size);
  }

  void AddRule(const Cfi& cfi) {
    switch (cfi.kind) {
      case Cfi::Kind::kDefineCfa: return Append(kDefCfa, cfi.reg, cfa_offset_ = cfi.number);
      case Cfi::Kind::kCfaRegister: return Append(kDefCfaRegister, cfi.reg);
      case Cfi::Kind::kCfaOffset: return Append(kDefCfaOffset, cfa_offset_ = cfi.number);
      case Cfi::Kind::kAdjustCfaOffset: return Append(kDefCfaOffset, cfa_offset_ += cfi.number);
      case Cfi::Kind::kSaved: return AddSaved(cfi.reg, cfi.number);
      case Cfi::Kind::kSavedFromRegister: return AddSaved(cfi.reg, cfi.number - cfa_offset_);
      case Cfi::Kind::kMoved: return Append(kRegister, cfi.reg, cfi.number);
      case Cfi::Kind::kUndefined: return Append(kUndefined, cfi.reg);
      case Cfi::Kind::kUnchanged: return Append(kSameValue, cfi.reg);
      case Cfi::Kind::kRestored:
        if (cfi.reg < kSmallOperandLimit) return Append(kRestore + cfi.reg);
        return Append(kRestoreExtended, cfi.reg);
      case Cfi::Kind::kRememberState:
        remembered_.push_back(cfa_offset_);
        return Append(kRememberState);
      case Cfi::Kind::kRestoreState:
        if (remembered_.empty()) throw AssemblyError("'.cfi_restore_state' has nothing to restore");
        cfa_offset_ = remembered_.back();
        remembered_.pop_back();
        return Append(kRestoreState);
      default: return Append(cfi.number);  // kEscape
    }
  }

  void AddSaved(unsigned reg, int64_t offset) {
    if (offset % kSlotSize != 0) throw AssemblyError("a saved register is not aligned to 8 bytes");
    const int64_t slots = offset / -kSlotSize;
    if (slots >= 0 && reg < kSmallOperandLimit) return Append(kOffset + reg, slots);
    Append(kOffsetExtendedSigned, reg);
    AppendSignedLeb128(bytes, slots);
  }

  void Append(uint8_t opcode, auto... operands) {
    bytes += static_cast<char>(opcode);
    (AppendUnsignedLeb128(bytes, operands), ...);
  }

  uint64_t offset_ = 0;
  int64_t cfa_offset_ = kSlotSize;
  std::vector<int64_t> remembered_;
};

// Returns whether it uses the common CIE.
bool WriteFde(Stream& out, const Fragment& code, std::span<const PlacedCfi> directives) {
  const Label start = directives.front().at;
  const Fragment::Position origin = code.labels[start.index()];
  FrameProgram program;
  uint64_t offset = 0;
  for (const auto& [at, cfi] : directives) {
    const Fragment::Position position = code.labels[at.index()];
    if (position.piece != origin.piece)
      throw AssemblyError("the CFI directives of one function lie in different sections");
    offset = position.offset - origin.offset;
    program.Add(cfi, offset);
  }

  Label cie = kCommonFrameEntry;
  if (!program.augmentation.is_usual()) {
    cie = out.Here();
    WriteCie(out, program.augmentation);
  }
  const Cfi* lsda = program.augmentation.lsda;
  const unsigned lsda_size = lsda ? PointerSize(lsda->reg) : 0;
  const unsigned padding = BeginEntry(out, 3 * 4 + 1 + lsda_size + program.bytes.size());
  out.Value(4, Expression::Difference(out.Here(), cie));
  WritePointer(out, kPcRelativeSigned4, start);
  out.Value(4, offset);
  out.Value(1, lsda_size);
  if (lsda) WritePointer(out, lsda->reg, lsda->label);
  out.Bytes(program.bytes);
  out.Zeros(padding);
  return cie == kCommonFrameEntry;
}

}  // namespace

bool WriteCallFrames(Stream& out, const Fragment& code, std::span<const PlacedCfi> directives) {
  bool uses_common_entry = false;
  size_t first = 0;
  for (size_t i = 0; i < directives.size(); ++i) {
    if (directives[i].cfi.kind != Cfi::Kind::kEnd) continue;
    SwitchToFrames(out);
    uses_common_entry |= WriteFde(out, code, directives.subspan(first, i + 1 - first));
    first = i + 1;
  }
  return uses_common_entry;
}

void WriteCommonFrameEntry(Stream& out) {
  SwitchToFrames(out);
  out.Define(kCommonFrameEntry);
  WriteCie(out, {});
}

}  // namespace huecc::codegen
