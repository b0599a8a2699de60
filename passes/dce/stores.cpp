// dce.stores: removes a store if nothing can read it: because the object is never read, or is
// written again or ceases to exist before any read.
//   store p, 1; store q, 2; store p, 3  =>  store q, 2; store p, 3
#include "passes/analysis/alias.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr size_t kMaxTracked = 16;

class DeadStoreRemover {
 public:
  explicit DeadStoreRemover(Context& context)
      : context_(context),
        function_(context.function),
        aliases_(context),
        is_read_(function_.value_count()) {}

  bool Run() {
    for (const ValueId value : is_read_.ids()) {
      if (function_.Is(value, kLoad)) NoteRead(aliases_.LocationOf(value));
      if (function_.Is(value, kCopyMemory)) NoteRead(aliases_.SourceOf(value));
    }
    for (const BlockId block : context_.analyses.order()) SweepBlock(block);
    return changed_;
  }

 private:
  void NoteRead(const Location& location) {
    if (location.object) is_read_[location.object] = true;
  }

  bool IsSlot(ValueId object) const { return object && function_.Is(object, kSlot); }

  void SweepBlock(BlockId block) {
    overwritten_.clear();
    is_frame_dead_ = false;
    // What the only successor does first is certain to come next.
    if (function_.Is(function_.terminator(block), kJump)) {
      const BlockId next = function_.successors(block)[0];
      if (IsShort(next) && !context_.analyses.order().IsRetreating(block, next)) {
        for (const ValueId value : function_.instructions_reversed(next)) Visit(value);
      }
    }
    for (const ValueId value : function_.instructions_reversed(block)) Visit(value);
  }

  bool IsShort(BlockId block) const {
    ValueId value = function_[block].first;
    for (int count = 0; value && count < 24; ++count) value = function_.next(value);
    return !value;
  }

  void Visit(ValueId value) {
    const Instruction& instruction = function_[value];
    const Opcode opcode = instruction.opcode;
    if (opcode == kReturn) is_frame_dead_ = true;
    if (!HasTrait(opcode, kReadsMemory | kWritesMemory)) return;
    if (opcode >= kStore && opcode <= kZeroMemory && instruction.flags.is_plain()) {
      const Location location = aliases_.LocationOf(value);
      if (IsDead(location)) {
        ForgetVariableIn(function_, location.object);
        function_.Remove(value);
        changed_ = true;
        return;
      }
      if (overwritten_.size() == kMaxTracked) overwritten_.erase(overwritten_.begin());
      overwritten_.push_back(location);
    }
    if (opcode == kStore && instruction.flags.is_plain()) return;
    const bool reads_other_object = opcode == kLoad && aliases_.LocationOf(value).object &&
                                    !IsSlot(aliases_.LocationOf(value).object);
    if (opcode != kZeroMemory && !reads_other_object) is_frame_dead_ = false;
    std::erase_if(overwritten_,
                  [&](const Location& later) { return aliases_.MayRead(value, later); });
  }

  bool IsDead(const Location& location) const {
    if (IsSlot(location.object)) {
      if (is_frame_dead_ || (aliases_.IsPrivate(location.object) && !is_read_[location.object]))
        return true;
    }
    return std::ranges::any_of(overwritten_, [&](const Location& later) {
      // The reads in between were judged by the type of the later store.
      return later.Covers(location) && (later.tag == location.tag || later.tag.type == 0);
    });
  }

  Context& context_;
  Function& function_;
  AliasAnalysis aliases_;
  IdVector<ValueId, uint8_t> is_read_;
  std::vector<Location> overwritten_;  // from here on, before anything reads them
  bool is_frame_dead_ = false;         // the function returns before anything reads a slot
  bool changed_ = false;
};

}  // namespace

bool RemoveDeadStores(Context& context) { return DeadStoreRemover(context).Run(); }

}  // namespace huecc::passes
