#include "ssa/merge/load.h"

#include <algorithm>
#include <bit>
#include <string>

namespace huecc::ssa {

int64_t StoredModule::GetNumber() {
  uint64_t bits = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    bits |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return static_cast<int64_t>(bits >> 1 ^ -(bits & 1));
  }
}

std::string_view StoredModule::GetBytes() {
  const size_t size = GetNumber();
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

template <typename T>
T StoredModule::Take() {
  T item{};
  Get(item);
  return item;
}

template <typename T>
void StoredModule::Get(T& item) {
  if constexpr (std::is_scalar_v<T>) {
    item = static_cast<T>(GetNumber());
  } else if constexpr (requires { item.begin(); }) {
    item.resize(GetNumber());
    for (auto& element : item) Get(element);
  } else {
    VisitFields(item, *this);
  }
}

void StoredModule::Get(float& number) { number = std::bit_cast<float>(Take<uint32_t>()); }

void StoredModule::Get(std::vector<uint8_t>& bytes) {
  const std::string_view text = GetBytes();
  bytes.assign(text.begin(), text.end());
}

template <typename Tag>
void StoredModule::Get(Id<Tag>& id) {
  id = Id<Tag>(Take<uint32_t>());
  if (id) id = Renumber(id);
}

SourceLocation StoredModule::Renumber(SourceLocation location) const {
  const size_t rank = std::ranges::lower_bound(locations_, location.index()) - locations_.begin();
  return SourceLocation(first_.location + rank);
}

StoredModule::StoredModule(std::string_view bytes, Module& whole, SourceManager& sources)
    : rest_(bytes), whole_(whole) {
  names_.resize(GetNumber());
  for (NameId& name : names_) name = whole.names.Intern(GetBytes());
  LoadPositions(sources);
  (*this)(symbols_, assembly_words_);
}

// The whole has the first module's working folder, so the others may need longer paths.
void StoredModule::LoadPositions(SourceManager& sources) {
  const auto directory = Take<NameId>();
  has_debug_info_ = static_cast<bool>(directory);
  if (has_debug_info_ && !whole_.debug_info) {
    whole_.debug_info = std::make_shared<DebugInfo>(sources);
    whole_.debug_info->directory = directory;
    whole_.debug_info->is_optimized = true;
  }
  first_.location = sources.segments().size();
  NameId last_file;
  std::string_view kept;
  for (const auto& [location, file, line, column] : Take<std::vector<StoredPosition>>()) {
    if (std::exchange(last_file, file) != file) {
      std::string path(whole_.names[file]);
      if (!path.starts_with('/') && directory != whole_.debug_info->directory) {
        path.insert(0, std::string(whole_.names[directory]) + '/');
      }
      kept = sources.KeepName(path);
    }
    locations_.push_back(location);
    sources.AddPosition({kept, line, column});
  }
}

DebugSlice StoredModule::LoadDefinitions(IdVector<SymbolId, SymbolPlaces> places) {
  places_ = std::move(places);
  maps_symbols_ = true;
  if (const DebugInfo* info = whole_.debug_info.get()) {
    first_.type = info->types.size();
    first_.scope = info->scopes.size();
    first_.variable = info->variables.size();
  }
  whole_.hot_count = std::max(whole_.hot_count, Take<int64_t>());
  for (const Signature& signature : Take<std::vector<Signature>>())
    signatures_.Add(whole_.Intern(signature));
  first_.assembly = whole_.asms.size();
  for (InlineAsm& statement : Take<std::vector<InlineAsm>>()) whole_.asms.Add(std::move(statement));
  for (const SymbolId id : symbols_.ids()) {
    if (symbols_[id].data) whole_.Define(places_[id].definition, Take<Data>());
  }
  while (const SymbolId id{Take<uint32_t>()}) LoadFunction(places_[id].definition);
  return has_debug_info_ ? LoadDebugInfo(*whole_.debug_info) : DebugSlice();
}

void StoredModule::LoadFunction(SymbolId symbol) {
  Function function(symbol, Take<SignatureId>());
  maps_symbols_ = false;
  VisitTablesOfFunction(function, *this);
  maps_symbols_ = true;
  for (InlineSite& site : function.inline_sites) site.callee = places_[site.callee].definition;
  std::vector<SymbolId> labels = std::move(function.labels);
  for (SymbolId& label : labels) label = Renumber(label);

  for (const auto count = Take<uint32_t>(); function.block_count() < count;) function.AddBlock();
  for (const BlockId block : function.block_ids()) {
    if (const auto label = Take<SymbolId>()) function.SetLabel(block, label);
    for (int64_t count = GetNumber(); count > 0; --count) function.AddEdge(block, Take<BlockId>());
  }
  function.labels = std::move(labels);

  std::vector<ValueId> floating(GetNumber());
  for (ValueId& value : floating) value = LoadFloatingValue(function);
  const uint32_t first = function.value_count();
  for (const BlockId block : function.block_ids()) {
    do {
      function.Append(LoadInstruction(function, floating, first), block);
    } while (!HasTrait(function.opcode(function.terminator(block)), kTerminator));
  }
  const FunctionId id = whole_.Define(std::move(function));
  for (const SymbolId label : whole_.functions[id].labels) whole_.symbols[label].function = id;
}

ValueId StoredModule::LoadFloatingValue(Function& function) {
  const auto opcode = Take<Opcode>();
  const auto type = Take<Type>();
  switch (opcode) {
    case Opcode::kConstant: {
      const auto low = Take<uint64_t>();
      return function.Constant(type, Uint128{Take<uint64_t>()} << 64 | low);
    }
    case Opcode::kGlobal: return function.AddressOf(LoadPayload(function, opcode).As<SymbolId>());
    case Opcode::kSlot: return function.AddressOf(LoadPayload(function, opcode).As<SlotId>());
    default: return function.Undefined(type);
  }
}

// Instructions get consecutive IDs from `first`, so an operand may be one that is yet to come.
ValueId StoredModule::LoadInstruction(Function& function, std::span<const ValueId> floating,
                                      uint32_t first) {
  const auto opcode = Take<Opcode>();
  const auto type = Take<Type>();
  const auto flags = std::bit_cast<Flags>(Take<int8_t>());
  const Payload payload = LoadPayload(function, opcode);
  const auto origin = Take<Origin>();
  const auto name = Take<NameId>();
  Get(operands_);
  for (ValueId& operand : operands_) {
    const uint32_t number = operand.index();
    operand =
        number < floating.size() ? floating[number] : ValueId(first + number - floating.size());
  }
  const ValueId value = function.Create(opcode, type, operands_, payload, flags, origin);
  function.set_name(value, name);
  return value;
}

Payload StoredModule::LoadPayload(Function& function, Opcode opcode) {
  const PayloadKind kind = InfoOf(opcode).payload;
  if (kind == PayloadKind::kNone) return {};
  if (kind == PayloadKind::kCases)
    return Payload::Of(function.AddCases(Take<std::vector<SwitchCase>>()));
  const Payload stored = Payload::Of(GetNumber());
  switch (kind) {
    case PayloadKind::kSymbol: return Payload::Of(Renumber(stored.As<SymbolId>()));
    case PayloadKind::kAsm: return Payload::Of(Renumber(stored.As<AsmId>()));
    case PayloadKind::kCall: {
      auto site = stored.As<CallSite>();
      site.signature = Renumber(site.signature);
      return Payload::Of(site);
    }
    default: return stored;
  }
}

// A slice does not say which table it is of, so each is moved here.
DebugSlice StoredModule::LoadDebugInfo(DebugInfo& info) {
  maps_symbols_ = false;
  Get(info.producer);
  for (DebugType& type : Take<std::vector<DebugType>>()) {
    type.members.first += info.members.size();
    info.types.Add(type);
  }
  std::ranges::copy(Take<std::vector<DebugMember>>(), std::back_inserter(info.members));
  for (DebugVariable& variable : Take<std::vector<DebugVariable>>()) {
    if (variable.symbol) variable.symbol = places_[variable.symbol].definition;
    info.variables.Add(variable);
  }
  auto globals = Take<DebugSlice>();
  globals.first += first_.variable;
  for (DebugScope& scope : Take<std::vector<DebugScope>>()) {
    scope.variables.first += first_.variable;
    info.scopes.Add(scope);
  }
  const uint32_t first_boundary = info.boundaries.size();
  std::ranges::copy(Take<std::vector<DebugBoundary>>(), std::back_inserter(info.boundaries));
  const uint32_t first_function = info.functions.size();
  for (DebugFunction& function : Take<std::vector<DebugFunction>>()) {
    function.boundaries.first += first_boundary;
    info.functions.Add(function);
  }
  const auto function_by_symbol = Take<IdVector<SymbolId, DebugFunctionId>>();
  for (const SymbolId id : function_by_symbol.ids()) {
    if (!function_by_symbol[id]) continue;
    info.function_by_symbol.Grow(places_[id].definition) =
        DebugFunctionId(first_function + function_by_symbol[id].index());
  }
  return globals;
}

}  // namespace huecc::ssa
