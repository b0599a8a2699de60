#include "support/interner.h"

#include <algorithm>

namespace huecc {
namespace {

constexpr size_t kInitialBuckets = 4096;
constexpr size_t kChunkSize = 64 * 1024;

uint32_t Hash(std::string_view text) {
  uint32_t hash = 2166136261U;  // FNV-1a
  for (const unsigned char byte : text) hash = (hash ^ byte) * 16777619U;
  return hash;
}

}  // namespace

Interner::Interner() : buckets_(kInitialBuckets) {}

NameId Interner::Intern(std::string_view text) {
  const uint32_t hash = Hash(text);
  const size_t mask = buckets_.size() - 1;
  size_t index = hash & mask;
  for (; buckets_[index].name; index = (index + 1) & mask) {
    const Bucket bucket = buckets_[index];
    if (bucket.hash == hash && texts_[bucket.name] == text) return bucket.name;
  }
  const NameId name = texts_.Add(Store(text));
  buckets_[index] = {hash, name};
  if (texts_.size() > buckets_.size() / 2) Rehash();
  return name;
}

std::string_view Interner::Store(std::string_view text) {
  if (text.size() > free_size_) {
    free_size_ = std::max(kChunkSize, text.size());
    free_ = chunks_.emplace_back(std::make_unique_for_overwrite<char[]>(free_size_)).get();
  }
  const std::string_view stored(free_, text.size());
  free_ = std::copy(text.begin(), text.end(), free_);
  free_size_ -= text.size();
  return stored;
}

void Interner::Rehash() {
  std::vector<Bucket> larger(buckets_.size() * 2);
  const size_t mask = larger.size() - 1;
  for (const Bucket bucket : buckets_) {
    if (!bucket.name) continue;
    size_t index = bucket.hash & mask;
    while (larger[index].name) index = (index + 1) & mask;
    larger[index] = bucket;
  }
  buckets_ = std::move(larger);
}

}  // namespace huecc
