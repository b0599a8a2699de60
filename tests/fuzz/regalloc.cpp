// Fuzzes the readers of DIMACS graphs and of allocation problems, and the coloring of what they
// read.
#include "regalloc/exchange/color_file.h"
#include "tests/fuzz/targets.h"

namespace huecc::fuzz {

void Color(std::string_view input) {
  constexpr size_t kStrategyCount = static_cast<size_t>(regalloc::Coalescing::kAggressive) + 1;
  const auto strategy = static_cast<regalloc::Coalescing>(input.size() % kStrategyCount);
  regalloc::ColorFile("input", input, {.coalescing = strategy});
}

}  // namespace huecc::fuzz
