// A function's values: creating, placing, replacing and renumbering them.
#include "ssa/function.h"

#include <bit>

namespace huecc::ssa {
namespace {

bool IsWide(Type type) { return SizeOf(type) > sizeof(uint64_t); }

}  // namespace

Function::Function(SymbolId symbol, SignatureId signature) : symbol(symbol), signature(signature) {
  AddBlock();
}

ValueId Function::Integer(Type type, int64_t value) {
  assert(IsInteger(type));
  return Intern(Opcode::kConstant, type, Payload::Of(SignExtend(value, BitsOf(type))));
}

ValueId Function::Float(Type type, long double value) {
  if (type == Type::kF32) return Constant(type, std::bit_cast<uint32_t>(static_cast<float>(value)));
  if (type == Type::kF64)
    return Constant(type, std::bit_cast<uint64_t>(static_cast<double>(value)));
  Uint128 bits = 0;
  std::memcpy(&bits, &value, SizeOf(Type::kF80));
  return Constant(type, bits);
}

ValueId Function::Constant(Type type, Uint128 bits) {
  if (IsInteger(type)) return Integer(type, static_cast<int64_t>(bits));
  if (!IsWide(type)) {
    return Intern(Opcode::kConstant, type, Payload::Of(ZeroExtend(bits, BitsOf(type))));
  }
  if (type == Type::kF80) bits &= (Uint128{1} << BitsOf(type)) - 1;
  // Only recent ones are shared, to stay linear. Passes merely miss that two old ones are equal.
  constexpr size_t kSearched = 64;
  const auto recent = wide_constants_.end() - std::min(kSearched, wide_constants_.size());
  const uint64_t index = std::find(recent, wide_constants_.end(), bits) - wide_constants_.begin();
  if (index == wide_constants_.size()) wide_constants_.push_back(bits);
  return Intern(Opcode::kConstant, type, Payload::Of(index));
}

ValueId Function::Import(const Function& other, ValueId value) {
  const Instruction floating = other[value];
  if (floating.opcode == Opcode::kConstant && IsWide(floating.type)) {
    return Constant(floating.type, other.ConstantBits(value));
  }
  return Intern(floating.opcode, floating.type, floating.payload);
}

long double Function::FloatValue(ValueId constant) const {
  if (type(constant) == Type::kF32) return payload<float>(constant);
  if (type(constant) == Type::kF64) return payload<double>(constant);
  return std::bit_cast<long double>(ConstantBits(constant));
}

Uint128 Function::ConstantBits(ValueId constant) const {
  const auto bits = payload<uint64_t>(constant);
  return IsWide(type(constant)) ? wide_constants_[bits] : ZeroExtend(bits, BitsOf(type(constant)));
}

ValueId& Function::FindInterned(Opcode opcode, Type type, Payload payload) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  const uint64_t kind = static_cast<uint64_t>(opcode) << 4 | static_cast<uint64_t>(type);
  const uint64_t key = (payload.bits() ^ payload.bits() >> 32) + (kind << 24);
  // Only the top bits of the product spread keys with a common stride evenly.
  for (size_t index = key * kGoldenRatio >> std::countl_zero(interned_.size() - 1);; ++index) {
    ValueId& entry = interned_[index & (interned_.size() - 1)];
    if (!entry) return entry;
    const Instruction& known = instructions_[entry];
    if (known.payload == payload && known.opcode == opcode && known.type == type) return entry;
  }
}

ValueId Function::Intern(Opcode opcode, Type type, Payload payload) {
  if (2 * size_t{interned_count_} >= interned_.size()) {
    std::vector<ValueId> outgrown(std::max<size_t>(32, 2 * interned_.size()));
    outgrown.swap(interned_);
    for (const ValueId value : outgrown) {
      if (!value) continue;
      const Instruction& known = instructions_[value];
      FindInterned(known.opcode, known.type, known.payload) = value;
    }
  }
  ValueId& entry = FindInterned(opcode, type, payload);
  if (!entry) {
    entry = Create(opcode, type, {}, payload);
    ++interned_count_;
  }
  return entry;
}

ValueId Function::Create(Opcode opcode, Type type, std::span<const ValueId> operands,
                         Payload payload, Flags flags, Origin origin) {
  links_.Add({});
  notes_.Add({.origin = origin});
  return instructions_.Add({.opcode = opcode,
                            .type = type,
                            .flags = flags,
                            .operands = operands_.Create(operands),
                            .payload = payload});
}

void Function::Insert(ValueId value, BlockId block, ValueId position) {
  assert(!block_of(value) && !IsFloating(value));
  ValueId& backward = position ? links_[position].previous : blocks_[block].last;
  ValueId& forward = backward ? links_[backward].next : blocks_[block].first;
  links_[value] = {block, backward, position};
  forward = backward = value;
}

ValueId Function::AddPhi(BlockId block, Type type, ValueId initial) {
  const ValueId first = blocks_[block].first;
  const ValueId phi = Create(Opcode::kPhi, type, {}, {}, {}, first ? origin(first) : Origin{});
  instructions_[phi].operands = operands_.CreateFilled(predecessors(block).size(), initial);
  Insert(phi, block, first);
  return phi;
}

