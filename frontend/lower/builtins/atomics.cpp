// The __atomic and __sync builtins.
#include "frontend/lower/builtins/builtins.h"
#include "frontend/lower/values/atomic.h"
#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"

namespace huecc::frontend::lower {
namespace {

using ssa::AtomicOrder;

// The last argument, in the numbering of __ATOMIC_RELAXED and the rest. If it is not a constant,
// the strongest order serves for all.
AtomicOrder OrderOf(const Emitter& out, const BuiltinCall& call) {
  constexpr std::array kOrders{AtomicOrder::kRelaxed, AtomicOrder::kAcquire, AtomicOrder::kAcquire,
                               AtomicOrder::kRelease, AtomicOrder::kAcquireRelease};
  const uint64_t number = out.function().AsInteger(call.arguments.back().first).value_or(-1);
  return number < kOrders.size() ? kOrders[number] : AtomicOrder::kSequential;
}

Value Fence(Emitter& out, AtomicOrder order) {
  ssa::Flags flags{};
  flags.order = order;
  if (order != AtomicOrder::kRelaxed) out.Insert(Opcode::kFence, IrType::kVoid, {}, {}, flags);
  return {};
}

Value FetchAndApply(Emitter& out, const BuiltinCall& call) {
  using enum BinaryOperator;
  constexpr std::array kOperators{kAdd, kSubtract, kAnd, kOr, kXor, kAnd};
  const size_t index = static_cast<int>(call.builtin) - static_cast<int>(Builtin::kAtomicFetchAdd);
  const Place object = Pointee(out, call[0]);
  const auto nand = [&](Value old) {
    return Apply(out, UnaryOperator::kComplement, Apply(out, kAnd, old, call[1], old.type));
  };
  const bool is_nand =
      call.builtin == Builtin::kAtomicFetchNand || call.builtin == Builtin::kAtomicNandFetch;
  const Update update =
      is_nand ? AtomicUpdate(out, object, nand)
              : AtomicApply(out, object, kOperators[index % kOperators.size()], call[1]);
  return index < kOperators.size() ? update.old_value : update.new_value;
}

// Writes to `expected` only on failure: on success another thread may already own it.
Value CompareExchange(Emitter& out, const Place& object, const Place& expected, Value desired) {
  const Exchanged outcome = AtomicCompareExchange(out, object, Load(out, expected), desired);
  out.Choose(
      outcome.has_succeeded, kLikely, [] { return Value{}; },
      [&] { return Store(out, expected, outcome.old_value), Value{}; });
  return FromTruth(out, outcome.has_succeeded, kBoolType);
}

Value IsLockFreeSize(Emitter& out, ValueId size) {
  const ValueId below = out.Binary(Opcode::kSub, size, 1);
  const ValueId is_small = out.Compare(Predicate::kUnsignedLess, below, 8);
  return FromTruth(out, out.And(is_small, out.Compare(Predicate::kEqual, out.And(size, below), 0)),
                   kBoolType);
}

Value Access(Emitter& out, const BuiltinCall& call) {
  const Place object = Pointee(out, call[0]);
  const Place flag = object.Punned(kUnsignedCharType);
  const TypeId type = object.type.Unqualified();
  const auto buffer = [&](size_t index) { return Place{type, call[index].first}.Punned(type); };
  const AtomicOrder order = OrderOf(out, call);
  switch (call.builtin) {
    case Builtin::kAtomicLoadN: return AtomicLoad(out, object, order);
    case Builtin::kAtomicLoad: Store(out, buffer(1), AtomicLoad(out, object, order)); return {};
    case Builtin::kAtomicStoreN: AtomicStore(out, object, call[1], order); return {};
    case Builtin::kAtomicStore: AtomicStore(out, object, Load(out, buffer(1)), order); return {};
    case Builtin::kSyncLockTestAndSet:
    case Builtin::kAtomicExchangeN: return AtomicExchange(out, object, call[1]);
    case Builtin::kAtomicExchange:
      Store(out, buffer(2), AtomicExchange(out, object, Load(out, buffer(1))));
      return {};
    case Builtin::kAtomicCompareExchangeN: return CompareExchange(out, object, buffer(1), call[2]);
    case Builtin::kAtomicCompareExchange:
      return CompareExchange(out, object, buffer(1), Load(out, buffer(2)));
    case Builtin::kSyncBoolCompareAndSwap:
      return FromTruth(out, AtomicCompareExchange(out, object, call[1], call[2]).has_succeeded,
                       call.result);
    case Builtin::kSyncValCompareAndSwap:
      return AtomicCompareExchange(out, object, call[1], call[2]).old_value;
    case Builtin::kSyncLockRelease:
      AtomicStore(out, object, out.Zero(type), AtomicOrder::kRelease);
      return {};
    case Builtin::kAtomicTestAndSet:
      return Convert(out, AtomicExchange(out, flag, out.Constant(kUnsignedCharType, 1)), kBoolType);
    case Builtin::kAtomicClear:
      AtomicStore(out, flag, out.Zero(kUnsignedCharType), order);
      return {};
    default: return FetchAndApply(out, call);
  }
}

}  // namespace

Value ExpandAtomicBuiltin(Emitter& out, const BuiltinCall& call) {
  switch (call.builtin) {
    case Builtin::kSyncSynchronize: return Fence(out, AtomicOrder::kSequential);
    case Builtin::kAtomicThreadFence: return Fence(out, OrderOf(out, call));
    // On x86 only a sequential fence is an instruction. The others just hold the compiler back.
    case Builtin::kAtomicSignalFence:
      return Fence(out, std::min(OrderOf(out, call), AtomicOrder::kAcquireRelease));
    case Builtin::kAtomicIsLockFree: return IsLockFreeSize(out, call[0].first);
    default: return Access(out, call);
  }
}

}  // namespace huecc::frontend::lower
