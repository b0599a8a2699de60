// Turns the spellings of literals into values, for `#if` and for the parser. After reporting an
// error, each function still returns something usable.
#pragma once

#include <span>
#include <string>

#include "frontend/language_options.h"
#include "frontend/preprocess/token.h"
#include "support/bits.h"
#include "support/diagnostics.h"

namespace huecc::frontend {

// The type that C11 6.4.4 gives a number, from its value, base and suffix.
enum class NumberType : uint8_t {
  kInt,
  kUnsignedInt,
  kLong,
  kUnsignedLong,
  kLongLong,
  kUnsignedLongLong,
  kBitInt,
  kUnsignedBitInt,
  kFloat,
  kDouble,
  kLongDouble,
  kFloat128,
};

struct NumberLiteral {
  NumberType type = NumberType::kInt;
  bool is_imaginary = false;
  uint8_t bit_width = 0;  // of a _BitInt
  Uint128 integer = 0;
  long double floating = 0;  // already rounded to its type

  bool is_floating() const { return type >= NumberType::kFloat; }
};

// The prefix: none, u8, u, U or L.
enum class Encoding : uint8_t { kPlain, kUtf8, kUtf16, kUtf32, kWide };

constexpr unsigned CodeUnitSize(Encoding encoding) {
  return encoding <= Encoding::kUtf8 ? 1 : encoding == Encoding::kUtf16 ? 2 : 4;
}

struct CharacterLiteral {
  Encoding encoding = Encoding::kPlain;
  int64_t value = 0;  // extended as its type demands: '\xff' is -1 where char is signed
};

struct StringLiteral {
  Encoding encoding = Encoding::kPlain;
  std::string bytes;  // little-endian code units, without the terminating zero
};

class LiteralReader {
 public:
  LiteralReader(const LanguageOptions& language, const Interner& names, Diagnostics& diagnostics)
      : language_(language), names_(names), diagnostics_(diagnostics) {}

  NumberLiteral ReadNumber(const Token& token) const;
  CharacterLiteral ReadCharacter(const Token& token) const;
  // Joins adjacent string literals.
  StringLiteral ReadString(std::span<const Token> tokens) const;

 private:
  const LanguageOptions& language_;
  const Interner& names_;
  Diagnostics& diagnostics_;
};

}  // namespace huecc::frontend
