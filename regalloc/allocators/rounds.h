// Build, coalesce, simplify, select, and spill what fails: the loop that both graph-coloring
// allocators go round.
#pragma once

#include <optional>

#include "regalloc/allocator.h"
#include "regalloc/coloring/coloring.h"
#include "regalloc/spilling/spill_code.h"

namespace huecc::regalloc {

class Rounds {
 public:
  Rounds(Problem& problem, const Request& request, Outlook outlook)
      : spill_code(problem), problem_(problem), request_(request), outlook_(outlook) {}

  // Gives nothing if some nodes are left without a color.
  std::optional<Assignment> TryToColor(const Liveness& liveness);
  // Whether it was an outside tool that left them so, which is not to be second-guessed.
  bool is_imported() const { return is_imported_; }
  // Spills those nodes everywhere, and returns the values of each.
  std::vector<std::vector<ValueId>> SpillUncolored();

  SpillCode spill_code;

 private:
  void Build(const Liveness& liveness);

  Problem& problem_;
  const Request& request_;
  const Outlook outlook_;
  int count_ = 0;
  Interference interference_;
  Coloring coloring_;
  bool is_imported_ = false;
  std::vector<ValueId> unspillable_;
};

}  // namespace huecc::regalloc
