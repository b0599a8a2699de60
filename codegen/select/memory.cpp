// Selection of loads, stores, atomics, block operations, and changes to the stack.
#include "codegen/select/selector.h"

namespace huecc::codegen {
namespace {

using regalloc::kTied;

// Anything larger is left to memcpy or memset.
uint64_t LargestInlineBlock(const Options& options) { return options.prefers_size ? 48 : 256; }

Mnemonic MoveFor(Type type) {
  switch (type) {
    case Type::kF32: return Mnemonic::kMovss;
    case Type::kF64: return Mnemonic::kMovsd;
    case Type::kV128: return Mnemonic::kMovups;
    default: return Mnemonic::kMov;
  }
}

std::optional<Mnemonic> InPlaceForm(Opcode opcode) {
  switch (opcode) {
    case Opcode::kAdd: return Mnemonic::kAdd;
    case Opcode::kSub: return Mnemonic::kSub;
    case Opcode::kAnd: return Mnemonic::kAnd;
    case Opcode::kOr: return Mnemonic::kOr;
    case Opcode::kXor: return Mnemonic::kXor;
    default: return std::nullopt;
  }
}

// Covers `size` bytes with the widest pieces. The last may overlap the one before.
template <typename Visit>
void ForEachPiece(uint64_t size, Visit visit) {
  for (uint64_t offset = 0; offset < size;) {
    const uint64_t width =
        std::min({std::bit_ceil(size - offset), std::bit_floor(size), uint64_t{16}});
    offset = std::min(offset, size - width);
    visit(width == 16 ? Type::kV128 : ssa::IntegerOfSize(width), static_cast<int32_t>(offset));
    offset += width;
  }
}

}  // namespace

ValueId Selector::Load(Type type, const Address& address) {
  if (SizeOf(type) < 4) return ZeroExtend(address, SizeOf(type), type);
  return Emit({MoveFor(type), SizeOf(type), type}, {address});
}

void Selector::Store(const Address& address, ValueId value) {
  Type type = function_.type(value);
  if (type == Type::kF80) {
    PushX87(value);
    Emit({Mnemonic::kFstp, SizeOf(type)}, {address});
    return;
  }
  if (IsFloat(type) && function_.Is(value, Opcode::kConstant)) {
    const ValueId bits =
        function_.Constant(ssa::IntegerOfSize(SizeOf(type)), function_.ConstantBits(value));
    if (IsImmediate(bits)) type = function_.type(value = bits);
  }
  Emit({MoveFor(type), SizeOf(type)}, {address, InRegisterOrImmediate(value)});
}

ValueId Selector::SelectLoad(ValueId value) {
  const Type type = function_.type(value);
  if (type != Type::kF80) return Load(type, AddressOfAccess(value));
  Emit({Mnemonic::kFld, SizeOf(type)}, {AddressOfAccess(value)});
  return PopX87(value);
}

ValueId Selector::SelectStore(ValueId value) {
  if (SelectUpdateInPlace(value)) return {};
  Store(AddressOfAccess(value), Operand(value, 1));
  return function_[value].flags.order == ssa::AtomicOrder::kNone ? ValueId() : SelectFence(value);
}

// store p, add(load p, x)   =>   add [p], x
bool Selector::SelectUpdateInPlace(ValueId store) {
  const ValueId update = Operand(store, 1);
  const std::optional<Mnemonic> mnemonic = InPlaceForm(function_.opcode(update));
  if (!mnemonic || facts_[update].uses != 1 || !function_[store].flags.is_plain()) return false;
  const auto is_old_value = [&](ValueId operand) {
    const auto offset = [&](ValueId access) {
      return function_.payload<ssa::MemoryAccess>(access).offset;
    };
    return CanFoldLoad(operand) && Operand(operand, 0) == Operand(store, 0) &&
           offset(operand) == offset(store);
  };
  ValueId left = Operand(update, 0);
  ValueId right = Operand(update, 1);
  if (mnemonic != Mnemonic::kSub && is_old_value(right)) std::swap(left, right);
  if (!is_old_value(left)) return false;
  Emit({*mnemonic, SizeOf(function_.type(update))},
       {AddressOfAccess(store), InRegisterOrImmediate(right)});
  return true;
}

// x86 only lets a later load overtake a store, so the weaker orders hold by themselves.
ValueId Selector::SelectFence(ValueId value) {
  const ssa::AtomicOrder order = function_[value].flags.order;
  const bool is_weak = order != ssa::AtomicOrder::kNone && order != ssa::AtomicOrder::kSequential;
  return is_weak ? ValueId() : Emit({Mnemonic::kMfence}, {});
}

ValueId Selector::SelectAtomic(ValueId value) {
  const Type type = function_.type(value);
  const Address address = AddressOfAccess(value);
  Tile tile{Mnemonic::kXchg, SizeOf(type), type, kTied};
  if (function_.Is(value, Opcode::kCompareExchange)) {
    tile = {Mnemonic::kCmpxchg, SizeOf(type), type, 0, {}, MachineOpcode::kAccumulate, true};
    const ValueId old = Emit(tile, {Operand(value, 1), address, InRegister(Operand(value, 2))});
    Constrain(old, {.result = NumberOf(Register::kRax)}, {Register::kRax});
    return old;
  }
  if (function_.Is(value, Opcode::kAtomicAdd)) {
    tile.mnemonic = Mnemonic::kXadd;
    tile.is_locked = true;
  }
  return Emit(tile, {address, Operand(value, 1)});
}

ValueId Selector::SelectPrefetch(ValueId value) {
  constexpr std::array kByLocality{Mnemonic::kPrefetchnta, Mnemonic::kPrefetcht2,
                                   Mnemonic::kPrefetcht1, Mnemonic::kPrefetcht0};
  return Emit({kByLocality[function_.payload<uint64_t>(value) % kByLocality.size()]},
              {MatchAddress(Operand(value, 0), 0)});
}

ValueId Selector::SelectThreadLocal(ValueId value) {
  const ValueId address =
      Emit(MachineOpcode::kThreadLocal, Type::kI64, {}, function_[value].payload);
  if (machine_.module.is_for_library && function_.payload<ssa::SymbolId>(value)) {
    machine_.has_calls = true;  // of __tls_get_addr
    Constrain(address,
              {.clobbers = kCallerSaved, .result = NumberOf(Register::kRax), .is_call = true});
  }
  return address;
}

ValueId Selector::SelectBlockOperation(ValueId value) {
  const auto size = function_.payload<uint64_t>(value);
  const Address to = MatchAddress(Operand(value, 0), 0);
  if (function_.Is(value, Opcode::kZeroMemory)) {
    ZeroBytes(to, size);
  } else {
    CopyBytes(to, MatchAddress(Operand(value, 1), 0), size);
  }
  return {};
}

void Selector::CopyBytes(const Address& to, const Address& from, uint64_t size) {
  if (size > LargestInlineBlock(machine_.options)) {
    return CallRuntime(ssa::RuntimeRoutine::kMemcpy,
                       {AddressInRegister(to), AddressInRegister(from), Integer(Type::kI64, size)});
  }
  ForEachPiece(size,
               [&](Type type, int32_t offset) { Store(to + offset, Load(type, from + offset)); });
}

void Selector::ZeroBytes(const Address& to, uint64_t size) {
  if (size > LargestInlineBlock(machine_.options)) {
    return CallRuntime(ssa::RuntimeRoutine::kMemset,
                       {AddressInRegister(to), Integer(Type::kI32, 0), Integer(Type::kI64, size)});
  }
  const ValueId zeros = size >= 16 ? InRegister(function_.Constant(Type::kV128, 0)) : ValueId();
  ForEachPiece(size, [&](Type type, int32_t offset) {
    Store(to + offset, type == Type::kV128 ? zeros : Integer(type, 0));
  });
}

ValueId Selector::AddressInRegister(const Address& address) {
  // The bottom of the stack moves with each alloca, so it must not be hoisted as constants are.
  const bool is_stack_bottom = address.base && function_.Is(address.base, Opcode::kSlot) &&
                               function_.payload<SlotId>(address.base) == machine_.outgoing;
  if (address.base && !address.index && address.displacement == 0 && !is_stack_bottom)
    return InRegister(address.base);
  return Emit({Mnemonic::kLea, 8, Type::kI64}, {address});
}

ValueId Selector::Allocate(ValueId size, uint64_t alignment) {
  const auto round_up = [&](ValueId value, uint64_t extra, uint64_t boundary) {
    value = Emit({Mnemonic::kAdd, 8, Type::kI64, kTied},
                 {value, Integer(Type::kI64, extra + boundary - 1)});
    return Emit({Mnemonic::kAnd, 8, Type::kI64, kTied}, {value, Integer(Type::kI64, -boundary)});
  };
  const uint64_t slack = std::max<uint64_t>(alignment, kStackAlignment) - kStackAlignment;
  const ValueId start =
      Emit({.type = Type::kI64, .rules = kTied, .opcode = MachineOpcode::kAllocate},
           {round_up(size, slack, kStackAlignment)});
  return slack == 0 ? start : round_up(start, 0, alignment);
}

ValueId Selector::SaveStack() { return Emit({Mnemonic::kLea, 8, Type::kI64}, {StackBottom()}); }

ValueId Selector::RestoreStack(ValueId saved) {
  return Emit({.opcode = MachineOpcode::kRestoreStack}, {InRegister(saved)});
}

Address Selector::StackBottom() {
  if (!machine_.outgoing) machine_.outgoing = function_.slots.Add({0, kStackAlignment});
  return {function_.AddressOf(machine_.outgoing)};
}

Address Selector::IncomingAt(int32_t offset) {
  const SlotId slot = function_.slots.Add({});
  machine_.incoming_offsets.Grow(slot) = offset;
  return {function_.AddressOf(slot)};
}

}  // namespace huecc::codegen
