// Getting values into the forms that x86 operands take: registers, immediates and addresses.
#include "codegen/select/selector.h"

namespace huecc::codegen {
namespace {

// A constant is made outside a loop if at least this share of the iterations use it.
constexpr float kShareWorthHoisting = 0.1F;
constexpr float kMostSharers = 100;
constexpr int kDeepestAddress = 3;
// A displacement must still fit 32 bits once the place of a symbol or a slot is added to it.
constexpr unsigned kDisplacementBits = 31;

}  // namespace

ValueId Selector::InRegister(ValueId value) {
  if (!function_.IsFloating(value)) return value;
  const BlockId block = function_.block_of(position_);
  // The cases of an interpreter may each be rare, and yet all use the same table.
  float frequency = problem_.frequencies[block];
  if (function_.Is(value, Opcode::kGlobal)) {
    frequency =
        std::clamp(facts_.GetOrDefault(value).use_frequency, frequency, kMostSharers * frequency);
  }
  BlockId outside;
  for (ssa::LoopId loop = problem_.loops.loop_of(block); loop && machine_.options.optimize;
       loop = problem_.loops[loop].parent) {
    const BlockId header = problem_.loops[loop].header;
    if (frequency < kShareWorthHoisting * problem_.frequencies[header]) break;
    outside = dominators_.parent(header);
  }
  if (!outside) return Materialize(value, position_);
  // This costs the loop nothing: if registers run short, the spiller makes the constant again.
  ValueId& hoisted = hoisted_[{outside, value}];
  if (!hoisted) hoisted = Materialize(value, function_.terminator(outside));
  return hoisted;
}

ValueId Selector::Materialize(ValueId floating, ValueId position) {
  const ValueId copy = function_.Create(Opcode::kCopy, function_.type(floating), {floating}, {}, {},
                                        function_.origin(position));
  function_.InsertBefore(copy, position);
  return copy;
}

bool Selector::IsImmediate(ValueId value) const {
  const std::optional<int64_t> constant = function_.AsInteger(value);
  return constant && FitsSigned(*constant, 32);
}

ValueId Selector::InRegisterOrImmediate(ValueId value) {
  return IsImmediate(value) ? value : InRegister(value);
}

// A load can move down into its only user if nothing is written in between.
bool Selector::CanFoldLoad(ValueId value) const {
  return function_.Is(value, Opcode::kLoad) && facts_[value].uses == 1 &&
         function_[value].flags.is_plain() &&
         function_.block_of(value) == function_.block_of(root_) &&
         facts_[value].writes_before == facts_[root_].writes_before;
}

// For an instruction that would read `size` bytes.
Source Selector::InRegisterOrMemory(ValueId value, unsigned size) {
  if (SizeOf(function_.type(value)) == size && CanFoldLoad(value)) return AddressOfAccess(value);
  // A floating-point constant is read from the constant pool.
  const bool is_pooled = function_.Is(value, Opcode::kConstant) && IsFloat(function_.type(value));
  return is_pooled ? value : InRegister(value);
}

Source Selector::Anywhere(ValueId value, unsigned size) {
  return IsImmediate(value) ? value : InRegisterOrMemory(value, size);
}

Address Selector::AddressOfAccess(ValueId access) {
  return MatchAddress(Operand(access, 0), function_.payload<ssa::MemoryAccess>(access).offset);
}

Address Selector::MatchAddress(ValueId value, int32_t offset) {
  Address address;
  if (FitsSigned(offset, kDisplacementBits)) {
    address.displacement = offset;
  } else {
    address.base = Integer(Type::kI64, offset);
  }
  AddTerm(address, value, 0);
  return Complete(address);
}

// Adds `term` to the sum, in parts if they fit and otherwise whole. Fails if there is no room left.
bool Selector::AddTerm(Address& address, ValueId term, int depth) {
  if (const std::optional<int64_t> constant = function_.AsInteger(term)) {
    const auto sum = static_cast<int64_t>(static_cast<uint64_t>(*constant) + address.displacement);
    if (FitsSigned(sum, kDisplacementBits)) {
      address.displacement = sum;
      return true;
    }
  }
  const Address before = address;
  if (depth < kDeepestAddress && AddPartsOfTerm(address, term, depth)) return true;
  address = before;
  if (address.base && address.index) return false;
  (address.base ? address.index : address.base) = term;
  return true;
}

bool Selector::AddPartsOfTerm(Address& address, ValueId term, int depth) {
  if (function_.Is(term, Opcode::kShiftLeft)) {
    const std::optional<int64_t> count = ConstantOperand(term);
    if (address.index || !count || *count < 1 || *count > 3) return false;
    address.index = Operand(term, 0);
    address.log_scale = *count;
    return true;
  }
  if (!function_.Is(term, Opcode::kAdd) || !IsWorthFolding(term)) return false;
  const Address before = address;
  const ValueId left = Operand(term, 0);
  const ValueId right = Operand(term, 1);
  if (AddTerm(address, left, depth + 1) && AddTerm(address, right, depth + 1)) return true;
  // The left side took up the room. Keep it whole, then.
  address = before;
  return AddTerm(address, left, kDeepestAddress) && AddTerm(address, right, depth + 1);
}

// Folding saves an instruction only if the sum goes away, and it keeps the parts alive instead.
bool Selector::IsWorthFolding(ValueId sum) const {
  if (sum == root_) return true;
  const Facts& facts = facts_[sum];
  const bool adds_constant = ConstantOperand(sum).has_value();
  if (adds_constant && function_.IsFloating(Operand(sum, 0))) return true;
  if (facts.uses > 1 && facts.uses != facts.address_uses) return false;
  if (adds_constant) return true;
  if (facts.uses == 1) return CanAbsorb(sum, Opcode::kAdd);
  const BlockId home = function_.block_of(sum);
  const BlockId here = function_.block_of(root_);
  return home == here || (home == dominators_.parent(here) &&
                          problem_.loops.loop_of(home) == problem_.loops.loop_of(here));
}

// Puts in registers the parts that x86 cannot encode as they are.
Address Selector::Complete(Address address) {
  if (address.index && address.log_scale == 0 && function_.Is(address.index, Opcode::kSlot)) {
    std::swap(address.base, address.index);
  }
  if (!address.base && !address.index) {
    return {InRegister(Integer(Type::kI64, address.displacement))};
  }
  if (address.index) address.index = InRegister(address.index);
  if (!address.base || function_.Is(address.base, Opcode::kSlot)) return address;
  const bool is_relative = function_.Is(address.base, Opcode::kGlobal) && !address.index &&
                           machine_.IsDirect(function_.payload<ssa::SymbolId>(address.base));
  if (!is_relative) address.base = InRegister(address.base);
  return address;
}

Address Selector::NewTemporary(unsigned size) {
  return {function_.AddressOf(function_.slots.Add({size, size}))};
}

}  // namespace huecc::codegen
