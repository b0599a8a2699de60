// Values known at compile time. The checker folds arithmetic as it goes, from the leaves up;
// addresses are worked out on demand.
#pragma once

#include <optional>

#include "frontend/ast/ids.h"
#include "support/bits.h"

namespace huecc::frontend {

class TranslationUnit;

// Which field is meant follows from a type that is kept elsewhere.
union Number {
  Int128 integer = 0;    // extended as the type's signedness says; also the value of a pointer
  long double floating;  // already rounded to the type
};

struct Constant {
  enum class Kind : uint8_t {
    kNumber,           // `real`, and `imaginary` if the type is complex
    kDeclAddress,      // of `decl` (a static variable or a function), plus `real.integer` bytes
    kStringAddress,    // of the String `string`, plus `real.integer` bytes
    kLabelAddress,     // of `label`, plus `real.integer` bytes
    kLabelDifference,  // &&label - &&subtracted_label + `real.integer`, in an integer of any size
  };

  Number real, imaginary;
  Kind kind = Kind::kNumber;
  DeclId decl;
  NodeId string;
  LabelId label, subtracted_label;
};

// The value of `expression` after its conversion, if it has no side effects and is known before the
// program runs. An address always has a type of 8 bytes.
std::optional<Constant> EvaluateConstant(const TranslationUnit& unit, NodeId expression);

}  // namespace huecc::frontend
