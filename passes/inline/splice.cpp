// Copies a callee's blocks, slots and origins into its caller.
#include "passes/inline/splice.h"

namespace huecc::passes {
namespace {

class Splicer {
 public:
  Splicer(Context& context, ValueId call, const Function& callee)
      : context_(context),
        caller_(context.function),
        callee_(callee),
        call_(call),
        values_(callee.value_count()),
        blocks_(callee.block_count()) {}

  IdVector<ValueId, ValueId> Run() {
    CopyInlineSites();
    PassArguments();
    const bool is_straight =
        callee_.block_count() == 1 && callee_.Is(callee_.terminator(Function::entry()), kReturn);
    const std::array<ValueId, 2> results = is_straight ? CopyStraightBody() : CopyGraph();
    for (ValueId reader = caller_.next(call_); caller_.Is(reader, kResult);
         reader = caller_.next(call_)) {
      caller_.Replace(reader, results[caller_.payload<uint64_t>(reader)]);
    }
    if (caller_.type(call_) == Type::kVoid) {
      caller_.Remove(call_);
    } else {
      caller_.Replace(call_, results[0]);
    }
    return std::move(values_);
  }

 private:
  const Signature& signature() const { return context_.module.signatures[callee_.signature]; }

  void CopyInlineSites() {
    site_ = caller_.inline_sites.Add({callee_.symbol, caller_.origin(call_)});
    for (const InlineSite& inner : callee_.inline_sites) {
      caller_.inline_sites.Add({inner.callee, Translate(inner.call)});
    }
  }

  void PassArguments() {
    for (const ValueId value : callee_.instructions(Function::entry())) {
      if (!callee_.Is(value, kParameter)) break;
      const auto index = callee_.payload<uint64_t>(value);
      values_[value] = caller_.operand(call_, index + 1);
      const Parameter& parameter = signature().parameters[index];
      if (!parameter.is_block()) continue;
      const SlotId slot = caller_.slots.Add({parameter.block_size, parameter.block_alignment});
      const std::array operands{caller_.AddressOf(slot), values_[value]};
      context_.builder.MoveBefore(call_);
      context_.builder.Insert(kCopyMemory, Type::kVoid, operands,
                              Payload::Of<uint64_t>(parameter.block_size));
      values_[value] = operands[0];
    }
  }

  Origin Translate(Origin origin) const {
    const uint32_t inner = origin.inlined_at ? origin.inlined_at.index() + 1 : 0;
    return {origin.location, InlineSiteId(site_.index() + inner)};
  }

  ValueId Translate(ValueId value) {
    ValueId& copy = values_[value];
    if (copy) return copy;
    if (!callee_.Is(value, kSlot)) return copy = caller_.Import(callee_, value);
    Slot slot = callee_.slots[callee_.payload<SlotId>(value)];
    slot.inlined_at = Translate(Origin{.inlined_at = slot.inlined_at}).inlined_at;
    return copy = caller_.AddressOf(caller_.slots.Add(slot));
  }

  // The copy still has the callee's operands.
  ValueId Copy(ValueId value) {
    const Instruction& instruction = callee_[value];
    const Payload payload = instruction.opcode == kSwitch
                                ? Payload::Of(caller_.AddCases(callee_.cases(value)))
                                : instruction.payload;
    const ValueId copy =
        caller_.Create(instruction.opcode, instruction.type, callee_.operands(value), payload,
                       instruction.flags, Translate(callee_.origin(value)));
    caller_.set_name(copy, callee_.name(value));
    return values_[value] = copy;
  }

  void TranslateOperands(ValueId value) {
    uint32_t index = 0;
    for (const ValueId operand : callee_.operands(value)) {
      caller_.SetOperand(values_[value], index++, Translate(operand));
    }
  }

  // A function may fall off its end, as long as its caller does not look.
  ValueId Returned(ValueId exit, uint32_t index) {
    if (index < callee_.operand_count(exit)) return Translate(callee_.operand(exit, index));
    return caller_.Undefined(signature().results[index]);
  }

