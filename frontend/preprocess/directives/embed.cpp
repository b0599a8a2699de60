// #embed and __has_embed (C23 6.10.4): a file's bytes as a list of numbers.
#include <array>

#include "frontend/preprocess/directives/condition.h"
#include "frontend/preprocess/directives/directives.h"
#include "frontend/preprocess/macros/expander.h"

namespace huecc::frontend {
namespace {

using enum TokenKind;

constexpr size_t kMaxEmbeddedBytes = 32 << 20;

constexpr Error<std::string_view> kResourceNotFound{"cannot find the file '%s' to embed"};
constexpr Error<std::string_view> kResourceTooLarge{"'%s' is larger than #embed's limit of 32 MiB"};
constexpr Error<NameId> kUnknownParameter{"unknown #embed parameter '%s'"};
constexpr Error<> kMalformedParameter{"expected an #embed parameter, such as limit(16)"};
constexpr Error<> kNegativeLimit{"the limit of an #embed cannot be negative"};
constexpr Error<> kNestedEmbed{"__has_embed cannot be used in the limit of another"};

// Each parameter may also be spelled like __limit__.
std::string_view WithoutUnderscores(std::string_view name) {
  const bool has_them = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return has_them ? name.substr(2, name.size() - 4) : name;
}

// Reads up to the parenthesis that closes the one just read.
bool ReadBalanced(Expander& expander, std::vector<Token>& tokens) {
  Token token;
  for (int depth = 0; expander.Next(token), !token.Is(kEndOfLine); tokens.push_back(token)) {
    if (token.Is(kLeftParen)) ++depth;
    if (token.Is(kRightParen) && depth-- == 0) return true;
  }
  return false;
}

void AppendNumbers(std::string_view bytes, SourceLocation location, Interner& names,
                   std::vector<Token>& tokens) {
  std::array<NameId, 256> spellings;
  for (size_t value = 0; value < spellings.size(); ++value) {
    spellings[value] = names.Intern(std::to_string(value));
  }
  for (const uint8_t byte : bytes) {
    tokens.push_back({.kind = kNumber, .location = location, .name = spellings[byte]});
    tokens.push_back({.kind = kComma, .location = location});
  }
  tokens.pop_back();
}

}  // namespace

void Directives::Embed() {
  std::optional<EmbedRequest> request = ReadEmbedRequest(kEndOfLine);
  EndLine();
  if (!request) return;
  if (const std::optional<Token>& unknown = request->unknown_parameter) {
    return diagnostics().Report(unknown->location, kUnknownParameter, unknown->name);
  }
  const HeaderName& name = request->name;
  const auto path = headers_.FindResource(name, files_.current().header.id);
  if (!path) return diagnostics().Report(name.location, kResourceNotFound, name.text);
  headers_.AddDependency(*path, false);
  const FileContents contents =
      FileContents::ReadPrefix(*path, std::min<uint64_t>(request->limit, kMaxEmbeddedBytes + 1));
  const std::string_view bytes = contents.text();
  if (bytes.size() > kMaxEmbeddedBytes) {
    return diagnostics().Report(name.location, kResourceTooLarge, name.text);
  }
  std::vector<Token> tokens = std::move(bytes.empty() ? request->if_empty : request->prefix);
  if (!bytes.empty()) {
    tokens.reserve(tokens.size() + 2 * bytes.size() + request->suffix.size());
    AppendNumbers(bytes, name.location, environment_.names, tokens);
    tokens.append_range(request->suffix);
  }
  if (!tokens.empty()) tokens.front().flags |= Token::kStartsLine;
  expander_.Insert(std::move(tokens));
}

Directives::EmbedStatus Directives::HasEmbed() {
  const std::optional<EmbedRequest> request = ReadEmbedRequest(kRightParen);
  if (!request || request->unknown_parameter) return EmbedStatus::kNotFound;
  const auto path = headers_.FindResource(request->name, files_.current().header.id);
  if (!path) return EmbedStatus::kNotFound;
  const bool is_empty = request->limit == 0 || FileContents::ReadPrefix(*path, 1).text().empty();
  return is_empty ? EmbedStatus::kEmpty : EmbedStatus::kFound;
}

std::optional<Directives::EmbedRequest> Directives::ReadEmbedRequest(TokenKind terminator) {
  if (is_reading_embed_) {
    diagnostics().Report(scanner().location(), kNestedEmbed);
    return std::nullopt;
  }
  std::optional<HeaderName> name = expander_.ReadHeaderName();
  if (!name) return std::nullopt;
  EmbedRequest request{std::move(*name)};
  Token token;
  expander_.Next(token);
  while (!token.Is(terminator)) {
    if (!ReadEmbedParameter(token, request)) {
      diagnostics().Report(token.location, kMalformedParameter);
      return std::nullopt;
    }
  }
  return request;
}

// parameter: [vendor '::'] name ['(' tokens ')']
bool Directives::ReadEmbedParameter(Token& token, EmbedRequest& request) {
  if (!token.Is(kIdentifier)) return false;
  const Token parameter = token;
  const std::string_view name = WithoutUnderscores(environment_.Spelling(parameter));
  std::vector<Token> ignored;
  std::vector<Token>* const tokens = name == "prefix"     ? &request.prefix
                                     : name == "suffix"   ? &request.suffix
                                     : name == "if_empty" ? &request.if_empty
                                                          : &ignored;
  expander_.Next(token);
  if (tokens == &ignored && name != "limit") {
    request.unknown_parameter = parameter;
    while (token.Is(kColon) || token.Is(kIdentifier)) expander_.Next(token);
    if (!token.Is(kLeftParen)) return true;
  }
  if (!token.Is(kLeftParen) || !tokens->empty()) return false;
  if (name == "limit") {
    is_reading_embed_ = true;
    const int64_t limit = EvaluateCondition(environment_, macros_, expander_, *this, kRightParen);
    is_reading_embed_ = false;
    if (limit < 0) diagnostics().Report(parameter.location, kNegativeLimit);
    request.limit = limit;
  } else if (!ReadBalanced(expander_, *tokens)) {
    return false;
  }
  expander_.Next(token);
  return true;
}

}  // namespace huecc::frontend
