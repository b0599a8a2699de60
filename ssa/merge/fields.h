// Lists the fields of each record that a stored module holds, once for both writing and reading.
// The lists are structured bindings, so a record that gains a field stops compiling until its list
// does too. IDs need no more care than that: their type tells how to renumber them.
#pragma once

#include <concepts>

#include "ssa/debug_info.h"
#include "ssa/module.h"

namespace huecc::ssa {

#define HUECC_FIELDS(Record, ...)                         \
  template <typename R, typename Visit>                   \
    requires std::same_as<std::remove_const_t<R>, Record> \
  void VisitFields(R& record, Visit& visit) {             \
    auto& [__VA_ARGS__] = record;                         \
    visit(__VA_ARGS__);                                   \
  }

HUECC_FIELDS(Symbol, name, kind, linkage, visibility, location, function, data, alias_of, section,
             alignment, is_kept, is_constant, is_ifunc, inlining, purity, is_noreturn, is_cold,
             is_malloc, constructor_priority, destructor_priority, call_error, count, profile_id)
HUECC_FIELDS(DataRelocation, offset, target, addend, base, size)
HUECC_FIELDS(Data, size, bytes, relocations, is_string)
HUECC_FIELDS(Parameter, type, block_size, block_alignment)
HUECC_FIELDS(Signature, parameters, results, is_variadic, fixed_count)
HUECC_FIELDS(AsmOperand, kind, type, name, constraint, tied_to, is_early_clobber)
HUECC_FIELDS(InlineAsm, text, location, operands, clobbers, goto_labels, written_operand_count,
             is_basic, is_volatile, clobbers_memory)
HUECC_FIELDS(Slot, size, alignment, name, variable, inlined_at)
HUECC_FIELDS(SwitchCase, low, high, successor, chance)
HUECC_FIELDS(Origin, location, inlined_at)
HUECC_FIELDS(InlineSite, callee, call)

HUECC_FIELDS(DebugSlice, first, count)
HUECC_FIELDS(DebugType, kind, is_complete, has_prototype, is_variadic, is_variably_modified, name,
             location, target, size, length, length_variable, members)
HUECC_FIELDS(DebugMember, name, type, value, bit_width)
HUECC_FIELDS(DebugVariable, name, location, type, is_parameter, is_static, is_external, is_indirect,
             is_assigned, alignment, symbol, argument, argument_size)
HUECC_FIELDS(DebugScope, parent, variables)
HUECC_FIELDS(DebugBoundary, location, scope)
HUECC_FIELDS(DebugFunction, name, location, body, end, first_assignment, result, is_external,
             has_prototype, is_variadic, loops_to_start, scope, boundaries)

// All that a function has besides its symbol, its signature and its graph.
template <typename F, typename Visit>
void VisitTablesOfFunction(F& function, Visit& visit) {
  visit(function.location, function.calls_returns_twice, function.restrict_parameters,
        function.slots, function.inline_sites, function.labels);
}

// Where a stored SourceLocation was.
struct StoredPosition {
  uint32_t location;
  NameId file;
  uint32_t line;
  uint32_t column;
};
HUECC_FIELDS(StoredPosition, location, file, line, column)

#undef HUECC_FIELDS

}  // namespace huecc::ssa
