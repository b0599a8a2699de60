// Most options of a file have done their work by the time it is IR. Those that act later are stored
// with it, and hold whatever the link's command line says.
#include "driver/whole_program.h"

#include <absl/strings/str_replace.h>
#include <link.h>

#include <tuple>

#include "driver/compilation.h"
#include "ssa/merge/merge.h"
#include "ssa/merge/store.h"

namespace huecc::driver {
namespace {

// The notes of the running program, which hold the ID that its linker computed from its bytes.
std::string IdentityOfBuild() {
  std::string notes;
  const auto collect = [](dl_phdr_info* program, size_t /*size*/, void* result) {
    for (const Elf64_Phdr& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (segment.p_type != PT_NOTE) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      static_cast<std::string*>(result)->append(start, segment.p_filesz);
    }
    return 1;  // the program comes first, and its libraries do not matter
  };
  dl_iterate_phdr(collect, &notes);
  return notes;
}

// Files that differ in one of these are compiled apart. Each takes a byte.
auto SharedSettings(auto& options) {
  auto& code = options.code;
  return std::tie(options.passes.prefers_size, options.passes.may_inline,
                  options.passes.null_faults, options.passes.knows_library, code.prefers_size,
                  code.makes_tail_calls, code.keeps_frame_pointer, code.uses_red_zone,
                  code.uses_jump_tables, code.stack_protector, code.register_limit,
                  code.output.unwind_tables);
}

// For these, the highest value among the files will do for all.
struct Preamble {
  uint8_t level = 0;
  bool is_position_independent = false;
  bool is_interposable = false;
  bool function_sections = false;
  bool data_sections = false;
};

Preamble HighestOf(const linker::IrGroup& group) {
  std::array<char, sizeof(Preamble)> bytes{};
  for (const std::string_view module : group.modules) {
    for (size_t index = 0; index < bytes.size(); ++index)
      bytes[index] = std::max(bytes[index], module[index]);
  }
  return std::bit_cast<Preamble>(bytes);
}

Options OptionsFor(const linker::IrGroup& group, Options options) {
  const char* next = group.kind.data();
  std::apply([&]<typename... T>(T&... settings) { ((settings = static_cast<T>(*next++)), ...); },
             SharedSettings(options));
  const Preamble highest = HighestOf(group);
  options.passes.level = highest.level;
  options.code.optimize = true;
  options.code.output.is_position_independent = highest.is_position_independent;
  options.code.output.function_sections |= highest.function_sections;
  options.code.output.data_sections |= highest.data_sections;
  options.language.pic = highest.is_position_independent;
  options.language.pie = !group.is_for_shared_library;
  options.semantic_interposition = highest.is_interposable;
  options.stores_ir = false;
  return options;
}

}  // namespace

std::string KindOfIr(const Options& options) {
  return std::apply(
             [](const auto&... settings) { return std::string{static_cast<char>(settings)...}; },
             SharedSettings(options)) +
         IdentityOfBuild();
}

std::string StoreIr(const Options& options, const ssa::Module& module) {
  if (!ssa::CanBeMerged(module)) return "";
  const codegen::OutputOptions& output = options.code.output;
  const auto preamble = std::bit_cast<std::array<char, sizeof(Preamble)>>(
      Preamble{static_cast<uint8_t>(options.passes.level), output.is_position_independent,
               module.is_interposable, output.function_sections, output.data_sections});
  return std::string(preamble.begin(), preamble.end()) +
         ssa::StoreModule(module, [&](std::string_view path) {
           return frontend::MapPrefix(options.debug_prefix_mappings, path);
         });
}

void MergeIr(const linker::IrGroup& group, ssa::Module& whole, SourceManager& sources) {
  std::vector<std::string_view> modules = group.modules;
  for (std::string_view& module : modules) module.remove_prefix(sizeof(Preamble));
  const auto resolve = [&](size_t index, std::string_view name) -> ssa::Resolution {
    const std::optional<linker::IrSymbol> symbol = group.find_symbol(name);
    if (!symbol) return {};
    return {symbol->definer == index, symbol->is_used_outside, symbol->is_exported,
            symbol->is_required};
  };
  ssa::Merge(modules, resolve, whole, sources);
}

std::optional<std::string> CompileIr(const Options& options, const linker::IrGroup& group,
                                     Outcome& outcome, std::vector<FileStatistics>& statistics) {
  if (group.kind.size() != KindOfIr(options).size() || !group.kind.ends_with(IdentityOfBuild())) {
    return std::nullopt;
  }
  const Options settings = OptionsFor(group, options);
  const Input input{InputKind::kSsa, "the whole program"};
  Product product = Compilation(settings, input, options.thread_count).Run(group);
  // The files were sound one by one, so their machine code is a way out of an error.
  if (product.status == Status::kError) {
    outcome.messages += "huecc: warning: -flto is not applied: " +
                        absl::StrReplaceAll(product.messages, {{"huecc: error: ", ""}});
    return std::nullopt;
  }
  outcome.Fail(product.status, product.messages);
  if (product.status != Status::kSuccess) return std::nullopt;
  if (product.statistics) statistics.push_back(std::move(*product.statistics));
  return std::move(product.contents);
}

}  // namespace huecc::driver
