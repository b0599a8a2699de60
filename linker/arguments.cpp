// Reads linker options in the spelling of GNU ld. One table serves the parser and --help.
#include <elf.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "linker/linker.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

using Value = const std::string&;
using Handler = void (*)(LinkOptions&, Value);

template <auto kField, auto kSetting>
void Set(LinkOptions& options, Value) {
  options.*kField = kSetting;
}

template <auto kField, bool kSetting>
void SetState(LinkOptions& options, Value) {
  options.state.*kField = kSetting;
}

template <auto kField, uint32_t kBits>
void SetBits(LinkOptions& options, Value) {
  options.*kField |= kBits;
}

template <auto kField>
void Assign(LinkOptions& options, Value value) {
  options.*kField = value;
}

template <auto kField>
void Collect(LinkOptions& options, Value value) {
  if (!std::ranges::count(options.*kField, value)) (options.*kField).push_back(value);
}

void Ignore(LinkOptions&, Value) {}

[[noreturn]] void Refuse(std::string_view what, Value value) {
  throw FatalError("unsupported " + std::string(what) + " '" + value + "'");
}

uint64_t Number(Value value) {
  char* end = nullptr;
  const uint64_t number = std::strtoull(value.c_str(), &end, 0);
  if (value.empty() || *end) Refuse("number", value);
  return number;
}

void AddLibrary(LinkOptions& options, Value name) {
  options.AddInput(LinkInput::Kind::kLibrary, name);
}

void PushState(LinkOptions& options, Value) { options.saved_states.push_back(options.state); }

void PopState(LinkOptions& options, Value) {
  if (options.saved_states.empty()) throw FatalError("--pop-state has no --push-state before it");
  options.state = options.saved_states.back();
  options.saved_states.pop_back();
}

void DefineSymbol(LinkOptions& options, Value text) {
  if (!text.contains('=')) throw FatalError("--defsym needs NAME=VALUE");
  options.defined.push_back(text);
}

void ExcludeLibraries(LinkOptions& options, Value list) {
  for (size_t start = 0; start < list.size();) {
    const size_t end = std::min(list.find_first_of(",:", start), list.size());
    options.excluded_libraries.push_back(list.substr(start, end - start));
    start = end + 1;
  }
}

void SetBuildId(LinkOptions& options, Value style) {
  if (style.starts_with("0x")) Refuse("--build-id style", style);
  options.build_id = style != "none";
}

void SetHashStyle(LinkOptions& options, Value style) {
  if (style != "gnu" && style != "sysv" && style != "both") Refuse("--hash-style", style);
  options.sysv_hash = style != "gnu";
}

void SetUnresolved(LinkOptions& options, Value method) {
  options.allow_undefined = method == "ignore-all" || method == "ignore-in-object-files";
  options.no_undefined = method == "report-all" || method == "ignore-in-shared-libs";
  if (!options.allow_undefined && !options.no_undefined) Refuse("--unresolved-symbols", method);
}

void SetPageSize(LinkOptions& options, Value size) {
  options.page_size = Number(size);
  if (!std::has_single_bit(options.page_size) || options.page_size < 4096 ||
      options.page_size > 1 << 28) {
    Refuse("page size", size);
  }
}

void CheckEmulation(LinkOptions&, Value name) {
  if (name != "elf_x86_64") Refuse("emulation", name);
}

template <auto kField>
void PrintAndStop(LinkOptions& options, Value) {
  options.*kField = options.stop_after_printing = true;
}

void ApplyKeyword(LinkOptions& options, Value keyword);

struct Option {
  std::string_view names;  // separated by spaces, without their dashes
  std::string_view value;  // empty if it takes none, and in brackets if that is optional
  Handler handler;
  std::string_view help;
};

using O = LinkOptions;

