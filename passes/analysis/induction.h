// The shape of a loop as the loop steps need it, and the variables that count its iterations.
#pragma once

#include "passes/context.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {

// A header phi that grows by the same amount in each iteration.
struct Induction {
  ValueId phi;
  ValueId start;
  ValueId next;  // phi + step
  ValueId step;  // invariant
};

// The test at the end of the only latch: the loop goes on while `tested predicate bound` holds.
struct CountedExit {
  Induction counter;
  ValueId tested;  // the counter's phi, or its next value
  Predicate predicate;
  ValueId bound;  // invariant
  BlockId exit;
};

// Whether a formula gives the number of iterations, if the loop takes no other exit.
bool IsCountable(const Function& function, const CountedExit& exit);
// That number, as an i64. It is at least one.
ValueId BuildTripCount(Builder& builder, const CountedExit& exit);
ValueId BuildValueAfter(Builder& builder, const Induction& induction, ValueId trips);

class LoopView {
 public:
  LoopView(Function& function, const LoopForest& forest, LoopId loop);

  LoopId id() const { return loop_; }
  BlockId header() const { return forest_[loop_].header; }
  BlockId preheader() const { return preheader_; }  // the one way in; it ends in a jump
  BlockId latch() const { return latch_; }          // none if there are several
  bool is_innermost() const { return forest_[loop_].is_innermost; }
  std::span<const BlockId> blocks() const { return forest_.blocks(loop_); }
  bool Contains(BlockId block) const { return forest_.Contains(loop_, block); }
  // Whether `block` lies in this loop and in none within it.
  bool Owns(BlockId block) const { return forest_.loop_of(block) == loop_; }
  bool IsInvariant(ValueId value) const {
    return function_.IsFloating(value) || !Contains(function_.block_of(value));
  }
  // The last block that runs in every iteration that begins, as far as branches go. The others
  // that do are its dominators.
  BlockId LastCertainBlock(const DominatorTree& dominators) const;

  // Returns none if that cannot be done. The view does not learn of it.
  BlockId MakePreheader() const;

  std::optional<Induction> AsInduction(ValueId value) const;
  std::optional<CountedExit> FindCountedExit() const;
  // Makes the latch go on while `test` holds.
  void SetExitTest(Builder& builder, Test test) const;
  // Makes a new induction variable, which takes its step before `position`. That must dominate
  // the latches.
  Induction AddInduction(Builder& builder, ValueId start, ValueId step, ValueId position,
                         Flags flags = {}) const;

 private:
  Function& function_;
  const LoopForest& forest_;
  LoopId loop_;
  BlockId preheader_;
  BlockId latch_;
};

// Gives each loop a preheader where that can be done, and lists those that have one, inner first.
// Only the innermost few levels of a nest are listed, which keeps walks over their blocks linear.
std::vector<LoopView> PrepareLoops(Context& context);

}  // namespace huecc::passes
