#include "ssa/profile/image.h"

#include <string>

#include "support/errors.h"

namespace huecc::ssa::profile {
namespace {

constexpr int32_t kEarliestPriority = 0;

template <typename Item>
std::vector<Item> Take(std::string_view& bytes, uint64_t count, StableHash& checksum) {
  RequireSound(count <= bytes.size() / sizeof(Item));
  std::vector<Item> items(count);
  for (Item& item : items) {
    std::array<uint64_t, sizeof(Item) / kWordSize> words{};
    bytes.copy(reinterpret_cast<char*>(words.data()), sizeof words);
    bytes.remove_prefix(sizeof words);
    for (const uint64_t word : words) checksum.Add(word);
    item = std::bit_cast<Item>(words);
  }
  return items;
}

}  // namespace

void RequireSound(bool condition) {
  if (!condition) throw FatalError("it is damaged");
}

Image TakeImage(std::string_view& bytes, uint64_t magic) {
  StableHash checksum;
  const Header header = Take<Header>(bytes, 1, checksum)[0];
  if (header.magic != magic) {
    throw FatalError(magic == kProfileMagic ? "it is not a profile of huecc's"
                                            : "it was not written by a program built with --count");
  }
  if (header.version != kVersion) {
    throw FatalError("it has the unknown version " + std::to_string(header.version));
  }
  Image image{Take<Record>(bytes, header.record_count, checksum),
              Take<uint64_t>(bytes, 1, checksum)[0],
              Take<uint64_t>(bytes, header.counter_count, checksum),
              Take<Vote>(bytes, header.vote_count, checksum)};
  const uint64_t expected = checksum.value();
  RequireSound(Take<uint64_t>(bytes, 1, checksum)[0] == expected);
  return image;
}

SymbolId AddWordVariable(Module& module, std::string_view stem) {
  const SymbolId symbol = module.AddPrivate(stem, SymbolKind::kData);
  module.symbols[symbol].alignment = kWordSize;
  return symbol;
}

void CallRuntime(Builder& builder, Module& module, std::string_view name,
                 std::initializer_list<ValueId> addresses) {
  const SymbolId routine = module.Declare(module.names.Intern(name), SymbolKind::kFunction);
  const Signature signature{std::vector<Parameter>(addresses.size(), {kAddressType})};
  builder.Call({module.Intern(signature)}, builder.function().AddressOf(routine), addresses);
}

SymbolId RegisterImage(Module& module, std::string_view path, SymbolId image, SymbolId callees) {
  const SymbolId name = AddWordVariable(module, "profile_path");
  module.Define(name, {path.size() + 1, {path.begin(), path.end()}});
  // The runtime's `struct Unit`, whose first word is its own to use.
  Data fields{.size = 4 * kWordSize, .relocations = {{kWordSize, name}, {2 * kWordSize, image}}};
  if (callees) fields.relocations.push_back({3 * kWordSize, callees});
  const SymbolId unit = AddWordVariable(module, "profile_unit");
  module.Define(unit, std::move(fields));

  const SymbolId symbol = module.Declare(
      module.names.Intern(callees ? "huecc.profile" : "huecc.count"), SymbolKind::kFunction);
  module.symbols[symbol].linkage = Linkage::kInternal;
  module.symbols[symbol].constructor_priority = kEarliestPriority;
  Function constructor(symbol, Module::kVoidSignature);
  Builder builder(module, constructor);
  CallRuntime(builder, module, "__huecc_profile_register", {constructor.AddressOf(unit)});
  builder.Return({});
  module.Define(std::move(constructor));
  return symbol;
}

}  // namespace huecc::ssa::profile
