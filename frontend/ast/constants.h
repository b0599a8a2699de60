// Values known at compile time. The checker folds arithmetic as it goes, from the leaves up;
// addresses are worked out on demand.
#pragma once

#include <optional>

#include "frontend/ast/ids.h"
#include "frontend/ast/types.h"
#include "support/arithmetic.h"

namespace huecc::frontend {

class TranslationUnit;

// Which field is meant follows from a type that is kept elsewhere. This is no union because g++
// may copy one through an x87 register, which drops the integer's upper bytes.
struct Number {
  Int128 integer = 0;        // extended as the type's signedness says; also the value of a pointer
  long double floating = 0;  // already rounded to the type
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
  bool is_loaded = false;  // read from a const object
  DeclId decl;
  NodeId string;
  LabelId label, subtracted_label;
};

// The value of `expression` after its conversion, if it has no side effects and is known before the
// program runs. An address always has a type of 8 bytes.
std::optional<Constant> EvaluateConstant(const TranslationUnit& unit, NodeId expression);

// The value of a scalar lvalue that lies in a string or in a const object with a constant
// initializer. C does not call that a constant, but gcc accepts it in initializers.
std::optional<Constant> LoadConstant(const TranslationUnit& unit, NodeId lvalue);

// The address of an lvalue that lies in a string, or in an object that holds what its initializer
// gave it.
std::optional<Constant> LocateConstant(const TranslationUnit& unit, NodeId lvalue);

// Converts between scalar types. Fails for an address that would lose bits.
std::optional<Constant> ConvertConstant(const Types& types, Constant value, TypeId from, TypeId to);
// Whether this is the address of a weak symbol, which may turn out null, or equal to any other.
bool IsWeakAddress(const TranslationUnit& unit, const Constant& value);
bool IsZero(const Types& types, const Constant& number, TypeId type);

// A pointer counts as an unsigned integer, and __float128 has the precision of long double.
IntegerFormat IntegerFormatOf(const Type& type);
FloatFormat FloatFormatOf(const Type& type);

}  // namespace huecc::frontend
