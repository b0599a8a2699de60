// The choices that can be made about register allocation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace huecc::regalloc {

// Which value gives way when registers run out.
enum class SpillHeuristic : uint8_t {
  kNextUse,         // the one that is needed least soon
  kCostOverDegree,  // least uses and definitions, by block frequency, for each neighbor it relieves
  kUses,            // fewest uses and definitions
  kLoopDepth,       // the same, counting ten times as much for each loop around them
  kProfile,         // the same, by how often their blocks ran
};

// When the two ends of a copy become one node.
enum class Coalescing : uint8_t {
  kNone,        // never, and copies have no say in the choice of colors either
  kQuick,       // by Briggs's test, for small nodes that are allowed the same registers
  kBriggs,      // if the union has fewer than K neighbors of significant degree
  kGeorge,      // if one end brings the other no new neighbor of significant degree
  kIterated,    // by either test, tried again as simplify lowers the degrees
  kAggressive,  // whenever they do not interfere
};

struct Settings {
  std::string allocator = "coloring";
  // Unless given, each allocator has its own.
  std::optional<SpillHeuristic> spill_heuristic;
  std::optional<Coalescing> coalescing;
  // Where an outside tool finds the problems, and leaves its answers.
  std::string export_folder;
  std::string import_folder;
};

}  // namespace huecc::regalloc
