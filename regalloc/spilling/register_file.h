// Which values are in registers at one point of the spiller's walk. It does not say in which ones.
#pragma once

#include <absl/container/inlined_vector.h>

#include "regalloc/machine.h"

namespace huecc::regalloc {

// A value that is in a register. Each stay has a name of its own, so the function remains in SSA
// form.
struct Resident {
  static constexpr uint32_t kDead = UINT32_MAX;
  static constexpr uint32_t kAfterBlock = UINT32_MAX - 1;

  ValueId value;
  ValueId name;
  uint32_t next_use = kDead;  // an instruction's number within the block, or one of the above
  bool is_saved = false;      // its home holds it too, so evicting it needs no store
  bool is_preserved = false;  // its name is counted on to get a callee-saved register
  bool is_locked = false;     // the current instruction reads it where it is
};

using Residents = absl::InlinedVector<Resident, kRegisterCount / 2>;

inline const Resident* FindResident(std::span<const Resident> residents, ValueId value) {
  for (const Resident& resident : residents) {
    if (resident.value == value) return &resident;
  }
  return nullptr;
}

inline Resident* FindResident(Residents& residents, ValueId value) {
  return const_cast<Resident*>(FindResident(std::span<const Resident>(residents), value));
}

// The residents at the start and at the end of each block that has been walked.
class Snapshots {
 public:
  explicit Snapshots(uint32_t block_count) : ranges_(block_count) {}

  void Take(BlockId block, const PerClass<Residents>& registers) {
    ranges_[block].first = residents_.size();
    for (const Residents& residents : registers) {
      residents_.append_range(residents);
    }
    ranges_[block].count = residents_.size() - ranges_[block].first;
  }
  bool Has(BlockId block) const { return ranges_[block].first != kNotTaken; }
  std::span<const Resident> operator[](BlockId block) const {
    return std::span(residents_).subspan(ranges_[block].first, ranges_[block].count);
  }

 private:
  static constexpr uint32_t kNotTaken = UINT32_MAX;
  struct Range {
    uint32_t first = kNotTaken;
    uint32_t count = 0;
  };

  IdVector<BlockId, Range> ranges_;
  std::vector<Resident> residents_;
};

}  // namespace huecc::regalloc
