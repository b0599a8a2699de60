// The tables through which code reaches what is known only at run time: the global offset table
// (GOT), the procedure linkage table (PLT), and the relocations that the loader applies.
#pragma once

#include "linker/context.h"
#include "linker/output/layout.h"

namespace huecc::linker {

enum class GotKind : uint8_t { kAddress, kThreadOffset, kModuleAndOffset, kDescriptor, kCount };

class Indirection {
 public:
  explicit Indirection(Context& context);

  // ---- While relocations are scanned.
  void NeedGot(SymbolId symbol, GotKind kind);
  void NeedModuleGot();
  void NeedPlt(SymbolId symbol);
  // Gives a function an address in this module, by making its PLT entry stand for it everywhere.
  void NeedCanonicalPlt(SymbolId symbol);
  // Moves a shared library's variable into the executable. The loader copies its initial value.
  void NeedCopy(SymbolId symbol);
  // A pointer to the symbol is stored at `offset`: has the loader adjust it, if that is needed.
  void NeedPointer(SectionId section, uint64_t offset, SymbolId symbol, int64_t addend);
  void FixSizes();

  // The symbols that the loader is asked for, each once.
  const std::vector<SymbolId>& loader_symbols() const { return loader_symbols_; }
  bool HasCanonicalPlt(SymbolId symbol) const { return SlotsOf(symbol).canonical; }
  bool uses_static_tls() const { return uses_static_tls_; }
  size_t relative_count() const { return relative_count_; }

  // ---- After layout.
  uint64_t AddressOf(SymbolId symbol, int64_t addend = 0) const;
  uint64_t CallTargetOf(SymbolId symbol, int64_t addend) const;
  uint64_t GotEntryOf(SymbolId symbol, GotKind kind) const;
  uint64_t ModuleGotEntry() const { return context_.sections[got_].address + module_got_; }
  uint64_t GotBase() const { return context_.sections[got_plt_].address; }
  // `dynamic_indices` are the symbols' places in .dynsym.
  void Fill(const Layout& layout, const absl::flat_hash_map<SymbolId, uint32_t>& dynamic_indices);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  using SlotsId = Id<struct SlotsTag>;

  struct Slots {
    std::array<uint32_t, static_cast<int>(GotKind::kCount)> got = {kNone, kNone, kNone, kNone};
    uint32_t plt = kNone;
    bool canonical = false;
    bool asked_of_loader = false;
  };

  // A 64-bit word that depends on a symbol. `type` says how.
  struct Word {
    uint32_t type;
    SectionId section;
    uint64_t offset;
    SymbolId symbol;
    int64_t addend = 0;
  };

  const Slots& SlotsOf(SymbolId symbol) const {
    const SlotsId id = slots_of_.GetOrDefault(symbol);
    return slots_[id ? id : SlotsId(0)];
  }
  Slots& MakeSlots(SymbolId symbol);
  uint32_t GrowGot(uint32_t words);
  void AskLoader(const Word& word);
  void AskLoaderFor(SymbolId symbol);
  bool MovesWithImage(const Symbol& symbol) const;
  uint64_t PltEntry(uint32_t index) const;
  uint64_t ValueOf(const Word& word, const Layout& layout) const;
  void FillPlt(const absl::flat_hash_map<SymbolId, uint32_t>& dynamic_indices);

  Context& context_;
  SectionId got_, got_plt_, plt_, relocations_, plt_relocations_;
  IdVector<SymbolId, SlotsId> slots_of_;
  IdVector<SlotsId, Slots> slots_{1};  // the first stands for "none of any kind"
  std::vector<SymbolId> plt_symbols_;
  std::vector<SymbolId> loader_symbols_;
  std::vector<Word> loader_words_;
  std::vector<Word> constant_words_;  // of the GOT
  uint32_t module_got_ = kNone;
  size_t relative_count_ = 0;
  bool uses_static_tls_ = false;
};

}  // namespace huecc::linker
