// What callers need to know about a function that has been optimized: whether to inline it, and
// what a call to it does if they do not.
#pragma once

#include <array>

#include "ssa/function.h"

namespace huecc::passes {

struct Context;

// A set of alias tags that may seem to hold more than was put in: a Bloom filter with one hash.
class TagSet {
 public:
  static TagSet All() {
    TagSet all;
    all.Add(ssa::AliasTag{});
    return all;
  }

  void Add(ssa::AliasTag tag) {
    const uint64_t type = tag.type == 0 ? ~uint64_t{0} : Bit(tag.type);
    types_ |= type;
    if (tag.type == 0 || tag.member == 0) {
      whole_types_ |= type;
    } else {
      members_ |= Bit(tag.member);
    }
  }
  void Add(const TagSet& other) {
    types_ |= other.types_;
    whole_types_ |= other.whole_types_;
    members_ |= other.members_;
  }
  bool empty() const { return types_ == 0; }
  bool MayAlias(ssa::AliasTag tag) const {
    if (tag.type == 0) return !empty();
    if ((types_ & Bit(tag.type)) == 0) return false;
    return tag.member == 0 || (whole_types_ & Bit(tag.type)) || (members_ & Bit(tag.member));
  }

 private:
  static uint64_t Bit(uint16_t hash) { return uint64_t{1} << hash % 61; }

  uint64_t types_ = 0;
  uint64_t whole_types_ = 0;  // accessed other than as a member
  uint64_t members_ = 0;
};

// What a call does to the memory that its caller can see.
struct Effects {
  TagSet reads;
  TagSet writes;
  bool must_run = false;  // it writes, may never return, or is otherwise noticed

  static Effects Unknown() { return {TagSet::All(), TagSet::All(), true}; }
};

enum class Inlinability : uint8_t { kNever, kOnlyIfForced, kFree };

struct Summary {
  uint32_t size = 0;  // about the number of machine instructions
  uint64_t frame_size = 0;
  Inlinability inlinability = Inlinability::kFree;
  bool returns = false;
  bool has_loops = false;
  Effects effects;
  uint64_t unused_parameters = 0;  // as bits
  // For the first few parameters: how much smaller the body gets if the argument is a constant.
  std::array<uint16_t, 8> savings{};
};

// The function must be compacted, in reverse postorder.
Summary Summarize(const Context& context);

// What an instruction adds to `Summary::size`.
uint32_t SizeOfInstruction(const ssa::Function& function, ssa::ValueId value);

}  // namespace huecc::passes
