#include "runtime/embedded.h"

#ifdef HUECC_RUNTIME_ARCHIVE
#define HUECC_ARCHIVE_BYTES ".incbin \"" HUECC_RUNTIME_ARCHIVE "\"\n"
#else
#define HUECC_ARCHIVE_BYTES ""
#endif

asm(".pushsection .rodata\n"
    ".balign 16\n"
    "huecc_runtime_begin:\n" HUECC_ARCHIVE_BYTES
    "huecc_runtime_end:\n"
    ".popsection");
extern "C" const char huecc_runtime_begin[];
extern "C" const char huecc_runtime_end[];

namespace huecc::runtime {

std::string_view Library() { return {huecc_runtime_begin, huecc_runtime_end}; }

}  // namespace huecc::runtime
