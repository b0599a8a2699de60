// What a debugger needs to know about the source program: its types, variables, scopes and
// functions. No instruction refers to these tables, so -g cannot change the code. The ties are
// loose instead: an instruction's Origin tells its scope, and a Slot names its variable.
#pragma once

#include <span>
#include <vector>

#include "ssa/function.h"
#include "support/source_manager.h"

namespace huecc::ssa {

using DebugTypeId = Id<struct DebugTypeTag>;  // none stands for void
using DebugScopeId = Id<struct DebugScopeTag>;
using DebugFunctionId = Id<struct DebugFunctionTag>;

// Consecutive entries of one of the tables.
struct DebugSlice {
  uint32_t first = 0;
  uint32_t count = 0;
};

struct DebugType {
  enum class Kind : uint8_t {
    kBoolean,
    kSigned,
    kUnsigned,
    kSignedCharacter,
    kUnsignedCharacter,
    kFloat,
    kComplexFloat,
    kComplexInteger,
    kPointer,
    kConst,
    kVolatile,
    kRestrict,
    kAtomic,
    kTypedef,
    kArray,
    kVector,
    kStruct,
    kUnion,
    kEnum,
    kFunction,
  };

  Kind kind = Kind::kSigned;
  bool is_complete = true;
  bool has_prototype = false;
  bool is_variadic = false;
  bool is_variably_modified = false;  // it, or its chain of targets, has a `length_variable`
  NameId name;
  SourceLocation location;
  DebugTypeId target;  // what it points to, qualifies, names, holds or returns
  uint64_t size = 0;
  uint64_t length = 0;              // of an array or a vector
  DebugVariableId length_variable;  // holds the length instead
  DebugSlice members;
};

// A member of a record, an enumerator, or a parameter of a function type.
struct DebugMember {
  NameId name;
  DebugTypeId type;
  int64_t value = 0;  // an enumerator's; a member's offset, in bits if it is a bit-field
  uint8_t bit_width = 0;
};

struct DebugVariable {
  NameId name;  // none for an unnamed parameter, or the length of an array
  SourceLocation location;
  DebugTypeId type;
  bool is_parameter = false;
  bool is_static = false;  // or thread-local: its `symbol` is where it lives, if it is emitted
  bool is_external = false;
  bool is_indirect = false;  // its slot holds its address
  bool is_assigned = false;  // may change after its initialization
  uint32_t alignment = 1;    // if the frame cannot give it, the slot has slack to round up in
  SymbolId symbol;
  // If it arrives as the low bytes of one parameter of the function's signature: which, and how
  // many.
  int32_t argument = -1;
  uint8_t argument_size = 0;  // 0 if the parameter is a block, which serves as the variable
};

// A block that declares something. The outermost one of a function also has the parameters.
struct DebugScope {
  DebugScopeId parent;
  DebugSlice variables;
};

// The code from this file location up to the next boundary lies in `scope`.
struct DebugBoundary {
  SourceLocation location;
  DebugScopeId scope;
};

struct DebugFunction {
  NameId name;
  SourceLocation location;  // of its name
  SourceLocation body;      // of its opening brace
  SourceLocation end;
  SourceLocation first_assignment;  // to any parameter; a file location
  DebugTypeId result;
  bool is_external = false;
  bool has_prototype = false;
  bool is_variadic = false;
  bool loops_to_start = false;  // calls of itself have become a loop, which assigns the parameters
  DebugScopeId scope;
  DebugSlice boundaries;  // in order
};

struct DebugInfo {
  // A path prefix to replace in the output: -ffile-prefix-map.
  struct PrefixMapping {
    NameId from;
    NameId to;
  };

  explicit DebugInfo(const SourceManager& sources) : sources(sources) {}

  std::span<const DebugMember> MembersOf(const DebugType& type) const {
    return std::span(members).subspan(type.members.first, type.members.count);
  }
  std::span<const DebugBoundary> BoundariesOf(const DebugFunction& function) const {
    return std::span(boundaries).subspan(function.boundaries.first, function.boundaries.count);
  }

  const SourceManager& sources;
  bool is_optimized = false;
  NameId producer;
  NameId directory;
  std::vector<PrefixMapping> prefix_mappings;  // the last one that matches counts

  IdVector<DebugTypeId, DebugType> types;
  std::vector<DebugMember> members;
  IdVector<DebugVariableId, DebugVariable> variables;
  DebugSlice globals;
  IdVector<DebugScopeId, DebugScope> scopes;
  std::vector<DebugBoundary> boundaries;
  IdVector<DebugFunctionId, DebugFunction> functions;
  IdVector<SymbolId, DebugFunctionId> function_by_symbol;  // may stop short
};

}  // namespace huecc::ssa
