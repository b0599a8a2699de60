// A translation unit in IR: symbols, the functions and data that define them, and the tables that
// instructions refer to.
#pragma once

#include <memory>
#include <vector>

#include "ssa/function.h"

namespace huecc {
class Statistics;
class Trace;
}  // namespace huecc

namespace huecc::ssa {

struct DebugInfo;

using FunctionId = Id<struct FunctionTag>;
using DataId = Id<struct DataTag>;

enum class SymbolKind : uint8_t { kFunction, kData, kThreadLocal, kLabel };

enum class Linkage : uint8_t {
  kExternal,
  kInternal,    // static
  kPrivate,     // internal, and absent from the object's symbol table: literals and labels
  kWeak,        // if defined here, the linker may still pick another definition
  kCommon,      // a tentative definition under -fcommon
  kInlineOnly,  // the body may be inlined but is not emitted; the real one is elsewhere
};

enum class Visibility : uint8_t { kDefault, kProtected, kHidden };
enum class Inlining : uint8_t { kDefault, kHinted, kAlways, kNever };
// What a call does besides giving its result: the attributes `pure` and `const`, or inferred.
enum class Purity : uint8_t { kImpure, kReadsMemory, kConst };

inline constexpr int32_t kNoPriority = -1;
inline constexpr int32_t kDefaultPriority = 65536;

struct Symbol {
  NameId name;  // as the assembler sees it; unique in the module
  SymbolKind kind = SymbolKind::kFunction;
  Linkage linkage = Linkage::kExternal;
  Visibility visibility = Visibility::kDefault;
  SourceLocation location;

  // The definition: at most one of these. A label's `function` is the one that holds it.
  FunctionId function;
  DataId data;
  SymbolId alias_of;

  NameId section;            // none for the usual one
  uint32_t alignment = 1;    // for a declaration, what its type promises
  bool is_kept = false;      // stays though no IR refers to it: the attribute `used`
  bool is_constant = false;  // data that is never written
  bool is_ifunc = false;     // `alias_of` is the resolver that picks the function

  Inlining inlining = Inlining::kDefault;
  Purity purity = Purity::kImpure;
  bool is_noreturn = false;
  bool is_cold = false;
  bool is_malloc = false;  // returns memory that nothing else points to
  int32_t constructor_priority = kNoPriority;
  int32_t destructor_priority = kNoPriority;
  NameId call_error;  // the attribute `error`: a call that survives optimization is refused

  // From a profile: how often the function was called or the label jumped to; negative if unknown.
  int64_t count = -1;
  uint32_t profile_id = 0;  // what profiles of other files call the function

  bool is_defined() const { return (function || data || alias_of) && !is_inline_only(); }
  bool is_inline_only() const { return linkage == Linkage::kInlineOnly; }
  bool is_local() const { return linkage == Linkage::kInternal || linkage == Linkage::kPrivate; }
};

// Stores target + addend - base in `size` bytes, over zeros. A base is given only between labels.
struct DataRelocation {
  uint64_t offset = 0;
  SymbolId target;
  int64_t addend = 0;
  SymbolId base;
  uint8_t size = 8;
};

struct Data {
  uint64_t size = 0;
  std::vector<uint8_t> bytes;               // may stop short of `size`; the rest is zero
  std::vector<DataRelocation> relocations;  // by offset
  bool is_string = false;  // a literal of chars whose only zero is its last byte: may be merged
};

// The front end has split aggregates as call_layout.h says and widened small integers to i32. So a
// parameter is a scalar, which takes the next register of its class or else eight or sixteen bytes
// of stack, or it is a block of bytes that is copied to the stack.
struct Parameter {
  Type type = Type::kVoid;  // for a block, i64: both sides see its address
  uint32_t block_size = 0;
  uint32_t block_alignment = 0;  // not zero exactly for a block

  bool is_block() const { return block_alignment != 0; }
  bool operator==(const Parameter&) const = default;
};

// A result in memory is an ordinary first parameter, whose value the callee returns.
struct Signature {
  std::vector<Parameter> parameters;
  std::vector<Type> results;  // none, one or two
  bool is_variadic = false;   // also set for a call without a prototype
  uint32_t fixed_count = 0;   // if variadic: how many parameters come before the "..."

