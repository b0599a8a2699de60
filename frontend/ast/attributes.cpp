#include "frontend/ast/attributes.h"

#include <algorithm>

namespace huecc::frontend {
namespace {

struct Entry {
  std::string_view name;
  AttributeKind kind;
  int standard_version = 0;
};

using enum AttributeKind;
constexpr Entry kAttributes[] = {
    {"_Noreturn", kNoreturn, 202202},
    {"access", kHint},
    {"alias", kAlias},
    {"aligned", kAligned},
    {"alloc_align", kHint},
    {"alloc_size", kHint},
    {"always_inline", kAlwaysInline},
    {"artificial", kHint},
    {"assume_aligned", kHint},
    {"cdecl", kHint},
    {"cleanup", kCleanup},
    {"cold", kCold},
    {"common", kCommon},
    {"const", kConst},
    {"constructor", kConstructor},
    {"copy", kUnsupported},
    {"deprecated", kDeprecated, 201904},
    {"designated_init", kHint},
    {"destructor", kDestructor},
    {"error", kError},
    {"ext_vector_type", kUnsupported},
    {"externally_visible", kUsed},
    {"fallthrough", kFallthrough, 201910},
    {"fastcall", kHint},  // like cdecl, regparm and stdcall, it means nothing on x86-64
    {"flatten", kFlatten},
    {"force_align_arg_pointer", kUnsupported},
    {"format", kFormat},
    {"format_arg", kFormatArgument},
    {"gcc_struct", kHint},
    {"gnu_inline", kGnuInline},
    {"hot", kHot},
    {"ifunc", kIfunc},
    {"interrupt", kUnsupported},
    {"leaf", kHint},
    {"malloc", kMalloc},
    {"may_alias", kMayAlias},
    {"maybe_unused", kUnused, 202106},
    {"mode", kMode},
    {"ms_abi", kUnsupported},
    {"ms_struct", kUnsupported},
    {"musttail", kUnsupported},
    {"naked", kUnsupported},
    {"no_address_safety_analysis", kHint},
    {"no_caller_saved_registers", kUnsupported},
    {"no_icf", kHint},
    {"no_instrument_function", kHint},
    {"no_profile_instrument_function", kHint},
    {"no_reorder", kHint},
    {"no_sanitize", kHint},
    {"no_sanitize_address", kHint},
    {"no_sanitize_thread", kHint},
    {"no_sanitize_undefined", kHint},
    {"no_split_stack", kHint},
    {"no_stack_protector", kHint},
    {"nocf_check", kHint},
    {"noclone", kHint},
    {"nocommon", kNoCommon},
    {"nodiscard", kNodiscard, 202003},
    {"noinit", kUnsupported},
    {"noinline", kNoinline},
    {"noipa", kNoinline},
    {"nonnull", kHint},
    {"nonstring", kHint},
    {"noplt", kHint},
    {"noreturn", kNoreturn, 202202},
    {"nothrow", kHint},
    {"optimize", kOptimize},
    {"overloadable", kUnsupported},
    {"packed", kPacked},
    {"patchable_function_entry", kUnsupported},
    {"preserve_all", kUnsupported},
    {"preserve_most", kUnsupported},
    {"preserve_none", kUnsupported},
    {"pure", kPure},
    {"regcall", kUnsupported},
    {"regparm", kHint},
    {"reproducible", kHint, 202207},
    {"retain", kUsed},
    {"returns_nonnull", kHint},
    {"returns_twice", kReturnsTwice},
    {"scalar_storage_order", kScalarStorageOrder},
    {"section", kSection},
    {"sentinel", kHint},
    {"simd", kHint},
    {"stdcall", kHint},
    {"symver", kUnsupported},
    {"sysv_abi", kHint},
    {"target", kHint},  // allows more instructions, and needs none of them
    {"target_clones", kHint},
    {"tls_model", kTlsModel},
    {"transparent_union", kTransparentUnion},
    {"unavailable", kUnavailable},
    {"unsequenced", kHint, 202207},
    {"unused", kUnused},
    {"used", kUsed},
    {"vector_size", kVectorSize},
    {"vectorcall", kUnsupported},
    {"visibility", kVisibility},
    {"warn_if_not_aligned", kHint},
    {"warn_unused_result", kWarnUnusedResult},
    {"warning", kWarning},
    {"weak", kWeak},
    {"weakref", kWeakref},
    {"zero_call_used_regs", kUnsupported},
};
static_assert(std::ranges::is_sorted(kAttributes, {}, &Entry::name));

const Entry* FindEntry(std::string_view name) {
  name = WithoutUnderscores(name);
  const Entry* entry = std::ranges::lower_bound(kAttributes, name, {}, &Entry::name);
  return entry != std::end(kAttributes) && entry->name == name ? entry : nullptr;
}

}  // namespace

std::string_view WithoutUnderscores(std::string_view name) {
  const bool is_wrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return is_wrapped ? name.substr(2, name.size() - 4) : name;
}

std::optional<AttributeKind> FindAttribute(std::string_view name) {
  const Entry* entry = FindEntry(name);
  return entry != nullptr ? std::optional(entry->kind) : std::nullopt;
}

bool HasAttribute(std::string_view name) {
  return FindAttribute(name).value_or(kUnsupported) != kUnsupported;
}

int StandardAttributeVersion(std::string_view name) {
  const Entry* entry = FindEntry(name);
  return entry != nullptr ? entry->standard_version : 0;
}

}  // namespace huecc::frontend
