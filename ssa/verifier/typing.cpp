#include "ssa/verifier/typing.h"

#include <algorithm>
#include <bit>

#include "ssa/lanes.h"

namespace huecc::ssa {
namespace {

using Fault = const char*;

constexpr Fault Unless(bool holds, Fault fault) { return holds ? nullptr : fault; }
constexpr bool IsWord(Type type) { return type == Type::kI32 || type == Type::kI64; }

class Typing {
 public:
  Typing(const Module& module, const Function& function, ValueId value)
      : module_(module),
        function_(function),
        value_(value),
        opcode_(function.opcode(value)),
        type_(function.type(value)),
        operands_(function.operands(value)),
        successors_(function.successors(function.block_of(value))) {}

  Fault Find() const {
    const int arity = InfoOf(opcode_).arity;
    if (arity != kAnyArity && operands_.size() != static_cast<size_t>(arity)) {
      return "the number of operands is wrong";
    }
    for (const ValueId operand : operands_) {
      if (function_.type(operand) == Type::kVoid && opcode_ != Opcode::kResult) {
        return "an operand has no value";
      }
      if (IsThreadLocalAddress(operand)) return "only tlsaddr may name a thread-local symbol";
    }
    return HasTrait(opcode_, kTerminator) ? Terminator() : Operation();
  }

 private:
  Type TypeAt(size_t index) const { return function_.type(operands_[index]); }
  uint64_t number() const { return function_.payload<uint64_t>(value_); }
  bool AreAll(Type type, size_t first = 0) const {
    return std::ranges::all_of(operands_.subspan(first),
                               [&](ValueId operand) { return function_.type(operand) == type; });
  }
  bool IsThreadLocal(ValueId value) const {
    return module_.symbols[function_.payload<SymbolId>(value)].kind == SymbolKind::kThreadLocal;
  }
  bool IsThreadLocalAddress(ValueId value) const {
    return function_.Is(value, Opcode::kGlobal) && IsThreadLocal(value);
  }

  Fault Operation() const {
    using enum Opcode;
    switch (opcode_) {
      case kParameter: return Parameter();
      case kPhi:
      case kCopy: return Uniform(type_ != Type::kVoid);
      case kResult: return Result();
      case kSelect:
        return Unless(IsInteger(TypeAt(0)) && AreAll(type_, 1),
                      "select takes an integer and two values of its own type");
      case kAdd:
      case kSub:
      case kMul:
      case kSignedDiv:
      case kUnsignedDiv:
      case kSignedRem:
      case kUnsignedRem:
      case kAnd:
      case kOr:
      case kXor:
      case kNegate:
      case kNot:
      case kByteSwap: return Uniform(IsInteger(type_));
      case kSignedMulHigh:
      case kUnsignedMulHigh: return Uniform(type_ == Type::kI64);
      case kLeadingZeros:
      case kTrailingZeros:
      case kPopulationCount: return Uniform(IsWord(type_));
      case kShiftLeft:
      case kUnsignedShiftRight:
      case kSignedShiftRight:
      case kRotateLeft:
        return Unless(IsInteger(type_) && TypeAt(0) == type_ && IsInteger(TypeAt(1)),
                      "a shift takes an integer of its own type and an integer count");
      case kCompare: return Comparison();
      case kSignedAddOverflows:
      case kSignedSubOverflows:
      case kSignedMulOverflows: return Test(IsWord(TypeAt(0)));
      case kFloatAdd:
      case kFloatSub:
      case kFloatMul:
      case kFloatDiv:
      case kFloatNegate:
      case kFloatAbs:
      case kFloatSqrt: return Uniform(IsFloat(type_));
      case kSignExtend:
      case kZeroExtend:
      case kTruncate:
      case kFloatConvert:
      case kIntToFloat:
      case kFloatToInt:
      case kBitcast:
        return Unless(Converts(TypeAt(0)), "this does not convert between these types");
      case kLanewise:
      case kInterleave: return OnLanes();
      case kToVector:
        return Unless(type_ == Type::kV128 && IsLaneType(TypeAt(0)), "this makes a v128 of a lane");
      case kExtract:
        return Unless(TypeAt(0) == Type::kV128 && IsLaneType(type_) && number() < LaneCount(type_),
                      "the operand has no such lane");
      case kLoad: return Access(type_ != Type::kVoid);
      case kStore: return Access(type_ == Type::kVoid);
      case kAtomicExchange:
      case kAtomicAdd:
      case kCompareExchange: return Access(IsInteger(type_) && AreAll(type_, 1));
      case kCopyMemory:
      case kZeroMemory:
      case kFence:
      case kRestoreStack:
      case kSaveStack:
      case kFrameAddress: return OnAddresses();
      case kPrefetch: return number() > 3 ? "the locality must be 0 to 3" : OnAddresses();
      case kObjectSize: return number() > 3 ? "the kind of size must be 0 to 3" : OnAddresses();
      case kThreadLocal:
        return IsThreadLocal(value_) ? OnAddresses() : "the symbol is not thread-local";
      case kAllocate:
        return std::has_single_bit(number()) ? OnAddresses() : "the alignment is no power of two";
      case kVaStart:
        return signature().is_variadic ? OnAddresses() : "the function is not variadic";
      case kIsConstant:
      case kVarargCount: return Unless(type_ == Type::kI32, "the result must be an i32");
      case kCall: return Call();
      case kAsm: return Assembly();
      default: return "this operation cannot stand in a block of portable IR";
    }
  }

