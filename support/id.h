// Typed 32-bit indices, and the tables that they index. Records refer to each other by ID, never by
// pointer, and what a phase learns goes into a side table keyed by the same ID.
#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace huecc {

// `Tag` only keeps kinds of ID apart:  using BlockId = Id<struct BlockTag>;
// A default-constructed ID names nothing, and tests false.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(uint32_t index) : index_(index) {}

  constexpr uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != kNone; }
  friend constexpr auto operator<=>(Id, Id) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.index_);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index_ = kNone;
};

// The IDs from 0 up to a count, for range-based loops.
template <typename IdType>
class IdRange {
 public:
  struct Iterator {
    uint32_t index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(uint32_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  uint32_t count_;
};

// A vector that only one kind of ID can index. Growing it invalidates references into it.
template <typename IdType, typename T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t size) : items_(size) {}
  IdVector(size_t size, const T& initial) : items_(size, initial) {}

  decltype(auto) operator[](this auto&& self, IdType id) {
    assert(id.index() < self.items_.size());
    return self.items_[id.index()];
  }

  // Inlined, and with push_back's own growing ruled out, this builds the item in place. One that is
  // built field by field on the stack and then copied whole stalls the processor.
  [[gnu::always_inline]] IdType Add(T item) {
    if (items_.size() == items_.capacity()) [[unlikely]]
      Enlarge(items_.size() + 1);
    if (items_.size() == items_.capacity()) std::unreachable();
    items_.push_back(std::move(item));
    return IdType(items_.size() - 1);
  }

  // For side tables whose keys keep being created: the entry for `id`, made if it is missing.
  decltype(auto) Grow(IdType id) {
    if (id.index() >= items_.size()) resize(id.index() + 1);
    return items_[id.index()];
  }
  // The entry for `id`, or a default one if the table does not reach that far.
  T GetOrDefault(IdType id) const { return id.index() < items_.size() ? items_[id.index()] : T(); }

  uint32_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  IdRange<IdType> ids() const { return IdRange<IdType>(size()); }
  void assign(size_t size, const T& value) { items_.assign(size, value); }
  void resize(size_t size) {
    if (size > items_.capacity()) Enlarge(size);
    items_.resize(size);
  }
  void resize(size_t size, const T& value) { items_.resize(size, value); }
  void reserve(size_t size) { items_.reserve(size); }
  void clear() { items_.clear(); }

  auto begin(this auto&& self) { return self.items_.begin(); }
  auto end(this auto&& self) { return self.items_.end(); }

 private:
  // A small table skips the first doublings. A large one skips every other: each copy that it
  // leaves behind has been paid for in page faults, while room that is never touched is free.
  [[gnu::noinline]] void Enlarge(size_t wanted) {
    constexpr size_t kItemSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may point
    constexpr size_t kSmall = 128 / kItemSize;
    constexpr size_t kLarge = (size_t{1} << 20) / kItemSize;
    const size_t size = items_.size();
    items_.reserve(std::max({wanted, kSmall, size * (size >= kLarge ? 4 : 2)}));
  }

  std::vector<T> items_;
};

}  // namespace huecc
