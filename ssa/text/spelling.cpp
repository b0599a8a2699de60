#include "ssa/text/spelling.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ssa/text/printer.h"
#include "ssa/text/syntax.h"

namespace huecc::ssa::text {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

std::string BitsText(Uint128 bits, Type type) {
  std::string text = "0x";
  for (int shift = BitsOf(type) - 4; shift >= 0; shift -= 4) text += kHexDigits[bits >> shift & 15];
  return text;
}

// The shortest decimal that reads back exactly. Infinities, NaNs and subnormals show their bits.
template <typename Float>
std::string FloatText(const Function& function, ValueId constant) {
  const auto value = static_cast<Float>(function.FloatValue(constant));
  if (value != 0 && !std::isnormal(value)) {
    return BitsText(function.ConstantBits(constant), function.type(constant));
  }
  std::array<char, 64> buffer{};
  const std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string Quoted(std::string_view bytes) {
  std::string text = "\"";
  for (const unsigned char byte : bytes) {
    if (byte == '\n') {
      text += "\\n";
    } else if (byte == '"' || byte == '\\') {
      text += {'\\', static_cast<char>(byte)};
    } else if (byte < ' ' || byte > '~') {
      text += {'\\', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    } else {
      text += static_cast<char>(byte);
    }
  }
  return text + '"';
}

std::string NameText(char sigil, std::string_view name) {
  const bool is_plain = !name.empty() && std::ranges::all_of(name, IsWordCharacter);
  return sigil + (is_plain ? std::string(name) : Quoted(name));
}

std::string LiteralText(const Function& function, ValueId constant) {
  switch (function.type(constant)) {
    case Type::kF32: return FloatText<float>(function, constant);
    case Type::kF64: return FloatText<double>(function, constant);
    case Type::kF80: return FloatText<long double>(function, constant);
    case Type::kV128: return BitsText(function.ConstantBits(constant), Type::kV128);
    default: return std::to_string(function.payload<int64_t>(constant));
  }
}

std::string AttributesText(const Module& module, SymbolId id) {
  const Symbol& symbol = module.symbols[id];
  std::string text;
  AppendWord(text, kLinkages[static_cast<int>(symbol.linkage)]);
  AppendWord(text, kVisibilities[static_cast<int>(symbol.visibility)]);
  AppendWord(text, kInlinings[static_cast<int>(symbol.inlining)]);
  AppendWord(text, kPurities[static_cast<int>(symbol.purity)]);
  for (const auto& [word, member] : kSymbolFlags) {
    if (symbol.*member) AppendWord(text, word);
  }
  for (const auto& [word, member] : kSymbolPriorities) {
    if (symbol.*member == kNoPriority) continue;
    AppendWord(text, word);
    AppendWord(text, std::to_string(symbol.*member));
  }
  for (const auto& [word, member] : kSymbolStrings) {
    if (!(symbol.*member)) continue;
    AppendWord(text, word);
    AppendWord(text, Quoted(module.names[symbol.*member]));
  }
  if (symbol.alignment != 1) absl::StrAppend(&text, " align ", symbol.alignment);
  if (symbol.count >= 0) absl::StrAppend(&text, " count ", symbol.count);
  if (symbol.profile_id != 0) absl::StrAppend(&text, " id ", symbol.profile_id);
  if (symbol.alias_of) text += " alias " + SymbolText(module, symbol.alias_of);
  return text;
}

}  // namespace huecc::ssa::text
