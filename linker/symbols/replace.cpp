#include "linker/symbols/replace.h"

#include <algorithm>

#include "linker/input/loader.h"
#include "linker/input/object_file.h"
#include "linker/symbols/exports.h"
#include "linker/symbols/resolve.h"

namespace huecc::linker {
namespace {

class Replacer {
 public:
  Replacer(Context& first, Context& second)
      : first_(first),
        second_(second),
        options_(first.options),
        is_replaced_(first.objects.size()) {}

  bool Run() {
    ChooseExports(first_);
    // The new objects come first, so that their weak definitions win as they did before.
    for (const std::vector<ObjectId>& group : FormGroups()) Compile(group);
    const uint32_t new_count = second_.objects.size();
    LoadInputs(second_);
    LoadTheSameMembers();
    ResolveSymbols(second_);
    return std::ranges::none_of(second_.globals, [&](SymbolId id) {
      const Symbol& symbol = second_.symbols[id];
      const SymbolId before = first_.FindDefined(symbol.name);
      const ObjectId definer = before ? first_.symbols[before].object : ObjectId();
      return symbol.referenced && definer && is_replaced_[definer] &&
             symbol.object.index() >= new_count;
    });
  }

 private:
  // --wrap and --defsym change what a name means between objects, but not within one.
  IdVector<SymbolId, bool> FindRedirected() const {
    IdVector<SymbolId, bool> is_redirected(first_.symbols.size());
    for (const auto* names : {&options_.wrapped, &options_.defined}) {
      for (const std::string& name : *names) {
        if (const SymbolId id = first_.Find(name.substr(0, name.find('='))))
          is_redirected[id] = true;
      }
    }
    return is_redirected;
  }

  std::vector<std::vector<ObjectId>> FormGroups() const {
    const IdVector<SymbolId, bool> is_redirected = FindRedirected();
    std::vector<std::vector<ObjectId>> groups;
    absl::flat_hash_map<std::string_view, size_t> group_by_kind;
    for (const ObjectId id : first_.ObjectsInOrder()) {
      const Object& object = first_.objects[id];
      if (!object.ir || std::ranges::any_of(object.symbols, [&](SymbolId symbol) {
            return is_redirected[symbol];
          })) {
        continue;
      }
      const auto [entry, is_new] = group_by_kind.try_emplace(object.ir->kind, groups.size());
      if (is_new) groups.emplace_back();
      groups[entry->second].push_back(id);
    }
    return groups;
  }

  using GroupIndices = IdVector<ObjectId, std::optional<size_t>>;

  IdVector<SymbolId, bool> FindUsedOutside(const GroupIndices& index_in_group) const {
    IdVector<SymbolId, bool> is_used(first_.symbols.size());
    for (const ObjectId id : first_.objects.ids()) {
      if (index_in_group[id]) continue;
      for (const SymbolId symbol : first_.objects[id].symbols) is_used[symbol] = true;
    }
    const auto mark = [&](std::string_view name) {
      if (const SymbolId id = first_.Find(name)) is_used[id] = true;
    };
    for (const std::string_view name :
         std::initializer_list<std::string_view>{first_.EntryName(), options_.init, options_.fini})
      mark(name);
    for (const std::string& name : options_.undefined) mark(name);
    for (const std::string& name : options_.wrapped) mark("__wrap_" + name);
    for (const std::string& text : options_.defined) mark(text.substr(text.find('=') + 1));
    return is_used;
  }

  void Compile(std::span<const ObjectId> objects) {
    const Object& leader = first_.objects[objects.front()];
    IrGroup group{.kind = leader.ir->kind, .is_for_shared_library = first_.shared()};
    GroupIndices index_in_group(first_.objects.size());
    for (const ObjectId id : objects) {
      index_in_group[id] = group.modules.size();
      group.modules.push_back(first_.objects[id].ir->ir);
    }
    const IdVector<SymbolId, bool> is_used_outside = FindUsedOutside(index_in_group);
    group.find_symbol = [&](std::string_view name) -> std::optional<IrSymbol> {
      const SymbolId id = first_.Find(name);
      if (!id) return std::nullopt;
      const Symbol& symbol = first_.symbols[id];
      return IrSymbol{index_in_group.GetOrDefault(symbol.object), is_used_outside[id],
                      symbol.exported, symbol.required};
    };
    std::optional<std::string> compiled = options_.compile_ir(group);
    if (!compiled) return;

    const std::string name = leader.name + " (with the rest of the whole program)";
    LoadObject(second_, {.name = name, .position = leader.position},
               ElfReader(name, second_.Keep(std::move(*compiled))));
    for (const ObjectId id : objects) {
      is_replaced_[id] = true;
      second_.replaced.insert(first_.objects[id].position);
    }
  }

  // Even if nothing refers to a member any more, it may have a constructor.
  void LoadTheSameMembers() {
    absl::flat_hash_map<std::pair<uint32_t, uint64_t>, MemberId> members;
    for (const MemberId id : first_.members.ids()) {
      const Member& member = first_.members[id];
      if (member.loaded) members[{member.position, member.offset}] = id;
    }
    for (const Object& object : first_.objects) {
      if (const auto found = members.find(object.position); found != members.end())
        LoadMember(second_, found->second);
    }
  }

  Context& first_;
  Context& second_;
  const LinkOptions& options_;
  IdVector<ObjectId, bool> is_replaced_;
};

}  // namespace

bool HasIr(const Context& first) {
  return std::ranges::any_of(first.objects,
                             [](const Object& object) { return object.ir.has_value(); });
}

bool ResolveWithCompiledIr(Context& first, Context& second) {
  return Replacer(first, second).Run();
}

}  // namespace huecc::linker
