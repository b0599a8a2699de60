#include "linker/image.h"

#include <sys/mman.h>

#include <new>

#include "support/bits.h"

namespace huecc::linker {

// calloc takes a large block fresh from the system, so nothing is written twice. Page faults are
// then the main cost of filling it, and huge pages take few.
Image::Image(size_t size) : data_(static_cast<char*>(std::calloc(size, 1))), size_(size) {
  if (!data_) throw std::bad_alloc();
  constexpr size_t kHugePage = 2 << 20;
  const auto start = reinterpret_cast<uintptr_t>(data());
  const size_t skipped = AlignUp(start, kHugePage) - start;
  if (size >= skipped + kHugePage) madvise(data() + skipped, size - skipped, MADV_HUGEPAGE);
}

}  // namespace huecc::linker
