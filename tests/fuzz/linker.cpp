// Fuzzes the readers of objects, archives, shared libraries and scripts, and then the steps that
// trust what they accepted.
#include "linker/linker.h"

#include <new>

#include "support/errors.h"
#include "tests/fuzz/targets.h"

// A small object may rightly ask for an image of gigabytes. That would take all of the time, so the
// image's calloc is made to fail. Any other allocation of this size is still reported.
extern "C" const char* __asan_default_options() {
  return "allocator_may_return_null=1:max_allocation_size_mb=64";
}

namespace huecc::fuzz {

void Link(std::string_view input) {
  using linker::OutputKind;
  // Readers ignore this byte of an ELF header's padding, so it is free to choose the options.
  constexpr size_t kChoiceOffset = 15;
  const unsigned choice = input.size() > kChoiceOffset ? input[kChoiceOffset] : 0;
  constexpr OutputKind kKinds[] = {OutputKind::kPie, OutputKind::kExecutable, OutputKind::kShared,
                                   OutputKind::kRelocatable};
  linker::LinkOptions options;
  options.output_kind = kKinds[choice % 4];
  options.state.whole_archive = (choice & 4) != 0;
  options.gc_sections = (choice & 8) != 0;
  options.entry = "main";
  options.allow_undefined = true;
  options.AddInput(linker::LinkInput::Kind::kMemory, "input", input);
  try {
    linker::Link(options);
  } catch (const std::bad_alloc&) {
    throw FatalError("out of memory");
  }
}

}  // namespace huecc::fuzz
