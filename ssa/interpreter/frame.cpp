#include "ssa/interpreter/frame.h"

#include <atomic>
#include <csetjmp>
#include <csignal>

#include "ssa/builder.h"
#include "ssa/interpreter/arguments.h"
#include "ssa/simplify/fold.h"
#include "support/errors.h"

namespace huecc::ssa::interpreter {
namespace {

class Frame;

// What setjmp leaves in a jmp_buf. longjmp throws it, and the frame that it names catches it.
struct Continuation {
  const Frame* frame;
  ValueId call;
  int result;
  size_t allocation_count;
  bool has_signal_mask;
  sigset_t signal_mask;
};
static_assert(sizeof(Continuation) <= sizeof(jmp_buf));

// Returns the old value.
template <typename Integer>
Bits ReadModifyWrite(Opcode opcode, std::byte* address, Integer first, Integer second) {
  const std::atomic_ref object(*reinterpret_cast<Integer*>(address));
  switch (opcode) {
    case Opcode::kLoad: return object.load();
    case Opcode::kAtomicAdd: return object.fetch_add(first);
    case Opcode::kCompareExchange: object.compare_exchange_strong(first, second); return first;
    default: return object.exchange(first);
  }
}

class Frame {
 public:
  Frame(const Program& program, const Routine& routine, const Arguments& arguments)
      : program_(program),
        routine_(routine),
        function_(routine.function),
        arguments_(arguments),
        values_(routine.initial_values),
        slots_(routine.frame_size, routine.frame_alignment) {
    for (const auto& [value, offset] : routine.slot_offsets) {
      values_[value] = AsBits(slots_.data() + offset);
    }
  }

  Results Run() {
    ValueId start = function_[Function::entry()].first;
    while (true) {
      try {
        return RunFrom(start);
      } catch (const Continuation& continuation) {
        if (continuation.frame != this) throw;
        start = Resume(continuation);
      }
    }
  }

 private:
  Bits Operand(ValueId value, uint32_t index) const {
    return index < function_.operand_count(value) ? values_[function_.operand(value, index)] : 0;
  }
  uint64_t Number(ValueId value) const { return function_.payload<uint64_t>(value); }

  [[noreturn]] void Refuse(std::string_view what) const {
    throw FatalError("the interpreter cannot run " + std::string(what) + ", in '" +
                     std::string(program_.module().NameOf(function_.symbol)) + "'");
  }

  // Ends the program as the machine would.
  [[noreturn]] static void Trap(int signal) {
    std::raise(signal);
    std::abort();
  }

  Results RunFrom(ValueId value) {
    while (!function_.Is(value, Opcode::kReturn)) {
      if (const ValueId next = function_.next(value)) {
        values_[value] = Execute(value);
        value = next;
      } else {
        value = TakeEdge(function_.block_of(value), SuccessorOf(value));
      }
    }
    return {Operand(value, 0), Operand(value, 1)};
  }

  BlockId SuccessorOf(ValueId terminator) {
    const auto successors = function_.successors(function_.block_of(terminator));
    const Bits operand = Operand(terminator, 0);
    switch (function_.opcode(terminator)) {
      case Opcode::kJump: return successors[0];
      case Opcode::kBranch: return successors[operand != 0 ? 0 : 1];
      case Opcode::kSwitch: {
        const unsigned width = BitsOf(function_.type(function_.operand(terminator, 0)));
        return successors[SwitchSuccessor(function_.cases(terminator), SignExtend(operand, width))];
      }
      case Opcode::kIndirectJump: {
        const auto found = routine_.labelled_blocks.find(static_cast<uint64_t>(operand));
        if (found == routine_.labelled_blocks.end()) Refuse("a jump to what is not a label");
        return found->second;
      }
      case Opcode::kAsmGoto: RunAssembly(terminator); return successors[0];
      case Opcode::kTrap: Trap(SIGILL);
      default: Refuse("code that was promised to be unreachable");
    }
  }

  // The phis of a block all read before any of them writes. Returns what follows them.
  ValueId TakeEdge(BlockId from, BlockId to) {
    ValueId value = function_[to].first;
    if (!function_.Is(value, Opcode::kPhi)) return value;
    const uint32_t index = function_.PredecessorIndex(to, from);
    scratch_.clear();
    for (const ValueId phi : function_.phis(to)) scratch_.push_back(Operand(phi, index));
    for (const Bits incoming : scratch_) {
      values_[value] = incoming;
      value = function_.next(value);
    }
    return value;
  }

  Bits Execute(ValueId value) {
    const Bits first = Operand(value, 0);
    switch (function_.opcode(value)) {
      case Opcode::kParameter: return arguments_[Number(value)];
      case Opcode::kCopy: return first;
      case Opcode::kResult: return results_[Number(value)];
      case Opcode::kSelect: return Operand(value, first != 0 ? 1 : 2);
      case Opcode::kLoad:
      case Opcode::kStore:
      case Opcode::kAtomicExchange:
      case Opcode::kAtomicAdd:
      case Opcode::kCompareExchange: return Access(value);
      case Opcode::kCopyMemory:
        std::memmove(AsPointer(first), AsPointer(Operand(value, 1)), Number(value));
        return 0;
      case Opcode::kZeroMemory: std::memset(AsPointer(first), 0, Number(value)); return 0;
      case Opcode::kFence: std::atomic_thread_fence(std::memory_order_seq_cst); return 0;
      case Opcode::kThreadLocal:
        return program_.ThreadLocalAddress(function_.payload<SymbolId>(value));
      case Opcode::kAllocate: return AsBits(allocations_.emplace_back(first, Number(value)).data());
      case Opcode::kSaveStack: return allocations_.size();
      case Opcode::kRestoreStack: allocations_.resize(first); return 0;
      case Opcode::kFrameAddress: Refuse("code that looks at stack frames");
      case Opcode::kVaStart: arguments_.StartVaList(AsPointer(first)); return 0;
      case Opcode::kCall: return RunCall(value);
      case Opcode::kAsm: RunAssembly(value); return 0;
      case Opcode::kObjectSize: return Number(value) < 2 ? UINT64_MAX : 0;
      case Opcode::kPrefetch:
      case Opcode::kIsConstant:
      case Opcode::kVarargCount: return 0;
      default: return Compute(value, first);
    }
  }

