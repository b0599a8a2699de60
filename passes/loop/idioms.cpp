// loop.idioms: replaces a counted loop of one block with what it comes to, if that is no more than
// a memset, a memcpy, and the last values of its counters.
//   for (i = 0; i < n; ++i) a[i] = 0;  =>  memset(a, 0, 4 * n); i = n;
#include "passes/analysis/affine.h"
#include "passes/analysis/alias.h"
#include "passes/edit/edges.h"
#include "passes/pipeline.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

using enum Predicate;

class IdiomReplacer {
 public:
  IdiomReplacer(Context& context, const LoopView& loop, const CountedExit& exit)
      : context_(context),
        function_(context.function),
        builder_(context.builder),
        loop_(loop),
        exit_(exit) {}

  bool Run(std::optional<AliasAnalysis>& aliases) {
    if (!IsCountable() || !FindAccesses()) return false;
    builder_.MoveBefore(function_.terminator(loop_.preheader()));
    if (store_ && !PlanCall(aliases)) return false;
    const ValueId repeats = CountRepeats();
    if (store_) MakeCall(repeats);
    // The block stays, to run as the last iteration for the sake of what it leaves behind.
    for (const ValueId phi : function_.phis(loop_.header())) {
      const Induction counter = *loop_.AsInduction(phi);
      const ValueId distance =
          builder_.Binary(kMul, builder_.Resize(repeats, function_.type(phi), false), counter.step);
      function_.SetOperand(phi, function_.PredecessorIndex(loop_.header(), loop_.preheader()),
                           builder_.Binary(kAdd, counter.start, distance));
    }
    function_.KeepOnlySuccessor(loop_.header(), exit_.exit);
    return true;
  }

 private:
  int64_t step() const { return function_.AsInteger(exit_.counter.step).value_or(0); }
  uint64_t stride() const { return step() < 0 ? -static_cast<uint64_t>(step()) : step(); }

  bool IsCountable() const {
    if (!std::has_single_bit(stride())) return false;
    // With a longer step, only a counter that cannot wrap is sure to meet or pass its bound.
    if (stride() != 1 && !function_[exit_.counter.next].flags.no_wrap) return false;
    const Predicate predicate = exit_.predicate;
    return predicate == kNotEqual ||
           (step() > 0 ? predicate == kSignedLess || predicate == kUnsignedLess
                       : predicate == kSignedGreater || predicate == kUnsignedGreater);
  }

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

  // How often the back edge is taken, as an i64.
  ValueId CountRepeats() {
    const Induction& counter = exit_.counter;
    const ValueId first = exit_.tested == counter.phi
                              ? counter.start
                              : builder_.Binary(kAdd, counter.start, counter.step);
    ValueId distance = step() > 0 ? builder_.Binary(kSub, exit_.bound, first)
                                  : builder_.Binary(kSub, first, exit_.bound);
    distance = builder_.Resize(distance, Type::kI64, false);
    if (exit_.predicate != kNotEqual) {
      distance = builder_.Select(builder_.Compare(exit_.predicate, first, exit_.bound),
                                 builder_.Binary(kAdd, distance, stride() - 1),
                                 function_.Integer(Type::kI64, 0));
    }
    return builder_.Binary(kUnsignedDiv, distance, stride());
  }

  // Where the accesses start, if each directly follows the last.
  ValueId StartOfSweep(ValueId access) {
    const ValueId address = function_.operand(access, 0);
    Affine affine(context_, loop_);
    if (!affine.Recognize(address) || function_.AsInteger(affine.Stride(address)) != size_)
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
    routine_ = Module::SymbolOf(load_ ? RuntimeRoutine::kMemcpy : RuntimeRoutine::kMemset);
    // A module that defines the routine may be doing so with this very loop.
    if (!context_.options.knows_library || context_.module.symbols[routine_].is_defined())
      return false;
    size_ = SizeOf(function_.type(function_.operand(store_, 1)));
    if (load_) {
      if (!aliases) aliases.emplace(context_);
      const Location from = aliases->LocationOf(load_);
      const Location to = aliases->LocationOf(store_);
      if (from.address == to.address || aliases->MayAlias(from, to)) return false;
    }
    source_ = load_ ? StartOfSweep(load_) : RepeatedByte(function_.operand(store_, 1));
    destination_ = source_ ? StartOfSweep(store_) : ValueId();
    return static_cast<bool>(destination_);
  }

  void MakeCall(ValueId repeats) {
    const ValueId length = builder_.Binary(kMul, builder_.Binary(kAdd, repeats, 1), size_);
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
