// Lowers the definitions that the unit exports, and then whatever their IR turns out to refer to.
#include "frontend/lower/lower.h"

#include <algorithm>

#include "frontend/lower/debug/describer.h"
#include "frontend/lower/static_data.h"
#include "frontend/lower/tree/function_lowering.h"
#include "support/activity.h"
#include "support/errors.h"

namespace huecc::frontend {
namespace lower {
namespace {

using ssa::SymbolId;

constexpr Error<std::string_view> kUnsupported{"%s is not supported"};

template <typename Visit>
void ForEachSymbolIn(const ssa::Function& function, Visit visit) {
  for (const BlockId block : function.block_ids()) {
    for (const ValueId value : function.instructions(block)) {
      if (function.Is(value, Opcode::kThreadLocal)) visit(function.payload<SymbolId>(value));
      for (const ValueId operand : function.operands(value)) {
        if (function.Is(operand, Opcode::kGlobal)) visit(function.payload<SymbolId>(operand));
      }
    }
  }
}

class ModuleLowering {
 public:
  ModuleLowering(const TranslationUnit& unit, const LanguageOptions& options,
                 Diagnostics& diagnostics, ssa::Module& module)
      : unit_(unit), diagnostics_(diagnostics), module_(module), symbols_(unit, options, module) {
    if (module.debug_info) describer_.emplace(symbols_, *module.debug_info);
  }

  void Run() {
    for (const NodeId statement : unit_.file_scope_asm) {
      module_.file_scope_asms.push_back(
          {symbols_.Intern(unit_.ast.Get<Asm>(statement).text), unit_.ast.location(statement)});
    }
    for (const DeclId decl : unit_.definitions) {
      if (IsRoot(decl)) Reach(symbols_.Of(decl));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (size_t next = 0; next < reached_.size(); ++next) Define(reached_[next]);
    AddFunctionsInSourceOrder();
    if (describer_) describer_->DescribeGlobals();
    for (const SymbolId symbol : module_.symbols.ids()) {
      if (!is_reached_.GetOrDefault(symbol)) module_.symbols[symbol].data = {};
    }
  }

 private:
  bool IsRoot(DeclId id) const {
    const Decl& decl = unit_.decls[id];
    if (decl.definition == Definition::kInlineOnly || unit_.AttributesOf(id).weakref) return false;
    return decl.linkage == Linkage::kExternal || decl.is_used || decl.is_constructor ||
           decl.is_destructor;
  }

  void Reach(SymbolId symbol) {
    if (!std::exchange(is_reached_.Grow(symbol), true)) reached_.push_back(symbol);
  }

  void Define(SymbolId symbol) {
    if (const DeclId decl = symbols_.DefinitionOf(symbol)) {
      const DeclAttributes& attributes = unit_.AttributesOf(decl);
      if (module_.symbols[symbol].kind == ssa::SymbolKind::kLabel) {
        Reach(symbols_.Of(decl));
      } else if (attributes.alias || attributes.ifunc) {
        DefineAlias(symbol, attributes);
      } else if (unit_.decls[decl].kind == DeclKind::kFunction) {
        DefineFunction(symbol, decl);
      } else {
        DefineVariable(symbol, decl);
      }
    }
    if (const ssa::DataId data = module_.symbols[symbol].data) {
      for (const ssa::DataRelocation& entry : module_.data[data].relocations) Reach(entry.target);
    }
  }

  void DefineAlias(SymbolId symbol, const DeclAttributes& attributes) {
    const NameId name = attributes.alias ? attributes.alias : attributes.ifunc;
    const SymbolId target = symbols_.Named(unit_.strings[name], module_.symbols[symbol].kind);
    module_.symbols[symbol].alias_of = target;
    module_.symbols[symbol].is_ifunc = !attributes.alias;
    Reach(target);
  }

  void DefineVariable(SymbolId symbol, DeclId variable) {
    std::optional<ssa::Data> data = ssa::Data{unit_.types.SizeOf(unit_.decls[variable].type)};
    if (const Initializer* initializer = unit_.InitializerOf(variable)) {
      data = BuildData(symbols_, *initializer);
    }
    Check(data.has_value(), "the initializer of a static variable is not constant");
    module_.Define(symbol, std::move(*data));
  }

  void DefineFunction(SymbolId symbol, DeclId id) {
    const Decl& decl = unit_.decls[id];
    const bool is_optional = decl.definition == Definition::kInlineOnly;
    if (is_optional && !symbols_.options.optimizing && !decl.is_always_inline) return Omit(symbol);
    current_activity = {"lower", module_.NameOf(symbol)};
    const ssa::Function blank(symbol, {});
    ssa::Function& function = workspace_.function = blank;  // a copy, so the tables keep their room
    FunctionLowering lowering(symbols_, workspace_, id);
    try {
      lowering.Run();
    } catch (const Unsupported& refusal) {
      if (is_optional) return Omit(symbol);
      return diagnostics_.Report(lowering.location(), kUnsupported, refusal.what());
    }
    bool refers_to_itself = false;
    ForEachSymbolIn(function, [&](SymbolId used) {
      refers_to_itself |= used == symbol;
      Reach(used);
    });
    // glibc's inline wrappers reach the real function through another name for the same symbol.
    if (is_optional && refers_to_itself) return Omit(symbol);
    if (describer_) describer_->DescribeFunction(id, function, lowering.homes());
    functions_.push_back(function);
  }

  // Leaves a function that had a body only for inlining as a declaration.
  void Omit(SymbolId id) {
    ssa::Symbol& symbol = module_.symbols[id];
    if (symbol.is_inline_only()) symbol.linkage = ssa::Linkage::kExternal;
    symbol.inlining = ssa::Inlining::kDefault;
  }

  void AddFunctionsInSourceOrder() {
    std::vector<std::pair<NodeId, ssa::Function*>> order;
    order.reserve(functions_.size());
    for (ssa::Function& function : functions_) {
      order.emplace_back(unit_.BodyOf(symbols_.DefinitionOf(function.symbol)).block, &function);
    }
    std::ranges::sort(order);
    module_.functions.reserve(order.size());
    for (const auto& [body, function] : order) {
      const ssa::FunctionId id = module_.Define(std::move(*function));
      for (const SymbolId label : module_.functions[id].labels)
        module_.symbols[label].function = id;
    }
  }

  const TranslationUnit& unit_;
  Diagnostics& diagnostics_;
  ssa::Module& module_;
  Symbols symbols_;
  Workspace workspace_;
  std::optional<Describer> describer_;
  IdVector<SymbolId, uint8_t> is_reached_;
  std::vector<SymbolId> reached_;
  std::vector<ssa::Function> functions_;
};

}  // namespace
}  // namespace lower

void Lower(const TranslationUnit& unit, const LanguageOptions& options, Diagnostics& diagnostics,
           ssa::Module& module) {
  lower::ModuleLowering(unit, options, diagnostics, module).Run();
}

}  // namespace huecc::frontend
