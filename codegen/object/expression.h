// Addresses that are not known yet, and sums of them.
#pragma once

#include <cstdint>

#include "ssa/instruction.h"

namespace huecc::codegen {

// Names an address. The default one names nothing, and tests false.
class Label {
 public:
  enum class Kind : uint8_t {
    kLocal,   // made by a Stream, and meaningful only in its current fragment
    kSymbol,  // a symbol of the module
    kShared,  // numbered by an agreement between the fragments of one module
  };

  constexpr Label() = default;
  constexpr Label(Kind kind, uint32_t index) : bits_(index << 2 | static_cast<uint32_t>(kind)) {}
  constexpr Label(ssa::SymbolId symbol) : Label(Kind::kSymbol, symbol.index()) {}

  constexpr Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  constexpr uint32_t index() const { return bits_ >> 2; }
  constexpr bool is_local() const { return kind() == Kind::kLocal; }
  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  friend constexpr bool operator==(Label, Label) = default;

 private:
  uint32_t bits_ = UINT32_MAX;
};

// What to use in place of a label's address: the x@GOTPCREL of assembly (psABI, 4.4).
enum class Modifier : uint8_t {
  kNone,
  kPlt,
  kGotPcRel,
  kGotOff,
  kTpOff,
  kGotTpOff,
  kTlsGd,
  kTlsLd,
  kDtpOff,
};

// label@modifier - minus + addend, which is as much as a relocation can say.
struct Expression {
  constexpr Expression(int64_t constant = 0) : addend(constant) {}
  constexpr Expression(Label label, int64_t addend = 0, Modifier modifier = Modifier::kNone)
      : addend(addend), label(label), modifier(modifier) {}

  static constexpr Expression Difference(Label label, Label minus, int64_t addend = 0) {
    Expression difference(label, addend);
    difference.minus = minus;
    return difference;
  }

  constexpr bool is_constant() const { return !label && !minus; }

  int64_t addend;
  Label label;
  Label minus;
  Modifier modifier = Modifier::kNone;
};

}  // namespace huecc::codegen
