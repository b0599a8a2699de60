// Every step of the six passes. Each has a file of its own in its pass's folder, returns whether it
// changed anything, and leaves the function valid and without unreachable blocks.
#pragma once

#include "passes/context.h"

namespace huecc::passes {

// inline
bool InlineVarargForwarders(Program& program);
bool PromoteIndirectCalls(Program& program);
bool PropagateArguments(Program& program);
bool InlineCalls(Context& context);
bool InlineCalledOnce(Program& program);
bool SplitAggregates(Context& context);
bool EliminateTailRecursion(Context& context);

// sccp
bool PropagateConstants(Context& context);
bool ApplyRanges(Context& context);
bool ApplyRangesAndSigns(Context& context);
bool FoldLibraryCalls(Context& context);
bool AnswerQuestions(Context& context);

// gvn
bool NumberValues(Context& context);
bool NumberValuesAndLoads(Context& context);
bool ExpandDivisions(Context& context);
bool MergeByteLoads(Context& context);
bool MergeStores(Context& context);

// loop
bool RotateLoops(Context& context);
bool MergeTwinVariables(Context& context);
bool UnrollLoops(Context& context);
bool StrideThroughLoops(Context& context);
bool HoistInvariants(Context& context);
bool PromoteLoopMemory(Context& context);
bool ReplaceLoopIdioms(Context& context);
bool WidenInductions(Context& context);
bool ReduceStrength(Context& context);
bool ReplaceCounters(Context& context);

// dce
bool RemoveDeadCode(Context& context);
bool RemoveDeadStores(Context& context);
bool RemoveDeadSymbols(Program& program);
bool SinkValues(Context& context);

// cfg
bool MergeBlocks(Context& context);
bool ThreadJumps(Context& context);
bool MergeConditions(Context& context);
bool ConvertToSelects(Context& context);
bool ConvertSwitchesToTables(Program& program);

}  // namespace huecc::passes