  bool operator==(const Signature&) const = default;
};

// One operand %N of an asm statement. The front end picks one of the alternatives that the
// constraint allows, and adds a tied input, after the written operands, for each "+" register.
struct AsmOperand {
  enum class Kind : uint8_t {
    kOutput,     // a register. The Nth operand of this kind is read by `result N`, if at all
    kInput,      // a register. This kind and those below each take the next instruction operand
    kMemory,     // read, written or both; the instruction's operand is its address
    kImmediate,  // must have become a constant, or a global plus one, by selection
  };
  Kind kind = Kind::kInput;
  Type type = Type::kVoid;  // of the value
  NameId name;              // for %[name]
  // For registers: a constraint letter ("r", "q", "a", "x", "t"), or "{r10}" for a named one.
  NameId constraint;
  int32_t tied_to = -1;  // an input that shares the register of this output operand
  bool is_early_clobber = false;
};

struct InlineAsm {
  NameId text;
  SourceLocation location;
  std::vector<AsmOperand> operands;
  std::vector<NameId> clobbers;        // registers, without the "%"
  std::vector<NameId> goto_labels;     // label i is successor i + 1, a landing block of its own
  uint32_t written_operand_count = 0;  // labels are numbered from here
  bool is_basic = false;               // has no operand lists, so "%" is not special
  bool is_volatile = false;
  bool clobbers_memory = false;
};

struct FileScopeAsm {
  NameId text;
  SourceLocation location;
};

// The routines that code may come to call although the source never did.
enum class RuntimeRoutine : uint8_t { kMemcpy, kMemmove, kMemset, kTlsGetAddr, kStackCheckFail };

// Where SSA construction puts a phi: at every join that two definitions reach, there only for the
// variables that are live across some block boundary, or only where the variable is live.
enum class PhiPlacement : uint8_t { kMinimal, kSemiPruned, kPruned };
inline constexpr std::array<std::string_view, 3> kPhiPlacementNames{"minimal", "semi-pruned",
                                                                    "pruned"};

class Module {
 public:
  // Declares the runtime routines, so that later stages need not add symbols.
  explicit Module(Interner& interner);

  static constexpr SignatureId kVoidSignature{0};  // no parameters and no results

  Interner& names;
  NameId source_file;
  bool is_for_library = false;   // a shared one
  bool is_interposable = false;  // and there, another definition may override a visible symbol
  // With a profile: code that ran at least this often is hot. Otherwise 0.
  int64_t hot_count = 0;
  PhiPlacement phi_placement = PhiPlacement::kPruned;

  IdVector<SymbolId, Symbol> symbols;
  // Only a function or datum that its symbol still points to is part of the module.
  IdVector<FunctionId, Function> functions;
  IdVector<DataId, Data> data;
  IdVector<SignatureId, Signature> signatures;
  IdVector<AsmId, InlineAsm> asms;
  std::vector<FileScopeAsm> file_scope_asms;
  std::shared_ptr<DebugInfo> debug_info;  // null without -g

  // For the functions that someone is watching. With traces, only one thread may be used.
  IdVector<SymbolId, Trace*> traces;
  IdVector<SymbolId, Statistics*> statistics;
  Trace* TraceOf(const Function& function) const { return traces.GetOrDefault(function.symbol); }
  Statistics* StatisticsOf(const Function& function) const {
    return statistics.GetOrDefault(function.symbol);
  }

  // The symbol called `name`, declared now as an external one of this kind if there is none.
  SymbolId Declare(NameId name, SymbolKind kind);
  SymbolId Find(NameId name) const { return symbol_by_name_.GetOrDefault(name); }
  // A new private symbol, named ".L" + `stem` + a number.
  SymbolId AddPrivate(std::string_view stem, SymbolKind kind);
  FunctionId Define(Function function);
  DataId Define(SymbolId symbol, Data contents);
  // Equal signatures get equal IDs.
  SignatureId Intern(const Signature& signature);

  std::string_view NameOf(SymbolId symbol) const { return names[symbols[symbol].name]; }
  static SymbolId SymbolOf(RuntimeRoutine routine) { return SymbolId(static_cast<int>(routine)); }
  bool IsLive(FunctionId function) const {
    return symbols[functions[function].symbol].function == function;
  }
  // Whether the body or contents seen here are certain to be what the running program uses.
  bool HasFinalDefinition(SymbolId symbol) const;
  // Whether the symbol is certain to end up in the same executable or library as this module.
  bool BindsLocally(SymbolId symbol) const;

 private:
  IdVector<NameId, SymbolId> symbol_by_name_;
  std::vector<std::vector<SignatureId>> signatures_by_hash_;
};

}  // namespace huecc::ssa
