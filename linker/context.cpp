#include "linker/context.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "support/errors.h"

namespace huecc::linker {
namespace {

// A binary search with no branch to mispredict: debug sections ask this a million times.
uint64_t OffsetInPool(const Section& section, uint64_t offset) {
  const Piece* piece = section.pieces.data();
  for (size_t count = section.pieces.size(); count > 1; count -= count / 2)
    piece += piece[count / 2].input_offset <= offset ? count / 2 : 0;
  return piece->pool_offset + (offset - piece->input_offset);
}

}  // namespace

SymbolId Context::Intern(std::string_view name) {
  SymbolId& id = symbols_by_name[name];
  if (!id) {
    id = symbols.Add({.name = name});
    globals.push_back(id);
  }
  return id;
}

SymbolId Context::Find(std::string_view name) const {
  const auto found = symbols_by_name.find(name);
  return found == symbols_by_name.end() ? SymbolId() : found->second;
}

SymbolId Context::FindDefined(std::string_view name) const {
  const SymbolId id = Find(name);
  return id && symbols[id].defined() ? id : SymbolId();
}

std::string_view Context::EntryName() const {
  return options.entry.empty() && !shared() ? std::string_view("_start") : options.entry;
}

SymbolId Context::TargetOf(const Section& section, const Relocation& relocation) const {
  const Object& object = objects[section.object];
  if (relocation.symbol >= object.symbols.size()) [[unlikely]]
    throw FatalError(object.name + ": malformed ELF file: a relocation's symbol is out of range");
  return object.symbols[relocation.symbol];
}

uint64_t Context::AddressOf(const Symbol& symbol, int64_t addend) const {
  if (symbol.kind == Symbol::Kind::kShared)
    return (symbol.section ? sections[symbol.section].address : 0) + addend;
  if (!symbol.section) return symbol.value + addend;
  const Section& section = sections[symbol.section];
  if (!section.pool) return section.address + symbol.value + addend;
  const uint64_t pool = sections[section.pool].address;
  if (symbol.type == STT_SECTION) return pool + OffsetInPool(section, symbol.value + addend);
  return pool + OffsetInPool(section, symbol.value) + addend;
}

std::vector<ObjectId> Context::ObjectsInOrder() const {
  std::vector<ObjectId> order;
  order.reserve(objects.size());
  for (const ObjectId id : objects.ids()) order.push_back(id);
  std::ranges::stable_sort(order, {}, [&](ObjectId id) { return objects[id].position; });
  return order;
}

std::string Context::Describe(const Section& section, uint64_t offset) const {
  const Object& object = objects[section.object];
  for (const SymbolId id : object.symbols) {
    const Symbol& symbol = symbols[id];
    if (symbol.section && &sections[symbol.section] == &section &&
        offset - symbol.value < symbol.size) {
      return Join({object.name, " (in '", symbol.name, "')"});
    }
  }
  return Join({object.name, " (at ", section.name, absl::StrCat("+0x", absl::Hex(offset), ")")});
}

std::string_view Context::Map(const std::string& path) {
  result.files_read.push_back(path);
  return mapped.emplace_back(FileContents::Read(path)).text();
}

void Context::SetContents(SectionId section, std::string bytes) {
  sections[section].size = bytes.size();
  sections[section].contents = Keep(std::move(bytes));
}

void Context::Warn(std::string message) {
  (options.fatal_warnings ? errors : result.warnings).push_back(std::move(message));
}

void Context::StopOnErrors() const {
  if (errors.empty()) return;
  std::string message = errors[0];
  for (size_t i = 1; i < std::min(errors.size(), kMostErrors); ++i) message += "\n" + errors[i];
  if (errors.size() > kMostErrors)
    absl::StrAppend(&message, "\nand ", errors.size() - kMostErrors, " more errors");
  throw FatalError(message);
}

std::string Join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

}  // namespace huecc::linker
