#include "driver/flag_actions.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>

#include "support/errors.h"

namespace huecc::driver {

using frontend::StackProtector;
using frontend::Standard;

void RefuseValue(const FlagUse& use) {
  throw FatalError("unsupported value '" + use.value + "' in '" + std::string(use.text) + "'");
}

unsigned Number(const FlagUse& use) {
  unsigned number = 0;
  const auto [end, error] =
      std::from_chars(use.value.data(), use.value.data() + use.value.size(), number);
  if (error != std::errc() || *end != '\0') RefuseValue(use);
  return number;
}

const std::string& PathOf(const FlagUse& use) {
  if (use.value.empty())
    throw FatalError("'" + std::string(use.text) + "' needs the name of a file");
  return use.value;
}

std::vector<std::string> CommaSeparated(const FlagUse& use) {
  return absl::StrSplit(use.value, ',');
}

void StopAt(Options& options, Goal goal) { options.goal = std::min(options.goal, goal); }

void Emit(Options& options, const FlagUse& use) {
  const bool is_graph = use.value.starts_with("dot");
  if (is_graph) {
    options.explain.graphs =
        Choose<GraphChoice>(use, {{"dot", {true, true, true}},
                                  {"dot-cfg", {.cfg = true}},
                                  {"dot-dominators", {.dominators = true}},
                                  {"dot-interference", {.interference = true}}});
  }
  StopAt(options, is_graph ? Goal::kObject
                           : Choose<Goal>(use, {{"tokens", Goal::kTokens},
                                                {"ast", Goal::kAst},
                                                {"ssa", Goal::kSsa},
                                                {"asm", Goal::kAssembly}}));
  if (options.output.empty()) options.output = "-";
}

void WantRemarks(Options& options, const FlagUse& use) {
  std::vector<std::string>& topics = options.explain.remark_topics;
  if (!use.text.starts_with("--remarks="))
    return topics.assign(kRemarkTopics.begin(), kRemarkTopics.end());
  for (const std::string& topic : CommaSeparated(use)) {
    if (!std::ranges::contains(kRemarkTopics, topic)) RefuseValue(use);
    topics.push_back(topic);
  }
}

void SetPhiPlacement(Options& options, const FlagUse& use) {
  const auto* const name = std::ranges::find(ssa::kPhiPlacementNames, use.value);
  if (name == ssa::kPhiPlacementNames.end()) RefuseValue(use);
  options.phi_placement = static_cast<ssa::PhiPlacement>(name - ssa::kPhiPlacementNames.begin());
}

void SetSpillHeuristic(Options& options, const FlagUse& use) {
  using enum regalloc::SpillHeuristic;
  options.code.allocation.spill_heuristic =
      Choose<regalloc::SpillHeuristic>(use, {{"next-use", kNextUse},
                                             {"cost-over-degree", kCostOverDegree},
                                             {"uses", kUses},
                                             {"loop-depth", kLoopDepth},
                                             {"profile", kProfile}});
}

void SetCoalescing(Options& options, const FlagUse& use) {
  using enum regalloc::Coalescing;
  options.code.allocation.coalescing =
      Choose<regalloc::Coalescing>(use, {{"none", kNone},
                                         {"quick", kQuick},
                                         {"briggs", kBriggs},
                                         {"george", kGeorge},
                                         {"iterated", kIterated},
                                         {"aggressive", kAggressive}});
}

void ForceKind(ParsedFlags& options, const FlagUse& use) {
  options.forced_kind =
      Choose<std::optional<InputKind>>(use, {{"c", InputKind::kC},
                                             {"c-header", InputKind::kHeader},
                                             {"cpp-output", InputKind::kPreprocessedC},
                                             {"ssa", InputKind::kSsa},
                                             {"assembler", InputKind::kAssembly},
                                             {"assembler-with-cpp", InputKind::kAssemblyWithCpp},
                                             {"none", std::nullopt}});
}

void SetStandard(Options& options, const FlagUse& use) {
  options.language.gnu = use.value.starts_with("gnu");
  const size_t year = use.value.starts_with("iso9899:") ? 10 : options.language.gnu ? 3 : 1;
  if (year > use.value.size() || (year == 1 && use.value[0] != 'c')) RefuseValue(use);
  options.language.standard =
      Choose<Standard>({use.text, use.value.substr(year)}, {{"89", Standard::kC89},
                                                            {"90", Standard::kC89},
                                                            {"9409", Standard::kC89},
                                                            {"99", Standard::kC99},
                                                            {"9x", Standard::kC99},
                                                            {"11", Standard::kC11},
                                                            {"1x", Standard::kC11},
                                                            {"17", Standard::kC17},
                                                            {"18", Standard::kC17},
                                                            {"23", Standard::kC23},
                                                            {"2x", Standard::kC23},
                                                            {"24", Standard::kC23}});
}

void SetLevel(ParsedFlags& options, const FlagUse& use) {
  options.has_level = true;
  const std::string& level = use.value;
  options.passes.prefers_size = level == "s" || level == "z";
  options.passes.level = level.empty() || level == "g" ? 1
                         : options.passes.prefers_size ? 2
                         : level == "fast" ? 3
                                           : static_cast<int>(std::min(Number(use), 3U));
}

void AddDirective(Options& options, std::string_view directive, const std::string& text) {
  // The empty comment keeps a final backslash from joining the next line.
  options.preprocessor.command_line_directives.append(directive).append(text, 0, text.find('\n'));
  options.preprocessor.command_line_directives += text.ends_with('\\') ? "/**/\n" : "\n";
}

void Define(Options& options, std::string definition) {
  const size_t equals = definition.find('=');
  AddDirective(
      options, "#define ",
      equals == std::string::npos ? definition + " 1" : definition.replace(equals, 1, " "));
}

void WantDependencies(Options& options, const FlagUse& use) {
  options.dependencies.is_wanted = true;
  options.dependencies.lists_system_headers = !use.text.starts_with("-MM");
  if (use.text.ends_with('D')) return;
  options.dependencies.replaces_output = true;
  options.preprocessor.print_tokens = false;
  StopAt(options, Goal::kPreprocess);
}

void MapPrefix(Options& options, const FlagUse& use) {
  const size_t equals = use.value.rfind('=');
  if (equals == std::string::npos) RefuseValue(use);
  const frontend::PrefixMapping mapping{use.value.substr(0, equals), use.value.substr(equals + 1)};
  if (!use.text.starts_with("-fdebug")) options.preprocessor.prefix_mappings.push_back(mapping);
  if (!use.text.starts_with("-fmacro")) options.debug_prefix_mappings.push_back(mapping);
}

void SetWarning(Options& options, const FlagUse& use) {
  if (!options.diagnostics.warnings.ApplyOption(use.value)) {
    throw FatalError("unknown warning option '" + std::string(use.text) + "'");
  }
  if (use.value == "pedantic" || use.value == "error=pedantic") options.language.pedantic = true;
}

void BePedantic(Options& options, const FlagUse& use) {
  SetWarning(options, {use.text, "pedantic"});
  if (use.text.ends_with("errors")) options.diagnostics.warnings.MakeRequiredErrors();
}

void SetPic(Options& options, bool pic, bool pie) {
  options.language.pic = pic;
  options.language.pie = pie;
}

void SetVisibility(Options& options, const FlagUse& use) {
  options.language.visibility = frontend::VisibilityNamed(use.value);
  if (options.language.visibility == frontend::Visibility::kUnspecified) RefuseValue(use);
}

void Protect(Options& options, const FlagUse& use) {
  options.language.stack_protector = !use.on                        ? StackProtector::kNone
                                     : use.text.ends_with("strong") ? StackProtector::kStrong
                                     : use.text.ends_with("all")    ? StackProtector::kAll
                                                                    : StackProtector::kBuffers;
}

void PassToLinker(Options& options, const std::vector<std::string>& words) {
  for (const std::string& word : words) options.inputs.push_back({InputKind::kLinkerWord, word});
}

void OmitFromLink(Options& options, const FlagUse& use) {
  if (use.text != "-nodefaultlibs") options.link.start_files = false;
  if (use.text != "-nostartfiles") options.link.default_libraries = false;
}

}  // namespace huecc::driver
