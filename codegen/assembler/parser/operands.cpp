#include "codegen/assembler/parser/operands.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <bit>

#include "codegen/assembler/syntax.h"
#include "support/bits.h"

namespace huecc::codegen {
namespace {

// segment: "%fs:". The other four segments mean nothing in 64-bit mode.
Segment ParseSegment(Scanner& in) {
  Scanner ahead = in;
  if (!ahead.Accept("%")) return Segment::kNone;
  const std::string_view name = ahead.Word();
  if (name.size() != 2 || name[1] != 's' || !ahead.Accept(":")) return Segment::kNone;
  in = ahead;
  return name == "fs" ? Segment::kFs : name == "gs" ? Segment::kGs : Segment::kNone;
}

bool StartsRegisters(Scanner in) {
  return in.Accept("(") && (in.Peek() == '%' || in.Peek() == ',');
}

// registers: "(" [base] ["," [index] ["," scale]] ")"
void ParseAddressRegisters(Scanner& in, Expressions& expressions, Operand& address) {
  unsigned width = 0;
  const auto parse_register = [&] {
    if (!in.Accept("%")) return Register::kNone;
    const ParsedOperand parsed = ParseRegister(in);
    if (parsed.width < 4 || (width != 0 && width != parsed.width))
      Refuse("an address needs general registers of 64 bits, or of 32");
    width = parsed.width;
    return parsed.operand.reg;
  };
  address.reg = parse_register();
  if (in.Accept(",")) {
    address.index = parse_register();
    if (in.Accept(",")) address.scale = expressions.ParseCount(in, 8);
  }
  in.Expect(")");
  address.address32 = width == 4;
  if (!std::has_single_bit(address.scale)) Refuse("the scale must be 1, 2, 4 or 8");
  if (address.index == Register::kRsp || address.index == Register::kRip)
    Refuse("'%", RegisterName(address.index, width), "' cannot be an index");
}

// address: [segment] [expression] [registers]
Operand ParseAddress(Scanner& in, Expressions& expressions, Segment segment) {
  Operand address = Operand::Memory(Register::kNone);
  address.segment = segment;
  if (!StartsRegisters(in)) address.value = expressions.Parse(in);
  if (in.Accept("(")) ParseAddressRegisters(in, expressions, address);
  if (address.value.is_constant() && !address.address32 && !FitsSigned(address.value.addend, 32))
    Refuse("the displacement needs over 32 bits");
  return address;
}

}  // namespace

ParsedOperand ParseRegister(Scanner& in) {
  const std::string name = absl::AsciiStrToLower(std::string(in.Word()));
  if (name == "st" && in.Accept("(")) {
    const std::string_view number = in.Word();
    if (number.size() != 1 || number[0] < '0' || number[0] > '7')
      Refuse("expected %st(0) to %st(7)");
    in.Expect(")");
    return {Register::kSt0 + (number[0] - '0')};
  }
  for (const unsigned width : {8, 4, 1, 2}) {
    for (Register reg = Register::kRax; IsGeneral(reg); reg = reg + 1)
      if (RegisterName(reg, width) == name) return {reg, width};
  }
  for (Register reg = Register::kXmm0; reg != Register::kNone; reg = reg + 1) {
    if (RegisterName(reg, 0) == name)
      return {reg, IsHighByte(reg) ? 1U : reg == Register::kRip ? 8U : 0U};
  }
  if (name.starts_with("ymm") || name.starts_with("zmm"))
    Refuse("the AVX register '%", name, "' is not supported");
  if (name.starts_with("mm")) Refuse("the MMX register '%", name, "' is not supported");
  Refuse("unknown register '%", name, "'");
}

// operand: "$" expression | ["*"] "%" register | ["*"] address
ParsedOperand ParseOperand(Scanner& in, Expressions& expressions) {
  if (in.Accept("$")) return {Operand::Immediate(expressions.Parse(in))};
  const bool is_starred = in.Accept("*");
  const Segment segment = ParseSegment(in);
  ParsedOperand parsed =
      in.Accept("%") ? ParseRegister(in) : ParsedOperand{ParseAddress(in, expressions, segment)};
  parsed.is_starred = is_starred;
  return parsed;
}

}  // namespace huecc::codegen
