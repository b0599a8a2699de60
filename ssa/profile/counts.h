// The file that a program built with --count writes: an image for each object, one after another.
// The records of an image hold its *legend*, which says what one tick of each counter stands for.
// docs/lab.md describes the file.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "support/source_manager.h"

namespace huecc::ssa::profile {

// One instruction may be several of these: an addition from a spill slot is a reload too.
enum class Event : uint8_t {
  kInstruction,
  kSpillStore,
  kReload,
  kCopy,      // from one register to another
  kConstant,  // a constant or an address put in a register: the first time, or rematerialized
  kSave,      // of a callee-saved register
  kRestore,
};
inline constexpr std::array<std::string_view, 7> kEventNames{
    "instructions", "spill_stores", "reloads", "copies", "constants", "saves", "restores"};

struct Tally {
  uint64_t& operator[](Event event) { return amounts[static_cast<size_t>(event)]; }
  uint64_t operator[](Event event) const { return amounts[static_cast<size_t>(event)]; }
  void Add(const Tally& other) {
    std::ranges::transform(amounts, other.amounts, amounts.begin(), std::plus());
  }
  friend Tally operator-(Tally left, const Tally& right) {
    std::ranges::transform(left.amounts, right.amounts, left.amounts.begin(), std::minus());
    return left;
  }
  bool operator==(const Tally&) const = default;

  std::array<uint64_t, kEventNames.size()> amounts{};
};

class Legend {
 public:
  // Counter 0 counts the runs of the program.
  static constexpr uint32_t kFirstCounter = 1;

  void BeginFunction(std::string_view name, SourcePosition position);
  // Each tick of `counter` is this much work for that line.
  void Add(uint32_t counter, SourcePosition position, const Tally& tally);

  // The image up to counter 1. The rest of it is zeros.
  std::string StartOfImage(uint32_t counter_count) const;

 private:
  void SetFile(std::string_view file);

  std::string text_;
  std::string file_;
};

// A share of the work of one line. An inlined line counts for the function that it ended up in.
struct CountedLine {
  std::string_view function;
  SourcePosition function_position;
  SourcePosition position;
  Tally tally;
};

// Visits the work that was done, and returns the number of runs that did it. Throws FatalError.
uint64_t ReadCounts(std::string_view file, const std::function<void(const CountedLine&)>& visit);

}  // namespace huecc::ssa::profile