  const Signature& signature() const { return module_.signatures[function_.signature]; }

  Fault Uniform(bool is_type_allowed) const {
    if (!is_type_allowed) return "the operation does not work on this type";
    return Unless(AreAll(type_), "the operands must have the type of the instruction");
  }

  Fault Test(bool is_type_allowed) const {
    if (!is_type_allowed) return "the test does not work on this type";
    if (type_ != Type::kI32) return "a test gives an i32";
    return Unless(TypeAt(0) == TypeAt(1), "the operands must have the same type");
  }

  Fault Comparison() const {
    const bool on_floats = IsFloatPredicate(function_.payload<Predicate>(value_));
    return Test(on_floats ? IsFloat(TypeAt(0)) : IsInteger(TypeAt(0)));
  }

  bool Converts(Type from) const {
    const bool are_integers = IsInteger(from) && IsInteger(type_);
    switch (opcode_) {
      case Opcode::kTruncate: return are_integers && SizeOf(type_) < SizeOf(from);
      case Opcode::kFloatConvert: return IsFloat(from) && IsFloat(type_) && from != type_;
      case Opcode::kIntToFloat: return IsWord(from) && IsFloat(type_);
      case Opcode::kFloatToInt: return IsFloat(from) && IsWord(type_);
      case Opcode::kBitcast:
        return SizeOf(from) == SizeOf(type_) && IsFloat(from) != IsFloat(type_);
      default: return are_integers && SizeOf(type_) > SizeOf(from);
    }
  }

  Fault OnLanes() const {
    const auto lanes = function_.payload<Lanes>(value_);
    if (opcode_ == Opcode::kLanewise ? !IsSupported(lanes) : !IsLaneType(lanes.type)) {
      return "there is no such operation on these lanes";
    }
    const Type second = TakesScalarCount(lanes) ? Type::kI32 : Type::kV128;
    return Unless(type_ == Type::kV128 && TypeAt(0) == type_ && TypeAt(1) == second,
                  "the operands must be v128s, and the count of a shift an i32");
  }

  Fault Access(bool are_types_right) const {
    if (TypeAt(0) != kAddressType) return "an address must be an i64";
    return Unless(are_types_right, "the types do not suit this memory operation");
  }

  // Takes only i64s, and gives an i64 or nothing.
  Fault OnAddresses() const {
    using enum Opcode;
    const bool has_value = opcode_ == kSaveStack || opcode_ == kFrameAddress ||
                           opcode_ == kObjectSize || opcode_ == kThreadLocal ||
                           opcode_ == kAllocate;
    if (type_ != (has_value ? kAddressType : Type::kVoid)) return "the result has the wrong type";
    return Unless(AreAll(kAddressType), "the operands must be i64s");
  }

  Fault Parameter() const {
    const auto& parameters = signature().parameters;
    if (number() >= parameters.size()) return "the function has no such parameter";
    return Unless(parameters[number()].type == type_, "the type differs from the signature's");
  }

  Fault Result() const {
    const ValueId producer = operands_[0];
    std::vector<Type> types;
    if (function_.Is(producer, Opcode::kCall)) {
      types = module_.signatures[function_.payload<CallSite>(producer).signature].results;
      if (number() == 0) return "the first result of a call is the call itself";
    } else if (function_.Is(producer, Opcode::kAsm) || function_.Is(producer, Opcode::kAsmGoto)) {
      for (const AsmOperand& operand : module_.asms[function_.payload<AsmId>(producer)].operands) {
        if (operand.kind == AsmOperand::Kind::kOutput) types.push_back(operand.type);
      }
    }
    return Unless(number() < types.size() && types[number()] == type_,
                  "the operand has no such result");
  }

