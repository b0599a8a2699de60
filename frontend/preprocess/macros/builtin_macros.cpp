// The macros whose replacement is computed, such as __LINE__, and the _Pragma operator.
#include <absl/strings/numbers.h>

#include <cstdlib>
#include <ctime>

#include "frontend/preprocess/directives/directives.h"
#include "frontend/preprocess/macros/expander.h"
#include "frontend/preprocess/spelling.h"
#include "support/errors.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr Error<> kMalformedPragmaOperator{"_Pragma takes one string literal in parentheses"};
constexpr Error<NameId> kMalformedQuery{"'%s' takes one name in parentheses"};
constexpr Error<NameId> kOnlyInConditions{"'%s' can only be used in #if and #elif"};

}  // namespace

std::string MapPrefix(std::span<const PrefixMapping> mappings, std::string_view path) {
  for (auto mapping = mappings.rbegin(); mapping != mappings.rend(); ++mapping) {
    if (path.starts_with(mapping->from)) {
      return mapping->to + std::string(path.substr(mapping->from.size()));
    }
  }
  return std::string(path);
}

bool Expander::ExpandBuiltin(Token& name, BuiltinMacro builtin) {
  const auto become = [&](TokenKind kind, const std::string& spelling) {
    name.kind = kind;
    name.name = environment_.names.Intern(spelling);
    return false;
  };
  const auto number = [&](uint32_t value) { return become(kNumber, std::to_string(value)); };
  const auto string = [&](std::string_view text) { return become(kString, Quote(text)); };
  const auto path = [&](std::string_view text) {
    return string(MapPrefix(environment_.options.prefix_mappings, text));
  };
  const std::string_view file = files_.current().segment.name;
  switch (builtin) {
    case BuiltinMacro::kFile: return path(file);
    case BuiltinMacro::kFileName: return string(BaseNameOf(file));
    case BuiltinMacro::kBaseFile: return path(files_.main_file().segment.name);
    case BuiltinMacro::kLine: return number(environment_.sources.PositionOf(name.location).line);
    case BuiltinMacro::kCounter: return number(counter_++);
    case BuiltinMacro::kIncludeLevel: return number(files_.depth() - 1);
    case BuiltinMacro::kDate: return string(FormatTime("%b %e %Y"));
    case BuiltinMacro::kTime: return string(FormatTime("%T"));
    case BuiltinMacro::kTimestamp: return string(FormatTime("%a %b %e %T %Y"));
    case BuiltinMacro::kPragma: return ExpandPragmaOperator(name);
    case BuiltinMacro::kHasBuiltin:
    case BuiltinMacro::kHasAttribute:
    case BuiltinMacro::kHasStandardAttribute: return number(AnswerQuery(name, builtin));
    default:  // the rest are operators of #if, which evaluates them
      if (!files_.scanner().in_directive()) {
        environment_.diagnostics.Report(name.location, kOnlyInConditions, name.name);
      }
      return false;
  }
}

// In an argument it waits for the rescan, so that it acts where the argument ends up.
bool Expander::ExpandPragmaOperator(const Token& name) {
  if (argument_depth_ != 0 || files_.scanner().in_directive()) return false;
  Token string;
  Token close;
  ++argument_depth_;
  if (ConsumeLeftParen()) Next(string);
  if (string.Is(kString)) Next(close);
  --argument_depth_;
  if (!close.Is(kRightParen)) {
    environment_.diagnostics.Report(name.location, kMalformedPragmaOperator);
    return true;
  }
  Buffer tokens;
  Scanner::ScanAll(environment_, Destringize(environment_.Spelling(string)), name.location, tokens);
  directives_.pragmas().Run(name.location, tokens);
  return true;
}

// query: '(' [vendor '::'] name ')'
int Expander::AnswerQuery(const Token& name, BuiltinMacro query) {
  Buffer operand;
  Token token;
  if (ConsumeLeftParen()) {
    // The operand is expanded, but the depth keeps queries within queries from nesting forever.
    const bool expands = ++argument_depth_ < 100;
    while (expands ? Next(token) : NextUnexpanded(token),
           token.Is(kIdentifier) || token.Is(kColon)) {
      operand.push_back(token);
    }
    --argument_depth_;
  }
  if (!token.Is(kRightParen) || (operand.size() != 1 && operand.size() != 4)) {
    environment_.diagnostics.Report(name.location, kMalformedQuery, name.name);
    return 0;
  }
  const FeatureQueries& features = environment_.options.features;
  const std::string_view subject = environment_.Spelling(operand.back());
  const std::string_view vendor = operand.size() == 4 ? environment_.Spelling(operand[0]) : "";
  if (features.has_builtin == nullptr) return 0;
  if (query == BuiltinMacro::kHasBuiltin) return features.has_builtin(subject);
  if (!vendor.empty())
    return (vendor == "gnu" || vendor == "__gnu__") && features.has_attribute(subject);
  return query == BuiltinMacro::kHasAttribute ? features.has_attribute(subject)
                                              : features.standard_attribute_version(subject);
}

// SOURCE_DATE_EPOCH makes builds reproducible, as it does with gcc.
std::string Expander::FormatTime(const char* format) {
  const char* const fixed = std::getenv("SOURCE_DATE_EPOCH");
  if (!start_time_) start_time_ = std::time(nullptr);
  time_t seconds = *start_time_;
  if (fixed != nullptr && (!absl::SimpleAtoi(fixed, &seconds) || seconds < 0))
    throw FatalError("SOURCE_DATE_EPOCH is not a number of seconds");
  tm parts{};
  (fixed != nullptr ? gmtime_r : localtime_r)(&seconds, &parts);
  char text[64];
  return {text, std::strftime(text, sizeof text, format, &parts)};
}

}  // namespace huecc::frontend
