#include "driver/compilation.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "codegen/assembler/assembly_error.h"
#include "codegen/object/module_writer.h"
#include "driver/dependencies.h"
#include "driver/profiles.h"
#include "driver/whole_program.h"
#include "frontend/analyze.h"
#include "frontend/ast/attributes.h"
#include "frontend/ast/builtins.h"
#include "frontend/ast/dump.h"
#include "frontend/lower/lower.h"
#include "regalloc/exchange/color_file.h"
#include "ssa/debug_info.h"
#include "ssa/interpreter/interpreter.h"
#include "ssa/text/parser.h"
#include "ssa/text/printer.h"
#include "ssa/verifier/verifier.h"
#include "support/activity.h"
#include "support/errors.h"
#include "support/version.h"

namespace huecc::driver {
namespace {

constexpr frontend::FeatureQueries kFeatures{
    [](std::string_view name) { return frontend::FindBuiltin(name).has_value(); },
    frontend::HasAttribute, frontend::StandardAttributeVersion};

constexpr Error<std::string_view> kFromBackEnd{"%s"};

// At once, so that it is there even if the next stage crashes.
void Dump(std::string_view stage, const std::string& text) {
  PrintToStandardError("; after " + std::string(stage) + '\n' + text + '\n');
}

std::string ListTokens(frontend::Preprocessor& preprocessor, const SourceManager& sources,
                       const Interner& names) {
  std::string text;
  for (frontend::Token token;
       preprocessor.Next(token), !token.Is(frontend::TokenKind::kEndOfFile);) {
    const auto [file, line, column] = sources.PositionOf(token.location);
    absl::StrAppendFormat(&text, "%s:%d:%d\t%s\t%s\n", std::string(file), line, column,
                          std::string(CategoryOf(token.kind)),
                          std::string(SpellingOf(token, names)));
  }
  return text;
}

}  // namespace

Compilation::Compilation(const Options& options, const Input& input, unsigned thread_count)
    : options_(options), input_(input), thread_count_(thread_count) {
  if (options.time_report) time_report_.emplace();
}

Product Compilation::Run(const std::string& make_target) {
  make_target_ = make_target;
  return Conclude([&] { RunStages(); });
}

Product Compilation::Run(const linker::IrGroup& group) {
  return Conclude([&] {
    BeginStage("merge");
    CreateModule();
    MergeIr(group, *module_, sources_);
    Optimize();
    Generate();
  });
}

Product Compilation::Conclude(const std::function<void()>& stages) {
  product_.Guard(stages);
  product_.messages.insert(0, diagnostics_.text());
  if (options_.lists_headers) product_.messages.insert(0, ListHeaders(sources_));
  if (diagnostics_.has_errors()) product_.Fail(Status::kError, "");
  if (time_report_) {
    time_report_->Lap(stage_);
    product_.messages += time_report_->Print(DisplayName());
  }
  return std::move(product_);
}

void Compilation::RunStages() {
  BeginStage("read");
  FileContents contents = FileContents::Read(input_.text);
  if (input_.kind == InputKind::kAssembly) return Assemble(contents.text());
  if (input_.kind == InputKind::kGraph) return ColorGraph(contents.text());
  const bool is_ssa = input_.kind == InputKind::kSsa;
  if (!(is_ssa ? ReadSsa(std::move(contents)) : ReadC(std::move(contents)))) return;
  UseAndGenerateProfile(options_, input_, *module_, diagnostics_);
  Optimize();
  if (explainer_) explainer_->AfterOptimizing();
  if (options_.goal == Goal::kSsa) {
    BeginStage("print");
    product_.contents = ssa::PrintModule(*module_);
  } else if (options_.goal != Goal::kInterpret) {
    Generate();
  }
  if (explainer_ && !diagnostics_.has_errors()) FinishExplaining();
  if (options_.goal == Goal::kInterpret) Interpret();
}

// From here on the process is the program's: so are its crashes and its exit status.
void Compilation::Interpret() {
  BeginStage("interpret");
  PrintToStandardError(diagnostics_.text());
  StopReportingCrashes();
  std::vector<std::string> arguments = options_.program_arguments;
  arguments.insert(arguments.begin(), input_.text);
  product_.Guard([&] { ssa::Interpret(*module_, arguments); });
  std::fflush(nullptr);
  PrintToStandardError(product_.messages);
  std::_Exit(static_cast<int>(product_.status));
}

void Compilation::Assemble(std::string_view text) {
  BeginStage("assemble");
  product_.contents =
      options_.goal < Goal::kObject ? std::string(text) : codegen::Assemble(text, DisplayName());
}

void Compilation::ColorGraph(std::string_view text) {
  BeginStage("color");
  product_.contents = regalloc::ColorFile(DisplayName(), text, options_.code.allocation);
}

bool Compilation::ReadC(FileContents contents) {
  frontend::PreprocessorOptions settings = options_.preprocessor;
  settings.features = kFeatures;
  settings.is_assembly = input_.kind == InputKind::kAssemblyWithCpp;
  settings.is_preprocessed |= input_.kind == InputKind::kPreprocessedC;
  frontend::Preprocessor preprocessor(options_.language, settings, sources_, names_, diagnostics_);
  const size_t source_size = contents.text().size();
  preprocessor.EnterMainFile(DisplayName(), std::move(contents));

  bool has_module = false;
  if (options_.goal == Goal::kPreprocess || settings.is_assembly) {
    BeginStage("preprocess");
    product_.contents = preprocessor.PrintAll();
    if (settings.is_assembly && !diagnostics_.has_errors()) Assemble(product_.contents);
  } else if (options_.goal == Goal::kTokens) {
    product_.contents = ListTokens(preprocessor, sources_, names_);
  } else {
    has_module = Translate(preprocessor, source_size);
  }
  for (const frontend::Dependency& file : preprocessor.dependencies()) {
    product_.files_read.push_back({std::string(file.path), file.identity});
  }
  if (options_.dependencies.is_wanted) {
    product_.make_rule = MakeRule(options_.dependencies, make_target_, preprocessor.dependencies());
  }
  return has_module;
}

bool Compilation::Translate(frontend::Preprocessor& preprocessor, size_t source_size) {
  BeginStage("parse");
  frontend::TranslationUnit unit(names_);
  unit.ReserveForSource(source_size);
  unit.keeps_whole_tree = options_.verify || options_.goal == Goal::kAst;
  std::vector<frontend::Token> tokens;
  if (options_.explain.has_page()) preprocessor.KeepTokens(tokens);
  frontend::Analyze(preprocessor, options_.language, diagnostics_, unit);
  if (diagnostics_.has_errors()) return false;
  if (options_.verify) frontend::VerifyAst(unit);
  if (options_.goal == Goal::kAst) product_.contents = frontend::PrintAst(unit);
  if (options_.goal < Goal::kSsa) return false;

  BeginStage("lower");
  CreateModule();
  module_->source_file = names_.Intern(DisplayName());
  if (options_.language.debug_info) RequestDebugInfo();
  frontend::Lower(unit, options_.language, diagnostics_, *module_);
  if (diagnostics_.has_errors()) return false;
  StartExplaining(&unit, tokens);
  return true;
}

bool Compilation::ReadSsa(FileContents contents) {
  BeginStage("parse");
  CreateModule();
  if (!ssa::ReadModule(DisplayName(), std::move(contents), sources_, diagnostics_, *module_))
    return false;
  StartExplaining(nullptr, {});
  return options_.goal >= Goal::kSsa;
}

void Compilation::CreateModule() {
  module_.emplace(names_);
  module_->is_for_library = options_.language.pic && !options_.language.pie;
  module_->is_interposable = module_->is_for_library && options_.semantic_interposition;
  module_->phi_placement = options_.phi_placement;
}

void Compilation::RequestDebugInfo() {
  ssa::DebugInfo& info = *(module_->debug_info = std::make_shared<ssa::DebugInfo>(sources_));
  info.is_optimized = options_.language.optimizing;
  info.producer = names_.Intern("huecc " HUECC_VERSION);
  info.directory = names_.Intern(std::filesystem::current_path().native());
  for (const auto& [from, to] : options_.debug_prefix_mappings) {
    info.prefix_mappings.push_back({names_.Intern(from), names_.Intern(to)});
  }
}

void Compilation::StartExplaining(const frontend::TranslationUnit* unit,
                                  std::span<const frontend::Token> tokens) {
  if (!options_.explain.any()) return;
  explainer_.emplace(options_, *module_, diagnostics_, unit, tokens);
  product_.explained_functions = explainer_->FunctionNames();
  thread_count_ = 1;
}

void Compilation::FinishExplaining() {
  BeginStage("explain");
  explainer_->PrintRemarks();
  if (options_.explain.has_page()) product_.page = explainer_->Page();
  if (options_.explain.graphs.any()) product_.contents = explainer_->Graphs();
}

void Compilation::Optimize() {
  if (options_.verify) ssa::Verify(*module_);
  if (IsDumpedAfter("lower")) Dump("lower", ssa::PrintModule(*module_));
  BeginStage("optimize");
  passes::Options settings = options_.passes;
  if (!options_.statistics_path.empty()) {
    product_.statistics = {DisplayName()};
    product_.statistics->Watch(*module_, sources_);
    settings.statistics = &product_.statistics->module_steps;
  }
  settings.thread_count = thread_count_;
  if (options_.verify || explainer_ || !options_.dump_after.empty()) {
    settings.after_step = std::bind_front(&Compilation::AfterStep, this);
  }
  if (time_report_) settings.report_time = std::bind_front(&TimeReport::Add, &*time_report_);
  if (options_.stores_ir && options_.passes.level > 0 && options_.goal >= Goal::kObject) {
    settings.after_early_steps = [&] { stored_ir_ = StoreIr(options_, *module_); };
  }
  passes::Optimize(*module_, settings);
  if (options_.verify) ssa::Verify(*module_);
}

void Compilation::Generate() {
  BeginStage("write");
  codegen::Options settings = options_.code;
  settings.counting.sources = &sources_;
  settings.thread_count = thread_count_;
  if (explainer_ || !options_.dump_after.empty()) {
    settings.after_stage = [&](std::string_view stage, const ssa::Function& function,
                               const ssa::PrintOptions& notation) {
      if (IsDumpedAfter(stage)) Dump(stage, ssa::PrintFunction(*module_, function, notation));
      if (explainer_) explainer_->AfterStage(stage, function, &notation);
    };
  }
  if (time_report_) settings.report_time = std::bind_front(&TimeReport::Add, &*time_report_);
  try {
    product_.contents = codegen::GenerateCode(*module_, settings);
    if (!stored_ir_.empty()) linker::AttachIr(product_.contents, KindOfIr(options_), stored_ir_);
  } catch (const codegen::AssemblyError& error) {
    if (error.location && !sources_.SegmentOf(sources_.InvocationOf(error.location)).file) {
      throw FatalError(error.what());  // merged IR has no text to quote
    }
    diagnostics_.Report(error.location, kFromBackEnd, error.what());
  }
}

void Compilation::BeginStage(std::string_view stage) {
  if (time_report_ && !stage_.empty()) time_report_->Lap(stage_);
  stage_ = stage;
  current_activity = {stage};
}

void Compilation::AfterStep(std::string_view step, const ssa::Function& function) {
  current_activity = {step, module_->NameOf(function.symbol)};
  if (IsDumpedAfter(step)) Dump(step, ssa::PrintFunction(*module_, function));
  if (options_.verify) ssa::Verify(*module_, function);
  if (explainer_) explainer_->AfterStage(step, function);
}

bool Compilation::IsDumpedAfter(std::string_view step) const {
  return std::ranges::any_of(options_.dump_after, [&](const std::string& name) {
    return name == "all" || passes::Selects(name, step);
  });
}

}  // namespace huecc::driver
