// The back end as the driver sees it: a module in, an ELF object or assembly text out.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "codegen/object/output_options.h"
#include "codegen/object/run_counters.h"
#include "regalloc/settings.h"
#include "ssa/module.h"
#include "ssa/text/printer.h"

namespace huecc::codegen {

enum class StackProtector : uint8_t { kNone, kLargeArrays, kStrong, kAll };

inline constexpr unsigned kFewestRegisters = 6;
inline constexpr unsigned kAllRegisters = 16;

// The stages that each function goes through, for --dump-after and -ftime-report.
inline constexpr std::array<std::string_view, 5> kStages{"prepare", "select", "spill", "regalloc",
                                                         "emit"};

struct Options {
  OutputOptions output;
  CountingOptions counting;
  bool optimize = false;
  bool prefers_size = false;
  bool makes_tail_calls = false;
  bool keeps_frame_pointer = false;
  bool uses_red_zone = true;
  bool uses_jump_tables = true;
  StackProtector stack_protector = StackProtector::kNone;
  unsigned register_limit = kAllRegisters;  // of each class; at least kFewestRegisters
  regalloc::Settings allocation;
  bool verify = false;        // the machine IR, and the allocation
  unsigned thread_count = 1;  // the most to use; a hook below means one

  // Called after each stage but the last with the function and the way to print it.
  std::function<void(std::string_view stage, const ssa::Function& function,
                     const ssa::PrintOptions& notation)>
      after_stage;
  std::function<void(std::string_view stage, std::chrono::nanoseconds time)> report_time;
};

// Uses up the bodies of the module's functions. Throws AssemblyError, which may have a location,
// for what is wrong with the program, and InternalError, which names the function and the stage.
std::string GenerateCode(ssa::Module& module, const Options& options);

}  // namespace huecc::codegen
