// loop.idioms: replaces a counted loop of one block with what it comes to, if that is no more than
// a memset, memcpy or memmove, and the last values of its counters.
//   for (i = 0; i < n; ++i) a[i] = 0;  =>  memset(a, 0, 4 * n); i = n;
#include "passes/analysis/affine.h"
#include "passes/analysis/alias.h"
#include "passes/edit/edges.h"
#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

class IdiomReplacer {
 public:
  IdiomReplacer(Context& context, const LoopView& loop, const CountedExit& exit)
      : context_(context),
        function_(context.function),
        builder_(context.builder),
        loop_(loop),
        exit_(exit) {}

  bool Run(std::optional<AliasAnalysis>& aliases) {
    if (!IsCountable(function_, exit_) || !FindAccesses()) return false;
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    if (store_ && !PlanCall(aliases)) return false;
    const ValueId trips = BuildTripCount(builder_, exit_);
    if (store_) MakeCall(trips);
    // The block stays, to run as the last iteration for the sake of what it leaves behind.
    for (const ValueId phi : function_.phis(loop_.header())) {
      const ValueId last =
          BuildValueAfter(builder_, *loop_.AsInduction(phi), builder_.Binary(kSub, trips, 1));
      function_.SetOperand(phi, function_.PredecessorIndex(loop_.header(), loop_.preheader()),
                           last);
    }
    function_.KeepOnlySuccessor(loop_.header(), exit_.exit);
    return true;
  }

 private:
  bool FindAccesses() {
    for (const ValueId value : function_.instructions(loop_.header())) {
      const Opcode opcode = function_.opcode(value);
      if (opcode == kPhi) {
        if (!loop_.AsInduction(value)) return false;
      } else if (opcode == kLoad || opcode == kStore) {
        if (std::exchange(opcode == kLoad ? load_ : store_, value) ||
            !function_[value].flags.is_plain())
          return false;
      } else if (HasTrait(opcode, kAnyEffect)) {
        return false;
      }
    }
    return !store_ || !load_ || function_.operand(store_, 1) == load_;
  }

  // Where the first access is, if each directly follows or precedes the last, as all others do.
  ValueId StartOfSweep(ValueId access) {
    const ValueId address = function_.operand(access, 0);
    Affine affine(context_, loop_);
    if (!affine.Recognize(address)) return {};
    const int64_t stride = function_.AsInteger(affine.Stride(address)).value_or(0);
    if ((stride != size_ && stride != -size_) || std::exchange(stride_, stride) == -stride)
      return {};
    return builder_.Binary(kAdd, affine.Start(address),
                           function_.payload<MemoryAccess>(access).offset);
  }

  // The byte that `value` consists of, as an i32.
  ValueId RepeatedByte(ValueId value) {
    if (size_ == 1 && loop_.IsInvariant(value)) return builder_.Resize(value, Type::kI32, false);
    if (!function_.Is(value, kConstant) || size_ > 8) return {};
    const uint64_t bits = function_.ConstantBits(value);
    const bool repeats = bits == ZeroExtend((bits & 0xff) * (~uint64_t{0} / 0xff), 8 * size_);
    return repeats ? function_.Integer(Type::kI32, static_cast<int64_t>(bits & 0xff)) : ValueId();
  }

  bool PlanCall(std::optional<AliasAnalysis>& aliases) {
    if (!context_.options.knows_library) return false;
    size_ = SizeOf(function_.type(function_.operand(store_, 1)));
    source_ = load_ ? StartOfSweep(load_) : RepeatedByte(function_.operand(store_, 1));
    destination_ = source_ ? StartOfSweep(store_) : ValueId();
    if (!destination_) return false;
    const std::optional<RuntimeRoutine> routine =
        load_ ? ChooseCopy(aliases) : RuntimeRoutine::kMemset;
    if (!routine) return false;
    routine_ = Module::SymbolOf(*routine);
    // A module that defines the routine may be doing so with this very loop.
    return !context_.module.symbols[routine_].is_defined();
  }

  std::optional<RuntimeRoutine> ChooseCopy(std::optional<AliasAnalysis>& aliases) {
    if (!aliases) aliases.emplace(context_);
    Location from = aliases->LocationOf(load_);
    const Location to = aliases->LocationOf(store_);
    if (from.address == to.address) {
      // No load may read what is changed before it, and the last one will run after the call.
      const int64_t lead = stride_ > 0 ? from.offset - to.offset : to.offset - from.offset;
      return lead == 0 || lead >= size_ ? std::optional(RuntimeRoutine::kMemmove) : std::nullopt;
    }
    if (aliases->MayAlias(from, to)) return std::nullopt;
    // Types only say that no load reads what was stored. A store may still replace what was read.
    from.tag = {};
    return aliases->MayAlias(from, to) ? RuntimeRoutine::kMemmove : RuntimeRoutine::kMemcpy;
  }

  void MakeCall(ValueId trips) {
    const ValueId length = builder_.Binary(kMul, trips, size_);
    if (stride_ < 0) {
      const ValueId reach = builder_.Binary(kSub, length, size_);
      destination_ = builder_.Binary(kSub, destination_, reach);
      if (load_) source_ = builder_.Binary(kSub, source_, reach);
    }
    const SignatureId signature =
        load_ ? context_.program.memcpy_signature : context_.program.memset_signature;
    builder_.Call({signature}, function_.AddressOf(routine_),
                  std::array{destination_, source_, length});
    function_.Remove(store_);
  }

  Context& context_;
  Function& function_;
  Builder& builder_;
  const LoopView& loop_;
  const CountedExit& exit_;
  ValueId load_;
  ValueId store_;
  int64_t size_ = 0;
  int64_t stride_ = 0;
  SymbolId routine_;
  ValueId source_;
  ValueId destination_;
};

}  // namespace

bool ReplaceLoopIdioms(Context& context) {
  std::optional<AliasAnalysis> aliases;
  bool changed = false;
  for (const LoopView& loop : PrepareLoops(context)) {
    const std::optional<CountedExit> exit =
        loop.blocks().size() == 1 ? loop.FindCountedExit() : std::nullopt;
    if (!exit || !IdiomReplacer(context, loop, *exit).Run(aliases)) continue;
    aliases.reset();  // the addresses that went to the call have escaped
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
