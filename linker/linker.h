// The linker's interface: objects, archives, shared libraries and linker scripts in; the bytes of
// an x86-64 ELF executable, shared library or relocatable object out.
//
//   LinkOptions options;
//   ParseLinkArguments(words, options);  // -pie Scrt1.o crti.o main.o -L... -lc crtn.o
//   WriteFile(options.output_path, Link(options).image.bytes());
//
// The linker adds no input of its own: the caller lists start files and libraries. It does define
// what gcc's crtbegin.o and crtend.o would: `__dso_handle` and the end of `.eh_frame`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "linker/image.h"
#include "linker/whole_program.h"

namespace huecc::linker {

// Settings that apply to the inputs after them on the command line.
struct InputState {
  bool as_needed = false;      // record a shared library only if it defines a symbol that is used
  bool whole_archive = false;  // take every member of an archive
  bool static_only = false;    // -lNAME finds only libNAME.a
};

struct LinkInput {
  enum class Kind : uint8_t {
    kPath,     // `name` is the path of an object, archive, shared library or linker script
    kLibrary,  // `name` is what follows -l
    kMemory,   // `bytes` is an object or archive, and `name` is what messages call it
  };
  Kind kind = Kind::kPath;
  std::string name;
  std::string_view bytes;  // must outlive the call of Link; needs no alignment
  InputState state;
};

enum class OutputKind : uint8_t { kExecutable, kPie, kShared, kRelocatable };
enum class Strip : uint8_t { kNothing, kDebug, kAll };
enum class Symbolic : uint8_t { kNothing, kFunctions, kAll };

struct LinkOptions {
  // Appends an input, under the settings now in force.
  void AddInput(LinkInput::Kind kind, std::string name, std::string_view bytes = {}) {
    inputs.push_back({kind, std::move(name), bytes, state});
  }

  std::vector<LinkInput> inputs;
  InputState state;
  std::vector<InputState> saved_states;    // --push-state
  std::vector<std::string> library_paths;  // -L; no folder is searched by default
  std::string sysroot;  // the absolute paths in a script that lies in it start from there

  OutputKind output_kind = OutputKind::kPie;
  std::string output_path = "a.out";  // the linker itself writes nothing
  std::string entry;                  // `_start` if empty
  // Used by executables that are position-independent or need a shared library.
  std::string dynamic_linker = "/lib64/ld-linux-x86-64.so.2";
  std::string soname;
  std::string init = "_init";
  std::string fini = "_fini";
  std::vector<std::string> run_paths;
  std::vector<std::string> version_scripts;
  std::vector<std::string> dynamic_lists;
  std::vector<std::string> exported_symbols;    // --export-dynamic-symbol
  std::vector<std::string> excluded_libraries;  // --exclude-libs
  std::vector<std::string> undefined;           // -u
  std::vector<std::string> wrapped;             // --wrap
  std::vector<std::string> defined;             // --defsym: NAME=NUMBER or NAME=SYMBOL
  std::string map_path;                         // -Map: where the caller writes LinkResult::map

  Strip strip = Strip::kNothing;
  Symbolic symbolic = Symbolic::kNothing;
  bool export_dynamic = false;
  bool gc_sections = false;
  bool no_undefined = false;     // a shared library must resolve every symbol too
  bool allow_undefined = false;  // an executable need not
  bool allow_multiple_definitions = false;
  bool discard_locals = false;
  bool build_id = true;
  bool relro = true;
  bool bind_now = false;
  std::optional<bool> executable_stack;  // unset: only if an object says that it needs one
  bool new_dynamic_tags = true;          // DT_RUNPATH, not DT_RPATH
  bool sysv_hash = false;                // .hash beside .gnu.hash
  bool fatal_warnings = false;
  uint32_t dynamic_flags = 0;    // more bits of DT_FLAGS
  uint32_t dynamic_flags_1 = 0;  // more bits of DT_FLAGS_1
  uint64_t page_size = 4096;
  uint64_t stack_size = 0;
  unsigned thread_count = 1;  // at most; a small link starts none
  IrCompiler compile_ir;      // if unset, objects with IR are linked by their machine code

  // For the caller to act on: print VersionText() or HelpText(). Only -v goes on to link.
  bool print_version = false;
  bool print_help = false;
  bool stop_after_printing = false;
};

// Applies arguments in the spelling of GNU ld, such as the words of -Wl, in order. Files and -l
// names among them are appended to the inputs. An option and its value must come in one call, so
// gather adjacent -Wl and -Xlinker arguments first. Throws FatalError for an unknown option.
void ParseLinkArguments(std::span<const std::string> arguments, LinkOptions& options);

std::string VersionText();
std::string HelpText();

struct LinkResult {
  Image image;
  std::vector<std::string> warnings;
  std::vector<std::string> files_read;  // so that the caller never overwrites one
  std::string map;                      // only with -Map
};

// Throws FatalError. Its message has several lines if several symbols are undefined or duplicated.
LinkResult Link(const LinkOptions& options);

}  // namespace huecc::linker
