// Finds where the values that a function was called with still are, at each of its instructions.
//
// It reads only the finished machine code, so no pass or peephole can mislead it: a move copies a
// value, any other write destroys one, and where paths join, a place counts only if it holds the
// value on all of them. This is the classic analysis of available copies.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <span>
#include <vector>

#include "codegen/assembler/stream.h"
#include "codegen/dwarf/functions/variable_place.h"
#include "ssa/function.h"

namespace huecc::codegen {

class ArgumentTracker {
 public:
  struct Argument {
    ssa::DebugVariableId variable;
    unsigned size = 0;
    bool is_assigned = false;  // then the variable has this value only until the body starts
  };
  // From `at` on, the argument is in `place`.
  struct Move {
    Label at;
    VariablePlace place;
  };

  explicit ArgumentTracker(Stream& stream) : stream_(stream) {}

  void Begin(Label start);
  void Track(const Argument& argument, VariablePlace place);
  // Memory that only the instructions that name it can change.
  void AddSpillSlot(int64_t offset_from_cfa) { spill_slots_.try_emplace(offset_from_cfa, 0); }
  bool is_active() const { return !arguments_.empty(); }

  // These follow the code.
  void Note(const Cfi& cfi);
  void NoteLabel(Label label);
  void NoteJumpTable(std::span<const Label> targets);
  void Before(const Instruction& instruction);
  void After(const Instruction& instruction);
  void ForgetAssigned();
  void Forget() { Overwrite(~Places{0}); }
  void NoteJumpsTo(std::span<const Label> labels);

  // Afterwards, MovesOf has the answer.
  void Solve();
  // Empty for a variable that is not tracked.
  std::span<const Move> MovesOf(ssa::DebugVariableId variable) const;

 private:
  // A bit for each general and xmm register, and then for the first spill slots to be used.
  using Places = uint64_t;
  static constexpr size_t kMaxArguments = 14;
  using State = std::array<Places, kMaxArguments>;

  struct Event {
    enum class Kind : uint8_t { kWrite, kForgetAssigned, kJump };

    Kind kind;
    uint8_t size = 0;  // of a copy
    Label label;       // where it takes effect, or where the jump goes: none if it is indirect
    Places written = 0;
    Places source = 0;
  };
  struct Block {
    Label label;
    Places watched = 0;  // writes to other places were not recorded
    uint32_t first_event = 0;
    bool is_fallen_into = true;
    bool is_indirect_target = false;
    bool is_reached = false;
    State state{};
  };

  Places PlacesOf(const Operand& operand, bool may_number);
  Places SlotAt(int64_t offset_from_cfa, bool may_number);
  VariablePlace PlaceOf(Places one) const;
  void Overwrite(Places places);
  std::span<const Event> EventsOf(size_t block) const;
  void Apply(const Event& event, State& state) const;
  bool Reach(Block& block, const State& state) const;
  bool Propagate();
  void ChoosePlaces(Label at, const State& state, State& chosen);

  Stream& stream_;
  std::vector<Argument> arguments_;
  State at_entry_{};
  absl::flat_hash_map<int64_t, Places> spill_slots_;
  std::vector<int64_t> slot_offsets_;

  uint32_t cfa_register_ = 0;
  int64_t cfa_offset_ = 0;
  Places ever_held_ = 0;
  Places maybe_held_ = 0;
  bool falls_through_ = true;

  std::vector<Block> blocks_;
  std::vector<Event> events_;
  std::vector<uint32_t> block_of_label_;
  std::vector<Label> table_targets_;
  Block indirect_jumps_;  // stands between all of them and all their targets
  std::array<std::vector<Move>, kMaxArguments> moves_;
};

}  // namespace huecc::codegen
