// The first pass over the relocations: see relocate.h.
#include "linker/relocations/relax.h"
#include "linker/relocations/relocate.h"
#include "linker/symbols/undefined.h"
#include "support/errors.h"

namespace huecc::linker {
namespace {

using Kind = Symbol::Kind;

// One relocation, with what it points at.
struct Site {
  SectionId section;
  const Relocation& relocation;
  const RelocationKind& kind;
  SymbolId target;
};

class Scanner {
 public:
  Scanner(Context& context, Indirection& indirection)
      : context_(context), indirection_(indirection) {}

  Plan Run() {
    Plan plan(context_.sections.size());
    for (const SectionId id : plan.ids()) {
      if (context_.sections[id].live && context_.sections[id].allocated()) plan[id] = Scan(id);
    }
    ReportUndefined(context_, std::move(undefined_));
    return plan;
  }

 private:
  std::vector<Action> Scan(SectionId id) {
    const std::span<const Relocation> relocations = context_.sections[id].relocations;
    std::vector<Action> actions(relocations.size(), Action::kNothing);
    for (size_t i = 0; i < relocations.size(); ++i) {
      const Section& section = context_.sections[id];
      actions[i] = Choose({id, relocations[i], CheckedKind(context_, section, relocations[i]),
                           context_.TargetOf(section, relocations[i])});
      // These rewrites remove the call of __tls_get_addr, which has the next relocation.
      i += actions[i] == Action::kLocalDynamicToLocalExec ||
           actions[i] == Action::kGeneralDynamicToLocalExec ||
           actions[i] == Action::kGeneralDynamicToInitialExec;
    }
    return actions;
  }

  Action Choose(const Site& site) {
    const Action action = site.kind.action;
    if (action == Action::kNothing || !CheckTarget(site)) return Action::kNothing;
    if (IsThreadLocal(action)) return ChooseThreadLocal(site);
    const Symbol& symbol = context_.symbols[site.target];
    if (symbol.type == STT_GNU_IFUNC && !symbol.preemptible && symbol.defined())
      indirection_.NeedCanonicalPlt(site.target);
    switch (action) {
      case Action::kAbsolute: UseAbsoluteAddress(site); break;
      case Action::kPcRelative:
      case Action::kFromGot: UseRelativeAddress(site); break;
      case Action::kCall:
      case Action::kPltFromGot:
        if (symbol.preemptible) indirection_.NeedPlt(site.target);
        break;
      case Action::kGotPcRelative:
        if (CanBypassGot(site)) return Action::kBypassGot;
        [[fallthrough]];
      case Action::kGotEntry: indirection_.NeedGot(site.target, GotKind::kAddress); break;
      default: break;
    }
    return action;
  }

  bool CheckTarget(const Site& site) {
    const Symbol& symbol = context_.symbols[site.target];
    if (symbol.kind == Kind::kUndefined) {
      if (!symbol.required || MayStayUndefined(symbol)) return true;
      undefined_.push_back({site.target, site.section, site.relocation.offset});
      return false;
    }
    if (symbol.kind == Kind::kDiscarded) {
      // The exception table of a dropped function is never read.
      if (!context_.sections[site.section].name.starts_with(".gcc_except_table"))
        Fail(site, "points into a section that was dropped");
      return false;
    }
    const bool tls = symbol.kind == Kind::kDefined
                         ? (context_.sections[symbol.section].flags & SHF_TLS) != 0
                         : symbol.type == STT_TLS;
    if (tls == IsThreadLocal(site.kind.action) || site.kind.action == Action::kSize) return true;
    Fail(site, tls ? "takes a thread-local variable for an ordinary one"
                   : "takes an ordinary variable for a thread-local one");
    return false;
  }

  bool MayStayUndefined(const Symbol& symbol) const {
    return context_.options.allow_undefined ||
           (context_.shared() && !context_.options.no_undefined && symbol.preemptible &&
            symbol.base_name() == symbol.name);
  }

  void UseAbsoluteAddress(const Site& site) {
    const Symbol& symbol = context_.symbols[site.target];
    if (site.kind.size == 8 && (context_.sections[site.section].flags & SHF_WRITE)) {
      indirection_.NeedPointer(site.section, site.relocation.offset, site.target,
                               site.relocation.addend);
    } else if (!context_.position_independent()) {
      UseRelativeAddress(site);
    } else if (symbol.kind != Kind::kAbsolute &&
               (symbol.kind != Kind::kUndefined || context_.shared())) {
      FailAsPositionDependent(site);
    }
  }

