// Parses the outer level of the text form: the heading, symbols and data.
#include <algorithm>

#include "ssa/limits.h"
#include "ssa/text/parse_function.h"
#include "ssa/text/parser.h"
#include "ssa/verifier/verifier.h"

namespace huecc::ssa {
namespace text {
namespace {

using Kind = Token::Kind;

class ModuleParser {
 public:
  ModuleParser(std::string_view text, Module& module) : scanner_(text), module_(module) {}

  // module: "ssa" version {line}
  void Parse() {
    if (!scanner_.Accept("ssa")) scanner_.FailExpecting("the line 'ssa 1' first");
    const Token version = scanner_.peek();
    if (scanner_.ExpectInteger(1, INT32_MAX) > kFormatVersion) {
      Fail(version, "this version of the format needs a newer huecc");
    }
    scanner_.ExpectLineEnd();
    DeclareSymbols(scanner_);
    while (!scanner_.At(Kind::kFileEnd)) {
      ParseLine();
      scanner_.ExpectLineEnd();
    }
    AttachLabels();
  }

 private:
  NameId ParseString() { return module_.names.Intern(scanner_.ExpectString()); }

  // Looks ahead, so that a symbol may be used before its line.
  void DeclareSymbols(Scanner ahead) {
    for (SymbolKind kind{}; !ahead.At(Kind::kFileEnd); ahead.SkipLine()) {
      if (!ahead.AcceptWord(kSymbolKinds, kind) || !ahead.At(Kind::kSymbol)) continue;
      const Token token = ahead.peek();
      const NameId name = module_.names.Intern(ahead.ExpectName(Kind::kSymbol));
      Symbol& symbol = module_.symbols[module_.Declare(name, kind)];
      if (symbol.location) Fail(token, std::string(token.text) + " is declared twice");
      symbol.kind = kind;
      symbol.location = token.location;
    }
  }

  // line: "source" string | "interposable" | "hot" count | "asm" string | kind symbol ...
  void ParseLine() {
    const SourceLocation location = scanner_.peek().location;
    if (SymbolKind kind{}; scanner_.AcceptWord(kSymbolKinds, kind)) {
      ParseSymbolLine(kind, ParseSymbol(scanner_, module_));
    } else if (scanner_.Accept("source")) {
      module_.source_file = ParseString();
    } else if (scanner_.Accept("interposable")) {
      module_.is_for_library = module_.is_interposable = true;
    } else if (scanner_.Accept("hot")) {
      module_.hot_count = scanner_.ExpectInteger(1, INT64_MAX);
    } else if (scanner_.Accept("asm")) {
      module_.file_scope_asms.push_back({ParseString(), location});
    } else {
      scanner_.FailExpecting("'function', 'data', 'thread_local' or 'label'");
    }
  }

  void ParseSymbolLine(SymbolKind kind, SymbolId symbol) {
    if (kind == SymbolKind::kFunction && scanner_.At("(")) return ParseFunction(symbol);
    while (AcceptAttribute(module_.symbols[symbol])) {
    }
    if (kind == SymbolKind::kLabel) {
      if (scanner_.Accept("in")) label_owners_.emplace_back(symbol, ParseSymbol(scanner_, module_));
    } else if (kind != SymbolKind::kFunction && scanner_.Accept("size")) {
      module_.Define(symbol, ParseData());
    }
  }

  bool AcceptAttribute(Symbol& symbol) {
    for (const auto& [word, member] : kSymbolPriorities) {
      if (!scanner_.Accept(word)) continue;
      symbol.*member = scanner_.ExpectInteger(0, kDefaultPriority);
      return true;
    }
    for (const auto& [word, member] : kSymbolStrings) {
      if (!scanner_.Accept(word)) continue;
      symbol.*member = ParseString();
      return true;
    }
    if (scanner_.Accept("align")) {
      symbol.alignment = scanner_.ExpectAlignment();
      return true;
    }
    if (scanner_.Accept("count")) {
      symbol.count = scanner_.ExpectInteger(0, INT64_MAX);
      return true;
    }
    if (scanner_.Accept("id")) {
      symbol.profile_id = scanner_.ExpectInteger(1, INT32_MAX);
      return true;
    }
    if (scanner_.Accept("alias")) {
      symbol.alias_of = ParseSymbol(scanner_, module_);
      return true;
    }
    return scanner_.AcceptFlag(kSymbolFlags, symbol) ||
           scanner_.AcceptWord(kLinkages, symbol.linkage) ||
           scanner_.AcceptWord(kVisibilities, symbol.visibility) ||
           scanner_.AcceptWord(kInlinings, symbol.inlining) ||
           scanner_.AcceptWord(kPurities, symbol.purity);
  }

