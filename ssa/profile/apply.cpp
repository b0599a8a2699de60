// Reads a profile, and writes what it says into the IR. All of that is only advice: however wrong
// the counts are, the program means the same.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string>

#include "ssa/profile/plan.h"
#include "ssa/profile/profile.h"
#include "support/errors.h"

namespace huecc::ssa {
namespace profile {
namespace {

// Code is hot if it accounts for one in this many of the events that the whole program counted.
constexpr uint64_t kHotShare = 20000;
constexpr uint64_t kLargestCount = INT64_MAX;

struct Measurements {
  FunctionRecord record;
  std::span<const uint64_t> counters;
  std::span<const Vote> votes;
};

class ProfileFile {
 public:
  explicit ProfileFile(std::string_view bytes) : image_(TakeImage(bytes, kProfileMagic)) {
    RequireSound(bytes.empty());
    Distribute();
  }

  uint64_t total() const { return image_.total; }
  // Null unless the function is as it was.
  const Measurements* Find(const FunctionRecord& record) const {
    const auto found = by_name_.find(record.name);
    return found != by_name_.end() && found->second.record == record ? &found->second : nullptr;
  }

 private:
  void Distribute() {
    std::span<const uint64_t> counters = image_.counters;
    std::span<const Vote> votes = image_.votes;
    for (const Record& words : image_.records) {
      const auto record = std::bit_cast<FunctionRecord>(words);
      RequireSound(record.counter_count <= counters.size() && record.vote_count <= votes.size());
      by_name_[record.name] = {record, counters.first(record.counter_count),
                               votes.first(record.vote_count)};
      counters = counters.subspan(record.counter_count);
      votes = votes.subspan(record.vote_count);
    }
  }

  Image image_;
  absl::flat_hash_map<uint64_t, Measurements> by_name_;
};

// An edge that was ever taken must not round to one that never was.
BranchOdds OddsOf(std::span<const uint64_t> counts, double total) {
  constexpr float kAlmostAlways = 1 - std::numeric_limits<float>::epsilon() / 2;
  const auto taken = static_cast<float>(counts[0] / total);
  return {counts[1] == 0 ? taken : std::min(taken, kAlmostAlways), true};
}

// The cases that lead to one block share its count evenly.
CaseList WeighCases(Function& function, ValueId terminator, std::span<const uint64_t> counts,
                    double total) {
  std::vector<SwitchCase> cases(function.cases(terminator).begin(),
                                function.cases(terminator).end());
  std::vector<uint32_t> sharers(counts.size());
  for (const SwitchCase& entry : cases) ++sharers[entry.successor];
  for (SwitchCase& entry : cases) {
    entry.chance = static_cast<float>(counts[entry.successor] / total / sharers[entry.successor]);
  }
  return function.AddCases(cases);
}

// A fork that was never reached keeps its guessed odds.
void ApplyToFork(Module& module, Function& function, BlockId fork,
                 std::span<const uint64_t> counts) {
  const double total = std::ranges::fold_left(counts, 0.0, std::plus());
  if (total == 0) return;
  const ValueId terminator = function.terminator(fork);
  if (function.Is(terminator, Opcode::kBranch)) {
    function[terminator].payload = Payload::Of(OddsOf(counts, total));
  } else if (function.Is(terminator, Opcode::kSwitch)) {
    function[terminator].payload = Payload::Of(WeighCases(function, terminator, counts, total));
  } else {
    for (size_t index = 0; index < counts.size(); ++index) {
      const SymbolId label = function[function.successors(fork)[index]].label;
      module.symbols[label].count = std::min(counts[index], kLargestCount);
    }
  }
}

void ApplyToCall(const Module& module, Instruction& call, const Vote& vote) {
  if (vote.lead < std::max<uint64_t>(vote.calls / 2, module.hot_count)) return;
  auto site = call.payload.As<CallSite>();
  site.usual_callee = vote.leader;
  call.payload = Payload::Of(site);
}

void ApplyToFunction(Module& module, Function& function, const Plan& plan,
                     const Measurements& measured) {
  Symbol& symbol = module.symbols[function.symbol];
  std::span<const uint64_t> counters = measured.counters;
  // The calls of a body that is only there to be inlined may have gone to the real one.
  if (counters[0] == 0 && symbol.is_inline_only()) return;
  symbol.count = std::min(counters[0], kLargestCount);
  symbol.is_cold = symbol.count == 0;
  symbol.profile_id = ProfileIdOf(module, function.symbol);
  counters = counters.subspan(1);
  for (const BlockId fork : plan.forks) {
    const size_t count = function.successors(fork).size();
    ApplyToFork(module, function, fork, counters.first(count));
    counters = counters.subspan(count);
  }
  for (size_t index = 0; index < plan.indirect_calls.size(); ++index) {
    ApplyToCall(module, function[plan.indirect_calls[index]], measured.votes[index]);
  }
}

}  // namespace
}  // namespace profile

std::vector<SymbolId> ApplyProfile(Module& module, std::string_view file) {
  const profile::ProfileFile profile(file);
  module.hot_count = profile.total() / profile::kHotShare + 2;  // what ran once is never hot
  std::vector<SymbolId> changed;
  for (const FunctionId id : module.functions.ids()) {
    if (!module.IsLive(id)) continue;
    Function& function = module.functions[id];
    const profile::Plan plan = profile::MakePlan(module, function);
    if (const profile::Measurements* measured = profile.Find(plan.record)) {
      profile::ApplyToFunction(module, function, plan, *measured);
    } else if (!module.symbols[function.symbol].is_inline_only()) {
      changed.push_back(function.symbol);
    }
  }
  return changed;
}

}  // namespace huecc::ssa
