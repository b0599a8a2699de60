// Everything is written as variable-length integers, in the order in which load.cpp needs it.
#include "ssa/merge/store.h"

#include <algorithm>
#include <bit>

#include "ssa/merge/fields.h"
#include "ssa/text/syntax.h"
#include "support/errors.h"

namespace huecc::ssa {
namespace {

// All that might be a symbol's name in the module's asm statements.
std::vector<NameId> WordsOfAssembly(const Module& module) {
  std::vector<NameId> words;
  for (const InlineAsm& statement : module.asms) {
    const std::string_view text = module.names[statement.text];
    for (const auto* next = text.begin(); next != text.end();) {
      const auto* first = std::find_if(next, text.end(), text::IsWordCharacter);
      next = std::find_if_not(first, text.end(), text::IsWordCharacter);
      if (first != next) words.push_back(module.names.Intern({first, next}));
    }
  }
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

class Writer {
 public:
  Writer(const Module& module, const std::function<std::string(std::string_view)>& map_path)
      : module_(module), debug_(module.debug_info.get()), map_path_(map_path) {}

  // The names and the positions come first, but are known last.
  std::string Run() {
    WriteSymbols();
    WriteDefinitions();
    if (debug_) WriteDebugInfo();
    const std::string body = std::exchange(bytes_, {});
    WritePositions();
    const std::string positions = std::exchange(bytes_, {});
    Put(names_.size());
    for (const NameId name : names_) PutBytes(module_.names[name]);
    return bytes_ + positions + body;
  }

  void operator()(const auto&... fields) { (Put(fields), ...); }

 private:
  // The sign goes to the lowest bit, so that small negative numbers are short too.
  void PutNumber(int64_t number) {
    uint64_t rest = static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63);
    for (; rest >= 0x80; rest >>= 7) bytes_ += static_cast<char>(rest | 0x80);
    bytes_ += static_cast<char>(rest);
  }
  void PutBytes(std::string_view bytes) {
    Put(bytes.size());
    bytes_ += bytes;
  }

  template <typename T>
  void Put(const T& item) {
    if constexpr (std::is_scalar_v<T>) {
      PutNumber(static_cast<int64_t>(item));
    } else if constexpr (requires { item.begin(); }) {
      Put(item.size());
      for (const auto& element : item) Put(element);
    } else {
      VisitFields(item, *this);
    }
  }
  void Put(float number) { Put(std::bit_cast<uint32_t>(number)); }
  void Put(const std::vector<uint8_t>& bytes) { PutBytes(AsText(bytes)); }
  template <typename Tag>
  void Put(Id<Tag> id) {
    Put(static_cast<int32_t>(id.index()));
  }

  // Most of the interner's names come from headers, and are not needed.
  void Put(NameId name) {
    if (!name) return Put(-1);
    NameId& stored = stored_names_.Grow(name);
    if (!stored) stored = names_.Add(name);
    Put(stored.index());
  }

  void Put(SourceLocation location) {
    if (!location || !debug_) return Put(-1);
    location = debug_->sources.InvocationOf(location);
    if (locations_.empty() || locations_.back() != location) locations_.push_back(location);
    Put(location.index());
  }

  void WritePositions() {
    std::ranges::sort(locations_);
    locations_.erase(std::unique(locations_.begin(), locations_.end()), locations_.end());
    const auto mapped = [&](std::string_view path) {
      return module_.names.Intern(map_path_(path));
    };
    Put(debug_ ? mapped(module_.names[debug_->directory]) : NameId());
    Put(locations_.size());
    std::string_view path;
    NameId file;
    for (const SourceLocation location : locations_) {
      const SourcePosition position = debug_->sources.PositionOf(location);
      if (!file || position.file != path) file = mapped(path = position.file);
      Put(StoredPosition{location.index(), file, position.line, position.column});
    }
  }

  void WriteSymbols() { (*this)(module_.symbols, WordsOfAssembly(module_)); }

  void WriteDefinitions() {
    (*this)(module_.hot_count, module_.signatures, module_.asms);
    for (const Symbol& symbol : module_.symbols) {
      if (symbol.data) Put(module_.data[symbol.data]);
    }
    for (const FunctionId id : module_.functions.ids()) {
      if (module_.IsLive(id)) WriteFunction(module_.functions[id]);
    }
    Put(SymbolId());
  }

  void WriteFunction(const Function& function) {
    (*this)(function.symbol, function.signature);
    VisitTablesOfFunction(function, *this);
    Put(function.block_count());
    for (const BlockId block : function.block_ids()) {
      Check(!function[block].is_removed, "a function must be compacted to be stored");
      (*this)(function[block].label, function.successors(block));
    }
    NumberAndWriteFloatingValues(function);
    for (const BlockId block : function.block_ids()) {
      for (const ValueId value : function.instructions(block)) WriteInstruction(function, value);
    }
  }

  // The floating values get the first numbers, and the instructions the next.
  void NumberAndWriteFloatingValues(const Function& function) {
    numbers_.assign(function.value_count(), 0);
    std::vector<ValueId> floating;
    for (const ValueId value : IdRange<ValueId>(function.value_count())) {
      if (function.IsFloating(value)) floating.push_back(value);
    }
    uint32_t next = 0;
    Put(floating.size());
    for (const ValueId value : floating) {
      numbers_[value] = next++;
      (*this)(function.opcode(value), function.type(value));
      WritePayload(function, value);
    }
    for (const BlockId block : function.block_ids()) {
      for (const ValueId value : function.instructions(block)) numbers_[value] = next++;
    }
  }

  void WriteInstruction(const Function& function, ValueId value) {
    (*this)(function.opcode(value), function.type(value),
            std::bit_cast<int8_t>(function[value].flags));
    WritePayload(function, value);
    (*this)(function.origin(value), function.name(value), function.operand_count(value));
    // The reader adds edges block by block, which sorts the predecessors.
    operands_.clear();
    for (const ValueId operand : function.operands(value)) {
      const BlockId source = function.Is(value, Opcode::kPhi)
                                 ? function.predecessors(function.block_of(value))[operands_.size()]
                                 : BlockId();
      operands_.emplace_back(source, numbers_[operand]);
    }
    if (function.Is(value, Opcode::kPhi)) std::ranges::sort(operands_);
    for (const auto& [source, number] : operands_) Put(number);
  }

  void WritePayload(const Function& function, ValueId value) {
    switch (InfoOf(function.opcode(value)).payload) {
      case PayloadKind::kNone: return;
      case PayloadKind::kCases: return Put(function.cases(value));
      case PayloadKind::kBits: {
        const Uint128 bits = function.ConstantBits(value);
        return (*this)(static_cast<uint64_t>(bits), static_cast<uint64_t>(bits >> 64));
      }
      default: return Put(function[value].payload.bits());
    }
  }

  void WriteDebugInfo() {
    (*this)(debug_->producer, debug_->types, debug_->members, debug_->variables, debug_->globals,
            debug_->scopes, debug_->boundaries, debug_->functions, debug_->function_by_symbol);
  }

  const Module& module_;
  const DebugInfo* debug_;
  const std::function<std::string(std::string_view)>& map_path_;
  std::string bytes_;
  IdVector<NameId, NameId> names_;  // by stored ID
  IdVector<NameId, NameId> stored_names_;
  std::vector<SourceLocation> locations_;
  IdVector<ValueId, uint32_t> numbers_;
  std::vector<std::pair<BlockId, uint32_t>> operands_;
};

}  // namespace

bool CanBeMerged(const Module& module) {
  constexpr std::string_view kDefining[]{".globl",  ".global", ".weak",   ".comm",
                                         ".symver", ".macro",  ".include"};
  const auto ties_to_file = [&](NameId word) {
    const SymbolId symbol = module.Find(word);
    return (symbol && module.symbols[symbol].is_local()) ||
           std::ranges::contains(kDefining, module.names[word]);
  };
  // If such a function is overridden, its replacement runs in its stead.
  const auto is_weak_constructor = [](const Symbol& symbol) {
    return symbol.linkage == Linkage::kWeak && (symbol.constructor_priority != kNoPriority ||
                                                symbol.destructor_priority != kNoPriority);
  };
  return module.file_scope_asms.empty() &&
         std::ranges::none_of(WordsOfAssembly(module), ties_to_file) &&
         std::ranges::none_of(module.symbols, is_weak_constructor);
}

std::string StoreModule(const Module& module,
                        const std::function<std::string(std::string_view)>& map_path) {
  return Writer(module, map_path).Run();
}

}  // namespace huecc::ssa
