// Gives each distinct string a dense ID, so that later stages compare and index by integer.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "support/id.h"

namespace huecc {

using NameId = Id<struct NameTag>;

class Interner {
 public:
  Interner();

  // Copies `text` the first time that it is seen. It may hold any bytes.
  NameId Intern(std::string_view text);
  // The same but faster, for text that is followed by at least 16 readable bytes.
  NameId InternPadded(std::string_view text);
  // Gives a new ID that Intern will not find, which saves a cache miss on text that seldom recurs.
  NameId AddUnshared(std::string_view text) { return texts_.Add(Store(text)); }
  // Makes room for `count` strings, which saves growing step by step.
  void Reserve(uint32_t count);
  // The view stays valid for as long as the interner does.
  std::string_view operator[](NameId name) const { return texts_[name]; }
  uint32_t size() const { return texts_.size(); }

 private:
  struct Bucket {
    uint32_t hash = 0;
    NameId name;
  };

  std::string_view Store(std::string_view text);
  NameId Add(std::string_view text, uint32_t hash, size_t bucket);
  void Rehash(size_t bucket_count);

  IdVector<NameId, std::string_view> texts_;
  std::vector<Bucket> buckets_;  // open addressing; the size is a power of two
  size_t used_buckets_ = 0;
  std::vector<std::unique_ptr<char[]>> chunks_;
  char* free_ = nullptr;
  size_t free_size_ = 0;
};

}  // namespace huecc
