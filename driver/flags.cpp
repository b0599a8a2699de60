#include "driver/flags.h"

#include <algorithm>
#include <array>

#include "driver/dependencies.h"
#include "driver/flag_actions.h"

namespace huecc::driver {
namespace {

using enum Flag::Form;

// In a row's action, `o` is the options and `use` is the flag as it was given.
#define DO(...) \
  [](ParsedFlags& o [[maybe_unused]], const FlagUse& use [[maybe_unused]]) { __VA_ARGS__; }

// clang-format off
constexpr Flag kGoalFlags[] = {
  {"-o", kEither, "FILE", "Write the output to FILE; - is standard output", DO(o.output = use.value)},
  {"-c", kPlain, "", "Make objects, and do not link", DO(StopAt(o, Goal::kObject))},
  {"-S", kPlain, "", "Make assembly text", DO(StopAt(o, Goal::kAssembly))},
  {"-E", kPlain, "", "Only preprocess", DO(StopAt(o, Goal::kPreprocess))},
  {"-fsyntax-only", kPlain, "", "Only check for errors", DO(StopAt(o, Goal::kCheck))},
  {"--run", kPlain, "", "Compile and run; the program's arguments follow --", DO(StopAt(o, Goal::kRun))},
  {"--interpret", kPlain, "", "Run the IR, after the passes, without making machine code",
   DO(StopAt(o, Goal::kInterpret))},
  {"-x", kEither, "c|cpp-output|ssa|assembler|assembler-with-cpp|none",
   "The language of the inputs that follow", DO(ForceKind(o, use))},
  {"--threads=", kJoined, "N", "Use at most N threads (default: one for each processor)",
   DO(o.thread_count = Number(use))},
};

constexpr Flag kLanguageFlags[] = {
  {"-std= --std=", kJoined, "c89|c99|c11|c17|c23|gnu89|gnu99|gnu11|gnu17|gnu23",
   "The version of C (default: gnu17)", DO(SetStandard(o, use))},
  {"-ansi --ansi", kPlain, "", "The same as -std=c89", DO(SetStandard(o, {use.text, "c89"}))},
  {"-ffreestanding", kSwitch, "", "Assume no C library",
   DO(o.language.hosted = o.language.builtins = !use.on)},
  {"-fhosted", kSwitch, "", "", DO(o.language.hosted = o.language.builtins = use.on)},
  {"-fbuiltin", kSwitch, "", "Know what library functions do (default)", DO(o.language.builtins = use.on)},
  {"-fno-builtin-", kJoined, "NAME", "Assume nothing about the function NAME",
   DO(o.language.disabled_builtins.push_back(use.value))},
  {"-funsigned-char", kSwitch, "", "Make char unsigned", DO(o.language.unsigned_char = use.on)},
  {"-fsigned-char", kSwitch, "", "", DO(o.language.unsigned_char = !use.on)},
  {"-fwrapv", kSwitch, "", "Make signed overflow wrap around", DO(o.language.wrapv = use.on)},
  {"-fexceptions", kSwitch, "", "", DO(o.language.exceptions = use.on)},
  {"-fstrict-overflow", kSwitch, "", "", DO(o.language.wrapv = !use.on)},
  {"-fstrict-aliasing", kSwitch, "", "Assume that types do not alias (default from -O2)",
   DO(o.strict_aliasing = use.on)},
  {"-fcommon", kSwitch, "", "Merge tentative definitions when linking", DO(o.language.common = use.on)},
  {"-fgnu89-inline", kSwitch, "", "Give `inline` its meaning from before C99", DO(o.gnu89_inline = use.on)},
  {"-frounding-math", kSwitch, "", "Allow for a rounding mode that is set at run time",
   DO(o.language.rounding_math = use.on)},
  {"-fmath-errno", kSwitch, "", "Let sqrt and its kin set errno (default)", DO(o.language.math_errno = use.on)},
  {"-ffast-math", kSwitch, "", "", DO(o.language.math_errno = !use.on)},
};

constexpr Flag kPreprocessorFlags[] = {
  {"-D", kEither, "NAME[=VALUE]", "Define a macro", DO(Define(o, use.value))},
  {"-U", kEither, "NAME", "Undefine a macro", DO(AddDirective(o, "#undef ", use.value))},
  {"-I", kEither, "DIR", "Look for headers in DIR", DO(o.include_paths.user.push_back(use.value))},
  {"-iquote", kEither, "DIR", "The same, for #include \"...\" only",
   DO(o.include_paths.quote.push_back(use.value))},
  {"-isystem", kEither, "DIR", "The same, for system headers", DO(o.include_paths.system.push_back(use.value))},
  {"-idirafter", kEither, "DIR", "The same, after the standard folders",
   DO(o.include_paths.after.push_back(use.value))},
  {"-nostdinc", kPlain, "", "Do not search the standard folders", DO(o.include_paths.standard = false)},
  {"--embed-dir=", kJoined, "DIR", "Look for the files of #embed in DIR",
   DO(o.preprocessor.embed_directories.push_back(use.value))},
  {"--sysroot=", kJoined, "DIR", "Find the standard headers and libraries under DIR", DO(o.sysroot = use.value)},
  {"--sysroot", kSeparate, "", "", DO(o.sysroot = use.value)},
  {"-include --include=", kEither, "FILE", "Include FILE first", DO(o.preprocessor.forced_includes += "#include \"" + use.value + "\"\n")},
  {"-imacros", kEither, "FILE", "The same, but keep only its macros",
   DO(o.preprocessor.macro_includes += "#include \"" + use.value + "\"\n")},
  {"-H", kPlain, "", "List the headers that are read, on standard error", DO(o.lists_headers = true)},
  {"-undef", kPlain, "", "Predefine only the standard's macros",
   DO(o.preprocessor.predefine_target_macros = false)},
  {"-trigraphs", kPlain, "", "Replace trigraphs, as -std=c89 to c17 do", DO(o.language.trigraphs = true)},
  {"-fpreprocessed", kSwitch, "", "", DO(o.preprocessor.is_preprocessed = use.on)},
  {"-P", kPlain, "", "With -E, print no line markers", DO(o.preprocessor.line_markers = false)},
  {"-C", kPlain, "", "With -E, keep the comments that are outside directives", DO(o.preprocessor.print_comments = true)},
  {"-dM", kPlain, "", "With -E, print only the macros that are defined at the end",
   DO(o.preprocessor.print_final_macros = true, o.preprocessor.print_tokens = false)},
  {"-dD", kPlain, "", "With -E, keep #define and #undef", DO(o.preprocessor.print_definitions = true)},
  {"-M -MM", kPlain, "", "Print a make rule; -MM leaves out system headers", DO(WantDependencies(o, use))},
  {"-MD -MMD", kPlain, "", "Write that rule to a .d file while compiling", DO(WantDependencies(o, use))},
  {"-MF", kEither, "FILE", "Write the rule to FILE", DO(o.dependencies.file = use.value)},
  {"-MT", kEither, "TARGET", "Name the rule's target", DO(o.dependencies.targets.push_back(use.value))},
  {"-MQ", kEither, "TARGET", "The same, quoted for make",
   DO(o.dependencies.targets.push_back(QuoteForMake(use.value)))},
  {"-MP", kPlain, "", "Add an empty rule for each header", DO(o.dependencies.phony_targets = true)},
  {"-MG", kPlain, "", "With -M, list missing headers", DO(o.preprocessor.allow_missing_headers = true)},
  {"-ffile-prefix-map= -fmacro-prefix-map= -fdebug-prefix-map=", kJoined, "OLD=NEW",
   "Rewrite paths in __FILE__ and in debug information", DO(MapPrefix(o, use))},
  {"-Wp,", kJoined, "FLAG,...", "Pass flags to the preprocessor",
   DO(std::ranges::copy(CommaSeparated(use), std::back_inserter(o.preprocessor_words)))},
  {"-Xpreprocessor", kSeparate, "", "", DO(o.preprocessor_words.push_back(use.value))},
};

constexpr Flag kDiagnosticFlags[] = {
  {"-W", kJoined, "NAME", "Turn on a warning or a group, such as all or extra; -Wno-NAME turns it off",
   DO(SetWarning(o, use))},
  {"-Werror", kPlain, "", "Make warnings errors; -Werror=NAME does so for one",
   DO(SetWarning(o, {use.text, "error"}))},
  {"-w", kPlain, "", "Give no warnings", DO(o.diagnostics.warnings.SilenceAll())},
  {"-pedantic -pedantic-errors --pedantic --pedantic-errors", kPlain, "", "Warn of extensions, or refuse them", DO(BePedantic(o, use))},
  {"-fmax-errors=", kJoined, "N", "Stop after N errors (default: 100; 0 for never)",
   DO(o.diagnostics.max_errors = Number(use))},
  {"-fdiagnostics-color=", kJoined, "auto|always|never", "Whether to colour messages",
   DO(o.color = Choose<std::optional<bool>>(use, {{"auto", {}}, {"always", true}, {"never", false}}))},
  {"-fdiagnostics-color", kSwitch, "", "", DO(o.color = use.on)},
};

constexpr Flag kCodeFlags[] = {
  {"-O", kJoined, "0|1|2|3|s|g", "How much to optimize (default: 0)", DO(SetLevel(o, use))},
  {"-g -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gdwarf -gdwarf-5", kPlain, "",
   "Write debug information", DO(o.language.debug_info = true)},
  {"-g0 -ggdb0", kPlain, "", "", DO(o.language.debug_info = false)},
  {"-fPIC -fpic", kSwitch, "", "Make code for a shared library", DO(SetPic(o, use.on, false))},
  {"-fPIE -fpie", kSwitch, "", "Make code for a position-independent executable (default)",
   DO(SetPic(o, use.on, use.on))},
  {"-fvisibility=", kJoined, "default|hidden|protected|internal", "The visibility of definitions",
   DO(SetVisibility(o, use))},
  {"-fsemantic-interposition", kSwitch, "", "Allow for a library's functions being overridden (default)",
   DO(o.semantic_interposition = use.on)},
  {"-fstack-protector -fstack-protector-strong -fstack-protector-all", kSwitch, "",
   "Detect overruns of buffers on the stack", DO(Protect(o, use))},
  {"-fomit-frame-pointer", kSwitch, "", "Use %rbp as an ordinary register (default from -O1)",
   DO(o.frame_pointer = !use.on)},
  {"-mred-zone -mno-red-zone", kPlain, "", "Whether leaf functions may use the stack below %rsp",
   DO(o.code.uses_red_zone = use.text == "-mred-zone")},
  {"-fjump-tables", kSwitch, "", "Let a switch jump through a table (default)", DO(o.code.uses_jump_tables = use.on)},
  {"-finline", kSwitch, "", "Inline functions when optimizing (default)", DO(o.passes.may_inline = use.on)},
  {"-fdelete-null-pointer-checks", kSwitch, "", "A pointer that has been accessed is not null (default)",
   DO(o.passes.null_faults = use.on)},
  {"-foptimize-sibling-calls", kSwitch, "", "Make tail calls (default from -O2)",
   DO(o.tail_calls = use.on)},
  {"-Wa,", kJoined, "", "", DO(RefuseValue(use))},
  {"-flto", kSwitch, "", "Store the IR in objects, and optimize across them when linking",
   DO(o.stores_ir = o.links_ir = use.on)},
  {"-flto=", kJoined, "", "", DO(o.stores_ir = o.links_ir = true)},
  {"-fprofile-generate", kSwitch, "", "Make the program count its branches, and save them as a profile",
   DO(o.profile.generate = use.on)},
  {"-fprofile-generate=", kJoined, "DIR", "The same, with the profiles in DIR",
   DO(o.profile.generate = true, o.profile.path = use.value)},
  {"-fprofile-use", kSwitch, "", "Optimize for what the profile shows", DO(o.profile.use = use.on)},
  {"-fprofile-use=", kJoined, "PATH", "The same, with this profile or the profiles in this folder",
   DO(o.profile.use = true, o.profile.path = use.value)},
  {"-fprofile-dir=", kJoined, "", "", DO(o.profile.path = use.value)},
  {"-fprofile-update=", kJoined, "single|atomic|prefer-atomic", "Whether threads may lose counts (default: single)",
   DO(o.profile.is_atomic = Choose<bool>(use, {{"single", false}, {"atomic", true}, {"prefer-atomic", true}}))},
  {"-ffunction-sections", kSwitch, "", "Give each function its own section", DO(o.code.output.function_sections = use.on)},
  {"-fdata-sections", kSwitch, "", "Give each variable its own section", DO(o.code.output.data_sections = use.on)},
  {"-fasynchronous-unwind-tables", kSwitch, "", "Write unwind tables (default)", DO(o.code.output.unwind_tables = use.on)},
};

constexpr Flag kLinkFlags[] = {
  {"-l", kEither, "NAME", "Link the library NAME", DO(PassToLinker(o, {"-l" + use.value}))},
  {"-L", kEither, "DIR", "Look for libraries in DIR", DO(o.link.library_paths.push_back(use.value))},
  {"-shared --shared", kPlain, "", "Make a shared library", DO(o.link.shared = true)},
  {"-static --static", kPlain, "", "Link no shared libraries", DO(o.link.is_static = true)},
  {"-static-pie", kPlain, "", "", DO(o.link.is_static = true, o.link.pie = true)},
  {"-pie -no-pie", kPlain, "", "Whether the executable is position-independent (default: it is)",
   DO(o.link.pie = use.text == "-pie")},
  {"-r", kPlain, "", "Combine objects into one", DO(o.link.relocatable = true)},
  {"-pthread", kPlain, "", "Compile and link for threads", DO(Define(o, "_REENTRANT"))},
  {"-rdynamic -export-dynamic", kPlain, "", "Export every symbol", DO(PassToLinker(o, {"--export-dynamic"}))},
  {"-s", kPlain, "", "Leave out the symbol table", DO(PassToLinker(o, {"-s"}))},
  {"-nostdlib -nostartfiles -nodefaultlibs", kPlain, "", "Leave out the start files, the C library, or both",
   DO(OmitFromLink(o, use))},
  {"-Wl,", kJoined, "WORD,...", "Pass words to the linker; -Wl,--help lists them",
   DO(PassToLinker(o, CommaSeparated(use)))},
  {"-Xlinker", kSeparate, "WORD", "Pass one word to the linker", DO(PassToLinker(o, {use.value}))},
  {"-z", kEither, "", "", DO(PassToLinker(o, {"-z", use.value}))},
  {"-u -e", kSeparate, "", "", DO(PassToLinker(o, {std::string(use.text), use.value}))},
};

constexpr Flag kInspectionFlags[] = {
  {"--explore=", kJoined, "FILE", "Write a web page that replays the compiler's work (default: at -O2)",
   DO(o.explain.page_path = PathOf(use))},
  {"--remarks", kPlain, "", "Print the reasons for the compiler's decisions (default: at -O2)", DO(WantRemarks(o, use))},
  {"--remarks=", kJoined, "phi|rewrite|inline|hoist|spill|color", "The same, only on these topics", DO(WantRemarks(o, use))},
  {"--emit=", kJoined, "tokens|ast|ssa|asm|dot|dot-cfg|dot-dominators|dot-interference",
   "Print that form of the program, and stop", DO(Emit(o, use))},
  {"--functions=", kJoined, "NAME,...", "Explore, remark on or draw only these functions",
   DO(std::ranges::copy(CommaSeparated(use), std::back_inserter(o.explain.functions)))},
  {"--dump-after=", kJoined, "STAGE,...", "Print each function after a stage, pass or step, or after all",
   DO(std::ranges::copy(CommaSeparated(use), std::back_inserter(o.dump_after)))},
  {"--passes=", kJoined, "PASS,...", "Run exactly these passes or steps; O2 stands for the usual ones", DO(o.passes.sequence = use.value)},
  {"--skip=", kJoined, "PASS,...", "Leave out these passes or steps", DO(o.passes.skipped = use.value)},
  {"--ssa=", kJoined, "minimal|semi-pruned|pruned", "Where to place phis (default: pruned)", DO(SetPhiPlacement(o, use))},
  {"--bisect=", kJoined, "N", "Stop optimizing after N runs of a step on a function",
   DO(o.passes.bisection_limit = Number(use))},
  {"--verify", kPlain, "", "Run every verifier after every stage", DO(o.verify = true)},
  {"-ftime-report", kPlain, "", "Print the time and memory of each stage and pass", DO(o.time_report = true)},
};

constexpr Flag kAllocationFlags[] = {
  {"--registers=", kJoined, "K", "Allocate only K registers of each class", DO(o.code.register_limit = Number(use))},
  {"--regalloc=", kJoined, "coloring|briggs|linear-scan", "The allocator (default: coloring)",
   DO(o.code.allocation.allocator = use.value)},
  {"--spill=", kJoined, "next-use|cost-over-degree|uses|loop-depth|profile",
   "What is spilled first (default: next-use, but cost-over-degree for briggs)", DO(SetSpillHeuristic(o, use))},
  {"--coalesce=", kJoined, "none|quick|briggs|george|iterated|aggressive",
   "When the ends of a copy are merged (default: quick, but briggs for briggs)", DO(SetCoalescing(o, use))},
  {"--export-allocation=", kJoined, "DIR", "Write each function's interference graph there",
   DO(o.code.allocation.export_folder = PathOf(use))},
  {"--import-allocation=", kJoined, "DIR", "Use the colorings that another tool has left there",
   DO(o.code.allocation.import_folder = PathOf(use))},
};

constexpr auto kAsk = DO(o.queries.emplace_back(use.text));
constexpr Flag kMeasurementFlags[] = {
  {"--stats=", kJoined, "FILE", "Write what each stage did to each function, as JSON", DO(o.statistics_path = PathOf(use))},
  {"--count", kPlain, "", "Make the program count the instructions and spill code that it runs, in huecc.counts",
   DO(o.code.counting.path = "huecc.counts")},
  {"--count=", kJoined, "FILE", "The same, in FILE", DO(o.code.counting.path = PathOf(use))},
  {"--show-counts=", kJoined, "FILE", "Print such counts, for the busiest functions and lines", kAsk},
  {"--export-counts=", kJoined, "FILE", "Print all of them as JSON", kAsk},
};

constexpr Flag kQueryFlags[] = {
  {"--help", kPlain, "", "Print this text", kAsk},
  {"--help=", kJoined, "warnings|passes|man|bash",
   "List the warnings or the steps, or print the man page or the completion script", kAsk},
  {"--version", kPlain, "", "Print the version", kAsk},
  {"-v --verbose", kPlain, "", "Print the search paths and the link line", DO(o.verbose = true)},
  {"-dumpmachine -dumpversion -dumpfullversion", kPlain, "",
   "Print the target, or the version of gcc that huecc stands in for", kAsk},
  {"-print- --print-", kJoined, "search-dirs|multiarch|file-name=|prog-name=",
   "Answer a build system's question as gcc would", kAsk},
};

// Either these only tune gcc, or huecc always behaves as they ask.
constexpr Flag kAcceptedFlags[] = {
  {"-pipe -m64 -msse -msse2 -mfpmath=sse -march=x86-64 -march=native -mcmodel=small "
   "-mno-avx -mno-avx2 -mno-sse3 -mno-ssse3 -mno-sse4 -mno-sse4.1 -mno-sse4.2 -mno-fma "
   "-momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer -maccumulate-outgoing-args "
   "-static-libgcc -shared-libgcc -fcf-protection=none -fno-trapv -fno-short-enums -fasm "
   "-mno-mmx -mno-avx512f -mno-bmi -mno-bmi2 -mtls-dialect=gnu -no-canonical-prefixes "
   "-fno-canonical-system-headers -pass-exit-codes -fpermissive -fsigned-bitfields "
   "-fno-ms-extensions -fno-short-wchar -fno-signaling-nans -fno-openmp -fno-split-stack "
   "-fno-non-call-exceptions -fno-profile-arcs -fno-test-coverage -fzero-initialized-in-bss "
   "-gz=none -gno-strict-dwarf -fdiagnostics-format=text "
   "-fexec-charset=UTF-8 -finput-charset=UTF-8 -fdollars-in-identifiers "
   "-fno-stack-check -gstrict-dwarf -fno-working-directory -gno-split-dwarf -gno-record-gcc-switches -grecord-gcc-switches "
   "-gcolumn-info -gno-column-info -Wa,--noexecstack -fdiagnostics-plain-output", kPlain, "", "", DO()},
  {"-mtune= -flto-partition= -fexcess-precision= -ffp-contract= -fmessage-length= "
   "-fdiagnostics-show-location= -fdiagnostics-urls= -ftrack-macro-expansion= -ftabstop= "
   "-falign-functions= -falign-jumps= -falign-labels= -falign-loops= -finline-limit= "
   "-fno-sanitize= -flto-compression-level= -freorder-blocks-algorithm= "
   "-frandom-seed= -ftls-model= -fvect-cost-model= -mbranch-cost= --param=", kJoined, "", "", DO()},
  {"--param", kSeparate, "", "", DO()},
  {"-fprofile-correction -fprofile-partial-training -ffat-lto-objects -fuse-linker-plugin -funwind-tables -fplt -fident "
   "-fstack-clash-protection -fdiagnostics-show-option -fdiagnostics-show-caret -fshow-column "
   "-falign-functions -falign-jumps -falign-labels -falign-loops -fcaller-saves -fcrossjumping "
   "-fdefer-pop -fexpensive-optimizations -fgcse -fgcse-after-reload -fguess-branch-probability "
   "-fif-conversion -finline-functions -finline-functions-called-once -finline-small-functions "
   "-fearly-inlining -fpartial-inlining -fipa-cp -fipa-cp-clone -fipa-icf -fipa-pta -fipa-ra "
   "-fipa-sra -fivopts -fmerge-constants -fmerge-all-constants -fmodulo-sched "
   "-fmove-loop-invariants -foptimize-strlen -fpeel-loops -fpredictive-commoning "
   "-fprefetch-loop-arrays -frename-registers -freorder-blocks -freorder-blocks-and-partition "
   "-freorder-functions -fschedule-insns -fschedule-insns2 -fshrink-wrap -fsplit-loops "
   "-fstrength-reduce -fthread-jumps -ftracer -funroll-loops -funroll-all-loops -funswitch-loops "
   "-fweb -ftree-ccp -ftree-ch -ftree-coalesce-vars -ftree-dce -ftree-dominator-opts -ftree-dse "
   "-ftree-fre -ftree-loop-distribution -ftree-loop-distribute-patterns -ftree-loop-im "
   "-ftree-loop-vectorize -ftree-pre -ftree-slp-vectorize -ftree-sra -ftree-ter -ftree-vectorize "
   "-ftree-vrp -fvar-tracking -fvar-tracking-assignments -fassociative-math -freciprocal-math "
   "-ffinite-math-only -fsigned-zeros -ftrapping-math -funsafe-math-optimizations "
   "-faggressive-loop-optimizations -fcode-hoisting -fcprop-registers -fcse-follow-jumps -fdce "
   "-fdevirtualize -fdevirtualize-at-ltrans -fdse -fforward-propagate -fgcse-las -fgcse-lm -fgcse-sm "
   "-fgraphite-identity -fif-conversion2 -findirect-inlining -fipa-modref -fipa-pure-const -fipa-vrp "
   "-fira-loop-pressure -fisolate-erroneous-paths-dereference -flive-range-shrinkage "
   "-floop-interchange -floop-nest-optimize -floop-unroll-and-jam -fpeephole -fpeephole2 "
   "-fprintf-return-value -frerun-cse-after-loop -fsched-pressure -fsplit-paths -fsplit-wide-types "
   "-fstore-merging -ftree-copy-prop -ftree-loop-if-convert -ftree-loop-ivcanon -ftree-loop-optimize "
   "-ftree-partial-pre -ftree-pta -ftree-reassoc -ftree-sink -ftree-slsr -ftree-switch-conversion "
   "-ftree-tail-merge -fvariable-expansion-in-unroller -frtti -fvisibility-inlines-hidden "
   "-fcx-limited-range -ffloat-store -fconserve-stack -fverbose-asm", kSwitch, "", "", DO()},
};
// clang-format on
#undef DO

constexpr FlagGroup kGroups[] = {
    {"What to make", kGoalFlags},
    {"Language", kLanguageFlags},
    {"Preprocessor", kPreprocessorFlags},
    {"Diagnostics", kDiagnosticFlags},
    {"Code", kCodeFlags},
    {"Linking", kLinkFlags},
    {"Looking inside", kInspectionFlags},
    {"Register allocation", kAllocationFlags},
    {"Measuring", kMeasurementFlags},
    {"Information", kQueryFlags},
    {"", kAcceptedFlags},
};

struct NamedFlag {
  std::string_view name;
  const Flag* flag;
};

// An open-addressed hash table of all names, built at compile time.
constexpr size_t kIndexSize = 1024;

constexpr size_t SlotFor(const std::array<NamedFlag, kIndexSize>& index, std::string_view name) {
  size_t slot = 0;
  for (const char byte : name) slot = slot * 37 + byte;
  while (!index[slot %= kIndexSize].name.empty() && index[slot].name != name) ++slot;
  return slot;
}

constexpr auto kIndex = [] {
  std::array<NamedFlag, kIndexSize> index{};
  for (const FlagGroup& group : kGroups) {
    for (const Flag& flag : group.flags) {
      for (const std::string_view name : NamesOf(flag)) index[SlotFor(index, name)] = {name, &flag};
    }
  }
  return index;
}();

}  // namespace

std::span<const FlagGroup> FlagGroups() { return kGroups; }

const Flag* FindFlag(std::string_view name) { return kIndex[SlotFor(kIndex, name)].flag; }

}  // namespace huecc::driver
