#include "regalloc/spilling/urgency.h"

namespace huecc::regalloc {
namespace {

constexpr float kDiscountPerInstruction = 0.994F;
constexpr uint32_t kSurvivableCallDelay = 20;
constexpr uint32_t kFatalCallDelay = 600;  // for a class with no callee-saved registers
constexpr float kBackEdgeDiscount = 0.7F;
constexpr float kLoopExitDiscount = 0.3F;  // the loops that matter run longer than we guess

constexpr float kUpdateWeight = 0.8F;  // for the store that a new value needs
constexpr float kRematerializationWeight = 0.7F;
constexpr float kWorthPreloading = 0.12F;

constexpr auto kDiscounts = [] {
  std::array<float, 512> table{1};
  for (size_t delay = 1; delay < table.size(); ++delay) {
    table[delay] = table[delay - 1] * kDiscountPerInstruction;
  }
  return table;
}();

float OverEdge(const Urgency::Arrival& arrival, bool is_back_edge) {
  switch (arrival.plan) {
    case Urgency::Plan::kInMemory: return 0;
    case Urgency::Plan::kInRegister: return 0.6F + 0.3F * arrival.urgency;
    default: return is_back_edge ? kBackEdgeDiscount * arrival.urgency : arrival.urgency;
  }
}

}  // namespace

Urgency::Urgency(const Problem& problem, const Liveness& liveness, const Pressure& pressure,
                 const Prices& prices)
    : problem_(problem),
      function_(problem.function),
      liveness_(liveness),
      pressure_(pressure),
      prices_(prices),
      blocks_(function_.block_count()),
      at_exit_(function_.value_count()) {
  for (const RegisterClass kind : kRegisterClasses) {
    call_delay_[kind] = pressure.CallCapacity(kind) > 0 ? kSurvivableCallDelay : kFatalCallDelay;
  }
  FindFirstUses();
  Propagate();
  if (problem.loops.size() == 0) return;
  Propagate();  // now with what the back edges carry
  visited_from_.resize(function_.value_count());
  for (const ssa::LoopId loop : problem.loops.ids()) {
    for (const RegisterClass kind : kRegisterClasses) PlanLoop(loop, kind);
  }
  Propagate();
}

float Urgency::Discount(uint32_t delay) {
  if (delay < kDiscounts.size()) return kDiscounts[delay];
  return kDiscounts.back() * (kDiscounts.size() - 1) / delay;  // keeps falling, never to zero
}

void Urgency::FindFirstUses() {
  IdVector<ValueId, uint32_t> arrival_of(function_.value_count(), kNoUse);
  uint32_t position = 0;
  for (const BlockId block : problem_.loops.blocks()) {
    const uint32_t first = arrivals_.size();
    const auto arrive = [&](ValueId value, bool is_phi) {
      arrival_of[value] = arrivals_.size();
      arrivals_.push_back({.value = value, .is_phi = is_phi});
    };
    for (const ValueId value : liveness_.LiveIn(block)) arrive(value, false);
    for (const ValueId phi : function_.phis(block)) arrive(phi, true);

    uint32_t length = 0;
    uint32_t calls = 0;
    for (ValueId user = function_.FirstAfterPhis(block); user; user = function_.next(user)) {
      for (const ValueId operand : function_.operands(user)) {
        if (arrival_of[operand] == kNoUse) continue;
        arrivals_[std::exchange(arrival_of[operand], kNoUse)].first_use =
            Delay(problem_.ClassOf(operand), length, calls);
      }
      const Constraint* constraint = problem_.constraint(user);
      calls += constraint && constraint->is_call;
      ++length;
    }

    blocks_[block] = {first, static_cast<uint32_t>(arrivals_.size()) - first, position++};
    for (const RegisterClass kind : kRegisterClasses) {
      blocks_[block].discount[kind] = Discount(Delay(kind, length, calls));
    }
    for (const Arrival& arrival : arrivals(block)) arrival_of[arrival.value] = kNoUse;
  }
}

void Urgency::LookAtExit(BlockId block) {
  for (const ValueId value : exiting_) at_exit_[value] = 0;
  exiting_.clear();
  const ssa::LoopId loop = problem_.loops.loop_of(block);
  uint32_t index = 0;
  for (const BlockId successor : function_.successors(block)) {
    float weight = problem_.frequencies.Probability(block, index++);
    if (loop && !problem_.loops.Contains(loop, successor)) weight *= kLoopExitDiscount;
    const bool is_back_edge = blocks_[successor].position <= blocks_[block].position;
    for (const Arrival& arrival : arrivals(successor)) {
      // A phi is no use in itself: it passes on its own urgency.
      const ValueId value =
          arrival.is_phi ? function_.Incoming(arrival.value, block) : arrival.value;
      if (at_exit_[value] == 0) exiting_.push_back(value);
      at_exit_[value] += weight * OverEdge(arrival, is_back_edge);
    }
  }
}

void Urgency::Propagate() {
  const std::span<const BlockId> order = problem_.loops.blocks();
  for (size_t position = order.size(); position-- > 0;) {
    const BlockId block = order[position];
    LookAtExit(block);
    for (Arrival& arrival : mutable_arrivals(block)) {
      arrival.urgency = arrival.first_use != kNoUse
                            ? Discount(arrival.first_use)
                            : blocks_[block].discount[problem_.ClassOf(arrival.value)] *
                                  std::min(AtExit(arrival.value), 1.0F);
    }
  }
}

// Ranks the header's values by what a register saves them in one iteration. Each gets a register
// if that is more than it would cost to lose it within the iteration and fetch it again.
void Urgency::PlanLoop(ssa::LoopId loop, RegisterClass kind) {
  struct Candidate {
    float gain;
    Arrival* arrival;
  };
  std::vector<Candidate> candidates;
  for (Arrival& arrival : mutable_arrivals(problem_.loops[loop].header)) {
    if (problem_.ClassOf(arrival.value) != kind) continue;
    float gain = arrival.urgency;
    if (arrival.is_phi) gain += kUpdateWeight * UpdateRate(arrival.value, loop);
    if (IsRematerializable(function_, arrival.value)) gain *= kRematerializationWeight;
    candidates.push_back({gain, &arrival});
  }
  if (candidates.empty()) return;
  std::ranges::stable_sort(candidates, std::greater(), [&](const Candidate& candidate) {
    return prices_.empty() ? candidate.gain : prices_[candidate.arrival->value];
  });

  const auto eviction_rates = EvictionRates(loop, kind, candidates.size());
  int rank = 0;
  for (const auto& [gain, arrival] : candidates) {
    ++rank;
    if (rank > problem_.machine.Count(kind) || gain < eviction_rates[rank]) {
      arrival->plan = Plan::kInMemory;
    } else if (eviction_rates[rank] == 0 && gain < kWorthPreloading) {
      arrival->plan = Plan::kAsItComes;
    } else {
      arrival->plan = Plan::kInRegister;
    }
  }
}

// For each rank, the share of iterations in which a header value of that rank would be evicted.
std::array<float, kRegisterCount + 1> Urgency::EvictionRates(ssa::LoopId loop, RegisterClass kind,
                                                             int arriving) const {
  const ssa::LoopForest& loops = problem_.loops;
  const int registers = problem_.machine.Count(kind);
  const auto room_for_header_values = [&](BlockId block) {
    const Pressure::OfBlock& measured = pressure_[block];
    int room = registers - (measured.peak[kind] - arriving);
    if (measured.call_count > 0) {
      const int newcomers = std::max(measured.across_calls[kind] - arriving, 0);
      room = std::min(room, pressure_.CallCapacity(kind) - newcomers);
    }
    return std::clamp(room, 0, registers);
  };
  // An inner loop evicts our values once, on the way in.
  const auto frequency_in_this_loop = [&](BlockId block) {
    float frequency = problem_.frequencies[block];
    for (ssa::LoopId inner = loops.loop_of(block); inner != loop; inner = loops[inner].parent) {
      float entering = 0;
      for (const BlockId predecessor : function_.predecessors(loops[inner].header)) {
        if (!loops.Contains(inner, predecessor)) entering += problem_.frequencies[predecessor];
      }
      frequency = std::min(frequency, entering);
    }
    return frequency;
  };

  std::array<float, kRegisterCount + 1> rates{};
  const BlockId header = loops[loop].header;
  for (const BlockId block : loops.blocks(loop)) {
    // A run of crowded blocks evicts a value only once, so count where the room shrinks.
    const int before =
        block == header ? registers : room_for_header_values(function_.predecessors(block)[0]);
    const int room = room_for_header_values(block);
    if (room >= before) continue;
    const float share = frequency_in_this_loop(block) / problem_.frequencies[header];
    for (int rank = room + 1; rank <= before; ++rank)
      rates[rank] = std::min(rates[rank] + share, 1.0F);
  }
  return rates;
}

// The share of iterations that give a header's phi a new value, rather than pass the old one on.
float Urgency::UpdateRate(ValueId phi, ssa::LoopId loop) {
  const ssa::LoopForest& loops = problem_.loops;
  float updates = 0;
  std::vector<ValueId> pending{phi};
  visited_from_[phi] = phi;
  while (!pending.empty()) {
    const ValueId join = pending.back();
    pending.pop_back();
    uint32_t index = 0;
    for (const BlockId predecessor : function_.predecessors(function_.block_of(join))) {
      const ValueId incoming = function_.operand(join, index++);
      if (!loops.Contains(loop, predecessor) || visited_from_[incoming] == phi) continue;
      const BlockId source = function_.block_of(incoming);
      const bool is_inner_phi = function_.Is(incoming, Opcode::kPhi) &&
                                loops.Contains(loop, source) && source != loops[loop].header;
      if (is_inner_phi) {
        visited_from_[incoming] = phi;
        pending.push_back(incoming);
      } else {
        updates += problem_.frequencies[predecessor];
      }
    }
  }
  return std::min(updates / problem_.frequencies[loops[loop].header], 1.0F);
}

}  // namespace huecc::regalloc
