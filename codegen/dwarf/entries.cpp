#include "codegen/dwarf/entries.h"

#include <array>

#include "codegen/dwarf/constants.h"
#include "codegen/object/shared_labels.h"
#include "support/errors.h"

namespace huecc::codegen {
namespace {

using namespace dwarf;
using namespace dwarf::attribute;

struct Attribute {
  uint16_t name = 0;
  uint8_t form = 0;
};

// Each kind of entry has a variant for each subset of these that it may have.
enum Optional : uint8_t { kBare = 0, kNamed = 1, kTyped = 2, kBoth = 3 };
// The last is a third way to vary.
enum Children : uint8_t { kLeaf = 0, kParent = 1, kMaybeParent = 4 };
constexpr unsigned kVariantCount = 8;

struct Abbreviation {
  uint8_t tag;
  Children children;
  Optional optional;
  std::array<Attribute, 7> attributes{};
};

constexpr Attribute kFile{kDeclFile, form::kUdata}, kLine{kDeclLine, form::kUdata};
constexpr Attribute kSize{kByteSize, form::kUdata};
constexpr Attribute kStart{kLowPc, form::kAddr}, kCodeSize{kHighPc, form::kData4};
constexpr Attribute kRangeList{kRanges, form::kSecOffset};
constexpr Attribute kIsExternal{kExternal, form::kFlag}, kHasPrototype{kPrototyped, form::kFlag};
constexpr Attribute kIsIncomplete{kDeclaration, form::kFlagPresent};
constexpr Attribute kPlace{kLocation, form::kExprloc};
constexpr Attribute kCallee{kAbstractOrigin, form::kRef4};
constexpr Attribute kInFile{kCallFile, form::kUdata}, kOnLine{kCallLine, form::kUdata},
    kInColumn{kCallColumn, form::kUdata};

// By Entry.
// clang-format off
constexpr Abbreviation kAbbreviations[] = {
    {tag::kCompileUnit, kParent, kNamed,
     {{{kProducer, form::kString}, {kLanguage, form::kData1}, {kCompDir, form::kString},
       {kStmtList, form::kSecOffset}, kStart, kRangeList}}},
    {tag::kBaseType, kLeaf, kNamed, {{kSize, {kEncoding, form::kData1}}}},
    {tag::kPointerType, kLeaf, kTyped, {{kSize}}},
    {tag::kConstType, kLeaf, kTyped},
    {tag::kVolatileType, kLeaf, kTyped},
    {tag::kRestrictType, kLeaf, kTyped},
    {tag::kAtomicType, kLeaf, kTyped},
    {tag::kTypedef, kLeaf, kBoth},
    {tag::kArrayType, kParent, kTyped},
    {tag::kArrayType, kParent, kTyped, {{{kGnuVector, form::kFlagPresent}}}},
    {tag::kSubrangeType, kLeaf, kBare, {{{kCount, form::kUdata}}}},
    {tag::kSubrangeType, kLeaf, kBare},
    {tag::kSubrangeType, kLeaf, kBare, {{{kCount, form::kExprloc}}}},
    {tag::kStructureType, kMaybeParent, kNamed, {{kSize, kFile, kLine}}},
    {tag::kUnionType, kMaybeParent, kNamed, {{kSize, kFile, kLine}}},
    {tag::kEnumerationType, kParent, kBoth, {{kSize, kFile, kLine}}},
    {tag::kStructureType, kLeaf, kNamed, {{kIsIncomplete}}},
    {tag::kUnionType, kLeaf, kNamed, {{kIsIncomplete}}},
    {tag::kEnumerationType, kLeaf, kNamed, {{kIsIncomplete}}},
    {tag::kMember, kLeaf, kBoth, {{{kDataMemberLocation, form::kUdata}}}},
    {tag::kMember, kLeaf, kBoth, {{{kDataBitOffset, form::kUdata}, {kBitSize, form::kData1}}}},
    {tag::kEnumerator, kLeaf, kNamed, {{{kConstValue, form::kSdata}}}},
    {tag::kEnumerator, kLeaf, kNamed, {{{kConstValue, form::kUdata}}}},
    {tag::kSubroutineType, kMaybeParent, kTyped, {{kHasPrototype}}},
    {tag::kFormalParameter, kLeaf, kTyped},
    {tag::kUnspecifiedParameters, kLeaf, kBare},
    {tag::kSubprogram, kMaybeParent, kBoth,
     {{kFile, kLine, kIsExternal, kHasPrototype, kStart, kCodeSize, {kFrameBase, form::kExprloc}}}},
    {tag::kSubprogram, kLeaf, kBoth,
     {{kFile, kLine, kIsExternal, kHasPrototype, {kInline, form::kData1}}}},
    {tag::kInlinedSubroutine, kMaybeParent, kBare,
     {{kStart, kCodeSize, kCallee, kInFile, kOnLine, kInColumn}}},
    {tag::kInlinedSubroutine, kMaybeParent, kBare, {{kRangeList, kCallee, kInFile, kOnLine, kInColumn}}},
    {tag::kLexicalBlock, kParent, kBare, {{kStart, kCodeSize}}},
    {tag::kLexicalBlock, kParent, kBare, {{kRangeList}}},
    {tag::kVariable, kLeaf, kBoth, {{kFile, kLine, kPlace}}},
    {tag::kFormalParameter, kLeaf, kBoth, {{kFile, kLine, kPlace}}},
    {tag::kFormalParameter, kLeaf, kBoth, {{kFile, kLine, {kLocation, form::kSecOffset}}}},
    {tag::kVariable, kLeaf, kBoth, {{kFile, kLine, kIsExternal, kPlace}}},
    {tag::kVariable, kLeaf, kBoth, {{kFile, kLine, kIsExternal, kIsIncomplete}}},
};
// clang-format on
static_assert(std::size(kAbbreviations) == static_cast<size_t>(Entry::kExternDeclaration) + 1);

// By entry and variant; 0 if there is no such variant. Small numbers take only a byte.
constexpr auto kCodes = [] {
  std::array<std::array<uint8_t, kVariantCount>, std::size(kAbbreviations)> codes{};
  uint8_t next = 1;
  for (size_t entry = 0; entry < codes.size(); ++entry) {
    const unsigned choices =
        kAbbreviations[entry].optional | (kAbbreviations[entry].children & kMaybeParent);
    for (unsigned variant = 0; variant < kVariantCount; ++variant)
      if ((variant & ~choices) == 0) codes[entry][variant] = next++;
  }
  return codes;
}();

void WriteVariant(DebugBytes& out, const Abbreviation& abbreviation, unsigned variant) {
  const auto write = [&](Attribute attribute) {
    out.Unsigned(attribute.name);
    out.Unsigned(attribute.form);
  };
  out.Unsigned(abbreviation.tag);
  out.Byte(abbreviation.children == kParent || (variant & kMaybeParent));
  if (variant & kNamed) write({kName, form::kString});
  if (variant & kTyped) write({kType, form::kRef4});
  for (const Attribute& attribute : abbreviation.attributes)
    if (attribute.name != 0) write(attribute);
  write({});
}

}  // namespace

void WriteAbbreviations(Stream& stream) {
  DebugBytes out(stream);
  out.SwitchSection(".debug_abbrev");
  out.Define(kAbbreviationsStart);
  for (size_t entry = 0; entry < std::size(kAbbreviations); ++entry) {
    for (unsigned variant = 0; variant < kVariantCount; ++variant) {
      if (kCodes[entry][variant] == 0) continue;
      out.Unsigned(kCodes[entry][variant]);
      WriteVariant(out, kAbbreviations[entry], variant);
    }
  }
  out.Byte(0);
  out.Flush();
}

void DebugBytes::Flush() {
  if (!bytes_.empty()) out_.Bytes(bytes_);
  bytes_.clear();
}

void DebugBytes::SwitchSection(std::string_view name) {
  Flush();
  out_.SwitchSection(Section::Named(name));
}

void DebugBytes::Define(Label label) {
  Flush();
  out_.Define(label);
}

Label DebugBytes::Here() {
  Flush();
  return out_.Here();
}

void DebugBytes::Begin(Entry entry, std::string_view name, Label type, bool has_children) {
  const auto index = static_cast<size_t>(entry);
  const unsigned children = has_children ? kAbbreviations[index].children & kMaybeParent : 0;
  const unsigned code = kCodes[index][(name.empty() ? 0 : kNamed) | (type ? kTyped : 0) | children];
  Check(code != 0, "a debugging entry has no abbreviation");
  Unsigned(code);
  if (!name.empty()) String(name);
  if (type) Reference(type);
}

void DebugBytes::Block(std::string_view bytes) {
  Unsigned(bytes.size());
  bytes_ += bytes;
}

void DebugBytes::Value(unsigned size, const Expression& value) {
  if (value.is_constant()) return AppendInteger(bytes_, value.addend, size);
  Flush();
  out_.Value(size, value);
}

void DebugBytes::Distance(Label from, Label to) {
  Flush();
  out_.Leb128(Expression::Difference(to, from), /*is_signed=*/false);
}

void DebugBytes::Reference(Label entry) { Value(4, Expression::Difference(entry, kUnitStart)); }

}  // namespace huecc::codegen
