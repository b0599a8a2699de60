#include "codegen/object/elf/resolution.h"

#include <cstring>
#include <utility>

#include "codegen/assembler/assembly_error.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

using Home = ObjectSymbol::Home;
using Use = Fixup::Use;

bool IsTemporary(const ObjectSymbol& symbol) {
  return symbol.binding == STB_LOCAL && (symbol.name.empty() || symbol.name.starts_with(".L"));
}

[[noreturn]] void Fail(const ObjectSymbol& symbol, std::string_view problem) {
  throw AssemblyError("symbol '" + std::string(symbol.name) + "' " + std::string(problem));
}

struct RelocationRule {
  Modifier modifier;
  bool is_pc_relative;
  uint8_t size;
  uint32_t type;
};

// psABI, table 4.9.
constexpr RelocationRule kRelocationRules[] = {
    {Modifier::kNone, true, 4, R_X86_64_PC32},
    {Modifier::kNone, false, 8, R_X86_64_64},
    {Modifier::kNone, false, 4, R_X86_64_32},
    {Modifier::kNone, false, 2, R_X86_64_16},
    {Modifier::kNone, false, 1, R_X86_64_8},
    {Modifier::kNone, true, 8, R_X86_64_PC64},
    {Modifier::kNone, true, 2, R_X86_64_PC16},
    {Modifier::kNone, true, 1, R_X86_64_PC8},
    {Modifier::kPlt, true, 4, R_X86_64_PLT32},
    {Modifier::kPlt, false, 4, R_X86_64_PLT32},
    {Modifier::kGotPcRel, true, 4, R_X86_64_GOTPCREL},
    {Modifier::kGotPcRel, false, 4, R_X86_64_GOTPCREL},
    {Modifier::kGotOff, false, 8, R_X86_64_GOTOFF64},
    {Modifier::kTpOff, false, 4, R_X86_64_TPOFF32},
    {Modifier::kTpOff, false, 8, R_X86_64_TPOFF64},
    {Modifier::kGotTpOff, true, 4, R_X86_64_GOTTPOFF},
    {Modifier::kTlsGd, true, 4, R_X86_64_TLSGD},
    {Modifier::kTlsLd, true, 4, R_X86_64_TLSLD},
    {Modifier::kDtpOff, false, 4, R_X86_64_DTPOFF32},
    {Modifier::kDtpOff, false, 8, R_X86_64_DTPOFF64},
};

uint32_t RelocationType(Modifier modifier, Use use, unsigned size) {
  if (use == Use::kGotLoad) return R_X86_64_REX_GOTPCRELX;
  if (use == Use::kGotBranch) return R_X86_64_GOTPCRELX;
  if (modifier == Modifier::kNone && size == 4) {
    if (use == Use::kBranch) return R_X86_64_PLT32;
    if (use == Use::kSigned) return R_X86_64_32S;
  }
  for (const RelocationRule& rule : kRelocationRules) {
    if (rule.modifier == modifier && rule.is_pc_relative == (use >= Use::kPcRelative) &&
        rule.size == size)
      return rule.type;
  }
  throw AssemblyError("no relocation suits this use of an @ modifier");
}

class Resolver {
 public:
  Resolver(ObjectFile& object, const OpenQuestions& questions)
      : object_(object), symbols_(object.symbols), questions_(questions) {}

  void Run() {
    definitions_.resize(symbols_.size());
    forwards_.resize(symbols_.size());
    has_several_values_.resize(symbols_.size());
    for (const auto& [id, value] : questions_.values) NoteDefinition(id, value);
    for (const auto& [id, value] : questions_.values) Evaluate(id);
    for (const auto& [id, size] : questions_.sizes) SetSize(symbols_[id], Simplify(size));
    for (const auto& [id, value] : questions_.values) InheritFromTarget(symbols_[id], value);
    for (const auto& [id, versioned] : questions_.versions) AddVersion(id, versioned.symbol);
    for (const OpenQuestions::Field& field : questions_.fields) Fill(field);
    for (const ObjectSymbolId id : symbols_.ids()) SettleListing(id);
  }

