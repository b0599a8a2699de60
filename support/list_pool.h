// Many short lists of IDs in one array, so that a record can own a list and still be a few
// trivially copyable bytes.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "support/id.h"

namespace huecc {

// A handle to a list in a ListPool. The default one is empty.
struct ListId {
  uint32_t start = 1;
};

// Each list is stored as its length followed by its items. Creating or growing any list
// invalidates the spans of all of them.
template <typename IdType>
class ListPool {
 public:
  std::span<IdType> operator[](ListId list) { return {cells_.data() + list.start, size(list)}; }
  std::span<const IdType> operator[](ListId list) const {
    return {cells_.data() + list.start, size(list)};
  }
  uint32_t size(ListId list) const { return cells_[list.start - 1].index(); }

  void Reserve(size_t cell_count) { cells_.resize(std::max(cells_.size(), cell_count)); }

  // `items` may lie in this pool.
  ListId Create(std::span<const IdType> items) { return Create(items, items.size()); }

  ListId CreateFilled(uint32_t length, IdType item) {
    const ListId list = Create({}, length);
    cells_[list.start - 1] = IdType(length);
    std::ranges::fill((*this)[list], item);
    return list;
  }

  // Reuses the list's cells if `items` fit.
  void Assign(ListId& list, std::span<const IdType> items) {
    if (items.size() > size(list)) {
      list = Create(items);
      return;
    }
    IdType* cell = &cells_[list.start - 1];
    *cell = IdType(items.size());
    for (const IdType item : items) *++cell = item;
  }

  void Append(ListId& list, IdType item) {
    const uint32_t length = size(list);
    if (length == Capacity(length)) list = Create((*this)[list], length + 1);
    cells_[list.start - 1] = IdType(length + 1);
    cells_[list.start + length] = item;
  }

  // Moves the last item into the gap, so parallel lists stay parallel if all do the same.
  void SwapRemove(ListId list, uint32_t index) {
    const uint32_t last = size(list) - 1;
    cells_[list.start + index] = cells_[list.start + last];
    cells_[list.start - 1] = IdType(last);
  }

 private:
  // Capacity follows from length, so it is not stored. Doubling keeps appending linear.
  static uint32_t Capacity(uint32_t length) { return length <= 4 ? length : std::bit_ceil(length); }

  ListId Create(std::span<const IdType> items, uint32_t room) {
    if (room == 0) return {};
    const ListId list{used_ + 1};
    used_ += 1 + Capacity(room);
    std::vector<IdType> outgrown;  // keeps `items` alive until they are copied
    if (used_ > cells_.size()) {
      outgrown.resize(std::max<size_t>(2 * size_t{used_}, 32));
      std::ranges::copy(cells_, outgrown.begin());
      cells_.swap(outgrown);
    }
    IdType* cell = &cells_[list.start - 1];
    *cell = IdType(items.size());
    for (const IdType item : items) *++cell = item;
    return list;
  }

  std::vector<IdType> cells_{IdType(0)};  // starts with the empty list
  uint32_t used_ = 1;
};

}  // namespace huecc
