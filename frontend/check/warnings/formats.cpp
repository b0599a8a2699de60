// Checks the arguments of printf, scanf and their like against the format (C17 7.21.6). As in gcc,
// signedness does not matter, but `long` and `long long` are told apart.
#include <algorithm>

#include "frontend/check/expressions/expressions.h"
#include "frontend/check/warnings/warnings.h"

namespace huecc::frontend {
namespace {

using Family = DeclAttributes::Format;

struct FormatFunction {
  std::string_view name;
  Family family;
  uint8_t format_index, first_formatted;
};

// glibc leaves the attribute off these, since gcc knows them by name.
constexpr FormatFunction kKnownFunctions[] = {
    {"printf", Family::kPrintf, 1, 2},        {"fprintf", Family::kPrintf, 2, 3},
    {"sprintf", Family::kPrintf, 2, 3},       {"snprintf", Family::kPrintf, 3, 4},
    {"__printf_chk", Family::kPrintf, 2, 3},  {"__fprintf_chk", Family::kPrintf, 3, 4},
    {"__sprintf_chk", Family::kPrintf, 4, 5}, {"__snprintf_chk", Family::kPrintf, 5, 6},
    {"scanf", Family::kScanf, 1, 2},          {"fscanf", Family::kScanf, 2, 3},
    {"sscanf", Family::kScanf, 2, 3},
};

class FormatChecker : CheckerPart {
 public:
  FormatChecker(Context& context, Family family, std::span<const NodeId> arguments, size_t first)
      : CheckerPart(context),
        is_scanf_(family == Family::kScanf),
        arguments_(arguments),
        next_(first) {}

  void Check(NodeId format) {
    format_ = format;
    text_ = unit.strings[ast.Get<String>(format).bytes];
    text_ = text_.substr(0, text_.find('\0'));
    while ((start_ = text_.find('%', position_)) != std::string_view::npos) {
      position_ = start_ + 1;
      if (!Accept("%") && !CheckDirective()) return;
    }
    if (next_ < arguments_.size()) {
      report.Warn(WarningId::kFormatExtraArgs, arguments_[next_],
                  "too many arguments for the format");
    }
  }

 private:
  bool Accept(std::string_view expected) {
    if (!text_.substr(position_).starts_with(expected)) return false;
    position_ += expected.size();
    return true;
  }

  void Skip(std::string_view characters) {
    position_ = std::min(text_.find_first_not_of(characters, position_), text_.size());
  }

  std::string_view Directive() const { return text_.substr(start_, position_ - start_); }

  // Returns false if what follows cannot be checked.
  bool CheckDirective() {
    const bool is_suppressed = is_scanf_ && Accept("*");
    Skip(is_scanf_ ? "'I" : "-+ #0'I");
    if (!CheckNumber() || (!is_scanf_ && Accept(".") && !CheckNumber())) return false;
    const bool allocates = is_scanf_ && Accept("m");
    const size_t length_start = position_;
    Skip("hlLqjzZt");
    const std::string_view length = text_.substr(length_start, position_ - length_start);
    if (position_ == text_.size()) {
      report.Warn(WarningId::kFormat, format_, "the format ends in the middle of '%s'",
                  Directive());
      return false;
    }
    const char conversion = text_[position_++];
    if (conversion == '[' && is_scanf_) SkipSet();
    if (conversion == '%' || (conversion == 'm' && !is_scanf_)) return true;
    TypeId expected = ValueType(conversion, length);
    if (!expected) {
      report.Warn(WarningId::kFormat, format_, "unknown conversion '%s' in the format",
                  Directive());
      return false;
    }
    const bool is_text = std::string_view(is_scanf_ ? "sS[cC" : "sS").contains(conversion);
    if (is_scanf_ || is_text || conversion == 'n') expected = types.PointerTo(expected);
    if (allocates) expected = types.PointerTo(expected);
    return is_suppressed || CheckArgument(types.Promote(expected));
  }

  // A width or a precision. Arguments by position, as in %1$d, are not checked.
  bool CheckNumber() {
    const bool is_star = !is_scanf_ && Accept("*");
    Skip("0123456789");
    return !Accept("$") && (!is_star || CheckArgument(kIntType));
  }

  void SkipSet() {
    Accept("^");
    Accept("]");
    position_ = std::min(text_.find(']', position_), text_.size() - 1) + 1;
  }

