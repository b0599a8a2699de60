#include "support/interner.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/bits.h"

namespace huecc {
namespace {

constexpr size_t kInitialBuckets = 256;
constexpr size_t kChunkSize = 64 * 1024;
constexpr size_t kBlock = sizeof(Uint128);

// kByteMasks[n] keeps the first n bytes of a block.
constexpr auto kByteMasks = [] {
  std::array<Uint128, kBlock + 1> masks{};
  for (size_t size = 1; size <= kBlock; ++size) masks[size] = masks[size - 1] << 8 | 0xff;
  return masks;
}();

Uint128 LoadBlock(const char* bytes) {
  Uint128 block;
  std::memcpy(&block, bytes, kBlock);
  return block;
}

// One wide multiplication spreads every bit of a block over the result.
uint64_t Mix(uint64_t hash, Uint128 block) {
  const Uint128 product = Uint128{static_cast<uint64_t>(block) ^ 0x9e3779b97f4a7c15} *
                          (static_cast<uint64_t>(block >> 64) ^ hash ^ 0xc2b2ae3d27d4eb4f);
  return static_cast<uint64_t>(product ^ product >> 64);
}

// Nearly all names fit one block, and are hashed without a branch on their length.
inline Uint128 FirstBlock(std::string_view text) {
  const char* const padded = text.data();
  return LoadBlock(padded) & kByteMasks[std::min(text.size(), kBlock)];
}

uint32_t Hash(std::string_view text) {
  uint64_t hash = Mix(0, FirstBlock(text));
  for (size_t done = kBlock; done < text.size(); done += kBlock) {
    hash = Mix(hash, LoadBlock(text.data() + std::min(done, text.size() - kBlock)));
  }
  return hash;
}

}  // namespace

Interner::Interner() : buckets_(kInitialBuckets) {}

NameId Interner::Intern(std::string_view text) {
  if (text.size() >= kBlock) return InternPadded(text);
  std::array<char, kBlock> padded{};
  text.copy(padded.data(), text.size());
  return InternPadded({padded.data(), text.size()});
}

NameId Interner::InternPadded(std::string_view text) {
  // Usually the name is short, and waits in the first bucket that is tried.
  const uint32_t hash = Hash(text);
  const size_t index = hash & (buckets_.size() - 1);
  const Bucket bucket = buckets_[index];
  if (bucket.hash == hash && bucket.name && text.size() <= kBlock) {
    const std::string_view known = texts_[bucket.name];
    if (known.size() == text.size() && FirstBlock(known) == FirstBlock(text)) return bucket.name;
  }
  return Add(text, hash, index);
}

// Adds the text unless it is found from `bucket` on.
[[gnu::noinline]] NameId Interner::Add(std::string_view text, uint32_t hash, size_t bucket) {
  const size_t mask = buckets_.size() - 1;
  size_t index = bucket;
  for (; buckets_[index].name; index = (index + 1) & mask) {
    const Bucket entry = buckets_[index];
    if (entry.hash == hash && texts_[entry.name] == text) return entry.name;
  }
  const NameId name = AddUnshared(text);
  buckets_[index] = {hash, name};
  if (++used_buckets_ > buckets_.size() / 2) Rehash(buckets_.size() * 2);
  return name;
}

void Interner::Reserve(uint32_t count) {
  texts_.reserve(count);
  if (2 * count > buckets_.size()) Rehash(std::bit_ceil(2 * count));
}

std::string_view Interner::Store(std::string_view text) {
  if (text.size() + kBlock > free_size_) {
    free_size_ = std::max(kChunkSize, text.size() + kBlock);
    free_ = chunks_.emplace_back(std::make_unique_for_overwrite<char[]>(free_size_)).get();
  }
  const std::string_view stored(free_, text.size());
  free_ = std::copy(text.begin(), text.end(), free_);
  free_size_ -= text.size();
  return stored;
}

void Interner::Rehash(size_t bucket_count) {
  std::vector<Bucket> larger(bucket_count);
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