 private:
  // Several functions may each set a number for their own use, say to count in a `.rept`.
  void NoteDefinition(ObjectSymbolId id, const SymbolicValue& value) {
    const auto is_number = [](const SymbolicValue& one) { return !one.symbol && !one.minus; };
    const SymbolicValue* const earlier = std::exchange(definitions_[id], &value);
    if (symbols_[id].home != Home::kUndefined ||
        (earlier && !(is_number(*earlier) && is_number(value))))
      Fail(symbols_[id], "is defined twice");
    if (earlier && earlier->addend != value.addend) has_several_values_[id] = true;
  }

  // Gives the symbol its value, after those that the value depends on.
  void Evaluate(ObjectSymbolId root) {
    stack_.assign(1, root);
    while (!stack_.empty()) {
      const ObjectSymbolId id = stack_.back();
      const SymbolicValue* value = definitions_[id];
      const auto is_pending = [&](ObjectSymbolId other) { return other && definitions_[other]; };
      if (value && (is_pending(value->symbol) || is_pending(value->minus))) {
        if (stack_.size() > questions_.values.size()) Fail(symbols_[id], "is defined by itself");
        stack_.push_back(is_pending(value->symbol) ? value->symbol : value->minus);
        continue;
      }
      if (value) Assign(id, Simplify(*value));
      definitions_[id] = nullptr;
      stack_.pop_back();
    }
  }

  void Assign(ObjectSymbolId id, const SymbolicValue& value) {
    ObjectSymbol& symbol = symbols_[id];
    if (value.minus) Fail(symbol, "is a difference between sections");
    if (!value.symbol) {
      symbol.home = Home::kAbsolute;
      symbol.value = value.addend;
    } else if (const ObjectSymbol& target = symbols_[value.symbol]; target.home == Home::kSection) {
      symbol.home = Home::kSection;
      symbol.section = target.section;
      symbol.value = target.value + value.addend;
    } else {
      forwards_[id] = value;
    }
  }

  static void SetSize(ObjectSymbol& symbol, const SymbolicValue& size) {
    if (size.symbol || size.minus) Fail(symbol, "has a size that is not a constant");
    symbol.size = size.addend;
  }

  void InheritFromTarget(ObjectSymbol& alias, const SymbolicValue& value) {
    if (!value.symbol || value.minus || symbols_[value.symbol].type == STT_SECTION) return;
    if (alias.type == STT_NOTYPE) alias.type = symbols_[value.symbol].type;
    if (alias.size == 0) alias.size = symbols_[value.symbol].size;
  }

  // A definition gets a second name. References to a symbol from elsewhere are renamed.
  void AddVersion(ObjectSymbolId id, ObjectSymbolId versioned) {
    const std::string_view name = symbols_[versioned].name;
    symbols_[versioned] = symbols_[id];
    symbols_[versioned].name = name;
    if (symbols_[id].home == Home::kUndefined) forwards_[id] = {versioned};
  }

  // Replaces a symbol that stands for a number, or for one that is defined elsewhere.
  void Substitute(ObjectSymbolId& id, int64_t& addend, int sign) const {
    if (id && forwards_[id].symbol) {
      addend += sign * forwards_[id].addend;
      id = forwards_[id].symbol;
    }
    if (id && symbols_[id].home == Home::kAbsolute) {
      if (has_several_values_[id])
        Fail(symbols_[id], "has several values, so each function must set it before using it");
      addend += sign * symbols_[id].value;
      id = {};
    }
  }

  SymbolicValue Simplify(SymbolicValue value) const {
    Substitute(value.symbol, value.addend, 1);
    Substitute(value.minus, value.addend, -1);
    if (!value.symbol || !value.minus || value.modifier != Modifier::kNone) return value;
    const ObjectSymbol &end = symbols_[value.symbol], &start = symbols_[value.minus];
    if (end.home != Home::kSection || end.section != start.section) return value;
    return {.addend = static_cast<int64_t>(end.value - start.value + value.addend)};
  }

