// Gives each section its address, and describes the segments that the loader maps:
//
//   headers, tables, constants | code | TLS, relocated constants | data, zeros
//   read                       | read, execute | read, once relocated | read, write
#pragma once

#include "linker/context.h"

namespace huecc::linker {

struct Layout {
  std::vector<SegmentHeader> segments;
  uint64_t base = 0;  // a loaded section's offset in the file is its address minus this
  uint64_t code_end = 0;
  uint64_t data_end = 0;  // of what the file holds
  uint64_t end = 0;
  uint64_t tls_start = 0;
  uint64_t thread_pointer = 0;  // an executable's thread-local variables end here
};

Layout LayOut(Context& context);

const SectionHeader* FindOutput(const Context& context, std::string_view name);

}  // namespace huecc::linker
