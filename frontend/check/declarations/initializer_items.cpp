#include "frontend/check/declarations/initializer_items.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace huecc::frontend {
namespace {

uint64_t StartOf(const InitializerItem& item) { return 8 * item.offset + item.bit_offset; }

// Disjoint ranges of bits, as a map from start to end.
class Coverage {
 public:
  bool Overlaps(uint64_t start, uint64_t end) const {
    const auto after = ranges_.lower_bound(end);
    return after != ranges_.begin() && std::prev(after)->second > start;
  }

  bool Covers(uint64_t start, uint64_t end) const {
    const auto after = ranges_.upper_bound(start);
    return after != ranges_.begin() && std::prev(after)->second >= end;
  }

  void Add(uint64_t start, uint64_t end) {
    auto after = ranges_.upper_bound(end);
    while (after != ranges_.begin() && std::prev(after)->second >= start) {
      start = std::min(start, std::prev(after)->first);
      end = std::max(end, std::prev(after)->second);
      ranges_.erase(std::prev(after));
    }
    ranges_.emplace_hint(after, start, end);
  }

 private:
  std::map<uint64_t, uint64_t> ranges_;
};

}  // namespace

uint64_t InitializerItems::EndOf(const InitializerItem& item) const {
  return StartOf(item) + (item.bit_width != 0 ? item.bit_width : 8 * types_.SizeOf(item.type));
}

void InitializerItems::Add(const InitializerItem& item) {
  is_ordered_ &= StartOf(item) >= end_;
  end_ = std::max(end_, EndOf(item));
  items_.push_back(item);
}

void InitializerItems::Clear(uint64_t offset, TypeId type) {
  if (8 * offset < end_) Erase({offset, type});
}

void InitializerItems::Erase(const InitializerItem& subobject) {
  Add(subobject);
  is_ordered_ = false;
}

void InitializerItems::RepeatBelow(size_t start, size_t end, uint64_t distance) {
  for (size_t index = start; index < end; ++index) {
    items_[index].is_shared = true;
    InitializerItem copy = items_[index];
    copy.offset -= distance;
    Add(copy);
  }
}

// As in gcc, a string keeps the characters that are not overridden, and a struct keeps nothing.
void InitializerItems::DropOverridden() {
  Coverage later;
  for (InitializerItem& item : items_ | std::views::reverse) {
    const uint64_t start = StartOf(item);
    const uint64_t end = EndOf(item);
    if (start == end) continue;
    if (types_.IsArray(item.type) ? later.Covers(start, end) : later.Overlaps(start, end)) {
      item.value = {};
    }
    later.Add(start, end);
  }
  std::erase_if(items_, [](const InitializerItem& item) { return !item.value; });
  std::ranges::stable_sort(items_, {}, StartOf);
}

void InitializerItems::Finish(std::vector<InitializerItem>& output) {
  if (!is_ordered_) DropOverridden();
  output.append_range(items_);
}

}  // namespace huecc::frontend
