// Collects the items of one initializer in the order of the source, and sorts out which of them
// later ones override (C17 6.7.9p19).
#pragma once

#include <vector>

#include "frontend/ast/decls.h"

namespace huecc::frontend {

class InitializerItems {
 public:
  explicit InitializerItems(const Types& types) : types_(types) {}

  void Add(const InitializerItem& item);
  // Forgets what was stored so far in a subobject, which is about to be initialized anew.
  void Clear(uint64_t offset, TypeId type);
  // The same for an item without a value, and in a way that RepeatBelow repeats.
  void Erase(const InitializerItem& subobject);

  size_t size() const { return items_.size(); }
  // In bits.
  uint64_t EndOf(const InitializerItem& item) const;
  // Adds the items from `start` to `end` again, `distance` bytes lower: for [a ... b].
  void RepeatBelow(size_t start, size_t end, uint64_t distance);

  // Appends what is left, sorted by offset.
  void Finish(std::vector<InitializerItem>& output);

 private:
  void DropOverridden();

  const Types& types_;
  std::vector<InitializerItem> items_;  // one without a value stands for Clear
  uint64_t end_ = 0;                    // in bits, of all items so far
  bool is_ordered_ = true;
};

}  // namespace huecc::frontend