  // function: signature {attribute} ["calls_setjmp"] body
  void ParseFunction(SymbolId symbol) {
    uint64_t restricted = 0;
    const Signature signature = ParseSignature(scanner_, [&](const Parameter&, size_t index) {
      if (scanner_.Accept("restrict") && index < 64) restricted |= uint64_t{1} << index;
    });
    while (AcceptAttribute(module_.symbols[symbol])) {
    }
    Function function(symbol, module_.Intern(signature));
    function.location = module_.symbols[symbol].location;
    function.restrict_parameters = restricted;
    function.calls_returns_twice = scanner_.Accept("calls_setjmp");
    ParseBody(scanner_, module_, function);
    module_.Define(std::move(function));
  }

  // data: size ["string"] ["{" {offset ":" (string | relocation)} "}"]
  Data ParseData() {
    Data data{.size = static_cast<uint64_t>(scanner_.ExpectInteger(0, INT64_MAX))};
    data.is_string = scanner_.Accept("string");
    if (!scanner_.Accept("{")) return data;
    for (uint64_t end = 0; !AcceptClosingBrace();) {
      const Token start = scanner_.peek();
      const uint64_t offset = scanner_.ExpectInteger(0, kLargestSize);
      if (offset < end) Fail(start, "this overlaps what comes before it");
      scanner_.Expect(":");
      const std::string bytes = scanner_.At(Kind::kString) ? scanner_.ExpectString() : "";
      if (bytes.empty()) data.relocations.push_back(ParseRelocation(offset));
      end = offset + (bytes.empty() ? data.relocations.back().size : bytes.size());
      if (end > data.size) Fail(start, "this does not fit in the size of the data");
      if (bytes.empty()) continue;
      if (end > kMaxInitializedBytes) Fail(start, kTooMuchData);
      data.bytes.resize(offset);
      data.bytes.insert(data.bytes.end(), bytes.begin(), bytes.end());
    }
    return data;
  }

  bool AcceptClosingBrace() {
    if (scanner_.At(Kind::kLineEnd)) scanner_.Take();
    return scanner_.Accept("}");
  }

  // relocation: [type] symbol ["-" symbol] ["+" integer]
  DataRelocation ParseRelocation(uint64_t offset) {
    DataRelocation relocation{.offset = offset};
    relocation.size = SizeOf(scanner_.AcceptType().value_or(kAddressType));
    relocation.target = ParseSymbol(scanner_, module_);
    if (scanner_.Accept("-")) relocation.base = ParseSymbol(scanner_, module_);
    if (scanner_.Accept("+")) relocation.addend = scanner_.ExpectInteger(INT64_MIN, INT64_MAX);
    return relocation;
  }

  void AttachLabels() {
    for (const FunctionId id : module_.functions.ids()) {
      for (const SymbolId label : module_.functions[id].labels) {
        Symbol& symbol = module_.symbols[label];
        if (symbol.kind != SymbolKind::kLabel || symbol.function) {
          throw ParseError(symbol.location, "a block's label must be a 'label' of its own");
        }
        symbol.function = id;
      }
    }
    // These have lost their blocks, but data may still refer to them.
    for (const auto& [label, owner] : label_owners_) {
      Symbol& symbol = module_.symbols[label];
      if (symbol.function) continue;
      symbol.function = module_.symbols[owner].function;
      if (!symbol.function) throw ParseError(symbol.location, "the label's function has no body");
      module_.functions[symbol.function].labels.push_back(label);
    }
  }

  Scanner scanner_;
  Module& module_;
  std::vector<std::pair<SymbolId, SymbolId>> label_owners_;
};

}  // namespace

SymbolId ParseSymbol(Scanner& scanner, const Module& module) {
  const Token token = scanner.peek();
  const SymbolId symbol = module.Find(module.names.Intern(scanner.ExpectName(Kind::kSymbol)));
  if (!symbol) Fail(token, std::string(token.text) + " is not declared");
  return symbol;
}

Parameter ParseParameter(Scanner& scanner) {
  if (!scanner.Accept("block")) return {scanner.ExpectType()};
  const uint32_t size = scanner.ExpectInteger(0, kLargestSize);
  scanner.Expect("align");
  return {kAddressType, size, scanner.ExpectAlignment()};
}

}  // namespace text

void ParseModule(std::string_view text, Module& module) {
  text::ModuleParser(text, module).Parse();
  try {
    Verify(module);
  } catch (const VerifyError& error) {
    throw ParseError(error.location, error.reason);
  }
}

}  // namespace huecc::ssa
