// The range of each integer, from how it is computed and from the branches that lead to a place.
//
// The user sweeps the function in reverse postorder, calling Enter for each block and Visit for
// each instruction in it, and may ask about whatever has been swept. What a branch teaches is kept
// in a list for the value that it tests, with the block from which on it holds. A definition is
// looked at only when something asks.
#pragma once

#include "passes/context.h"
#include "ssa/simplify/patterns.h"
#include "ssa/simplify/range.h"

namespace huecc::passes {

// A block as far as it has been swept, or the edge from it to `successor`.
struct Point {
  BlockId block;
  BlockId successor;
};

class Ranges {
 public:
  explicit Ranges(Context& context);

  void Enter(BlockId block);
  void Visit(ValueId value) {
    if (function_.Is(value, kLoad) || function_.Is(value, kStore)) NoteAccess(value);
  }

  Range At(ValueId value, Point point);
  std::optional<bool> Decide(Test test, Point point);

 private:
  using FactId = Id<struct FactTag>;

  struct Fact {
    Range range;  // includes what older facts say at `block`
    BlockId block;
    FactId older;
    ValueId other;  // what the value was compared with
    unsigned orderings = kAnyOrdering;
  };
  struct Entry {
    FactId newest;
    FactId definition;    // none if that says nothing
    BlockId accessed_in;  // where it has served as an address, and so is not null
    bool is_evaluated = false;
  };

  bool IsOpaque(ValueId value) const;
  Range Evaluate(ValueId value);
  Range OfDefinition(ValueId value);
  Range Recorded(ValueId value, BlockId block);
  Range InBlock(ValueId value, BlockId block);
  void NoteAccess(ValueId access);
  std::optional<Test> TestOnEdge(Point edge);
  std::optional<Range> CasesOnEdge(Point edge) const;
  void Learn(Test test, BlockId block, int depth);
  void AddFact(ValueId value, Fact fact);
  Range OfPhi(ValueId phi);

  Function& function_;
  const BlockOrder& order_;
  const DominatorTree& dominators_;
  IdVector<ValueId, Entry> entries_;
  IdVector<FactId, Fact> facts_;
  bool null_faults_;
  int depth_ = 0;
};

// The range of an integer operation whose one or two operands lie in these ranges.
Range RangeOfOperation(const Instruction& instruction, Range left, Range right);

}  // namespace huecc::passes
