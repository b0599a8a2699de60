// Measures a function, and collects its effects, in one sweep.
#include "passes/analysis/summary.h"

#include "passes/context.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

class Summarizer {
 public:
  explicit Summarizer(const Context& context)
      : context_(context), function_(context.function), follows_(function_.value_count()) {}

  Summary Run() {
    summary_.unused_parameters = ~uint64_t{0};
    for (const BlockId block : function_.block_ids()) {
      for (const ValueId value : function_.instructions(block)) {
        summary_.size += SizeOfInstruction(function_, value);
        NoteOperands(value);
        NoteEffects(value);
      }
      for (const BlockId successor : function_.successors(block)) {
        summary_.has_loops |= successor <= block;
      }
    }
    for (const ValueId value : IdRange<ValueId>(function_.value_count())) {
      if (!function_.Is(value, kSlot)) continue;
      summary_.frame_size += function_.slots[function_.payload<SlotId>(value)].size;
    }
    if (function_.calls_returns_twice || !function_.labels.empty()) Limit(Inlinability::kNever);
    summary_.effects.must_run |= summary_.has_loops || !summary_.effects.writes.empty();
    return summary_;
  }

 private:
  static constexpr int kBranchSaving = 6;  // itself, and a guess at the arm that goes
  static constexpr int kCallSaving = 12;   // a direct call may be inlined in turn
  static constexpr int kDivisionSaving = 4;

  void Limit(Inlinability limit) { summary_.inlinability = std::min(summary_.inlinability, limit); }

  // Tracks which values would be constants if one parameter were.
  void NoteOperands(ValueId value) {
    const Opcode opcode = function_.opcode(value);
    if (opcode == kParameter) {
      const auto index = function_.payload<uint64_t>(value);
      if (index < summary_.savings.size()) follows_[value] = index + 1;
      return;
    }
    uint8_t source = 0;
    bool has_other_source = false;
    for (const ValueId operand : function_.operands(value)) {
      if (function_.Is(operand, kParameter) && function_.payload<uint64_t>(operand) < 64) {
        summary_.unused_parameters &= ~(uint64_t{1} << function_.payload<uint64_t>(operand));
      }
      if (function_.IsFloating(operand)) continue;
      if (source == 0) source = follows_[operand];
      has_other_source |= follows_[operand] == 0 || follows_[operand] != source;
    }
    if (source == 0) return;
    int saving = 0;
    if (opcode == kBranch) {
      saving = kBranchSaving;
    } else if (opcode == kSwitch) {
      saving = 2 * static_cast<int>(SizeOfInstruction(function_, value));
    } else if (opcode == kCall && follows_[function_.operand(value, 0)] == source) {
      saving = kCallSaving;
    } else if (IsDivisionOrRemainder(opcode)) {
      saving = follows_[function_.operand(value, 1)] == source ? kDivisionSaving : 0;
    } else if (!has_other_source && !HasTrait(opcode, kAnyEffect | kTerminator)) {
      follows_[value] = source;
      saving = 1;
    }
    uint16_t& total = summary_.savings[source - 1];
    total = std::min<int>(total + saving, UINT16_MAX);
  }

  bool IsInFrame(ValueId address) const {
    return function_.Is(function_.Is(address, kAdd) ? function_.operand(address, 0) : address,
                        kSlot);
  }

  void NoteAccess(TagSet& tags, ValueId value, int operand, AliasTag tag = {}) {
    if (!function_[value].flags.is_plain()) summary_.effects = Effects::Unknown();
    if (!IsInFrame(function_.operand(value, operand))) tags.Add(tag);
  }

  void NoteEffects(ValueId value) {
    Effects& effects = summary_.effects;
    switch (function_.opcode(value)) {
      case kLoad:
        return NoteAccess(effects.reads, value, 0, function_.payload<MemoryAccess>(value).tag);
      case kStore:
        return NoteAccess(effects.writes, value, 0, function_.payload<MemoryAccess>(value).tag);
      case kCopyMemory: NoteAccess(effects.reads, value, 1); [[fallthrough]];
      case kZeroMemory: return NoteAccess(effects.writes, value, 0);
      case kCall: {
        const Effects called = context_.EffectsOf(value);
        effects.reads.Add(called.reads);
        effects.writes.Add(called.writes);
        effects.must_run |= called.must_run;
        return;
      }
      case kReturn: summary_.returns = true; return;
      case kTrap: effects.must_run = true; return;
      case kVaStart:
      case kIndirectJump: Limit(Inlinability::kNever); break;
      case kAllocate:
      case kFrameAddress: Limit(Inlinability::kOnlyIfForced); break;
      default:
        if (!HasTrait(function_.opcode(value), kWritesMemory)) return;
    }
    effects = Effects::Unknown();
  }

  const Context& context_;
  const Function& function_;
  IdVector<ValueId, uint8_t> follows_;  // one more than the index of that parameter, or zero
  Summary summary_;
};

}  // namespace

uint32_t SizeOfInstruction(const Function& function, ValueId value) {
  switch (function.opcode(value)) {
    case kParameter:
    case kPhi:
    case kCopy:
    case kResult:
    case kTruncate:
    case kZeroExtend:
    case kSignExtend:
    case kJump:
    case kUnreachable: return 0;
    case kCall: return 1 + function.operand_count(value);
    case kSelect:
    case kZeroMemory: return 2;
    case kCopyMemory: return 4;
    case kSwitch: return 2 + 2 * function.cases(value).size();
    default: return 1;
  }
}

Summary Summarize(const Context& context) { return Summarizer(context).Run(); }

}  // namespace huecc::passes
