// The bytes of an output file.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace huecc::linker {

class Image {
 public:
  Image() = default;
  explicit Image(size_t size);  // filled with zeros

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
