#include "driver/explain/explainer.h"

#include <algorithm>

#include "driver/explain/graphs.h"
#include "driver/explain/page.h"
#include "driver/explain/recorder.h"
#include "driver/explain/syntax.h"
#include "support/errors.h"
#include "support/version.h"

namespace huecc::driver::explain {
namespace {

// Unless functions are named, a page takes about this many instructions, counted after lowering.
constexpr size_t kPageCapacity = 25000;

bool Lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::contains(names, name);
}

}  // namespace

struct Explainer::Watched {
  ssa::SymbolId symbol;
  Trace trace;
  // The back end takes the function out of the module, and has instructions of its own.
  const ssa::Function* machine_function = nullptr;
  ssa::PrintOptions notation{.renumber = false};
  std::optional<Recorder> recorder;
  std::optional<FunctionGraphs> graphs;
};

Explainer::Explainer(const Options& options, ssa::Module& module, Diagnostics& diagnostics,
                     const frontend::TranslationUnit* unit, std::span<const frontend::Token> tokens)
    : options_(options),
      settings_(options.explain),
      module_(module),
      diagnostics_(diagnostics),
      watched_(module.symbols.size()) {
  chosen_ = ChooseFunctions();
  if (settings_.has_page()) source_table_ = std::make_unique<SourceTable>(diagnostics.sources());
  size_t recorded_size = 0;
  for (const ssa::SymbolId symbol : chosen_) {
    Watched& watched = *(watched_[symbol] = std::make_unique<Watched>());
    watched.symbol = symbol;
    if (settings_.graphs.any()) watched.graphs.emplace(settings_.graphs);
    const size_t size = BodyOf(symbol).value_count();
    const bool fits =
        recorded_size == 0 || recorded_size + size <= kPageCapacity || !settings_.functions.empty();
    if (settings_.has_page() && fits) {
      recorded_size += size;
      watched.recorder.emplace(RecordSyntax(unit, tokens, BodyOf(symbol).location, *source_table_),
                               *source_table_);
    } else {
      unrecorded_.emplace_back(module.NameOf(symbol));
      ++left_out_count_;
    }
    watched.trace = Trace(std::bind_front(&Explainer::OnEvent, this, std::ref(watched)),
                          watched.recorder || settings_.graphs.interference);
    module.traces.Grow(symbol) = &watched.trace;
    AfterStage("lower", BodyOf(symbol));
  }
}

Explainer::~Explainer() = default;

// In the order of the source, but those of the main file first.
std::vector<ssa::SymbolId> Explainer::ChooseFunctions() {
  const SourceManager& sources = diagnostics_.sources();
  std::vector<ssa::SymbolId> chosen;
  for (const ssa::Function& function : module_.functions) {
    const std::string_view name = module_.NameOf(function.symbol);
    const bool is_library = sources.IsInSystemHeader(sources.InvocationOf(function.location));
    if (settings_.functions.empty() ? !is_library : Lists(settings_.functions, name)) {
      chosen.push_back(function.symbol);
    } else if (!is_library) {
      unrecorded_.emplace_back(name);
    }
  }
  std::ranges::stable_sort(chosen, {}, [&](ssa::SymbolId symbol) {
    const SourceLocation location = BodyOf(symbol).location;
    return std::pair(!sources.IsInMainFile(location), sources.InvocationOf(location));
  });
  return chosen;
}

void Explainer::AfterStage(std::string_view stage, const ssa::Function& function,
                           const ssa::PrintOptions* notation) {
  if (!module_.TraceOf(function)) return;
  Watched& watched = *watched_[function.symbol];
  if (notation) {
    watched.machine_function = &function;
    watched.notation = *notation;
  }
  if (watched.recorder) watched.recorder->AfterStage(stage, {module_, function, watched.notation});
  if (watched.graphs && stage == "regalloc")
    watched.graphs->DrawInterference({module_, function, watched.notation});
}

void Explainer::AfterOptimizing() {
  for (const ssa::SymbolId symbol : chosen_) {
    std::optional<FunctionGraphs>& graphs = watched_[symbol]->graphs;
    if (graphs && module_.symbols[symbol].function) graphs->DrawBlocks(module_, BodyOf(symbol));
  }
}

std::vector<std::string> Explainer::FunctionNames() const {
  std::vector<std::string> names;
  names.reserve(chosen_.size());
  for (const ssa::SymbolId symbol : chosen_) names.emplace_back(module_.NameOf(symbol));
  return names;
}

void Explainer::OnEvent(Watched& watched, Trace::Event event) {
  const ssa::Function& function =
      watched.machine_function ? *watched.machine_function : BodyOf(watched.symbol);
  std::optional<Remark> remark = RemarkOf(event, module_, function, diagnostics_.sources());
  if (watched.recorder)
    watched.recorder->Record(event, remark, {module_, function, watched.notation});
  if (remark && Lists(settings_.remark_topics, remark->topic()))
    remarks_.push_back(std::move(*remark));
  if (watched.graphs) watched.graphs->Record(std::move(event));
}

void Explainer::PrintRemarks() {
  explain::PrintRemarks(std::move(remarks_), module_, diagnostics_);
}

std::string Explainer::Page() {
  if (chosen_.empty())
    throw FatalError(settings_.functions.empty()
                         ? "there is no function to explore; an unused static one is not compiled"
                         : NoSuchFunction(settings_.functions[0]));
  if (left_out_count_ != 0) {
    diagnostics_.Inform(SourceLocation(), "the page is full, and leaves out " +
                                              std::to_string(left_out_count_) + " of " +
                                              std::to_string(chosen_.size()) +
                                              " functions; choose with --functions=NAME,...");
  }
  const passes::Options& passes = options_.passes;
  Json recording{{"compiler", "huecc " HUECC_VERSION},
                 {"level", passes.prefers_size ? "-Os" : "-O" + std::to_string(passes.level)},
                 {"placement", ssa::kPhiPlacementNames[static_cast<int>(module_.phi_placement)]},
                 {"unrecorded", unrecorded_}};
  for (const ssa::SymbolId symbol : chosen_) {
    if (std::optional<Recorder>& recorder = watched_[symbol]->recorder) {
      recording["functions"].emplace_back(recorder->Finish())["name"] = module_.NameOf(symbol);
    }
  }
  recording["files"] = std::move(source_table_->files());
  return MakePage(settings_.page_path,
                  recording.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string Explainer::Graphs() const {
  std::string clusters;
  for (const ssa::SymbolId symbol : chosen_) clusters += watched_[symbol]->graphs->clusters();
  return MakeDotFile(clusters);
}

}  // namespace huecc::driver::explain
