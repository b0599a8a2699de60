// Reads `ar` archives in the System V format that GNU ar writes, thin ones too.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::linker {

class Archive {
 public:
  struct Member {
    std::string_view name;
    std::string_view bytes;  // in a thin archive, empty: `name` is then the path of a file
    uint64_t next;           // the offset of the member after it
  };
  struct IndexEntry {
    std::string_view symbol;
    uint64_t member;
  };

  static bool Matches(std::string_view bytes);
  Archive(std::string name, std::string_view bytes);

  const std::string& name() const { return name_; }
  bool thin() const { return bytes_.starts_with("!<thin>"); }
  bool has_index() const { return !index_.empty(); }

  // Members are named by the offset of their header.
  Member MemberAt(uint64_t offset) const;
  std::vector<uint64_t> Members() const;
  std::vector<IndexEntry> Index() const;

 private:
  std::string_view FullName(std::string_view field) const;
  uint64_t Decimal(std::string_view field) const;
  void Require(bool condition, const char* fault) const;

  std::string name_;
  std::string_view bytes_;
  std::string_view index_;
  std::string_view long_names_;
  uint64_t index_word_size_ = 4;
  uint64_t first_member_ = 8;
};

}  // namespace huecc::linker