  std::array<ValueId, 2> CopyStraightBody() {
    const ValueId exit = callee_.terminator(Function::entry());
    for (const ValueId value : callee_.instructions(Function::entry())) {
      if (value == exit || callee_.Is(value, kParameter)) continue;
      caller_.InsertBefore(Copy(value), call_);
      TranslateOperands(value);
    }
    std::array<ValueId, 2> results;
    for (uint32_t index = 0; index < signature().results.size(); ++index) {
      results[index] = Returned(exit, index);
    }
    return results;
  }

  std::array<ValueId, 2> CopyGraph() {
    const BlockId head = caller_.block_of(call_);
    const BlockId tail = caller_.SplitBlockBefore(call_);
    for (const BlockId block : callee_.block_ids()) {
      if (!callee_[block].is_removed)
        blocks_[block] = block == Function::entry() ? head : caller_.AddBlock();
    }
    // Edges come before instructions, while there are no phis for them to disturb.
    std::vector<ValueId> exits;
    for (const BlockId block : callee_.block_ids()) {
      for (const BlockId successor : callee_.successors(block)) {
        caller_.AddEdge(blocks_[block], blocks_[successor]);
      }
      if (blocks_[block] && callee_.Is(callee_.terminator(block), kReturn)) {
        caller_.AddEdge(blocks_[block], tail);
        exits.push_back(callee_.terminator(block));
      }
    }
    for (const BlockId block : callee_.block_ids()) CopyBlock(block);
    for (const BlockId block : callee_.block_ids()) ConnectBlock(block);

    std::array<ValueId, 2> results;
    for (uint32_t index = 0; index < signature().results.size(); ++index) {
      const Type type = signature().results[index];
      results[index] = exits.size() == 1 ? Returned(exits[0], index) : caller_.Undefined(type);
      if (exits.size() <= 1) continue;
      results[index] = caller_.AddPhi(tail, type, results[index]);
      for (uint32_t edge = 0; edge < exits.size(); ++edge) {
        caller_.SetOperand(results[index], edge, Returned(exits[edge], index));
      }
    }
    return results;
  }

  void CopyBlock(BlockId block) {
    for (const ValueId value : callee_.instructions(block)) {
      if (callee_.Is(value, kReturn)) {
        const Origin origin = Translate(callee_.origin(value));
        caller_.Append(caller_.Create(kJump, Type::kVoid, {}, {}, {}, origin), blocks_[block]);
      } else if (!callee_.Is(value, kParameter)) {
        caller_.Append(Copy(value), blocks_[block]);
      }
    }
  }

  void ConnectBlock(BlockId block) {
    if (!blocks_[block]) return;
    // The copy's predecessors are in the order of the callee's block IDs.
    edge_order_.clear();
    if (callee_.Is(callee_[block].first, kPhi)) {
      for (const BlockId predecessor : callee_.predecessors(block)) {
        edge_order_.emplace_back(predecessor, edge_order_.size());
      }
      std::ranges::sort(edge_order_);
    }
    for (const ValueId value : callee_.instructions(block)) {
      if (callee_.Is(value, kPhi)) {
        for (uint32_t index = 0; index < edge_order_.size(); ++index) {
          const ValueId incoming = callee_.operand(value, edge_order_[index].second);
          caller_.SetOperand(values_[value], index, Translate(incoming));
        }
      } else if (!callee_.Is(value, kParameter) && !callee_.Is(value, kReturn)) {
        TranslateOperands(value);
      }
    }
  }

  Context& context_;
  Function& caller_;
  const Function& callee_;
  ValueId call_;
  InlineSiteId site_;
  IdVector<ValueId, ValueId> values_;
  IdVector<BlockId, BlockId> blocks_;
  std::vector<std::pair<BlockId, uint32_t>> edge_order_;
};

}  // namespace

bool IsCompatibleCall(const Context& context, ValueId call, const Function& callee) {
  const auto site = context.function.payload<CallSite>(call);
  if (site.passes_varargs) return false;
  if (site.signature == callee.signature) return true;
  const Signature& passed = context.module.signatures[site.signature];
  const Signature& taken = context.module.signatures[callee.signature];
  return passed.results == taken.results && passed.parameters.size() >= taken.parameters.size() &&
         std::equal(taken.parameters.begin(), taken.parameters.end(), passed.parameters.begin());
}

IdVector<ValueId, ValueId> Splice(Context& context, ValueId call, const Function& callee) {
  return Splicer(context, call, callee).Run();
}

}  // namespace huecc::passes