  void Fill(const OpenQuestions::Field& field) {
    SymbolicValue value = Simplify(field.value);
    Use use = field.use;
    if (value.minus) {
      // A relocation can subtract only its own address:  a - b  is  a - . + (. - b).
      const ObjectSymbol& base = symbols_[value.minus];
      if (base.section != field.section || use >= Use::kPcRelative)
        Fail(base, "cannot be subtracted here, since it is not defined in the same section");
      value.addend += field.offset - base.value;
      use = Use::kPcRelative;
    }
    if (use < Use::kPcRelative && !value.symbol) return Store(field, value.addend);
    if (use >= Use::kPcRelative && IsAtKnownDistance(value, field.section))
      return Store(field, symbols_[value.symbol].value + value.addend - field.offset);
    Relocate(field, use, value);
  }

  bool IsAtKnownDistance(const SymbolicValue& value, ObjectSectionId section) const {
    if (!value.symbol || value.modifier > Modifier::kPlt) return false;
    const ObjectSymbol& symbol = symbols_[value.symbol];
    return symbol.section == section && symbol.binding == STB_LOCAL && symbol.type != STT_GNU_IFUNC;
  }

  void Store(const OpenQuestions::Field& field, int64_t value) {
    const unsigned bits = 8 * field.size;
    const bool may_be_unsigned = field.use == Use::kUnsigned;
    if (!FitsSigned(value, bits) &&
        !(may_be_unsigned && ZeroExtend(value, bits) == uint64_t(value)))
      throw AssemblyError(std::to_string(value) + " does not fit in " + std::to_string(bits) +
                          " bits");
    std::memcpy(&object_.sections[field.section].bytes[field.offset], &value, field.size);
  }

  void Relocate(const OpenQuestions::Field& field, Use use, SymbolicValue value) {
    if (value.symbol) {
      ObjectSymbol& symbol = symbols_[value.symbol];
      if (IsTemporary(symbol) && symbol.home == Home::kUndefined) Fail(symbol, "is not defined");
      if (value.modifier >= Modifier::kTpOff && symbol.type != STT_SECTION) symbol.type = STT_TLS;
      if (use == Use::kBranch && symbol.section && symbol.binding == STB_LOCAL &&
          symbol.type != STT_GNU_IFUNC)
        use = Use::kPcRelative;
      const bool is_exact_address =
          use == Use::kUnsigned && value.addend == 0 && value.modifier == Modifier::kNone;
      if (IsTemporary(symbol) && symbol.home == Home::kSection &&
          (is_exact_address ||
           !NeedsOwnSymbol(object_.sections[symbol.section].header, value.modifier))) {
        value.addend += symbol.value;
        value.symbol = object_.sections[symbol.section].symbol;
      }
      symbols_[value.symbol].is_listed = true;
    }
    object_.sections[field.section].relocations.push_back(
        {field.offset, RelocationType(value.modifier, use, field.size), value.symbol,
         value.addend});
  }

  void SettleListing(ObjectSymbolId id) {
    ObjectSymbol& symbol = symbols_[id];
    if (symbol.home == Home::kUndefined) {
      if (forwards_[id].symbol) symbol.is_listed = false;
      if (symbol.binding == STB_LOCAL) symbol.binding = STB_GLOBAL;
      return;
    }
    symbol.is_listed |= !IsTemporary(symbol);
    const bool is_thread_local =
        symbol.section && (object_.sections[symbol.section].header.flags & SHF_TLS);
    if (is_thread_local && symbol.type != STT_SECTION) symbol.type = STT_TLS;
  }

  ObjectFile& object_;
  IdVector<ObjectSymbolId, ObjectSymbol>& symbols_;
  const OpenQuestions& questions_;
  IdVector<ObjectSymbolId, const SymbolicValue*> definitions_;  // of those not evaluated yet
  IdVector<ObjectSymbolId, SymbolicValue> forwards_;
  IdVector<ObjectSymbolId, uint8_t> has_several_values_;
  std::vector<ObjectSymbolId> stack_;
};

}  // namespace

void Resolve(ObjectFile& object, const OpenQuestions& questions) {
  Resolver(object, questions).Run();
}

}  // namespace huecc::codegen
