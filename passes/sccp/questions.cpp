// sccp.questions: answers __builtin_constant_p and __builtin_object_size, once inlining has shown
// all that it will.
#include "passes/pipeline.h"
#include "passes/steps.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

int64_t ObjectSize(const Context& context, ValueId question) {
  const Function& function = context.function;
  const auto kind = function.payload<uint64_t>(question);
  const auto [object, offset] = SplitOffset(function, function.operand(question, 0));
  std::optional<uint64_t> size;
  if (function.Is(object, kSlot)) size = function.slots[function.payload<SlotId>(object)].size;
  if (function.Is(object, kGlobal)) {
    const auto symbol = function.payload<SymbolId>(object);
    const DataId data = context.module.symbols[symbol].data;
    if (data && context.module.HasFinalDefinition(symbol)) size = context.module.data[data].size;
  }
  // Kinds 2 and 3 ask for a lower bound, and 3 for that of a member, which is not known here.
  if (!size || kind == 3) return kind >= 2 ? 0 : -1;
  return static_cast<uint64_t>(offset) > *size ? 0 : *size - offset;
}

bool AnswerAll(Context& context, Opcode question) {
  Function& function = context.function;
  bool changed = false;
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (!function.Is(value, question)) continue;
    const int64_t answer = question == kObjectSize
                               ? ObjectSize(context, value)
                               : function.Is(function.operand(value, 0), kConstant);
    function.Replace(value, function.Integer(function.type(value), answer));
    changed = true;
  }
  return changed;
}

bool HasQuestions(const Function& function) {
  for (const ValueId value : IdRange<ValueId>(function.value_count())) {
    if (function.Is(value, kObjectSize) || function.Is(value, kIsConstant)) return true;
  }
  return false;
}

}  // namespace

bool AnswerQuestions(Context& context) {
  if (!HasQuestions(context.function)) return false;
  // Fortified headers ask whether something that was computed from a size is constant.
  const bool folds = context.options.level > 0;
  if (folds) NumberValues(context);
  if (AnswerAll(context, kObjectSize) && folds) NumberValues(context);
  AnswerAll(context, kIsConstant);
  return true;
}

}  // namespace huecc::passes
