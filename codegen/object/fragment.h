// A finished part of the output, such as one function. It owns all that it refers to except the
// module's symbols, so fragments can be made on any thread and then appended in a fixed order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "codegen/object/expression.h"
#include "codegen/object/section.h"

namespace huecc::codegen {

// A field whose value is not known until the object is complete, or until it is linked.
struct Fixup {
  enum class Use : uint8_t {
    kUnsigned,
    kSigned,      // the processor extends its sign
    kPcRelative,  // to the field's own address
    kBranch,      // the same, but it may go through the PLT
    kGotLoad,     // the same, in a 64-bit mov that the linker may turn into lea
    kGotBranch,   // the same, in an indirect call or jump that the linker may make direct
  };

  bool is_pc_relative() const { return use >= Use::kPcRelative; }

  Expression value;
  uint32_t offset = 0;
  uint8_t size = 0;
  Use use = Use::kUnsigned;
};

// A fragment's contribution to one section.
struct Piece {
  uint64_t size() const { return bytes.size() + reserved; }

  Section section;
  uint64_t alignment = 1;
  std::string bytes;
  uint64_t reserved = 0;  // the size, in a section that holds no bytes
  std::vector<Fixup> fixups;
};

enum class SymbolTrait : uint8_t {
  kLocal,
  kGlobal,
  kWeak,
  kInternal,
  kHidden,
  kProtected,
  kNoType,
  kFunction,
  kObject,
  kThreadLocal,
  kIndirectFunction,
};

// What a directive says about a symbol.
struct SymbolFact {
  enum class Kind : uint8_t {
    kTrait,
    kValue,
    kSize,
    kCommon,   // `value` is its size
    kVersion,  // `value` is the same symbol under a name with a version, such as f@V1
  };

  Label label;
  Kind kind;
  SymbolTrait trait;
  Expression value;
  uint32_t alignment = 0;  // of a common symbol
};

struct Fragment {
  struct Position {
    static constexpr uint32_t kUndefined = UINT32_MAX;
    bool is_defined() const { return piece != kUndefined; }

    uint32_t piece = kUndefined;
    uint32_t variables_before = 0;  // until relaxation, `offset` does not count these
    uint64_t offset = 0;
  };
  struct NamedLabel {
    Label label;
    std::string name;
  };

  // For an object.
  std::vector<Piece> pieces;
  std::vector<Position> labels;  // of local labels, by index
  std::vector<NamedLabel> names;
  std::vector<NamedLabel> constants;  // each named by its bytes, so that equal ones merge
  std::vector<SymbolFact> facts;
  bool uses_common_frame_entry = false;

  // For -S.
  std::string text;
  std::vector<ssa::SymbolId> used_symbols;
};

}  // namespace huecc::codegen
