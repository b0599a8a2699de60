// What names denote. All declarations of one variable or function share a DeclId, and its entry
// describes them all together, as they stand at the end of the translation unit.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/ast/builtins.h"
#include "frontend/ast/ids.h"
#include "frontend/ast/types.h"
#include "frontend/language_options.h"

namespace huecc::frontend {

enum class DeclKind : uint8_t {
  kVariable,  // parameters and compound literals too
  kFunction,
  kTypedef,
  kEnumerator,
  kUndeclared,  // stands for a name that has been reported
};

enum class Linkage : uint8_t { kNone, kInternal, kExternal };
enum class Storage : uint8_t { kAutomatic, kStatic, kThread };

enum class Definition : uint8_t {
  kNone,       // declared only, or an alias
  kTentative,  // `int x;` at file scope: zero, or a common symbol under -fcommon
  kFull,
  kInlineOnly,  // a body to inline, with the symbol defined elsewhere (under either inline model)
};

// Names and texts here index TranslationUnit::strings, and have no terminator.
struct DeclAttributes {
  static constexpr uint16_t kDefaultPriority = 65535;

  NameId asm_label;  // the symbol's name, or for an automatic variable its register
  NameId section;
  NameId alias;          // this symbol is another name for that one, which this unit defines
  NameId weakref;        // uses of this name are weak references to that symbol
  NameId ifunc;          // the resolver
  NameId error_message;  // __attribute__((error)): for calls that remain after optimization
  NameId deprecation_message;
  DeclId cleanup;          // called with the variable's address when it goes out of scope
  uint32_t alignment = 0;  // 0 if none was asked for; see TranslationUnit::AlignOf
  uint16_t constructor_priority = kDefaultPriority, destructor_priority = kDefaultPriority;
  Visibility visibility = Visibility::kUnspecified;
  // format(printf, format_index, first_formatted), counted from 1.
  enum class Format : uint8_t { kNone, kPrintf, kScanf } format = Format::kNone;
  uint8_t format_index = 0, first_formatted = 0, format_argument = 0;
};

struct Decl {
  NameId name;              // none for a compound literal or an unnamed parameter
  SourceLocation location;  // of the definition, or else of the first declaration
  TypeId type;              // the composite of all declarations
  DeclKind kind = DeclKind::kVariable;
  Linkage linkage = Linkage::kNone;
  Storage storage = Storage::kStatic;
  Definition definition = Definition::kNone;
  Builtin builtin = Builtin::kNone;

  bool is_parameter : 1 = false;
  bool is_local : 1 = false;  // declared in a function, and without linkage
  bool is_register : 1 = false;
  bool is_constexpr : 1 = false;
  bool is_address_taken : 1 = false;  // by &, or by the decay of an array, of it or of a part of it
  bool is_referenced : 1 = false;
  bool is_inline : 1 = false;
  bool is_implicit : 1 = false;  // a function that has only been called, or an undeclared builtin

  // Attributes without arguments.
  bool is_weak : 1 = false;
  bool is_used : 1 = false;  // must be emitted, referenced or not
  bool is_common : 1 = false;
  bool is_no_common : 1 = false;
  bool is_constructor : 1 = false;
  bool is_destructor : 1 = false;
  bool is_noreturn : 1 = false;
  bool returns_twice : 1 = false;  // by attribute only: setjmp is not marked
  bool is_noinline : 1 = false;
  bool is_always_inline : 1 = false;
  bool is_const : 1 = false;
  bool is_pure : 1 = false;
  bool is_malloc : 1 = false;
  bool is_cold : 1 = false;
  bool is_gnu_inline : 1 = false;
  bool is_maybe_unused : 1 = false;
  bool is_deprecated : 1 = false;
  bool is_unavailable : 1 = false;
  bool is_nodiscard : 1 = false;
  bool must_use_result : 1 = false;

  // What the checker remembers from one declaration or use to the next.
  bool is_evaluated : 1 = false;  // referenced outside sizeof and its like
  bool is_array_parameter : 1 = false;
  bool is_reported_uninitialized : 1 = false;
  bool is_read : 1 = false;
  bool is_assigned : 1 = false;
  bool has_inline_without_extern : 1 = false;
  bool has_declaration_not_only_inline : 1 = false;

  // Read these through TranslationUnit.
  Id<DeclAttributes> attributes;
  uint32_t contents = UINT32_MAX;  // indexes the initializers, the bodies or the constants
};

// One step of an initializer. With no braces, designators or elision left, it serves static and
// automatic objects alike: zero the object, then store the items in order. They are sorted by
// offset, and overlap only where one overrides a part of a string or a struct before it.
struct InitializerItem {
  uint64_t offset = 0;
  // A scalar, vector, struct or union, to which `value` is converted. Or else an array, and then
  // `value` is a String: copy as many of its bytes as both have.
  // In an object of static or thread storage, only scalars and strings occur, and EvaluateConstant
  // succeeds on each scalar.
  TypeId type;
  NodeId value;
  uint8_t bit_offset = 0;      // as in Member
  uint8_t bit_width = 0;       // 0 unless a bit-field
  bool is_big_endian = false;  // as in Member
  bool is_shared = false;  // from [a ... b]: other items have this `value`; evaluate it only once

  // Whether the linker can fill it in.
  bool can_hold_address() const { return bit_width == 0 && !is_big_endian; }
};

struct Initializer {
  Slice items;
  uint64_t size = 0;  // of the object: more than its type's if it has a flexible array member
};

struct FunctionBody {
  struct Parameter {
    DeclId decl;
    TypeId passed_as;  // differs from the variable's type in an old-style definition: convert it
  };

  NodeId definition;  // evaluate SizesOf(definition) on entry, once the parameters are stored
  NodeId block;
  std::vector<Parameter> parameters;
  std::vector<LabelId> address_taken_labels;  // by &&, here or in a static local's initializer
};

struct Label {
  NameId name;
  SourceLocation location;
  DeclId function;
  // How many of the variables in scope here are variable length arrays or have a cleanup. No jump
  // enters the scope of one, so a goto to this label leaves all of its own but the outermost
  // `cleanup_depth`. (A variable that is both counts once.)
  uint32_t cleanup_depth = 0;
  bool is_defined = false;
  bool is_referenced = false;
  bool is_address_taken = false;
};

}  // namespace huecc::frontend
