// The two ways in which a compilation stops early. The driver catches both.
#pragma once

#include <stdexcept>
#include <string>

namespace huecc {

// The input or the environment is at fault, and there is no point in going on: a missing file, a
// malformed object. Errors at a place in the source go through Diagnostics instead.
class FatalError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// huecc itself is at fault: a verifier failed, or an invariant does not hold.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Unlike assert, this stays on in release builds: use it where going on would give wrong code.
inline void Check(bool invariant, const char* message) {
  if (!invariant) [[unlikely]]
    throw InternalError(message);
}

}  // namespace huecc
