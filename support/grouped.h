// A read-only table from an ID to a list, built in one go by counting sort: two arrays in all,
// however many lists there are.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "support/id.h"

namespace huecc {

template <typename Key, typename T>
class Grouped {
 public:
  using Pairs = std::vector<std::pair<Key, T>>;

  Grouped() = default;
  // Each list keeps the order that its items have in `pairs`.
  Grouped(uint32_t key_count, const Pairs& pairs) : starts_(key_count + 2), items_(pairs.size()) {
    for (const auto& [key, item] : pairs) ++starts_[key.index() + 2];
    for (uint32_t index = 2; index < starts_.size(); ++index) starts_[index] += starts_[index - 1];
    for (const auto& [key, item] : pairs) items_[starts_[key.index() + 1]++] = item;
    starts_.pop_back();
  }

  // If the lists come in the order of their keys, they can be built directly.
  void reserve(uint32_t key_count, uint32_t item_count) {
    starts_.reserve(key_count + 1);
    items_.reserve(item_count);
  }
  void Append(const T& item) { items_.push_back(item); }
  void EndList() {
    if (starts_.empty()) starts_.push_back(0);
    starts_.push_back(items_.size());
  }

  std::span<const T> operator[](Key key) const {
    assert(key.index() < key_count());
    return {items_.data() + starts_[key.index()], items_.data() + starts_[key.index() + 1]};
  }
  uint32_t key_count() const { return starts_.size() - 1; }
  // All items are numbered consecutively, list after list, so that side tables can match them.
  uint32_t start(Key key) const { return starts_[key.index()]; }
  uint32_t item_count() const { return items_.size(); }

 private:
  std::vector<uint32_t> starts_;
  std::vector<T> items_;
};

}  // namespace huecc