  // The code expects the symbol to lie in this module.
  void UseRelativeAddress(const Site& site) {
    const Symbol& symbol = context_.symbols[site.target];
    if (!symbol.preemptible) return;
    if (context_.shared()) return FailAsPositionDependent(site);
    if (symbol.kind != Kind::kShared) return;
    if (symbol.type == STT_FUNC) {
      indirection_.NeedCanonicalPlt(site.target);
    } else {
      indirection_.NeedCopy(site.target);
    }
  }

  bool CanBypassGot(const Site& site) const {
    const Symbol& symbol = context_.symbols[site.target];
    const uint32_t type = site.relocation.type;
    constexpr uint64_t kLargeSection = 0x10000000;  // SHF_X86_64_LARGE: may lie beyond 2 GiB
    return (type == R_X86_64_GOTPCRELX || type == R_X86_64_REX_GOTPCRELX) &&
           site.relocation.addend == -4 && !symbol.preemptible &&
           (symbol.kind == Kind::kBoundary ||
            (symbol.section && !(context_.sections[symbol.section].flags & kLargeSection))) &&
           Matches(site, Action::kBypassGot);
  }

  Action ChooseThreadLocal(const Site& site) {
    const Action action = context_.shared() ? site.kind.action : RelaxThreadLocal(site);
    if (!Matches(site, action)) Fail(site, "is not in the code sequence that the psABI requires");
    switch (action) {
      case Action::kLocalExec:
        if (context_.shared() || context_.symbols[site.target].kind == Kind::kShared)
          FailAsPositionDependent(site);
        break;
      case Action::kInitialExec:
      case Action::kGeneralDynamicToInitialExec:
      case Action::kDescriptorToInitialExec:
        indirection_.NeedGot(site.target, GotKind::kThreadOffset);
        break;
      case Action::kLocalDynamic: indirection_.NeedModuleGot(); break;
      case Action::kGeneralDynamic:
        indirection_.NeedGot(site.target, GotKind::kModuleAndOffset);
        break;
      case Action::kDescriptor: indirection_.NeedGot(site.target, GotKind::kDescriptor); break;
      default: break;
    }
    return action;
  }

  // The fastest model that an executable can use.
  Action RelaxThreadLocal(const Site& site) const {
    using enum Action;
    const bool own = !context_.symbols[site.target].preemptible;
    switch (site.kind.action) {
      case kInitialExec:
        return own && Matches(site, kInitialExecToLocalExec) ? kInitialExecToLocalExec
                                                             : kInitialExec;
      case kLocalDynamic: return kLocalDynamicToLocalExec;
      case kGeneralDynamic: return own ? kGeneralDynamicToLocalExec : kGeneralDynamicToInitialExec;
      case kDescriptor: return own ? kDescriptorToLocalExec : kDescriptorToInitialExec;
      case kDescriptorCall: return kDropDescriptorCall;
      default: return kLocalExec;
    }
  }

  bool Matches(const Site& site, Action action) const {
    return CanRewrite(action, context_.sections[site.section].contents, site.relocation.offset);
  }

  void FailAsPositionDependent(const Site& site) {
    if (context_.shared()) return Fail(site, "cannot be in a shared library; compile with -fPIC");
    Fail(site, "cannot be in this executable; compile with -fPIC, or link with -no-pie");
  }

  void Fail(const Site& site, std::string_view problem) {
    if (context_.errors.size() >= Context::kMostErrors) context_.StopOnErrors();
    context_.Error(Join({context_.Describe(context_.sections[site.section], site.relocation.offset),
                         ": relocation ", site.kind.name, " against '",
                         context_.symbols[site.target].name, "' ", problem}));
  }

  Context& context_;
  Indirection& indirection_;
  std::vector<UndefinedReference> undefined_;
};

}  // namespace

Plan ScanRelocations(Context& context, Indirection& indirection) {
  return Scanner(context, indirection).Run();
}

const RelocationKind& CheckedKind(const Context& context, const Section& section,
                                  const Relocation& relocation) {
  const RelocationKind& kind = KindOf(relocation.type);
  const uint64_t size = section.contents.size();
  if (kind.action == Action::kUnsupported) [[unlikely]] {
    throw FatalError(context.objects[section.object].name + ": unsupported relocation type " +
                     std::to_string(relocation.type));
  }
  if (relocation.offset > size || size - relocation.offset < kind.size) [[unlikely]] {
    throw FatalError(context.objects[section.object].name +
                     ": malformed ELF file: a relocation lies outside its section");
  }
  return kind;
}

}  // namespace huecc::linker
