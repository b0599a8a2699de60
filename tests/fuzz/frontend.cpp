// Fuzzes the preprocessor alone, and the whole front end. The input's length chooses the options.
#include "frontend/analyze.h"
#include "frontend/ast/attributes.h"
#include "frontend/ast/builtins.h"
#include "frontend/ast/dump.h"
#include "frontend/lower/lower.h"
#include "runtime/embedded.h"
#include "ssa/debug_info.h"
#include "ssa/verifier/verifier.h"
#include "tests/fuzz/targets.h"

namespace huecc::fuzz {
namespace {

using frontend::Standard;

frontend::LanguageOptions LanguageFor(std::string_view input) {
  switch (input.size() % 8) {
    case 0:
      return {.standard = Standard::kC89,
              .gnu = false,
              .pedantic = true,
              .gnu89_inline = true,
              .trigraphs = true};
    case 1:
    case 2:
    case 3: return {.standard = Standard::kC23, .debug_info = true};
    default: return {.optimizing = true};
  }
}

DiagnosticOptions ManyWarnings() {
  DiagnosticOptions options;
  options.warnings.ApplyOption("all");
  options.warnings.ApplyOption("extra");
  return options;
}

frontend::PreprocessorOptions WithEmbeddedHeaders() {
  return {
      .include_directories = {{.is_system = true, .embedded = runtime::Headers()}},
      .features = {[](std::string_view name) { return frontend::FindBuiltin(name).has_value(); },
                   frontend::HasAttribute, frontend::StandardAttributeVersion}};
}

struct OpenSource {
  OpenSource(std::string_view input, frontend::PreprocessorOptions settings)
      : language(LanguageFor(input)), options(std::move(settings)) {
    preprocessor.EnterMainFile("input.c", FileContents::Copy(input));
  }

  const frontend::LanguageOptions language;
  const frontend::PreprocessorOptions options;
  SourceManager sources;
  Interner names;
  Diagnostics diagnostics{sources, names, ManyWarnings()};
  frontend::Preprocessor preprocessor{language, options, sources, names, diagnostics};
};

}  // namespace

void Preprocess(std::string_view input) {
  frontend::PreprocessorOptions options = WithEmbeddedHeaders();
  options.is_assembly = input.size() % 7 == 0;
  options.print_definitions = input.size() % 7 == 1;
  options.is_preprocessed = input.size() % 7 == 2;
  OpenSource(input, std::move(options)).preprocessor.PrintAll();
}

void Compile(std::string_view input) {
  OpenSource source(input, WithEmbeddedHeaders());
  frontend::TranslationUnit unit(source.names);
  unit.keeps_whole_tree = input.size() % 3 == 0;
  frontend::Analyze(source.preprocessor, source.language, source.diagnostics, unit);
  if (source.diagnostics.has_errors()) return;
  if (unit.keeps_whole_tree) frontend::VerifyAst(unit);

  ssa::Module module(source.names);
  if (source.language.debug_info) {
    module.debug_info = std::make_shared<ssa::DebugInfo>(source.sources);
  }
  frontend::Lower(unit, source.language, source.diagnostics, module);
  if (!source.diagnostics.has_errors()) ssa::Verify(module);
}

}  // namespace huecc::fuzz
