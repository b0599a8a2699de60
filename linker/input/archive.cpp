#include "linker/input/archive.h"

#include <charconv>
#include <utility>

#include "support/bits.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kHeaderSize = 60;

bool IsBookkeeping(std::string_view name) {
  return name == "/" || name == "//" || name == "/SYM64/";
}

uint64_t BigEndian(std::string_view bytes) {
  uint64_t value = 0;
  for (const unsigned char byte : bytes) value = value << 8 | byte;
  return value;
}

}  // namespace

bool Archive::Matches(std::string_view bytes) {
  return bytes.starts_with("!<arch>\n") || bytes.starts_with("!<thin>\n");
}

Archive::Archive(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {
  while (first_member_ < bytes_.size()) {
    const Member member = MemberAt(first_member_);
    if (!IsBookkeeping(member.name)) break;
    (member.name == "//" ? long_names_ : index_) = member.bytes;
    if (member.name == "/SYM64/") index_word_size_ = 8;
    first_member_ = member.next;
  }
}

Archive::Member Archive::MemberAt(uint64_t offset) const {
  Require(offset <= bytes_.size() && bytes_.size() - offset >= kHeaderSize,
          "a member's header is cut short");
  const std::string_view header = bytes_.substr(offset, kHeaderSize);
  Require(header.ends_with("`\n"), "a member's header is damaged");
  const std::string_view name = FullName(header.substr(0, 16));
  const uint64_t start = offset + kHeaderSize;
  const uint64_t size = thin() && !IsBookkeeping(name) ? 0 : Decimal(header.substr(48, 10));
  Require(size <= bytes_.size() - start, "a member is cut short");
  return {name, bytes_.substr(start, size), AlignUp(start + size, 2)};
}

std::vector<uint64_t> Archive::Members() const {
  std::vector<uint64_t> members;
  for (uint64_t offset = first_member_; offset < bytes_.size(); offset = MemberAt(offset).next)
    members.push_back(offset);
  return members;
}

// The index is a count, that many member offsets, and that many names.
std::vector<Archive::IndexEntry> Archive::Index() const {
  const uint64_t word = index_word_size_;
  const uint64_t count = BigEndian(index_.substr(0, word));
  Require(count < index_.size() / word, "the symbol index is cut short");
  std::string_view names = index_.substr((count + 1) * word);
  std::vector<IndexEntry> entries(count);
  for (uint64_t i = 0; i < count; ++i) {
    const size_t end = names.find('\0');
    Require(end != std::string_view::npos, "the symbol index is cut short");
    entries[i] = {names.substr(0, end), BigEndian(index_.substr((i + 1) * word, word))};
    names.remove_prefix(end + 1);
  }
  return entries;
}

// A name ends with a slash. A long one is "/N", for offset N in the member named "//".
std::string_view Archive::FullName(std::string_view field) const {
  std::string_view name = field.substr(0, field.find_last_not_of(' ') + 1);
  if (IsBookkeeping(name)) return name;
  if (name.starts_with('/')) {
    const uint64_t offset = Decimal(name.substr(1));
    Require(offset < long_names_.size(), "a member's name is out of range");
    name = long_names_.substr(offset, long_names_.find('\n', offset) - offset);
  }
  if (name.ends_with('/')) name.remove_suffix(1);
  return name;
}

uint64_t Archive::Decimal(std::string_view field) const {
  uint64_t value = 0;
  const auto result = std::from_chars(field.data(), field.data() + field.size(), value);
  Require(result.ec == std::errc(), "a member's header is damaged");
  return value;
}

void Archive::Require(bool condition, const char* fault) const {
  if (!condition) throw FatalError(name_ + ": malformed archive: " + fault);
}

}  // namespace huecc::linker
