#include "codegen/dwarf/functions/argument_tracker.h"

#include <algorithm>
#include <bit>

#include "codegen/assembler/forms.h"

namespace huecc::codegen {
namespace {

using enum Mnemonic;
using enum Register;

constexpr unsigned kFirstSlot = 32;
constexpr unsigned kMaxSlots = 32;
// Real code settles in a few rounds. If it does not, the arguments count as optimized out.
constexpr int kMaxRounds = 24;

constexpr uint64_t Bits(auto... registers) { return ((uint64_t{1} << (registers - kRax)) | ...); }
constexpr uint64_t kCallerSaved = UINT32_MAX & ~Bits(kRbx, kRbp, kRsp, kR12, kR13, kR14, kR15);

bool OnlyReadsFirstOperand(Mnemonic mnemonic) {
  constexpr Mnemonic kReaders[] = {kCmp,    kTest,   kBt,      kPush,    kCall, kJmp, kMul,
                                   kComiss, kComisd, kUcomiss, kUcomisd, kDiv,  kIdiv};
  return std::ranges::find(kReaders, mnemonic) != std::end(kReaders);
}

// At least the registers that an instruction writes without naming them.
uint64_t ImpliedWrites(const Instruction& instruction) {
  switch (instruction.mnemonic) {
    case kImul: return instruction.operand_count() == 1 ? Bits(kRax, kRdx) : 0;
    case kMul:
    case kDiv:
    case kIdiv:
    case kCwtd:
    case kCltd:
    case kCqto:
    case kCmpxchg:
    case kCmpxchg8b:
    case kCmpxchg16b:
    case kFnstsw: return Bits(kRax, kRdx);
    case kLeave: return Bits(kRbp);
    default:
      return &FormOf(instruction.mnemonic) == &forms::kBare
                 ? Bits(kRax, kRbx, kRcx, kRdx, kRsi, kRdi, kR11)
                 : 0;
  }
}

// How many low bytes of its source an instruction leaves in its destination.
unsigned CopiedSize(const Instruction& instruction) {
  switch (instruction.mnemonic) {
    case kMov:
    case kMovzb:
    case kMovzw:
    case kMovsb:
    case kMovsw:
    case kMovsl: return OperandWidth(instruction, 1);
    case kMovd:
    case kMovss: return 4;
    case kMovq:
    case kMovsd: return 8;
    case kMovaps: return 16;
    default: return 0;
  }
}

}  // namespace

void ArgumentTracker::Begin(Label start) {
  arguments_.clear();
  at_entry_ = {};
  spill_slots_.clear();
  slot_offsets_.clear();
  cfa_register_ = DwarfNumber(kRsp);
  cfa_offset_ = 8;
  ever_held_ = maybe_held_ = 0;
  falls_through_ = true;
  blocks_.assign(1, {start, ~Places{0}});
  events_.clear();
  table_targets_.clear();
}

void ArgumentTracker::Track(const Argument& argument, VariablePlace place) {
  if (arguments_.size() == kMaxArguments) return;
  const bool is_on_stack = place.kind == VariablePlace::Kind::kFromCfa;
  if (is_on_stack) AddSpillSlot(place.offset);
  const Places places = is_on_stack ? SlotAt(place.offset, true) : Bits(place.reg);
  at_entry_[arguments_.size()] = places;
  arguments_.push_back(argument);
  maybe_held_ = ever_held_ |= places;
}

// ---- Recording

void ArgumentTracker::Note(const Cfi& cfi) {
  using enum Cfi::Kind;
  if (cfi.kind == kDefineCfa || cfi.kind == kCfaRegister) cfa_register_ = cfi.reg;
  if (cfi.kind == kDefineCfa || cfi.kind == kCfaOffset) cfa_offset_ = cfi.number;
}

void ArgumentTracker::NoteLabel(Label label) {
  const bool is_address_taken = !label.is_local();
  if (is_address_taken) label = stream_.Here();
  if (label.index() >= block_of_label_.size()) block_of_label_.resize(2 * label.index() + 1);
  block_of_label_[label.index()] = blocks_.size();
  blocks_.push_back(
      {label, ever_held_, static_cast<uint32_t>(events_.size()), falls_through_, is_address_taken});
  maybe_held_ = ever_held_;
  falls_through_ = true;
}

void ArgumentTracker::NoteJumpTable(std::span<const Label> targets) {
  table_targets_.append_range(targets);
}

ArgumentTracker::Places ArgumentTracker::SlotAt(int64_t offset_from_cfa, bool may_number) {
  const auto slot = spill_slots_.find(offset_from_cfa);
  if (slot == spill_slots_.end()) return 0;
  if (slot->second == 0 && may_number && slot_offsets_.size() < kMaxSlots) {
    slot->second = Places{1} << (kFirstSlot + slot_offsets_.size());
    slot_offsets_.push_back(offset_from_cfa);
  }
  return slot->second;
}

ArgumentTracker::Places ArgumentTracker::PlacesOf(const Operand& operand, bool may_number) {
  if (operand.is_register()) return operand.reg <= kXmm15 ? Bits(operand.reg) : 0;
  const bool is_in_frame = operand.is_memory() && IsGeneral(operand.reg) &&
                           operand.index == kNone && DwarfNumber(operand.reg) == cfa_register_;
  return is_in_frame ? SlotAt(operand.value.addend - cfa_offset_, may_number) : 0;
}

void ArgumentTracker::Overwrite(Places places) {
  if (places & maybe_held_) events_.push_back({Event::Kind::kWrite, 0, stream_.Here(), places});
  maybe_held_ &= ~places;
}

void ArgumentTracker::ForgetAssigned() {
  if (std::ranges::any_of(arguments_, &Argument::is_assigned))
    events_.push_back({Event::Kind::kForgetAssigned, 0, stream_.Here()});
}

// While the callee runs, a debugger takes the caller to be within the call instruction.
void ArgumentTracker::Before(const Instruction& instruction) {
  if (instruction.mnemonic == kCall) Overwrite(kCallerSaved);
}

void ArgumentTracker::After(const Instruction& instruction) {
  const auto& [first, second, third] = instruction.operands;
  const Mnemonic mnemonic = instruction.mnemonic;
  if (mnemonic == kJmp || mnemonic == kRet || mnemonic == kUd2) falls_through_ = false;
  if (mnemonic == kJmp || mnemonic == kJcc) {
    const Label target = first.is_target() ? first.value.label : Label();
    if (!target || target.is_local()) events_.push_back({Event::Kind::kJump, 0, target});
    return;
  }
  if (const unsigned size = CopiedSize(instruction); size != 0) {
    if (const Places source = PlacesOf(second, false) & maybe_held_) {
      const Places written = PlacesOf(first, true);
      if (written == 0) return;
      events_.push_back(
          {Event::Kind::kWrite, static_cast<uint8_t>(size), stream_.Here(), written, source});
      ever_held_ |= written;
      maybe_held_ |= written;
      return;
    }
  }
  Places written = ImpliedWrites(instruction);
  if (!OnlyReadsFirstOperand(mnemonic)) written |= PlacesOf(first, false);
  if (mnemonic == kXchg || mnemonic == kXadd) written |= PlacesOf(second, false);
  Overwrite(written);
}

void ArgumentTracker::NoteJumpsTo(std::span<const Label> labels) {
  for (const Label label : labels) events_.push_back({Event::Kind::kJump, 0, label});
}

// ---- Solving

std::span<const ArgumentTracker::Event> ArgumentTracker::EventsOf(size_t block) const {
  const size_t end = block + 1 < blocks_.size() ? blocks_[block + 1].first_event : events_.size();
  return {events_.data() + blocks_[block].first_event, events_.data() + end};
}

void ArgumentTracker::Apply(const Event& event, State& state) const {
  for (size_t i = 0; i < arguments_.size(); ++i) {
    if (event.kind == Event::Kind::kForgetAssigned && arguments_[i].is_assigned) state[i] = 0;
    const bool is_copied = (state[i] & event.source) && event.size >= arguments_[i].size;
    state[i] = is_copied ? state[i] | event.written : state[i] & ~event.written;
  }
}

// Returns whether the block has learned something.
bool ArgumentTracker::Reach(Block& block, const State& state) const {
  bool has_changed = !block.is_reached;
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const Places common = state[i] & (block.is_reached ? block.state[i] : block.watched);
    has_changed |= common != std::exchange(block.state[i], common);
  }
  block.is_reached = true;
  return has_changed;
}