  Bits Compute(ValueId value, Bits first) const {
    const Instruction& instruction = function_[value];
    const Type operand_type = function_.type(function_.operand(value, 0));
    const std::optional<Bits> result = Fold(instruction.opcode, instruction.type, operand_type,
                                            instruction.payload, first, Operand(value, 1));
    if (!result) Trap(SIGFPE);
    return *result;
  }

  Bits Access(ValueId value) const {
    const Opcode opcode = function_.opcode(value);
    const Type type =
        function_.type(opcode == Opcode::kStore ? function_.operand(value, 1) : value);
    std::byte* address =
        AsPointer(Operand(value, 0) + function_.payload<MemoryAccess>(value).offset);
    const Bits first = Operand(value, 1);
    if (function_[value].flags.order == AtomicOrder::kNone || !IsInteger(type)) {
      if (opcode == Opcode::kLoad) return Read(address, type);
      if (opcode == Opcode::kStore) return Write(address, type, first), 0;
    }
    const Bits second = Operand(value, 2);
    switch (type) {
      case Type::kI8: return ReadModifyWrite<uint8_t>(opcode, address, first, second);
      case Type::kI16: return ReadModifyWrite<uint16_t>(opcode, address, first, second);
      case Type::kI32: return ReadModifyWrite<uint32_t>(opcode, address, first, second);
      default: return ReadModifyWrite<uint64_t>(opcode, address, first, second);
    }
  }

  // An asm without instructions, which programs use to hide things from the optimizer, can run.
  void RunAssembly(ValueId statement) {
    const InlineAsm& assembly = program_.module().asms[function_.payload<AsmId>(statement)];
    if (program_.module().names[assembly.text].find_first_not_of(" \t\n") != std::string::npos) {
      Refuse("inline assembly");
    }
    scratch_.assign(assembly.operands.size(), 0);
    for (uint32_t input = 0; const AsmOperand& operand : assembly.operands) {
      if (operand.tied_to >= 0) scratch_[operand.tied_to] = Operand(statement, input);
      if (operand.kind != AsmOperand::Kind::kOutput) ++input;
    }
    results_.clear();
    for (size_t index = 0; const AsmOperand& operand : assembly.operands) {
      const Bits bits = scratch_[index++];
      if (operand.kind == AsmOperand::Kind::kOutput) results_.push_back(Read(&bits, operand.type));
    }
  }

  Bits RunCall(ValueId call) {
    const ForeignSignature& foreign = program_[function_.payload<CallSite>(call).signature];
    const Signature& signature = foreign.signature();
    const Bits address = Operand(call, 0);
    const Program::Callee callee = program_.CalleeAt(address);
    if (callee.special != Special::kNone) return RunSpecial(call, callee);

    scratch_.clear();
    for (const ValueId argument : function_.operands(call).subspan(1)) {
      scratch_.push_back(values_[argument]);
    }
    const Results results = callee.routine != nullptr
                                ? Call(program_, *callee.routine, signature, scratch_)
                                : foreign.Call(address, scratch_);
    results_.clear();
    for (const Type type : signature.results) {
      results_.push_back(Read(&results[results_.size()], type));
    }
    return results_.empty() ? 0 : results_[0];
  }

  Bits RunSpecial(ValueId call, const Program::Callee& callee) {
    std::byte* buffer = AsPointer(Operand(call, 1));
    const auto second = static_cast<int>(Operand(call, 2));
    Continuation continuation{this, call, 0, allocations_.size()};
    switch (callee.special) {
      case Special::kRefused: Refuse(program_.module().NameOf(callee.symbol));
      case Special::kLongjmp:
        std::memcpy(&continuation, buffer, sizeof continuation);
        continuation.result = second != 0 ? second : 1;
        throw Continuation(continuation);
      default:
        continuation.has_signal_mask = callee.special == Special::kSigsetjmp && second != 0;
        pthread_sigmask(SIG_BLOCK, nullptr, &continuation.signal_mask);
        std::memcpy(buffer, &continuation, sizeof continuation);
        return 0;
    }
  }

  ValueId Resume(const Continuation& continuation) {
    if (continuation.has_signal_mask) {
      pthread_sigmask(SIG_SETMASK, &continuation.signal_mask, nullptr);
    }
    allocations_.resize(continuation.allocation_count);
    values_[continuation.call] = static_cast<uint32_t>(continuation.result);
    return function_.next(continuation.call);
  }

  const Program& program_;
  const Routine& routine_;
  const Function& function_;
  const Arguments& arguments_;
  IdVector<ValueId, Bits> values_;
  Buffer slots_;
  std::vector<Buffer> allocations_;  // by alloca
  std::vector<Bits> results_;        // of the latest call or asm
  std::vector<Bits> scratch_;
};

}  // namespace

Results Call(const Program& program, const Routine& routine, const Signature& signature,
             std::span<const Bits> arguments) {
  const Arguments passed(signature, arguments,
                         program.module().signatures[routine.function.signature]);
  return Frame(program, routine, passed).Run();
}

}  // namespace huecc::ssa::interpreter
