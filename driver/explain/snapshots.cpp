#include "driver/explain/snapshots.h"

#include "ssa/analysis/order.h"

namespace huecc::driver::explain {
namespace {

std::vector<uint32_t> IndicesOf(std::span<const ssa::BlockId> blocks) {
  std::vector<uint32_t> indices;
  for (const ssa::BlockId block : blocks) indices.push_back(block.index());
  return indices;
}

SourceLocation OutermostCall(const ssa::Function& function, ssa::Origin origin) {
  while (origin.inlined_at) origin = function.inline_sites[origin.inlined_at].call;
  return origin.location;
}

}  // namespace

size_t Snapshots::Take(const ssa::FunctionPrinter& printer) {
  std::vector<size_t> blocks;
  for (const ssa::BlockId block : ssa::BlockOrder(printer.function()))
    blocks.push_back(Share(printer, block));
  if (snapshots_.empty() || snapshots_.back() != blocks) snapshots_.push_back(std::move(blocks));
  return snapshots_.size() - 1;
}

size_t Snapshots::Share(const ssa::FunctionPrinter& printer, ssa::BlockId block) {
  const ssa::Function& function = printer.function();
  BlockContents now{
      {}, IndicesOf(function.predecessors(block)), IndicesOf(function.successors(block))};
  for (const ssa::ValueId value : function.instructions(block))
    now.instructions.push_back(Share(printer, value));
  return blocks_.Share(block, std::move(now), [](const BlockContents& contents) {
    Json record;
    record["instructions"] = contents.instructions;
    record["predecessors"] = contents.predecessors;
    record["successors"] = contents.successors;
    return record;
  });
}

size_t Snapshots::Share(const ssa::FunctionPrinter& printer, ssa::ValueId value) {
  const ssa::Function& function = printer.function();
  InstructionContents now{printer.InstructionText(value), printer.Note(value),
                          function.origin(value)};
  return values_.Share(value, std::move(now), [&](const InstructionContents& contents) {
    const ssa::Opcode opcode = function.opcode(value);
    Json record;
    record["opcode"] = ssa::IsTargetOpcode(opcode) ? "machine" : ssa::InfoOf(opcode).name;
    record["text"] = contents.text;
    Json& operands = record["operands"] = Json::array();
    for (const ssa::ValueId operand : function.operands(value)) {
      if (!function.IsFloating(operand)) operands.push_back(operand.index());
    }
    if (!printer.Name(value).empty()) record["name"] = printer.Name(value);
    if (!contents.note.empty()) record["note"] = contents.note;
    if (contents.origin.location)
      record["position"] = sources_.PositionOf(contents.origin.location);
    const SourceLocation call = OutermostCall(function, contents.origin);
    if (contents.origin.inlined_at && call) record["call"] = sources_.PositionOf(call);
    return record;
  });
}

void Snapshots::Renumber(const ssa::Function& function, std::span<const ssa::BlockId> order) {
  std::vector<ssa::ValueId> values;
  for (const ssa::BlockId block : order) {
    for (const ssa::ValueId value : function.instructions(block)) values.push_back(value);
  }
  values_.Renumber(values);
  blocks_.Renumber(order);
}

void Snapshots::MoveInto(Json& out) {
  out["instructions"] = std::move(values_.records);
  out["blocks"] = std::move(blocks_.records);
  for (const std::vector<size_t>& blocks : snapshots_)
    out["snapshots"].emplace_back()["blocks"] = blocks;
}

}  // namespace huecc::driver::explain
