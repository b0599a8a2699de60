// C values as IR values, and the builder that the rest of lowering emits them with. Nothing in this
// folder looks at the syntax tree.
#pragma once

#include <absl/container/inlined_vector.h>

#include <stdexcept>

#include "frontend/lower/symbols.h"
#include "ssa/builder.h"

namespace huecc::frontend::lower {

using ssa::BlockId;
using ssa::BranchOdds;
using ssa::Opcode;
using ssa::Predicate;
using ssa::ValueId;
using IrType = ssa::Type;

inline constexpr BranchOdds kLikely{0.95F};
inline constexpr BranchOdds kUnlikely{0.05F};

// Names something valid that huecc cannot compile.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// How a value of some type is held.
enum class Shape : uint8_t {
  kNothing,  // void
  kScalar,   // in `first`: most numbers, pointers, and vectors of 16 bytes
  kWide,     // an integer of 128 bits: `first` is the low half, `second` the high
  kComplex,  // `first` is the real part, `second` the imaginary
  kMemory,   // `first` is its address: structs, unions and the other vectors
};

struct Value {
  TypeId type = kVoidType;
  ValueId first;
  ValueId second;

  Value As(TypeId other) const { return {other, first, second}; }
};

class Emitter : public ssa::Builder {
 public:
  Emitter(Symbols& symbols, ssa::Function& function)
      : Builder(symbols.module, function), symbols(symbols), types(symbols.unit.types) {}

  Symbols& symbols;
  const Types& types;

  Shape ShapeOf(TypeId type) const;
  // Of a scalar, or of each half of a wide or complex value.
  IrType IrTypeOf(TypeId type) const;
  IrType IrTypeOf(ValueId value) const { return function().type(value); }
  bool IsSigned(TypeId type) const { return types[type].is_signed; }

  ValueId Int32(int64_t value) { return Integer(IrType::kI32, value); }
  ValueId Int64(int64_t value) { return Integer(IrType::kI64, value); }
  ValueId Float(IrType type, long double value) { return function().Float(type, value); }
  // `bits` are its bytes in memory. Not for a value in memory; a complex one gets them as its real
  // part.
  Value Constant(TypeId type, Uint128 bits);
  Value Zero(TypeId type) { return Constant(type, 0); }
  ValueId AddressOf(ssa::SymbolId symbol);
  ValueId NewSlot(uint64_t size, uint32_t alignment, NameId name = {});
  // Stack space for a number of bytes that is known only at run time.
  ValueId Allocate(ValueId size, uint64_t alignment) {
    size = Resize(size, IrType::kI64, false);
    return Insert(Opcode::kAllocate, ssa::kAddressType, {&size, 1}, ssa::Payload::Of(alignment));
  }

  using Builder::Compare;
  ValueId Compare(Predicate predicate, ValueId left, int64_t right) {
    return Compare(predicate, left, Integer(IrTypeOf(left), right));
  }
  ValueId Add(ValueId left, ValueId right) { return Binary(Opcode::kAdd, left, right); }
  ValueId Sub(ValueId left, ValueId right) { return Binary(Opcode::kSub, left, right); }
  ValueId And(ValueId left, ValueId right) { return Binary(Opcode::kAnd, left, right); }
  ValueId Or(ValueId left, ValueId right) { return Binary(Opcode::kOr, left, right); }
  ValueId Xor(ValueId left, ValueId right) { return Binary(Opcode::kXor, left, right); }
  ValueId Shift(Opcode opcode, ValueId value, int64_t count) {
    return count == 0 ? value : Binary(opcode, value, Int32(count));
  }
  // All ones if the integer is negative, else zero.
  ValueId SignMask(ValueId integer) {
    return Shift(Opcode::kSignedShiftRight, integer, BitsOf(IrTypeOf(integer)) - 1);
  }
  ValueId Offset(ValueId address, int64_t bytes);
  ValueId RoundUp(ValueId address, uint32_t alignment) {
    return Binary(Opcode::kAnd, Offset(address, alignment - 1), -int64_t{alignment});
  }
  // The flags of arithmetic whose overflow C leaves undefined.
  ssa::Flags NoWrap() const { return {.no_wrap = !symbols.options.wrapv}; }

  BlockId NewBlock() { return function().AddBlock(); }
  // Jumps, unless nothing can get here.
  void Goto(BlockId target);
  // Falls through into `block`, and goes on there.
  void Enter(BlockId block) {
    Goto(block);
    MoveToEnd(block);
  }
  // A block that starts here, to jump to later.
  BlockId MarkPlace();
  // After a terminator: what follows is unreachable, unless a label in it is jumped to.
  void StartDeadCode();
  void Stop(Opcode terminator) {
    Insert(terminator, IrType::kVoid, {});
    StartDeadCode();
  }

  // condition ? then() : otherwise(), for values that are not in memory.
  template <typename Then, typename Otherwise>
  Value Choose(ValueId condition, BranchOdds odds, Then then, Otherwise otherwise);

 private:
  BlockId dead_block_;
};

// A block where paths meet, each with a value of one type.
class Join {
 public:
  explicit Join(Emitter& out) : out_(out), block_(out.NewBlock()) {}

  // Ends the current block.
  void Arrive(Value value) {
    out_.Jump(block_);
    values_.push_back(value);
  }
  // Goes on in the joining block.
  Value Finish();

 private:
  ValueId Merge(ValueId Value::* part);

  Emitter& out_;
  BlockId block_;
  absl::InlinedVector<Value, 2> values_;
};

template <typename Then, typename Otherwise>
Value Emitter::Choose(ValueId condition, BranchOdds odds, Then then, Otherwise otherwise) {
  if (const auto known = function().AsInteger(condition)) return *known ? then() : otherwise();
  const BlockId if_true = NewBlock();
  const BlockId if_false = NewBlock();
  Join join(*this);
  Branch(condition, if_true, if_false, odds);
  MoveToEnd(if_true);
  join.Arrive(then());
  MoveToEnd(if_false);
  join.Arrive(otherwise());
  return join.Finish();
}

}  // namespace huecc::frontend::lower
