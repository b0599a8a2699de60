#include "regalloc/report.h"

#include "regalloc/live_ranges.h"
#include "regalloc/spilling/pressure.h"

namespace huecc::regalloc {
namespace {

// A chart of the live ranges, which has a point for each instruction.
class Chart {
 public:
  Chart(const Problem& problem, const Liveness& liveness)
      : problem_(problem),
        function_(problem.function),
        ranges_(problem, liveness, problem.loops.blocks()),
        point_of_(function_.value_count()),
        uses_(function_.value_count()) {
    for (const BlockId block : problem.loops.blocks()) {
      for (const ValueId instruction : function_.instructions(block)) AddPoint(instruction);
      liveness.ForEachLiveOut(block, [&](ValueId value) {
        if (IsReadByPhi(value, block)) AddUse(value, function_.terminator(block));
      });
    }
  }

  void AddTo(Trace& trace) const {
    trace.Add("spill.points",
              {{"instructions", Datum::ListOf(points_)}, {"calls", Datum::ListOf(calls_)}});
    for (const ValueId value : points_) {
      if (ranges_[value].empty()) continue;
      trace.Add("spill.range", {{"value", value},
                                {"class", kClassNames[problem_.ClassOf(value)]},
                                {"spans", SpansOf(value)},
                                {"uses", Datum::ListOf(uses_[value])}});
    }
  }

 private:
  void AddPoint(ValueId instruction) {
    point_of_[instruction] = points_.size();
    points_.push_back(instruction);
    const Constraint* constraint = problem_.constraint(instruction);
    if (constraint && constraint->is_call) calls_.push_back(instruction);
    if (function_.Is(instruction, Opcode::kPhi)) return;
    for (const ValueId operand : function_.operands(instruction)) AddUse(operand, instruction);
  }

  void AddUse(ValueId value, ValueId user) {
    if (uses_[value].empty() || uses_[value].back() != point_of_[user])
      uses_[value].push_back(point_of_[user]);
  }

  bool IsReadByPhi(ValueId value, BlockId block) const {
    for (const BlockId successor : function_.successors(block)) {
      for (const ValueId phi : function_.phis(successor)) {
        if (function_.Incoming(phi, block) == value) return true;
      }
    }
    return false;
  }

  Datum SpansOf(ValueId value) const {
    const auto gap = [&](ValueId instruction) { return ranges_.GapBefore(instruction); };
    std::vector<Datum> spans;
    for (const auto [start, end] : ranges_[value]) {
      const auto first = start == ranges_.DefinitionOf(value)
                             ? point_of_[value]
                             : std::ranges::lower_bound(points_, start, {}, gap) - points_.begin();
      const auto last = std::ranges::lower_bound(points_, end, {}, gap) - points_.begin() - 1;
      spans.push_back(Datum::Tuple(first, last));
    }
    return Datum::ListOf(spans);
  }

  const Problem& problem_;
  const ssa::Function& function_;
  const LiveRanges ranges_;
  std::vector<ValueId> points_;
  std::vector<ValueId> calls_;
  IdVector<ValueId, uint32_t> point_of_;
  IdVector<ValueId, std::vector<uint32_t>> uses_;
};

}  // namespace

void ReportPressure(const Problem& problem) {
  const Liveness liveness(problem.function);
  const Pressure pressure(problem, liveness);
  for (const RegisterClass kind : kRegisterClasses) {
    if (problem.statistics) {
      problem.statistics->Add(std::string("regalloc.peak_pressure.").append(kClassNames[kind]),
                              pressure.MostLive(kind));
    }
    if (!problem.steps()) continue;
    problem.trace->Add("spill.pressure", {{"class", kClassNames[kind]},
                                          {"registers", problem.machine.Count(kind)},
                                          {"call_capacity", pressure.CallCapacity(kind)},
                                          {"peak", pressure.MostLive(kind)}});
  }
  if (problem.steps()) Chart(problem, liveness).AddTo(*problem.trace);
}

Datum NamesOf(RegisterSet registers, const Machine& machine) {
  std::vector<std::string_view> names;
  for (const Register reg : registers) names.push_back(machine.name_of(reg));
  return Datum::ListOf(names);
}

Datum NameOf(Location location, const Machine& machine) {
  if (location.is_register()) return machine.name_of(location.reg());
  return location.is_slot() ? "slot" + std::to_string(location.index) : "constant";
}

}  // namespace huecc::regalloc
