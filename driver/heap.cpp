// The program's operator new and delete, which keep freed blocks for the next request of their
// size. The passes make and drop small tables all the time. malloc keeps only seven blocks of a
// size at hand, and the faster mallocs take longer to start than a small file takes to compile.
//
// All blocks come from malloc, so any of them may be given to free. The libraries leave this file
// out, and so does a build with AddressSanitizer, which must see each block freed.
#ifndef __SANITIZE_ADDRESS__

#include <array>
#include <cstdlib>
#include <new>

namespace {

// malloc's own sizes are 8 bytes short of a multiple of 16, so rounding up to them wastes nothing.
constexpr size_t SizeClassOf(size_t size) { return (size + 7) / 16; }
constexpr size_t LargestIn(size_t size_class) { return 16 * size_class + 8; }

constexpr size_t kLargestKept = LargestIn(128);
constexpr size_t kMostKept = 64;  // of each size: a thread that ends takes its blocks with it

struct FreeBlock {
  FreeBlock* next;
};

struct FreeList {
  FreeBlock* first = nullptr;
  size_t length = 0;
};

constinit thread_local std::array<FreeList, SizeClassOf(kLargestKept) + 1> free_lists;

}  // namespace

void* operator new(size_t size) {
  if (size <= kLargestKept) {
    FreeList& list = free_lists[SizeClassOf(size)];
    if (FreeBlock* const block = list.first) {
      list = {block->next, list.length - 1};
      return block;
    }
    size = LargestIn(SizeClassOf(size));
  }
  void* const block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t size) noexcept {
  if (block == nullptr || size > kLargestKept) return std::free(block);
  FreeList& list = free_lists[SizeClassOf(size)];
  if (list.length == kMostKept) return std::free(block);
  list = {new (block) FreeBlock{list.first}, list.length + 1};
}

#endif
