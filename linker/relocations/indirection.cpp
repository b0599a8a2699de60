#include "linker/relocations/indirection.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "linker/symbols/resolve.h"

namespace huecc::linker {
namespace {

constexpr uint64_t kWordSize = 8;
constexpr uint64_t kPltEntrySize = 16;
// .got.plt starts with the address of .dynamic and two words that the loader fills.
constexpr uint64_t kReservedWords = 3;
constexpr uint64_t kLargestCopy = uint64_t{1} << 32;

SectionId AddRelocationSection(Context& context, std::string_view name) {
  return context.sections.Add({.name = name,
                               .type = SHT_RELA,
                               .flags = SHF_ALLOC,
                               .alignment = kWordSize,
                               .entry_size = sizeof(Relocation)});
}

SectionId AddTable(Context& context, std::string_view name) {
  return context.sections.Add({.name = name,
                               .flags = SHF_ALLOC | SHF_WRITE,
                               .alignment = kWordSize,
                               .entry_size = kWordSize});
}

// Appends an instruction that ends with the distance to `target`. `code` starts at `base`.
void AppendReaching(std::string& code, uint64_t base, std::string_view opcode, uint64_t target) {
  code += opcode;
  Append<int32_t>(code, target - (base + code.size() + 4));
}

}  // namespace

Indirection::Indirection(Context& context)
    : context_(context),
      got_(AddTable(context, ".got")),
      got_plt_(AddTable(context, ".got.plt")),
      plt_(context.sections.Add({.name = ".plt",
                                 .flags = SHF_ALLOC | SHF_EXECINSTR,
                                 .alignment = kPltEntrySize,
                                 .entry_size = kPltEntrySize})),
      relocations_(AddRelocationSection(context, ".rela.dyn")),
      // With no loader, the C library's start-up code runs the resolvers of indirect functions.
      plt_relocations_(AddRelocationSection(
          context, context.has_dynamic_section() ? ".rela.plt" : ".rela.iplt")),
      slots_of_(context.symbols.size()) {}

Indirection::Slots& Indirection::MakeSlots(SymbolId symbol) {
  SlotsId& id = slots_of_.Grow(symbol);
  if (!id) id = slots_.Add({});
  return slots_[id];
}

uint32_t Indirection::GrowGot(uint32_t words) {
  uint64_t& size = context_.sections[got_].size;
  return std::exchange(size, size + words * kWordSize);
}

void Indirection::AskLoaderFor(SymbolId symbol) {
  if (symbol && context_.symbols[symbol].preemptible &&
      !std::exchange(MakeSlots(symbol).asked_of_loader, true)) {
    loader_symbols_.push_back(symbol);
  }
}

void Indirection::AskLoader(const Word& word) {
  loader_words_.push_back(word);
  relative_count_ += word.type == R_X86_64_RELATIVE;
  AskLoaderFor(word.symbol);
}

bool Indirection::MovesWithImage(const Symbol& symbol) const {
  return context_.position_independent() && symbol.kind != Symbol::Kind::kAbsolute &&
         symbol.kind != Symbol::Kind::kUndefined;
}

void Indirection::NeedPointer(SectionId section, uint64_t offset, SymbolId id, int64_t addend) {
  const Symbol& symbol = context_.symbols[id];
  const uint32_t by_name = section == got_ ? R_X86_64_GLOB_DAT : R_X86_64_64;
  if (symbol.preemptible) {
    AskLoader({by_name, section, offset, id, addend});
  } else if (MovesWithImage(symbol)) {
    AskLoader({R_X86_64_RELATIVE, section, offset, id, addend});
  } else if (section == got_) {
    constant_words_.push_back({R_X86_64_RELATIVE, section, offset, id, addend});
  }
}

void Indirection::NeedGot(SymbolId symbol, GotKind kind) {
  if (SlotsOf(symbol).got[std::to_underlying(kind)] != kNone) return;
  const uint32_t offset = GrowGot(kind >= GotKind::kModuleAndOffset ? 2 : 1);
  MakeSlots(symbol).got[std::to_underlying(kind)] = offset;
  const bool preemptible = context_.symbols[symbol].preemptible;
  const auto add = [&](bool for_loader, const Word& word) {
    for_loader ? AskLoader(word) : constant_words_.push_back(word);
  };
  switch (kind) {
    case GotKind::kAddress: return NeedPointer(got_, offset, symbol, 0);
    case GotKind::kThreadOffset:
      uses_static_tls_ = context_.shared();
      return add(preemptible || context_.shared(), {R_X86_64_TPOFF64, got_, offset, symbol});
    case GotKind::kModuleAndOffset:
      AskLoader({R_X86_64_DTPMOD64, got_, offset, preemptible ? symbol : SymbolId()});
      return add(preemptible, {R_X86_64_DTPOFF64, got_, offset + kWordSize, symbol});
    default: return AskLoader({R_X86_64_TLSDESC, got_, offset, symbol});
  }
}

void Indirection::NeedModuleGot() {
  if (module_got_ != kNone) return;
  module_got_ = GrowGot(2);
  AskLoader({R_X86_64_DTPMOD64, got_, module_got_});
}

void Indirection::NeedPlt(SymbolId symbol) {
  if (SlotsOf(symbol).plt != kNone) return;
  MakeSlots(symbol).plt = plt_symbols_.size();
  plt_symbols_.push_back(symbol);
  AskLoaderFor(symbol);
}

void Indirection::NeedCanonicalPlt(SymbolId symbol) {
  NeedPlt(symbol);
  MakeSlots(symbol).canonical = true;
}

void Indirection::NeedCopy(SymbolId id) {
  const Symbol symbol = context_.symbols[id];
  if (symbol.section) return;
  const SharedLibrary& library = context_.libraries[symbol.library];
  const SectionHeader& home = library.SectionOf(symbol.value);
  if (symbol.size > kLargestCopy || library.symbol(symbol.value).visibility() == STV_PROTECTED) {
    context_.Error(Join({"cannot copy '", symbol.name, "' out of ", library.path(),
                         "; compile its users with -fPIC"}));
  }
  // The library does not record the variable's alignment, only its address and its section's.
  const uint64_t address_bits = library.symbol(symbol.value).value | home.alignment | 4096;
  const SectionId copy =
      context_.sections.Add({.name = home.flags & SHF_WRITE ? ".bss" : ".data.rel.ro",
                             .type = SHT_NOBITS,
                             .flags = SHF_ALLOC | SHF_WRITE,
                             .alignment = uint64_t{1} << std::countr_zero(address_bits),
                             .size = std::max<uint64_t>(symbol.size, 1)});
  context_.symbols[id].section = copy;
  AskLoader({R_X86_64_COPY, copy, 0, id});
  // The library may use the variable under another name, which must move too.
  for (const uint32_t index : library.AliasesOf(symbol.value)) {
    const SymbolId alias_id = context_.Intern(library.NameOf(index));
    Symbol& alias = context_.symbols[alias_id];
    if (alias.defined() || (alias.library && alias.library != symbol.library)) continue;
    BindToLibrary(context_, alias, symbol.library, index);
    alias.section = copy;
    alias.preemptible = true;
    AskLoaderFor(alias_id);
  }
}

void Indirection::FixSizes() {
  const size_t count = plt_symbols_.size();
  context_.sections[plt_].size = count ? (count + 1) * kPltEntrySize : 0;
  context_.sections[got_plt_].size = (kReservedWords + count) * kWordSize;
  context_.sections[plt_relocations_].size = count * sizeof(Relocation);
  context_.sections[relocations_].size = loader_words_.size() * sizeof(Relocation);
  // The resolvers of indirect functions may call through the PLT, so they run last.
  std::ranges::stable_partition(plt_symbols_,
                                [&](SymbolId id) { return context_.symbols[id].preemptible; });
  for (size_t index = 0; index < count; ++index) MakeSlots(plt_symbols_[index]).plt = index;
  // The loader has a fast loop for relative relocations at the start of the table.
  std::ranges::stable_partition(loader_words_,
                                [](const Word& word) { return word.type == R_X86_64_RELATIVE; });
}

uint64_t Indirection::PltEntry(uint32_t index) const {
  return context_.sections[plt_].address + (index + 1) * kPltEntrySize;
}

uint64_t Indirection::AddressOf(SymbolId symbol, int64_t addend) const {
  const Slots& slots = SlotsOf(symbol);
  return slots.canonical ? PltEntry(slots.plt) + addend
                         : context_.AddressOf(context_.symbols[symbol], addend);
}

uint64_t Indirection::CallTargetOf(SymbolId symbol, int64_t addend) const {
  const Slots& slots = SlotsOf(symbol);
  return slots.plt != kNone ? PltEntry(slots.plt) + addend
                            : context_.AddressOf(context_.symbols[symbol], addend);
}

uint64_t Indirection::GotEntryOf(SymbolId symbol, GotKind kind) const {
  return context_.sections[got_].address + SlotsOf(symbol).got[std::to_underlying(kind)];
}

// As much of a word's value as the linker knows. The loader adds the rest.
uint64_t Indirection::ValueOf(const Word& word, const Layout& layout) const {
  if (!word.symbol || context_.symbols[word.symbol].preemptible) return word.addend;
  const uint64_t address = AddressOf(word.symbol, word.addend);
  if (word.type == R_X86_64_RELATIVE) return address;
  const bool from_thread_pointer = word.type == R_X86_64_TPOFF64 && !context_.shared();
  return address - (from_thread_pointer ? layout.thread_pointer : layout.tls_start);
}

// An entry jumps through its word of .got.plt. At first that leads back into the entry, which
// pushes its number and goes to the head of the table, from where the loader binds the symbol.
void Indirection::FillPlt(const absl::flat_hash_map<SymbolId, uint32_t>& dynamic_indices) {
  const uint64_t base = context_.sections[plt_].address;
  const SectionHeader* dynamic = FindOutput(context_, ".dynamic");
  std::string code, words, relocations;
  Append(words, std::array<uint64_t, kReservedWords>{dynamic ? dynamic->address : 0});
  if (!plt_symbols_.empty()) {
    AppendReaching(code, base, "\xff\x35", GotBase() + kWordSize);      // push
    AppendReaching(code, base, "\xff\x25", GotBase() + 2 * kWordSize);  // jmp
    code.resize(kPltEntrySize, '\xcc');
  }
  for (uint32_t index = 0; index < plt_symbols_.size(); ++index) {
    const Symbol& symbol = context_.symbols[plt_symbols_[index]];
    const uint64_t word = GotBase() + words.size();
    AppendReaching(code, base, "\xff\x25", word);  // jmp
    Append<uint64_t>(words, base + code.size());
    code += '\x68';  // push
    Append(code, index);
    AppendReaching(code, base, "\xe9", base);  // jmp
    Append(relocations,
           symbol.preemptible
               ? Relocation{word, R_X86_64_JUMP_SLOT, dynamic_indices.at(plt_symbols_[index]), 0}
               : Relocation{word, R_X86_64_IRELATIVE, 0,
                            static_cast<int64_t>(context_.AddressOf(symbol))});
  }
  context_.SetContents(plt_, std::move(code));
  context_.SetContents(got_plt_, std::move(words));
  context_.SetContents(plt_relocations_, std::move(relocations));
}

void Indirection::Fill(const Layout& layout,
                       const absl::flat_hash_map<SymbolId, uint32_t>& dynamic_indices) {
  FillPlt(dynamic_indices);
  std::string got(context_.sections[got_].size, '\0');
  for (const Word& word : constant_words_) Store(&got[word.offset], ValueOf(word, layout));
  context_.SetContents(got_, std::move(got));

  std::string relocations;
  relocations.reserve(context_.sections[relocations_].size);
  for (const Word& word : loader_words_) {
    const bool by_name = word.symbol && context_.symbols[word.symbol].preemptible;
    Append(relocations, Relocation{context_.sections[word.section].address + word.offset, word.type,
                                   by_name ? dynamic_indices.at(word.symbol) : 0,
                                   static_cast<int64_t>(ValueOf(word, layout))});
  }
  context_.SetContents(relocations_, std::move(relocations));
}

}  // namespace huecc::linker
