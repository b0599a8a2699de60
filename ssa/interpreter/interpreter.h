// Runs IR without making machine code: a second opinion on the passes and the back end.
//
// The program lives in this process. Its pointers are real ones, it calls the C library through
// libffi, and the library may call it back. Arithmetic is that of ssa/simplify/fold.h.
#pragma once

#include <span>
#include <string>

#include "ssa/module.h"

namespace huecc::ssa {

// Runs the module's constructors and its `main`, and ends the process as the program would.
// `arguments` start with the program's name. Throws FatalError on meeting what it cannot run; the
// process must then end without exit(), which would run the handlers that the program registered.
[[noreturn]] void Interpret(const Module& module, std::span<const std::string> arguments);

}  // namespace huecc::ssa
