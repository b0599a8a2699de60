// The directives that make data and describe symbols.
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <bit>

#include "codegen/assembler/parser/parser.h"
#include "codegen/assembler/syntax.h"
#include "codegen/object/byte_strings.h"
#include "support/bits.h"
#include "support/files.h"

namespace huecc::codegen {
namespace {

constexpr uint64_t kMaxAlignment = uint64_t{1} << 30;
constexpr uint64_t kMaxFill = uint64_t{1} << 30;

// Calls `parse` for each item of a list with commas, which may be empty.
void ForEachItem(Scanner& in, auto parse) {
  if (in.AtEnd()) return;
  do parse();
  while (in.Accept(","));
}

// Steps over a comma, and says whether an operand follows it.
bool HasOperand(Scanner& in) { return in.Accept(",") && !in.AtEnd() && in.Peek() != ','; }

uint64_t CheckAlignment(uint64_t alignment) {
  if (alignment != 0 && !std::has_single_bit(alignment))
    Refuse("the alignment is not a power of 2");
  return std::max<uint64_t>(alignment, 1);
}

}  // namespace

void Parser::Ignore(Scanner& in, int /*detail*/) { in.Skip(in.rest().size()); }

void Parser::ReportError(Scanner& in, int /*detail*/) { Refuse(in.String()); }

void Parser::Integers(Scanner& in, int size) {
  ForEachItem(in, [&] {
    const Expression value = expressions_.Parse(in);
    if (value.is_constant() && !FitsSigned(value.addend, std::min(8 * size + 1, 64)))
      Refuse(std::to_string(value.addend), " does not fit in ", std::to_string(8 * size) + " bits");
    out_.Value(size, value);
  });
}

void Parser::Floats(Scanner& in, int size) {
  ForEachItem(in, [&] {
    const std::string text = in.LooseName();
    float single = 0;
    double wide = 0;
    if (!absl::SimpleAtof(text, &single) || !absl::SimpleAtod(text, &wide))
      Refuse("invalid number '", text, "'");
    out_.Value(size, size == 4 ? std::bit_cast<int32_t>(single) : std::bit_cast<int64_t>(wide));
  });
}

void Parser::Leb128s(Scanner& in, int is_signed) {
  ForEachItem(in, [&] { out_.Leb128(expressions_.Parse(in), is_signed); });
}

void Parser::Strings(Scanner& in, int is_terminated) {
  ForEachItem(in, [&] {
    do out_.Bytes(in.String());
    while (in.Peek() == '"');
    out_.Zeros(is_terminated);
  });
}

// .skip count ["," byte]
void Parser::Space(Scanner& in, int /*detail*/) {
  const Expression count = expressions_.Parse(in);
  const char byte = HasOperand(in) ? expressions_.ParseConstant(in) : 0;
  if (!count.is_constant()) return out_.Space(count, byte);
  if (count.addend < 0 || (byte != 0 && uint64_t(count.addend) > kMaxFill))
    Refuse("the count is out of range");
  byte == 0 ? out_.Zeros(count.addend) : out_.Bytes(std::string(count.addend, byte));
}

// .org position ["," byte]
void Parser::Origin(Scanner& in, int /*detail*/) {
  Expression distance = expressions_.Parse(in);
  if (distance.minus) Refuse("expected a position in this section");
  distance.minus = out_.Here();
  out_.Space(distance, HasOperand(in) ? expressions_.ParseConstant(in) : 0);
}

// .fill count ["," size ["," value]], where the value has at most 32 bits.
void Parser::Fill(Scanner& in, int /*detail*/) {
  const uint64_t count = expressions_.ParseCount(in, kMaxFill / 8);
  const unsigned size = HasOperand(in) ? expressions_.ParseCount(in, 8) : 1;
  const uint32_t value = HasOperand(in) ? expressions_.ParseConstant(in) : 0;
  std::string bytes;
  for (uint64_t i = 0; i < count; ++i) AppendInteger(bytes, value, size);
  out_.Bytes(bytes);
}

// .incbin file ["," skip ["," count]]
void Parser::IncludeBinary(Scanner& in, int /*detail*/) {
  const FileContents file = FileContents::Read(in.String());
  std::string_view bytes = file.text();
  if (HasOperand(in)) bytes.remove_prefix(expressions_.ParseCount(in, bytes.size()));
  if (HasOperand(in)) bytes = bytes.substr(0, expressions_.ParseCount(in, bytes.size()));
  out_.Bytes(bytes);
}

// .balign alignment ["," [byte] ["," most to skip]]
void Parser::Align(Scanner& in, int is_logarithm) {
  const uint64_t alignment =
      is_logarithm ? uint64_t{1} << expressions_.ParseCount(in, std::countr_zero(kMaxAlignment))
                   : CheckAlignment(expressions_.ParseCount(in, kMaxAlignment));
  const bool is_code = out_.section().is_code();
  int fill = is_code ? -1 : 0;
  if (HasOperand(in)) fill = expressions_.ParseConstant(in) & 0xff;
  if (is_code && fill == 0x90) fill = -1;  // any no-ops will do
  const uint32_t max_skip = HasOperand(in) ? expressions_.ParseCount(in) : 0;
  out_.AlignWith(fill, alignment, max_skip == 0 ? Stream::kAnySkip : max_skip);
}

void Parser::Traits(Scanner& in, int trait) {
  ForEachItem(in, [&] {
    const std::string name = in.Name();
    if (static_cast<SymbolTrait>(trait) == SymbolTrait::kLocal) declared_local_.insert(name);
    out_.Describe(out_.Named(name), static_cast<SymbolTrait>(trait));
  });
}

// .type name "," ("@" | "%") type
void Parser::Type(Scanner& in, int /*detail*/) {
  const Label label = out_.Named(in.Name());
  in.Accept(",");
  if (!in.Accept("@")) in.Accept("%");
  std::string type = in.Name();
  if (type == "STT_FUNC") type = "function";
  if (type == "STT_OBJECT") type = "object";
  const auto* found = std::ranges::find(kTraitNames, type);
  if (found == std::end(kTraitNames)) Refuse("the symbol type '", type, "' is not supported");
  out_.Describe(label, static_cast<SymbolTrait>(found - kTraitNames));
}

void Parser::Size(Scanner& in, int /*detail*/) {
  const Label label = out_.Named(in.Name());
  in.Expect(",");
  out_.SetSize(label, expressions_.Parse(in));
}

void Parser::Set(Scanner& in, int is_weak_reference) {
  const std::string name = in.Name();
  in.Expect(",");
  const Expression value = expressions_.Parse(in);
  expressions_.Assign(name, value);
  if (is_weak_reference && value.label && !out_.IsDefined(value.label))
    out_.Describe(value.label, SymbolTrait::kWeak);
}

// .symver name "," name@version
void Parser::Version(Scanner& in, int /*detail*/) {
  const Label label = out_.Named(in.Name());
  in.Expect(",");
  const std::string versioned = in.LooseName();
  if (versioned.contains("@@@")) Refuse("'@@@' in '.symver' is not supported");
  out_.State({label, SymbolFact::Kind::kVersion, {}, out_.Named(versioned)});
}

// .comm name "," size ["," alignment]. A local one is simply put in .bss.
void Parser::Common(Scanner& in, int is_local) {
  const std::string name = in.Name();
  const Label label = out_.Named(name);
  in.Expect(",");
  const int64_t size = expressions_.ParseCount(in, INT64_MAX);
  const uint32_t alignment =
      CheckAlignment(HasOperand(in) ? expressions_.ParseCount(in, kMaxAlignment)
                                    : std::bit_floor(std::min<uint64_t>(size, 16)));
  if (!is_local && !declared_local_.contains(name))
    return out_.State({label, SymbolFact::Kind::kCommon, {}, size, alignment});
  const Section section = out_.section();
  out_.SwitchSection(Section::Named(".bss"));
  out_.Align(alignment, Stream::kAnySkip);
  expressions_.DefineLabel(name);
  out_.Zeros(size);
  out_.Describe(label, SymbolTrait::kObject);
  out_.SetSize(label, size);
  out_.SwitchSection(section);
}

}  // namespace huecc::codegen