  Fault Call() const {
    const Signature& callee = module_.signatures[function_.payload<CallSite>(value_).signature];
    if (operands_.size() != callee.parameters.size() + 1) return "the number of arguments is wrong";
    if (TypeAt(0) != kAddressType) return "the callee must be an i64";
    for (size_t index = 0; index < callee.parameters.size(); ++index) {
      if (TypeAt(index + 1) != callee.parameters[index].type) return "an argument has a wrong type";
    }
    return Unless(type_ == (callee.results.empty() ? Type::kVoid : callee.results[0]),
                  "a call must have the type of its first result");
  }

  Fault Assembly() const {
    using Kind = AsmOperand::Kind;
    const InlineAsm& assembly = module_.asms[function_.payload<AsmId>(value_)];
    size_t inputs = 0;
    for (const AsmOperand& operand : assembly.operands) {
      const auto tied = static_cast<size_t>(operand.tied_to);
      if (operand.tied_to >= 0 &&
          (tied >= assembly.operands.size() || assembly.operands[tied].kind != Kind::kOutput)) {
        return "an operand can be tied only to an output";
      }
      const bool is_register = operand.kind == Kind::kInput || operand.kind == Kind::kOutput;
      if (is_register &&
          (operand.type == Type::kVoid || (!operand.constraint && operand.tied_to < 0))) {
        return "a register operand needs a type and a constraint";
      }
      if (operand.kind == Kind::kOutput || ++inputs > operands_.size()) continue;
      if (TypeAt(inputs - 1) != (operand.kind == Kind::kMemory ? kAddressType : operand.type)) {
        return "an operand has the wrong type";
      }
    }
    const size_t labels = opcode_ == Opcode::kAsmGoto ? successors_.size() - 1 : 0;
    if (assembly.goto_labels.size() != labels) return "the labels do not match the successors";
    return Unless(inputs == operands_.size(), "the number of operands is wrong");
  }

  Fault Terminator() const {
    if (type_ != Type::kVoid) return "a terminator has no value";
    switch (opcode_) {
      case Opcode::kJump: return Successors(1);
      case Opcode::kBranch:
        return IsInteger(TypeAt(0)) ? Successors(2) : "the condition must be an integer";
      case Opcode::kSwitch: return Switch();
      case Opcode::kIndirectJump: return IndirectJump();
      case Opcode::kAsmGoto: return Assembly();
      case Opcode::kReturn: return Return();
      default: return Successors(0);
    }
  }

  Fault Successors(size_t count) const {
    return Unless(successors_.size() == count, "the number of successors is wrong");
  }

  Fault Switch() const {
    if (!IsWord(TypeAt(0))) return "a switch takes an i32 or an i64";
    if (successors_.empty()) return "a switch needs a default";
    const SwitchCase* previous = nullptr;
    for (const SwitchCase& entry : function_.cases(value_)) {
      if (entry.successor >= successors_.size()) return "a case leads to no successor";
      if (!FitsSigned(entry.low, BitsOf(TypeAt(0))) || !FitsSigned(entry.high, BitsOf(TypeAt(0)))) {
        return "a case does not fit the type as a signed number";
      }
      if (entry.low > entry.high || (previous && previous->high >= entry.low)) {
        return "the cases must be sorted and must not overlap";
      }
      previous = &entry;
    }
    return nullptr;
  }

  Fault IndirectJump() const {
    for (const BlockId successor : successors_) {
      const Block& block = function_[successor];
      if (!block.label || (block.first && function_.Is(block.first, Opcode::kPhi))) {
        return "each target of an indirect jump needs a label, and can have no phis";
      }
    }
    return Unless(TypeAt(0) == kAddressType, "an address must be an i64");
  }

  Fault Return() const {
    const bool matches = std::ranges::equal(operands_, signature().results, {},
                                            [&](ValueId value) { return function_.type(value); });
    return matches ? Successors(0) : "the operands differ from the results of the signature";
  }

  const Module& module_;
  const Function& function_;
  ValueId value_;
  Opcode opcode_;
  Type type_;
  std::span<const ValueId> operands_;
  std::span<const BlockId> successors_;
};

}  // namespace

const char* FindTypingFault(const Module& module, const Function& function, ValueId value) {
  if (IsTargetOpcode(function.opcode(value))) return "a target's operation is not portable IR";
  return Typing(module, function, value).Find();
}

}  // namespace huecc::ssa