constexpr Option kOptions[] = {
    {"o output", "FILE", Assign<&O::output_path>, "name the output"},
    {"l library", "NAME", AddLibrary, "link libNAME.so or libNAME.a"},
    {"L library-path", "DIR", Collect<&O::library_paths>, "look for libraries in DIR"},
    {"shared Bshareable", "", Set<&O::output_kind, OutputKind::kShared>, "make a shared library"},
    {"pie pic-executable", "", Set<&O::output_kind, OutputKind::kPie>, "make a PIE"},
    {"no-pie", "", Set<&O::output_kind, OutputKind::kExecutable>, "link at a fixed address"},
    {"r relocatable", "", Set<&O::output_kind, OutputKind::kRelocatable>, "make an object"},
    {"e entry", "SYMBOL", Assign<&O::entry>, "start the program at SYMBOL"},
    {"init", "SYMBOL", Assign<&O::init>, "call SYMBOL on loading"},
    {"fini", "SYMBOL", Assign<&O::fini>, "call SYMBOL on unloading"},
    {"h soname", "NAME", Assign<&O::soname>, "name the shared library"},
    {"R rpath", "DIR", Collect<&O::run_paths>, "look for libraries in DIR at run time"},
    {"enable-new-dtags", "", Set<&O::new_dynamic_tags, true>, "record that as DT_RUNPATH"},
    {"disable-new-dtags", "", Set<&O::new_dynamic_tags, false>, "record that as DT_RPATH"},
    {"I dynamic-linker", "FILE", Assign<&O::dynamic_linker>, "choose the loader"},
    {"no-dynamic-linker", "", Assign<&O::dynamic_linker>, "use no loader"},
    {"Bstatic static dn non_shared", "", SetState<&InputState::static_only, true>,
     "link only archives"},
    {"Bdynamic dy call_shared", "", SetState<&InputState::static_only, false>, "undo that"},
    {"as-needed", "", SetState<&InputState::as_needed, true>, "leave out unused shared libraries"},
    {"no-as-needed", "", SetState<&InputState::as_needed, false>, "undo that"},
    {"whole-archive", "", SetState<&InputState::whole_archive, true>, "link every member"},
    {"no-whole-archive", "", SetState<&InputState::whole_archive, false>, "undo that"},
    {"push-state", "", PushState, "save the three settings above"},
    {"pop-state", "", PopState, "restore them"},
    {"start-group ( end-group )", "", Ignore, "accepted: the order of archives does not matter"},
    {"u undefined", "SYMBOL", Collect<&O::undefined>, "link whatever defines SYMBOL"},
    {"wrap", "SYMBOL", Collect<&O::wrapped>, "send references to __wrap_SYMBOL"},
    {"defsym", "NAME=VALUE", DefineSymbol, "define NAME as a number or as another symbol"},
    {"no-undefined", "", Set<&O::no_undefined, true>, "refuse undefined symbols in a library"},
    {"unresolved-symbols", "METHOD", SetUnresolved, "ignore-all or report-all"},
    {"allow-multiple-definition", "", Set<&O::allow_multiple_definitions, true>, "use the first"},
    {"E export-dynamic", "", Set<&O::export_dynamic, true>, "export an executable's symbols"},
    {"no-export-dynamic", "", Set<&O::export_dynamic, false>, "undo that"},
    {"export-dynamic-symbol", "PATTERN", Collect<&O::exported_symbols>, "export these symbols"},
    {"dynamic-list", "FILE", Collect<&O::dynamic_lists>, "export the symbols in FILE"},
    {"version-script", "FILE", Collect<&O::version_scripts>, "choose exports and their versions"},
    {"exclude-libs", "LIST", ExcludeLibraries, "export nothing from these archives, or ALL"},
    {"Bsymbolic", "", Set<&O::symbolic, Symbolic::kAll>, "bind references within the library"},
    {"Bsymbolic-functions", "", Set<&O::symbolic, Symbolic::kFunctions>, "likewise, for functions"},
    {"Bno-symbolic", "", Set<&O::symbolic, Symbolic::kNothing>, "undo those"},
    {"gc-sections", "", Set<&O::gc_sections, true>, "drop unused sections"},
    {"no-gc-sections", "", Set<&O::gc_sections, false>, "undo that"},
    {"s strip-all", "", Set<&O::strip, Strip::kAll>, "leave out symbols and debug sections"},
    {"S strip-debug", "", Set<&O::strip, Strip::kDebug>, "leave out debug sections"},
    {"x discard-all", "", Set<&O::discard_locals, true>, "leave out local symbols"},
    {"build-id", "[STYLE]", SetBuildId, "identify the build (the default), unless STYLE is none"},
    {"hash-style", "STYLE", SetHashStyle, "gnu, or both"},
    {"Map", "FILE", Assign<&O::map_path>, "write where everything went"},
    {"fatal-warnings", "", Set<&O::fatal_warnings, true>, "treat warnings as errors"},
    {"no-fatal-warnings", "", Set<&O::fatal_warnings, false>, "undo that"},
    {"m", "EMULATION", CheckEmulation, "only elf_x86_64"},
    {"z", "KEYWORD", ApplyKeyword, "see below"},
    {"v V", "", Set<&O::print_version, true>, "print the version"},
    {"version", "", PrintAndStop<&O::print_version>, "print the version, and stop"},
    {"help", "", PrintAndStop<&O::print_help>, "print this text, and stop"},
    // These ask for what is done anyway, or only tune what other linkers do.
    {"O rpath-link plugin plugin-opt hash-size", "VALUE", Ignore},
    {"sort-common threads", "[VALUE]", Ignore},
    {"eh-frame-hdr allow-shlib-undefined undefined-version no-copy-dt-needed-entries relax "
     "no-relax warn-common warn-once no-warn-execstack no-warn-rwx-segments no-keep-memory "
     "nostdlib X discard-locals g no-add-needed warn-textrel warn-shared-textrel demangle "
     "no-demangle reduce-memory-overheads",
     "", Ignore},
};

