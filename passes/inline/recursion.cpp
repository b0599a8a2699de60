// inline.recursion: turns a function's tail calls to itself into a loop. A sum or product that
// waits for the result becomes an accumulator.
//   f(n) { ...; return n * f(n - 1); }  =>  for (product = 1;; product *= n, n = n - 1) ...
#include "passes/edit/edges.h"
#include "passes/steps.h"
#include "ssa/debug_info.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

constexpr float kRareShare = 0.2F;  // of the function's calls
constexpr size_t kMostArgumentsOfJump = 6;

struct TailCall {
  ValueId call;
  ValueId accumulation;  // the add or mul between the call and the return, if any
};

// Whether nothing is left to do at the end of `block` but to return `result`.
bool OnlyReturns(const Function& function, BlockId block, ValueId result) {
  for (int budget = 4; budget > 0; --budget) {
    const ValueId terminator = function.terminator(block);
    if (function.Is(terminator, kReturn)) {
      return function.operand_count(terminator) == 0 || function.operand(terminator, 0) == result;
    }
    if (!function.Is(terminator, kJump)) return false;
    const BlockId next = function.successors(block)[0];
    if (function.FirstAfterPhis(next) != function.terminator(next)) return false;
    for (const ValueId phi : function.phis(next)) {
      if (function.Incoming(phi, block) != result) continue;
      result = phi;
      break;
    }
    block = next;
  }
  return false;
}

std::optional<TailCall> FindTailCall(const Context& context, BlockId block) {
  const Function& function = context.function;
  const ValueId last = function.previous(function.terminator(block));
  if (!last) return std::nullopt;
  TailCall found{last};
  if (function.Is(last, kAdd) || function.Is(last, kMul)) {
    found = {function.previous(last), last};
    if (std::ranges::count(function.operands(last), found.call) != 1) return std::nullopt;
  }
  const bool is_recursive = function.Is(found.call, kCall) &&
                            context.CalleeOf(found.call) == function.symbol &&
                            function.payload<CallSite>(found.call).signature == function.signature;
  return is_recursive && OnlyReturns(function, block, last) ? std::optional(found) : std::nullopt;
}

// One frame can serve all the calls only if nothing points into it.
bool CanReuseFrame(const Context& context) {
  const Function& function = context.function;
  const Signature& signature = context.module.signatures[function.signature];
  if (signature.is_variadic || signature.results.size() > 1 || function.calls_returns_twice ||
      std::ranges::any_of(signature.parameters, &Parameter::is_block) ||
      !context.module.HasFinalDefinition(function.symbol)) {
    return false;
  }
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (function.Is(value, kAllocate) || function.Is(value, kFrameAddress)) return false;
  }
  return !RefersToSlots(function);
}

// A loop would set up the frame for the paths that need none, too. So rare calls are better left
// for the back end to make jumps of, which it can if their arguments are all in registers.
bool AreBetterAsJumps(Context& context, std::span<const TailCall> calls) {
  const Function& function = context.function;
  if (context.options.level < 2 ||
      context.module.signatures[function.signature].parameters.size() > kMostArgumentsOfJump)
    return false;
  float share = 0;
  for (const TailCall tail : calls) {
    if (tail.accumulation) return false;
    share += context.analyses.frequencies()[function.block_of(tail.call)];
  }
  return share < kRareShare;
}

class LoopMaker {
 public:
  LoopMaker(Context& context, ValueId accumulation)
      : function_(context.function), builder_(context.builder) {
    ValueId first = function_[Function::entry()].first;
    while (function_.Is(first, kParameter)) first = function_.next(first);
    header_ = function_.SplitBlockBefore(first);
    builder_.MoveToEnd(Function::entry());
    builder_.set_origin(function_.origin(first));
    std::vector<ValueId> parameters;
    for (const ValueId parameter : function_.instructions(Function::entry()))
      parameters.push_back(parameter);
    builder_.Jump(header_);
    for (const ValueId parameter : parameters) MakeVariable(parameter);
    function_.restrict_parameters = 0;  // that promise held for each call by itself
    if (!accumulation) return;
    opcode_ = function_.opcode(accumulation);
    const Type type = function_.type(accumulation);
    accumulator_ = function_.AddPhi(header_, type, function_.Integer(type, opcode_ == kMul));
  }

  void Loop(TailCall tail) {
    const BlockId block = function_.block_of(tail.call);
    function_.RemoveTerminator(block);
    builder_.MoveToEnd(block);
    builder_.set_origin(function_.origin(tail.call));
    ValueId total = accumulator_;
    if (tail.accumulation) {
      const int index = function_.operand(tail.accumulation, 0) == tail.call ? 1 : 0;
      total = builder_.Binary(opcode_, total, function_.operand(tail.accumulation, index));
      function_.Remove(tail.accumulation);
    }
    builder_.Jump(header_);
    const uint32_t edge = function_.predecessors(header_).size() - 1;
    for (const auto& [phi, index] : variables_) {
      function_.SetOperand(phi, edge, function_.operand(tail.call, index + 1));
    }
    if (accumulator_) function_.SetOperand(accumulator_, edge, total);
    function_.Remove(tail.call);
  }

  void Finish() {
    function_.RemoveUnreachableBlocks();
    if (!accumulator_) return;
    for (const BlockId block : function_.block_ids()) {
      const ValueId exit = function_.terminator(block);
      if (!exit || !function_.Is(exit, kReturn) || function_.operand_count(exit) == 0) continue;
      builder_.MoveBefore(exit);
      function_.SetOperand(exit, 0,
                           builder_.Binary(opcode_, accumulator_, function_.operand(exit, 0)));
    }
  }

 private:
  // The uses of a parameter pass to a phi, which starts from a fresh copy of the parameter.
  void MakeVariable(ValueId parameter) {
    const Instruction old = function_[parameter];
    const ValueId fresh =
        function_.Create(kParameter, old.type, {}, old.payload, {}, function_.origin(parameter));
    function_.InsertBefore(fresh, parameter);
    const ValueId phi = function_.AddPhi(header_, old.type, fresh);
    function_.Replace(parameter, phi);
    variables_.emplace_back(phi, old.payload.As<uint64_t>());
  }

  Function& function_;
  Builder& builder_;
  BlockId header_;
  std::vector<std::pair<ValueId, uint32_t>> variables_;
  ValueId accumulator_;
  Opcode opcode_ = kAdd;
};

}  // namespace

bool EliminateTailRecursion(Context& context) {
  const Function& function = context.function;
  std::vector<TailCall> calls;
  ValueId accumulation;
  for (const BlockId block : function.block_ids()) {
    if (function[block].is_removed) continue;
    const std::optional<TailCall> found = FindTailCall(context, block);
    if (!found) continue;
    if (found->accumulation) {
      if (!accumulation) accumulation = found->accumulation;
      if (function.opcode(accumulation) != function.opcode(found->accumulation)) continue;
    }
    calls.push_back(*found);
  }
  if (calls.empty() || !CanReuseFrame(context) || AreBetterAsJumps(context, calls)) return false;
  LoopMaker maker(context, accumulation);
  for (const TailCall call : calls) maker.Loop(call);
  maker.Finish();
  if (ssa::DebugInfo* debug = context.module.debug_info.get()) {
    if (const auto described = debug->function_by_symbol.GetOrDefault(function.symbol))
      debug->functions[described].loops_to_start = true;
  }
  return true;
}

}  // namespace huecc::passes