void Function::Unlink(ValueId value) {
  const auto [block, previous, next] = links_[value];
  (previous ? links_[previous].next : blocks_[block].first) = next;
  (next ? links_[next].previous : blocks_[block].last) = previous;
  links_[value] = {};
}

void Function::Remove(ValueId value) {
  if (block_of(value)) Unlink(value);
  instructions_[value] = {.opcode = Opcode::kRemoved, .type = type(value)};
}

void Function::Replace(ValueId value, ValueId replacement) {
  replacement = Resolve(replacement);
  assert(value != replacement && !IsFloating(value));
  Remove(value);
  instructions_[value].opcode = Opcode::kForward;
  instructions_[value].payload = Payload::Of(replacement);
  has_forwards_ = true;
  if (name(value) && !name(replacement) && !IsFloating(replacement)) {
    set_name(replacement, name(value));
  }
}

uint32_t Function::CountInstructions() const {
  uint32_t count = 0;
  for (const BlockId block : block_ids()) {
    for (ValueId value = blocks_[block].first; value; value = next(value)) ++count;
  }
  return count;
}

void Function::ResolveForwards() {
  if (!has_forwards_) return;
  for (const ValueId value : instructions_.ids()) operands(value);
  for (Instruction& instruction : instructions_) {
    if (instruction.opcode == Opcode::kForward) instruction.opcode = Opcode::kRemoved;
  }
  has_forwards_ = false;
}

void Function::SetOperands(ValueId value, std::span<const ValueId> operands) {
  operands_.Assign(instructions_[value].operands, operands);
}

CaseList Function::AddCases(std::span<const SwitchCase> cases) {
  const std::vector<SwitchCase> copy(cases.begin(), cases.end());  // they may lie in cases_
  const CaseList list{static_cast<uint32_t>(cases_.size()), static_cast<uint32_t>(copy.size())};
  cases_.append_range(copy);
  return list;
}

ValueId Function::FirstAfterPhis(BlockId block) const {
  ValueId value = blocks_[block].first;
  while (value && Is(value, Opcode::kPhi)) value = next(value);
  return value;
}

void Function::Compact(std::span<const BlockId> order) {
  IdVector<BlockId, BlockId> new_block(block_count());
  IdVector<ValueId, ValueId> new_value(value_count());
  uint32_t placed = 0;
  for (uint32_t position = 0; position < order.size(); ++position) {
    new_block[order[position]] = BlockId(position);
    for (const ValueId value : instructions(order[position])) new_value[value] = ValueId(placed++);
  }

  // About what the lists take, lengths included.
  constexpr size_t kCellsPerInstruction = 3;
  constexpr size_t kCellsPerBlock = 6;
  Function fresh(symbol, signature);
  fresh.instructions_.reserve(placed + interned_count_);
  fresh.links_.reserve(placed + interned_count_);
  fresh.notes_.reserve(placed + interned_count_);
  fresh.interned_.resize(interned_.size());
  fresh.operands_.Reserve(kCellsPerInstruction * placed);
  fresh.edges_.Reserve(kCellsPerBlock * order.size());
  fresh.far_indices_.Reserve(kCellsPerBlock * order.size());
  fresh.blocks_.resize(order.size());
  for (const BlockId block : order) {
    Block& copy = fresh.blocks_[new_block[block]];
    copy.label = blocks_[block].label;
    for (const Side side : {&Block::predecessors, &Block::successors}) {
      const EdgeList old = blocks_[block].*side;
      copy.*side = {fresh.edges_.Create(edges_[old.blocks]),
                    fresh.far_indices_.Create(far_indices_[old.far_indices])};
      for (BlockId& other : fresh.edges_[(copy.*side).blocks]) other = new_block[other];
    }
    for (const ValueId value : instructions(block)) {
      Instruction instruction = instructions_[value];
      instruction.operands = fresh.operands_.Create(operands(value));
      if (instruction.opcode == Opcode::kSwitch) {
        instruction.payload = Payload::Of(fresh.AddCases(cases(value)));
      }
      fresh.links_.Add({});
      fresh.notes_.Add(notes_[value]);
      fresh.Append(fresh.instructions_.Add(instruction), new_block[block]);
    }
  }
  // Floating values are numbered last, as they are met; making one moves no operand list.
  for (const ValueId value : IdRange<ValueId>(placed)) {
    for (ValueId& operand : fresh.operands_[fresh[value].operands]) {
      if (!new_value[operand]) {
        assert(IsFloating(operand));
        new_value[operand] = fresh.Import(*this, operand);
      }
      operand = new_value[operand];
    }
  }

  instructions_ = std::move(fresh.instructions_);
  links_ = std::move(fresh.links_);
  notes_ = std::move(fresh.notes_);
  blocks_ = std::move(fresh.blocks_);
  operands_ = std::move(fresh.operands_);
  edges_ = std::move(fresh.edges_);
  far_indices_ = std::move(fresh.far_indices_);
  cases_ = std::move(fresh.cases_);
  wide_constants_ = std::move(fresh.wide_constants_);
  interned_ = std::move(fresh.interned_);
  interned_count_ = fresh.interned_count_;
  has_forwards_ = false;
  ++cfg_version_;
}

}  // namespace huecc::ssa