  // What is printed or scanned; for text, its characters.
  TypeId ValueType(char conversion, std::string_view length) const {
    const auto is = [&](std::string_view set) { return set.contains(conversion); };
    if (is("din")) return IntegerType(length, true);
    if (is("ouxXbB")) return IntegerType(length, false);
    if (is("aAeEfFgG")) {
      if (length == "L" || length == "ll") return kLongDoubleType;
      return length == "l" || !is_scanf_ ? kDoubleType : kFloatType;
    }
    if (is("CS")) return kIntType;
    if (is(is_scanf_ ? "cs[" : "cs")) return length == "l" ? kIntType : kCharType;
    return conversion == 'p' ? kVoidPointerType : TypeId();
  }

  static TypeId IntegerType(std::string_view length, bool is_signed) {
    if (length == "ll" || length == "q" || length == "L")
      return is_signed ? kLongLongType : kUnsignedLongLongType;
    if (length.size() > 1 && length != "hh") return {};
    return Types::IntegerOfSize(length.empty()   ? 4
                                : length == "hh" ? 1
                                : length == "h"  ? 2
                                                 : 8,
                                is_signed);
  }

  bool CheckArgument(TypeId expected) {
    if (next_ >= arguments_.size()) {
      report.Warn(WarningId::kFormat, format_,
                  "'%s' expects an argument of type %s, but there is none", Directive(), expected);
      return false;
    }
    const NodeId argument = arguments_[next_++];
    if (ast.Is<Call>(argument) && unit.BuiltinOf(argument) == Builtin::kVaArgPack) return false;
    if (!Matches(expected, Converted(argument))) {
      report.Warn(WarningId::kFormat, argument,
                  "'%s' expects an argument of type %s, but argument %s has type %s", Directive(),
                  expected, next_, Converted(argument));
    }
    return true;
  }

  bool Matches(TypeId expected, TypeId actual) const {
    if (types.IsVoid(expected)) return true;
    if (types.kind(expected) != types.kind(actual)) return false;
    if (types.IsPointer(expected)) return Matches(types.TargetOf(expected), types.TargetOf(actual));
    return types[expected].rank == types[actual].rank;
  }

  bool is_scanf_;
  std::span<const NodeId> arguments_;
  size_t next_;
  NodeId format_;
  std::string_view text_;
  size_t start_ = 0, position_ = 0;
};

FormatFunction Describe(const Context& context, DeclId function) {
  const DeclAttributes& attributes = context.unit.AttributesOf(function);
  const Decl& decl = context.unit.decls[function];
  if (attributes.format == Family::kNone && decl.linkage == Linkage::kExternal &&
      context.language.builtins) {
    const std::string_view name = decl.builtin == Builtin::kLibrary
                                      ? context.unit.SymbolNameOf(function)
                                      : context.unit.names[decl.name];
    const auto* known = std::ranges::find(kKnownFunctions, name, &FormatFunction::name);
    if (known != std::end(kKnownFunctions)) return *known;
  }
  return {{}, attributes.format, attributes.format_index, attributes.first_formatted};
}

// Sees through calls of functions like gettext.
NodeId UntranslatedFormat(const TranslationUnit& unit, NodeId format) {
  const Ast& ast = unit.ast;
  while (ast.Is<Call>(format) && ast.Is<Name>(ast.Get<Call>(format).callee)) {
    const auto [callee, arguments] = ast.Get<Call>(format);
    const size_t position = unit.AttributesOf(unit.DeclOf(callee)).format_argument;
    if (position == 0 || position > ast[arguments].size()) break;
    format = ast[arguments][position - 1];
  }
  return format;
}

}  // namespace

void CheckFormat(Context& context, NodeId call, DeclId function) {
  if (!context.report.IsEnabled(WarningId::kFormat, call)) return;
  const TranslationUnit& unit = context.unit;
  const FormatFunction described = Describe(context, function);
  const auto arguments = unit.ast[unit.ast.Get<Call>(call).arguments];
  if (described.family == Family::kNone || described.first_formatted == 0 ||
      described.format_index > arguments.size()) {
    return;
  }
  const NodeId format = UntranslatedFormat(unit, arguments[described.format_index - 1]);
  const TypeId type = unit.TypeOf(format);
  if (unit.ast.Is<String>(format) && unit.types.SizeOf(unit.types.TargetOf(type)) == 1) {
    FormatChecker(context, described.family, arguments, described.first_formatted - 1)
        .Check(format);
  } else if (arguments.size() < described.first_formatted && unit.IsLvalue(format) &&
             !type.Has(kConst)) {
    context.report.Warn(WarningId::kFormatSecurity, format,
                        "the format is not a string literal, and has no arguments");
  }
}

}  // namespace huecc::frontend
