// Looks up constant bytes, and the addresses that relocations put among them.
#include "passes/analysis/constant_data.h"

#include "passes/analysis/alias.h"
#include "ssa/simplify/patterns.h"

namespace huecc::passes {
namespace {

const Data* ConstantDataOf(const Context& context, ValueId address) {
  if (!context.function.Is(address, kGlobal)) return nullptr;
  const auto id = context.function.payload<SymbolId>(address);
  const Symbol& symbol = context.module.symbols[id];
  const bool is_known =
      symbol.data && context.module.HasFinalDefinition(id) && IsReadOnly(context.program, id);
  return is_known ? &context.module.data[symbol.data] : nullptr;
}

}  // namespace

ValueId FoldConstantLoad(Context& context, ValueId address, int64_t offset, Type type) {
  const Data* data = ConstantDataOf(context, address);
  const auto start = static_cast<uint64_t>(offset);
  const uint64_t end = start + SizeOf(type);
  if (!data || offset < 0 || end > data->size) return {};
  const auto relocation = std::ranges::upper_bound(
      data->relocations, start, {},
      [](const DataRelocation& entry) { return entry.offset + entry.size; });
  if (relocation != data->relocations.end() && relocation->offset < end) {
    const bool is_address = relocation->offset == start && relocation->size == SizeOf(type) &&
                            type == kAddressType && !relocation->base && relocation->addend == 0;
    if (!is_address || context.module.symbols[relocation->target].kind == SymbolKind::kLabel)
      return {};
    return context.function.AddressOf(relocation->target);
  }
  Uint128 bits = 0;
  for (uint64_t index = std::min<uint64_t>(end, data->bytes.size()); index-- > start;) {
    bits = bits << 8 | data->bytes[index];
  }
  return context.function.Constant(type, bits);
}

std::optional<std::string_view> ConstantBytesAt(const Context& context, ValueId address) {
  const auto [base, offset] = SplitOffset(context.function, address);
  const Data* data = ConstantDataOf(context, base);
  if (!data || !data->relocations.empty() || static_cast<uint64_t>(offset) > data->bytes.size()) {
    return std::nullopt;
  }
  return std::string_view(reinterpret_cast<const char*>(data->bytes.data()), data->bytes.size())
      .substr(offset);
}

std::optional<std::string_view> ConstantStringAt(const Context& context, ValueId address) {
  const std::optional<std::string_view> bytes = ConstantBytesAt(context, address);
  if (!bytes) return std::nullopt;
  const size_t length = bytes->find('\0');
  const Data& data = *ConstantDataOf(context, SplitOffset(context.function, address).value);
  if (length == std::string_view::npos && data.bytes.size() == data.size) return std::nullopt;
  return bytes->substr(0, length);
}

}  // namespace huecc::passes
