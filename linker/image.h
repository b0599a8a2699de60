// The bytes of an output file.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>

namespace huecc::linker {

// A zero-filled buffer. calloc takes fresh pages from the system, so nothing is written twice.
class Image {
 public:
  Image() = default;
  explicit Image(size_t size) : data_(static_cast<char*>(std::calloc(size, 1))), size_(size) {
    if (!data_) throw std::bad_alloc();
  }

  char* data() { return data_.get(); }
  std::string_view bytes() const { return {data_.get(), size_}; }

 private:
  struct Free {
    void operator()(char* data) const { std::free(data); }
  };
  std::unique_ptr<char, Free> data_;
  size_t size_ = 0;
};

}  // namespace huecc::linker
