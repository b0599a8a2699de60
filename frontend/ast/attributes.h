// The table of attributes, which the parser, the checker and __has_attribute read.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace huecc::frontend {

enum class AttributeKind : uint8_t {
  kHint,         // safe to ignore: it changes nothing that a correct program can observe
  kUnsupported,  // changes meaning, and is refused
  kAlias,
  kAlignas,  // _Alignas
  kAligned,
  kAlwaysInline,
  kCleanup,
  kCold,
  kCommon,
  kConst,
  kConstructor,
  kDeprecated,
  kDestructor,
  kError,
  kFallthrough,
  kFlatten,
  kFormat,
  kFormatArgument,
  kGnuInline,
  kHot,
  kIfunc,
  kMalloc,
  kMayAlias,
  kMode,
  kNoCommon,
  kNodiscard,
  kNoinline,
  kNoreturn,
  kOptimize,
  kPacked,
  kPure,
  kReturnsTwice,
  kScalarStorageOrder,
  kSection,
  kTlsModel,
  kTransparentUnion,
  kUnavailable,
  kUnused,
  kUsed,
  kVectorSize,
  kVisibility,
  kWarning,
  kWarnUnusedResult,
  kWeak,
  kWeakref,
};

// `name` may be written with or without two underscores on each side.
std::string_view WithoutUnderscores(std::string_view name);
std::optional<AttributeKind> FindAttribute(std::string_view name);

// The value of __has_attribute(name).
bool HasAttribute(std::string_view name);
// The value of __has_c_attribute(name): a date, or 0 if C23 has no such attribute.
int StandardAttributeVersion(std::string_view name);

}  // namespace huecc::frontend