constexpr Option kKeywords[] = {
    {"now", "", Set<&O::bind_now, true>, "bind all symbols on loading"},
    {"lazy", "", Set<&O::bind_now, false>, "bind functions when first called"},
    {"relro", "", Set<&O::relro, true>, "protect relocated constants (the default)"},
    {"norelro", "", Set<&O::relro, false>, "undo that"},
    {"execstack", "", Set<&O::executable_stack, true>, "make the stack executable"},
    {"noexecstack", "", Set<&O::executable_stack, false>, "never do that"},
    {"defs", "", Set<&O::no_undefined, true>, "as --no-undefined"},
    {"undefs", "", Set<&O::no_undefined, false>, "undo that"},
    {"muldefs", "", Set<&O::allow_multiple_definitions, true>, "as --allow-multiple-definition"},
    {"origin", "", SetBits<&O::dynamic_flags, DF_ORIGIN>, "the run path uses $ORIGIN"},
    {"nodelete", "", SetBits<&O::dynamic_flags_1, DF_1_NODELETE>, "never unload the library"},
    {"nodlopen", "", SetBits<&O::dynamic_flags_1, DF_1_NOOPEN>, "refuse dlopen"},
    {"initfirst", "", SetBits<&O::dynamic_flags_1, DF_1_INITFIRST>, "initialize it first"},
    {"interpose", "", SetBits<&O::dynamic_flags_1, DF_1_INTERPOSE>, "search it first"},
    {"max-page-size", "SIZE", SetPageSize, "align segments to SIZE"},
    {"stack-size", "SIZE", [](O& options, Value size) { options.stack_size = Number(size); },
     "record the stack's size"},
    {"common-page-size", "SIZE", Ignore},
    {"text separate-code noseparate-code combreloc nocombreloc pack-relative-relocs "
     "nopack-relative-relocs",
     "", Ignore},
};

std::vector<std::string_view> NamesOf(const Option& option) {
  std::vector<std::string_view> names;
  for (std::string_view rest = option.names; !rest.empty();) {
    names.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(names.back().size() + 1, rest.size()));
  }
  return names;
}

const Option* Find(std::span<const Option> table, std::string_view name) {
  for (const Option& option : table) {
    if (option.names.contains(name) && std::ranges::count(NamesOf(option), name)) return &option;
  }
  return nullptr;
}

void ApplyKeyword(LinkOptions& options, Value keyword) {
  const size_t equals = keyword.find('=');
  const Option* option = Find(kKeywords, std::string_view(keyword).substr(0, equals));
  if (!option) Refuse("linker option", "-z " + keyword);
  option->handler(options, equals == std::string::npos ? "" : keyword.substr(equals + 1));
}

// Applies the option at the front of `arguments`, and returns how many words it took. A long name
// may follow one dash or two, and a one-letter name may have its value attached.
size_t ApplyOption(std::span<const std::string> arguments, LinkOptions& options) {
  const std::string& word = arguments[0];
  const size_t dashes = word.starts_with("--") ? 2 : 1;
  const size_t equals = word.find('=');
  const Option* option = Find(kOptions, std::string_view(word).substr(dashes, equals - dashes));
  size_t value_start = equals == std::string::npos ? equals : equals + 1;
  if (!option && dashes == 1) {
    option = Find(kOptions, std::string_view(word).substr(1, 1));
    value_start = 2;
  }
  const bool attached = value_start != std::string::npos;
  if (!option || (attached && option->value.empty())) Refuse("linker option", word);
  if (attached || option->value.empty() || option->value.starts_with('[')) {
    option->handler(options, attached ? word.substr(value_start) : "");
    return 1;
  }
  if (arguments.size() < 2) throw FatalError("linker option '" + word + "' needs a value");
  option->handler(options, arguments[1]);
  return 2;
}

void AppendHelp(std::string& text, std::span<const Option> table, bool keywords) {
  constexpr size_t kHelpColumn = 36;
  for (const Option& option : table) {
    if (option.help.empty()) continue;
    std::string line;
    for (const std::string_view name : NamesOf(option)) {
      line += line.empty() ? "  " : ", ";
      line += keywords ? "-z " : name.size() == 1 || name[0] == 'B' ? "-" : "--";
      line += name;
    }
    if (!option.value.empty()) line += (keywords ? "=" : " ") + std::string(option.value);
    line.resize(std::max(line.size() + 2, kHelpColumn), ' ');
    text += line + std::string(option.help) + "\n";
  }
}

}  // namespace

void ParseLinkArguments(std::span<const std::string> arguments, LinkOptions& options) {
  while (!arguments.empty()) {
    size_t taken = 1;
    if (arguments[0].starts_with('-')) {
      taken = ApplyOption(arguments, options);
    } else if (!arguments[0].empty()) {
      options.AddInput(LinkInput::Kind::kPath, arguments[0]);
    }
    arguments = arguments.subspan(taken);
  }
}

// libtool and Meson look for "GNU" here, and libtool for the last line of the help.
std::string VersionText() { return "huecc linker (compatible with GNU linkers)\n"; }

std::string HelpText() {
  std::string text = "Linker options, given through -Wl, or -Xlinker:\n";
  AppendHelp(text, kOptions, /*keywords=*/false);
  AppendHelp(text, kKeywords, /*keywords=*/true);
  return text + "huecc: supported targets: elf64-x86-64\n";
}

}  // namespace huecc::linker
