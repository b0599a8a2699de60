// The interpreter's values and raw memory.
#pragma once

#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "ssa/type.h"
#include "support/bits.h"

namespace huecc::ssa::interpreter {

// A value of any type is its bytes in memory, zero-extended.
using Bits = Uint128;
using Results = std::array<Bits, 2>;

inline std::byte* AsPointer(Bits address) {
  return reinterpret_cast<std::byte*>(static_cast<uintptr_t>(address));
}
inline Bits AsBits(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

inline Bits Read(const void* address, Type type) {
  Bits bits = 0;
  std::memcpy(&bits, address, SizeOf(type));
  return bits;
}
inline void Write(void* address, Type type, Bits bits) {
  std::memcpy(address, &bits, SizeOf(type));
}

// Zeroed bytes at an address of their own, even if there are none.
class Buffer {
 public:
  Buffer() = default;
  Buffer(uint64_t size, uint64_t alignment)
      : storage_(size < SIZE_MAX - alignment ? std::calloc(size + alignment, 1) : nullptr),
        start_(AsPointer(AlignUp(AsBits(storage_.get()), alignment))) {
    if (!storage_) throw std::bad_alloc();
  }

  std::byte* data() const { return start_; }

 private:
  struct Free {
    void operator()(void* pointer) const { std::free(pointer); }
  };

  std::unique_ptr<void, Free> storage_;
  std::byte* start_ = nullptr;
};

}  // namespace huecc::ssa::interpreter
