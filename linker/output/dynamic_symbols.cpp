#include "linker/output/dynamic_symbols.h"

#include <algorithm>
#include <bit>

#include "linker/output/symbol_table.h"

namespace huecc::linker {
namespace {

void AddSection(Context& context, Section section, std::string contents) {
  section.flags = SHF_ALLOC;
  context.SetContents(context.sections.Add(std::move(section)), std::move(contents));
}

template <typename T>
void AppendAll(std::string& bytes, const std::vector<T>& items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

// Sorts `symbols` by bucket, as the table requires. They follow `first` others in .dynsym.
void BuildGnuHash(Context& context, std::span<SymbolId> symbols, uint32_t first) {
  const uint32_t count = symbols.size();
  const GnuHashHeader header{.bucket_count = count / 2 + 1,
                             .first_symbol = first,
                             .bloom_size = std::bit_ceil(count / 6 + 1),
                             .bloom_shift = 26};
  std::vector<std::pair<uint32_t, SymbolId>> hashed;
  hashed.reserve(count);
  for (const SymbolId id : symbols)
    hashed.emplace_back(GnuHash(context.symbols[id].base_name()), id);
  const auto bucket_of = [&](const auto& entry) { return entry.first % header.bucket_count; };
  std::ranges::stable_sort(hashed, {}, bucket_of);

  std::vector<uint64_t> bloom(header.bloom_size);
  std::vector<uint32_t> buckets(header.bucket_count), chains(count);
  for (uint32_t i = count; i-- > 0;) {
    const auto [hash, id] = hashed[i];
    uint32_t& bucket = buckets[bucket_of(hashed[i])];
    symbols[i] = id;
    bloom[hash / 64 % bloom.size()] |= BloomBits(hash, header.bloom_shift);
    chains[i] = bucket == 0 ? hash | 1 : hash & ~1U;
    bucket = first + i;
  }
  std::string contents;
  Append(contents, header);
  AppendAll(contents, bloom);
  AppendAll(contents, buckets);
  AppendAll(contents, chains);
  AddSection(context, {.name = ".gnu.hash", .type = SHT_GNU_HASH, .alignment = 8},
             std::move(contents));
}

void BuildSysvHash(Context& context, std::span<const SymbolId> symbols) {
  const uint32_t count = symbols.size() + 1;
  std::vector<uint32_t> buckets(count), chains(count);
  for (uint32_t i = 1; i < count; ++i)
    chains[i] =
        std::exchange(buckets[SysvHash(context.symbols[symbols[i - 1]].base_name()) % count], i);
  std::string contents;
  Append(contents, std::array{count, count});
  AppendAll(contents, buckets);
  AppendAll(contents, chains);
  AddSection(context, {.name = ".hash", .type = SHT_HASH, .alignment = 4, .entry_size = 4},
             std::move(contents));
}

// Returns how many versions are defined. The first names the file itself.
uint32_t BuildVersionDefinitions(Context& context, StringTable& strings) {
  if (context.versions.empty()) return 0;
  const LinkOptions& options = context.options;
  const std::string_view path = options.soname.empty() ? options.output_path : options.soname;
  std::vector<Version> versions = context.versions;
  versions.insert(versions.begin(), {BaseNameOf(path)});
  std::string contents;
  for (size_t i = 0; i < versions.size(); ++i) {
    std::vector<std::string_view> names = versions[i].parents;
    names.insert(names.begin(), versions[i].name);
    const uint32_t size = sizeof(Elf64_Verdef) + names.size() * sizeof(Elf64_Verdaux);
    Append(contents, Elf64_Verdef{.vd_version = VER_DEF_CURRENT,
                                  .vd_flags = static_cast<uint16_t>(i == 0 ? VER_FLG_BASE : 0),
                                  .vd_ndx = static_cast<uint16_t>(i + 1),
                                  .vd_cnt = static_cast<uint16_t>(names.size()),
                                  .vd_hash = SysvHash(names[0]),
                                  .vd_aux = sizeof(Elf64_Verdef),
                                  .vd_next = i + 1 < versions.size() ? size : 0});
    for (size_t j = 0; j < names.size(); ++j) {
      const uint32_t next = j + 1 < names.size() ? sizeof(Elf64_Verdaux) : 0;
      Append(contents, Elf64_Verdaux{strings.Add(names[j]), next});
    }
  }
  AddSection(context, {.name = ".gnu.version_d", .type = SHT_GNU_verdef, .alignment = 4},
             std::move(contents));
  return versions.size();
}

struct NeededVersion {
  std::string_view name;
  uint16_t number;
};
using NeededVersions = IdVector<LibraryId, std::vector<NeededVersion>>;

// Numbers the versions that the symbols from shared libraries have there.
NeededVersions NumberNeededVersions(Context& context, std::span<const SymbolId> symbols) {
  NeededVersions needed(context.libraries.size());
  uint16_t next = VER_NDX_GLOBAL + 1 + context.versions.size();
  for (const SymbolId id : symbols) {
    Symbol& symbol = context.symbols[id];
    if (symbol.kind != Symbol::Kind::kShared) continue;
    const std::string_view name = context.libraries[symbol.library].VersionOf(symbol.value);
    if (name.empty()) continue;
    std::vector<NeededVersion>& versions = needed[symbol.library];
    const auto found = std::ranges::find(versions, name, &NeededVersion::name);
    symbol.version = found != versions.end()
                         ? found->number
                         : versions.emplace_back(NeededVersion{name, next++}).number;
  }
  return needed;
}

// Returns how many libraries are asked for a version.
uint32_t BuildVersionNeeds(Context& context, const NeededVersions& needed, StringTable& strings) {
  const uint32_t count =
      std::ranges::count_if(needed, [](const auto& list) { return !list.empty(); });
  std::string contents;
  uint32_t written = 0;
  for (const LibraryId id : needed.ids()) {
    const std::vector<NeededVersion>& versions = needed[id];
    if (versions.empty()) continue;
    const uint32_t size = sizeof(Elf64_Verneed) + versions.size() * sizeof(Elf64_Vernaux);
    Append(contents, Elf64_Verneed{.vn_version = VER_NEED_CURRENT,
                                   .vn_cnt = static_cast<uint16_t>(versions.size()),
                                   .vn_file = strings.Add(context.libraries[id].soname()),
                                   .vn_aux = sizeof(Elf64_Verneed),
                                   .vn_next = ++written < count ? size : 0});
    for (const NeededVersion& version : versions) {
      const uint32_t next = &version == &versions.back() ? 0 : sizeof(Elf64_Vernaux);
      Append(contents, Elf64_Vernaux{SysvHash(version.name), 0, version.number,
                                     strings.Add(version.name), next});
    }
  }
  AddSection(context, {.name = ".gnu.version_r", .type = SHT_GNU_verneed, .alignment = 4},
             std::move(contents));
  return count;
}

void BuildVersions(Context& context, DynamicSymbols& dynamic, StringTable& strings) {
  dynamic.defined_versions = BuildVersionDefinitions(context, strings);
  dynamic.versioned_libraries =
      BuildVersionNeeds(context, NumberNeededVersions(context, dynamic.symbols), strings);
  if (dynamic.defined_versions == 0 && dynamic.versioned_libraries == 0) return;
  std::string contents;
  Append<uint16_t>(contents, VER_NDX_LOCAL);
  for (const SymbolId id : dynamic.symbols) Append(contents, context.symbols[id].version);
  AddSection(context,
             {.name = ".gnu.version", .type = SHT_GNU_versym, .alignment = 2, .entry_size = 2},
             std::move(contents));
}

}  // namespace

DynamicSymbols BuildDynamicSymbols(Context& context, const Indirection& indirection,
                                   StringTable& strings) {
  DynamicSymbols dynamic;
  std::vector<SymbolId>& symbols = dynamic.symbols;
  for (const SymbolId id : indirection.loader_symbols()) {
    if (!context.symbols[id].exported) symbols.push_back(id);
  }
  // Only the symbols that have an address in this module are hashed, and they come last.
  const auto with_address = std::ranges::stable_partition(symbols, [&](SymbolId id) {
    return !context.symbols[id].section && !indirection.HasCanonicalPlt(id);
  });
  const size_t unhashed = symbols.size() - with_address.size();
  for (const SymbolId id : context.globals) {
    if (context.symbols[id].exported) symbols.push_back(id);
  }
  BuildGnuHash(context, std::span(symbols).subspan(unhashed), unhashed + 1);
  if (context.options.sysv_hash) BuildSysvHash(context, symbols);
  for (const SymbolId id : symbols) {
    dynamic.names.push_back(strings.Add(context.symbols[id].base_name()));
    dynamic.indices[id] = dynamic.names.size();
  }
  dynamic.table = context.sections.Add({.name = ".dynsym",
                                        .type = SHT_DYNSYM,
                                        .flags = SHF_ALLOC,
                                        .alignment = 8,
                                        .entry_size = sizeof(ElfSymbol),
                                        .size = (symbols.size() + 1) * sizeof(ElfSymbol)});
  BuildVersions(context, dynamic, strings);
  return dynamic;
}

void FillDynamicSymbols(Context& context, const DynamicSymbols& dynamic,
                        const Indirection& indirection, const Layout& layout) {
  std::string contents;
  Append(contents, ElfSymbol{});
  for (size_t i = 0; i < dynamic.symbols.size(); ++i) {
    const SymbolId id = dynamic.symbols[i];
    ElfSymbol entry = EntryFor(context, layout, context.symbols[id]);
    entry.name = dynamic.names[i];
    if (indirection.HasCanonicalPlt(id)) {
      entry.value = indirection.AddressOf(id);
      entry.info = ELF64_ST_INFO(entry.binding(), STT_FUNC);
    }
    Append(contents, entry);
  }
  context.SetContents(dynamic.table, std::move(contents));
}

}  // namespace huecc::linker
