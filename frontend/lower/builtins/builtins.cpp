// Sorts builtins into their families, and expands those for hints, the stack and shuffles.
#include "frontend/lower/builtins/builtins.h"

#include <algorithm>

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/vector.h"

namespace huecc::frontend::lower {
namespace {

constexpr uint32_t kStackAlignment = 16;

int64_t ConstantOr(const Emitter& out, const BuiltinCall& call, size_t index, int64_t otherwise) {
  if (index >= call.arguments.size()) return otherwise;
  return out.function().AsInteger(call[index].first).value_or(otherwise);
}

ValueId FrameAddress(Emitter& out, int64_t level) {
  constexpr int64_t kDeepest = 1000;
  if (level < 0 || level > kDeepest) throw Unsupported("looking this many frames up the stack");
  ValueId frame = out.Insert(Opcode::kFrameAddress, ssa::kAddressType, {});
  for (; level > 0; --level) frame = out.Load(ssa::kAddressType, frame);
  return frame;
}

// The builtin's buffer is only five words, so it just points to a real one in this frame.
Value Setjmp(Emitter& out, Value buffer) {
  constexpr uint64_t kJmpBufSize = 200;
  const Value real{kVoidPointerType, out.NewSlot(kJmpBufSize, kStackAlignment)};
  out.Store(buffer.first, real.first);
  out.function().calls_returns_twice = true;
  return EmitCall(out, {out.AddressOf(out.symbols.OfHelper("_setjmp")), kIntType}, {&real, 1});
}

Value Longjmp(Emitter& out, Value buffer) {
  const std::array arguments{Value{kVoidPointerType, out.Load(ssa::kAddressType, buffer.first)},
                             out.Constant(kIntType, 1)};
  EmitCall(out, {out.AddressOf(out.symbols.OfHelper("_longjmp")), kVoidType}, arguments);
  out.Stop(Opcode::kUnreachable);
  return {};
}

// An asm statement that no access to memory may cross.
Value Barrier(Emitter& out, std::string_view text, std::initializer_list<const char*> clobbers) {
  Interner& names = out.symbols.module.names;
  ssa::InlineAsm assembly{.text = names.Intern(text),
                          .location = out.origin().location,
                          .is_basic = true,
                          .is_volatile = true,
                          .clobbers_memory = true};
  for (const char* name : clobbers) assembly.clobbers.push_back(names.Intern(name));
  out.Insert(Opcode::kAsm, IrType::kVoid, {},
             ssa::Payload::Of(out.symbols.module.asms.Add(std::move(assembly))));
  return {};
}

// Indices count on from the first vector into the second, and wrap around.
Value Shuffle(Emitter& out, const BuiltinCall& call) {
  Elements first(out, call[0]);
  Elements second(out, call[call.arguments.size() - 2]);
  Elements mask(out, call.arguments.back());
  return BuildVector(out, call.result, [&](uint64_t lane) {
    const ValueId index = out.Resize(mask[lane].first, IrType::kI64, false);
    const ValueId position = out.Binary(Opcode::kAnd, index, first.size() - 1);
    const Value from_first = first.At(position);
    if (call.arguments.size() == 2) return from_first;
    const Value from_second = second.At(position);
    return out.Choose(
        out.Binary(Opcode::kAnd, index, first.size()), {}, [&] { return from_second; },
        [&] { return from_first; });
  });
}

Value ShuffleByConstants(Emitter& out, const BuiltinCall& call) {
  Elements first(out, call[0]);
  Elements second(out, call[1]);
  return BuildVector(out, call.result, [&](uint64_t lane) {
    const uint64_t index = std::max<int64_t>(0, ConstantOr(out, call, 2 + lane, 0));
    return index < first.size() ? first[index] : second[index - first.size()];
  });
}

Value ExpandOther(Emitter& out, const BuiltinCall& call) {
  const auto effect = [&](Opcode opcode, uint64_t number = 0) {
    out.Emit({opcode, IrType::kVoid, {call[0].first}, ssa::Payload::Of(number)});
    return Value{};
  };
  const TypeId result = call.result;
  switch (call.builtin) {
    case Builtin::kExpect:
    case Builtin::kAssumeAligned:
    case Builtin::kExtractReturnAddress: return call[0].As(result);
    case Builtin::kPrefetch: return effect(Opcode::kPrefetch, ConstantOr(out, call, 2, 3) & 3);
    case Builtin::kUnreachable: out.Stop(Opcode::kUnreachable); return {};
    case Builtin::kTrap: out.Stop(Opcode::kTrap); return {};
    case Builtin::kPause: return Barrier(out, "pause", {});
    // Has the prologue save every callee-saved register, where a garbage collector will see it.
    case Builtin::kUnwindInit: return Barrier(out, "", {"rbx", "rbp", "r12", "r13", "r14", "r15"});
    case Builtin::kAlloca: return {result, out.Allocate(call[0].first, kStackAlignment)};
    case Builtin::kAllocaWithAlign: {
      const uint32_t bits = ConstantOr(out, call, 1, 0);
      return {result, out.Allocate(call[0].first, std::bit_ceil(bits / 8))};
    }
    case Builtin::kFrameAddress: return {result, FrameAddress(out, ConstantOr(out, call, 0, 0))};
    case Builtin::kReturnAddress:
      return {result, out.Load(ssa::kAddressType, FrameAddress(out, ConstantOr(out, call, 0, 0)),
                               {.offset = sizeof(uint64_t)})};
    case Builtin::kSetjmp: return Setjmp(out, call[0]);
    case Builtin::kLongjmp: return Longjmp(out, call[0]);
    case Builtin::kVaStart: return effect(Opcode::kVaStart);
    case Builtin::kVaCopy:
      CopyBytes(out, Pointee(out, call[0]), Pointee(out, call[1]), ssa::va_list_layout::kSize);
      return {};
    case Builtin::kClearCache:
    case Builtin::kVaEnd: return {};
    case Builtin::kVaArgPackLength: return {result, out.Emit({Opcode::kVarargCount, IrType::kI32})};
    case Builtin::kShuffle: return Shuffle(out, call);
    case Builtin::kShuffleVector: return ShuffleByConstants(out, call);
    default: throw Unsupported("this use of the builtin");
  }
}

// A program may declare a library function wrongly, or call it without a prototype.
bool HasExpectedTypes(const Emitter& out, const BuiltinCall& call) {
  const Types& types = out.types;
  if (call.arguments.size() != (call.builtin == Builtin::kCopySign ? 2 : 1)) return false;
  const auto all_are = [&](TypeKind kind) {
    return std::ranges::all_of(call.arguments, [&](Value argument) {
      return types.kind(argument.type) == kind &&
             out.IrTypeOf(argument.type) == out.IrTypeOf(call.result);
    });
  };
  switch (call.builtin) {
    case Builtin::kAlloca: return types.IsInteger(call[0].type) && types.IsPointer(call.result);
    case Builtin::kAbs: return all_are(TypeKind::kInteger) && out.IsSigned(call[0].type);
    case Builtin::kConjugate: return all_are(TypeKind::kComplex) && types.IsComplex(call.result);
    case Builtin::kRealPart:
    case Builtin::kImaginaryPart:
      return all_are(TypeKind::kComplex) && types.IsFloating(call.result);
    default: return all_are(TypeKind::kFloating);
  }
}

// The instruction does not set errno, so a negative operand goes to the library.
Value SquareRoot(Emitter& out, const CallTarget& target, Value operand) {
  const auto compute = [&] {
    return Value{target.result, out.Unary(Opcode::kFloatSqrt, operand.first)};
  };
  if (!out.symbols.options.math_errno) return compute();
  const ValueId zero = out.Float(FloatTypeOf(out, operand.type), 0);
  return out.Choose(
      out.Compare(Predicate::kFloatLess, operand.first, zero), {0.001F},
      [&] { return EmitCall(out, target, {&operand, 1}); }, compute);
}

//   floor((double)x)  =>  (double)floorf(x)
std::optional<Value> RoundAsFloat(Emitter& out, const CallTarget& target, Value operand) {
  const ssa::Function& function = out.function();
  if (!out.symbols.options.optimizing || out.IrTypeOf(operand.first) != IrType::kF64 ||
      !function.Is(operand.first, Opcode::kFloatConvert)) {
    return std::nullopt;
  }
  const Value narrow{kFloatType, function.operand(operand.first, 0)};
  if (out.IrTypeOf(narrow.first) != IrType::kF32) return std::nullopt;
  const std::string name(out.module().NameOf(function.payload<ssa::SymbolId>(target.callee)));
  const ssa::SymbolId callee = out.symbols.OfHelper(name + 'f');
  // A program may well define its own floorf, in terms of floor.
  if (callee == function.symbol || out.module().symbols[callee].is_local()) return std::nullopt;
  return Convert(out, EmitCall(out, {out.AddressOf(callee), kFloatType}, {&narrow, 1}),
                 target.result);
}

}  // namespace

// Each family is a run of the table in frontend/ast/builtins.h.
Value ExpandBuiltin(Emitter& out, const BuiltinCall& call) {
  const auto in = [&](Builtin first, Builtin last) {
    return call.builtin >= first && call.builtin <= last;
  };
  if (in(Builtin::kClz, Builtin::kAbs)) return ExpandBitBuiltin(out, call);
  if (in(Builtin::kAddOverflow, Builtin::kMulOverflowP)) return ExpandOverflowBuiltin(out, call);
  if (in(Builtin::kFabs, Builtin::kConjugate)) return ExpandFloatingBuiltin(out, call);
  if (in(Builtin::kAtomicLoadN, Builtin::kAtomicIsLockFree)) return ExpandAtomicBuiltin(out, call);
  return ExpandOther(out, call);
}

std::optional<Value> ExpandLibraryCall(Emitter& out, LibraryFunction function,
                                       const CallTarget& target, std::span<const Value> arguments) {
  const BuiltinCall call{function.builtin, arguments, target.result};
  if (function.builtin != Builtin::kNone && HasExpectedTypes(out, call)) {
    return ExpandBuiltin(out, call);
  }
  if (function.trait == LibraryFunction::kSquareRoot && HasExpectedTypes(out, call)) {
    return SquareRoot(out, target, call[0]);
  }
  if (function.trait == LibraryFunction::kRounds && HasExpectedTypes(out, call)) {
    return RoundAsFloat(out, target, call[0]);
  }
  return std::nullopt;
}

}  // namespace huecc::frontend::lower
