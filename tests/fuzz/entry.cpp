// libFuzzer's entry point, for the target that HUECC_FUZZ_TARGET names.
#include <sys/stat.h>

#include <cerrno>
#include <cstdint>

#include "support/errors.h"
#include "tests/fuzz/targets.h"

namespace {

// An input can name any file, with #include, #embed, .incbin or a linker script. So that a run
// depends on its input alone, the program is linked with --wrap, and a target finds no file.
thread_local bool is_in_target = false;

int NoSuchFile() {
  errno = ENOENT;
  return -1;
}

}  // namespace

extern "C" {

int __real_open(const char* path, int flags, mode_t mode);
int __real_stat(const char* path, struct stat* status);

int __wrap_open(const char* path, int flags, mode_t mode) {
  return is_in_target ? NoSuchFile() : __real_open(path, flags, mode);
}

int __wrap_stat(const char* path, struct stat* status) {
  return is_in_target ? NoSuchFile() : __real_stat(path, status);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  is_in_target = true;
  try {
    huecc::fuzz::HUECC_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  } catch (const huecc::FatalError&) {  // NOLINT(bugprone-empty-catch): a refusal is no fault
  }
  is_in_target = false;
  return 0;
}

}  // extern "C"