// Returns whether another round is needed.
bool ArgumentTracker::Propagate() {
  bool needs_more = false;
  for (size_t index = 0; index < blocks_.size(); ++index) {
    Block& block = blocks_[index];
    if (block.is_indirect_target && indirect_jumps_.is_reached) Reach(block, indirect_jumps_.state);
    if (!block.is_reached) continue;
    State state = block.state;
    for (const Event& event : EventsOf(index)) {
      if (event.kind != Event::Kind::kJump) {
        Apply(event, state);
      } else if (!event.label) {
        needs_more |= Reach(indirect_jumps_, state);
      } else {
        const size_t target = block_of_label_[event.label.index()];
        needs_more |= Reach(blocks_[target], state) && target <= index;
      }
    }
    if (index + 1 < blocks_.size() && blocks_[index + 1].is_fallen_into)
      Reach(blocks_[index + 1], state);
  }
  return needs_more;
}

VariablePlace ArgumentTracker::PlaceOf(Places one) const {
  if (one == 0) return {};
  const unsigned number = std::countr_zero(one);
  return number < kFirstSlot ? VariablePlace::InRegister(kRax + number)
                             : VariablePlace::FromCfa(slot_offsets_[number - kFirstSlot]);
}

// An argument is said to stay where it is for as long as possible.
void ArgumentTracker::ChoosePlaces(Label at, const State& state, State& chosen) {
  for (size_t i = 0; i < arguments_.size(); ++i) {
    if ((state[i] & chosen[i]) || state[i] == chosen[i]) continue;
    chosen[i] = std::bit_floor(state[i]);
    moves_[i].push_back({at, PlaceOf(chosen[i])});
  }
}

void ArgumentTracker::Solve() {
  for (std::vector<Move>& moves : moves_) moves.clear();
  if (!is_active()) return;
  for (const Label label : table_targets_)
    blocks_[block_of_label_[label.index()]].is_indirect_target = true;
  indirect_jumps_ = {.watched = ~Places{0}};
  Reach(blocks_.front(), at_entry_);
  for (int round = 0; Propagate(); ++round)
    if (round == kMaxRounds) return;

  State chosen{};
  for (size_t index = 0; index < blocks_.size(); ++index) {
    State state = blocks_[index].state;
    ChoosePlaces(blocks_[index].label, state, chosen);
    for (const Event& event : EventsOf(index)) {
      if (event.kind == Event::Kind::kJump) continue;
      Apply(event, state);
      ChoosePlaces(event.label, state, chosen);
    }
  }
}

std::span<const ArgumentTracker::Move> ArgumentTracker::MovesOf(
    ssa::DebugVariableId variable) const {
  const auto found = std::ranges::find(arguments_, variable, &Argument::variable);
  if (found == arguments_.end()) return {};
  return moves_[found - arguments_.begin()];
}

}  // namespace huecc::codegen
