// The text form prints back as it was read, and the parser and the verifier refuse broken input.
#include <catch2/catch.hpp>

#include "ssa/text/parser.h"
#include "ssa/text/printer.h"
#include "ssa/verifier/verifier.h"

namespace huecc::ssa {
namespace {

constexpr std::string_view kEverything = R"(ssa 1
source "a b.c"
interposable
asm "nop\n"

function @printf
data @.Lformat private constant size 8 string {
  0: "%d \"\ff\\\n"
}
data @"odd name" weak hidden section ".mine" align 8 size 40 {
  0: @.Lformat + -2
  9: "\01\00\02"
  16: i32 @.Lhere - @.Lgone
}
thread_local @counter internal align 4 size 4
label @.Lhere private in @jumps
label @.Lgone private in @jumps
function @other alias @sum

function @sum(i64 restrict, i32) -> i32 internal noinline pure constructor 101 {
  slot $buffer size 16 align 4
b0:
  %p = param i64 0
  %n = param i32 1
  memzero $buffer, 16 align 4
  jump b1
b1:
  %i = phi i32 [b0: 0], [b2: %i.1]
  %0 = cmp slt i32 %i, %n
  branch %0, b2, b3 odds 0.9
b2:
  %1 = load i32 %p + -8 volatile align 4 tag 7 member 9
  %2 = shl i32 %1, i8 3
  store i32 $buffer + 4, %2 seq_cst
  %i.1 = add i32 %i, 1 nowrap
  jump b1
b3:
  %3 = call @printf(i64 @.Lformat, ..., f64 0.1, f32 -0.0, f80 1e+4000, block 16 align 8 $buffer) -> i32
  %4 = fadd f64 0x7ff8000000000001, undef
  %5 = copy v128 0x0123456789abcdef0123456789abcdef
  %6 = tlsaddr i64 @counter
  %7 = tovector v128 i16 7
  %8 = lanes cmp sgt i16 %5, %7
  %9 = lanes shl i64 %8, i32 3
  %10 = interleave f32 %9, undef
  %11 = extract i8 %10, 15
  ret -1
}

function @jumps(i64, ...) -> i64, f64 calls_setjmp {
b0:
  %0 = param i64 0
  %1 = asm "mov %1, %0" (out i32 "r" named "x" early, in i32 "r" tied 0 = 5, mem i64 = %0) written 2 volatile memory clobbers("rax")
  %2 = result i32 %1, 0
  switch %2, b1, [-1: b2], [3 to 9: b1]
b1:
  ijump %0, b2
b2: label @.Lhere
  %3 = call @jumps(i64 0, ...) -> i64, f64
  %4 = result f64 %3, 1
  ret %3, %4
}
)";

struct Parsed {
  explicit Parsed(std::string_view text) { ParseModule(text, module); }
  Function& function() { return module.functions[FunctionId(0)]; }

  Interner names;
  Module module{names};
};

std::string InFunction(std::string_view body) {
  return "ssa 1\nfunction @f(i32) -> i32 {\nb0:\n%a = param i32 0\n" + std::string(body) + "\n}\n";
}

// The reason for refusing `text`, and the word that it points at.
std::string Refusal(std::string_view text) {
  try {
    const Parsed parsed(text);
  } catch (const ParseError& error) {
    const std::string_view rest = text.substr(error.location.index());
    return std::string(rest.substr(0, rest.find_first_of(" ,(\n"))) + ": " + error.what();
  }
  return "accepted";
}

TEST_CASE("every construct prints back as it was read") {
  CHECK(PrintModule(Parsed(kEverything).module) == kEverything);
}

TEST_CASE("comments, blank lines, a byte-order mark and CRLF change nothing") {
  const Parsed parsed(
      "\xef\xbb\xbf; hi\r\nssa 1 ; version\r\n\r\nfunction @f() {\r\nstart:\r\n ret\r\n}");
  CHECK(PrintModule(parsed.module) == "ssa 1\n\nfunction @f() {\nb0:\n  ret\n}\n");
}

TEST_CASE("a module cut short anywhere is refused or is whole") {
  for (size_t size = 0; size < kEverything.size(); ++size) {
    CHECK_NOTHROW(Refusal(kEverything.substr(0, size)));
  }
}

TEST_CASE("broken modules are refused at the right place") {
  const std::pair<const char*, const char*> cases[] = {
      {"function @f", "function: expected the line 'ssa 1' first, not 'function'"},
      {"ssa 2", "2: this version of the format needs a newer huecc"},
      {"ssa 1\ndata @x\nfunction @x", "@x: @x is declared twice"},
      {"ssa 1\ndata @x align 3", "3: an alignment must be a power of two"},
      {"ssa 1\ndata @x size 4 { 0: @x }", "0:: this does not fit in the size of the data"},
      {"ssa 1\ndata @x alias @x", "@x: the aliases form a cycle"},
  };
  for (const auto& [text, refusal] : cases) CHECK(Refusal(text) == refusal);
}

TEST_CASE("broken functions are refused at the right place") {
  const std::pair<const char*, const char*> cases[] = {
      {"ret %b", "%b: %b is never defined"},
      {"%a = copy i32 1\nret 0", "%a: %a is defined twice"},
      {"%b = frob i32 1", "frob: expected an operation, not 'frob'"},
      {"%b = copy i8 256", "256: this number is out of range"},
      {"call @g()\nret 0", "@g: @g is not declared"},
      {"jump b7", "b7: expected a block of this function, not 'b7'"},
      {"jump b0", "%a: the entry block can have no predecessors"},
      {"%b = copy i32 1", "%b: the block does not end in a terminator"},
      {"ret 0\ntrap", "ret: a terminator must end its block"},
      {"ret i64 0", "ret: the operands differ from the results of the signature"},
      {"%b = add i64 %a, 1\nret 0", "%b: the operands must have the type of the instruction"},
      {"%b = fadd i32 %a, 1\nret 0", "%b: the operation does not work on this type"},
      {"%b = cmp flt i32 %a, 1\nret 0", "%b: the test does not work on this type"},
      {"%b = sext i8 %a\nret 0", "%b: this does not convert between these types"},
      {"%b = load i32 %a\nret 0", "%b: an address must be an i64"},
      {"%b = param i32 1\nret 0", "%b: the function has no such parameter"},
      {"%b = add i32 %b, 1\nret 0", "%b: the definition of an operand does not dominate this use"},
      {"branch %a, b1, b2\nb1:\n%b = copy i32 1\njump b2\nb2:\nret %b",
       "ret: the definition of an operand does not dominate this use"},
      {"branch %a, b1, b2\nb1:\njump b2\nb2:\n%b = phi i32 [b0: 1]\nret %b",
       "%b: a phi must list exactly the predecessors of its block"},
      {"jump b1\nb1:\nfence\n%b = phi i32 [b0: 1]\nret %b",
       "%b: phis must come first in their block"},
      {"switch %a, b1, [1 to 5: b1], [5: b1]\nb1:\ntrap",
       "switch: the cases must be sorted and must not overlap"},
      {"ijump 0, b1\nb1:\ntrap",
       "ijump: each target of an indirect jump needs a label, and can have no phis"},
  };
  for (const auto& [body, refusal] : cases) CHECK(Refusal(InFunction(body)) == refusal);
}

TEST_CASE("the verifier names the place where a pass went wrong") {
  Parsed parsed(InFunction("ret %a"));
  Function& function = parsed.function();
  function.Remove(function[Function::entry()].first);
  for (const Form form : {Form::kPortable, Form::kMachine}) {
    CHECK_THROWS_WITH(
        Verify(parsed.module, function, form),
        "in @f, block b0, at 'ret %gone.0': an operand has been removed, or is in no block");
  }
}

}  // namespace
}  // namespace huecc::ssa
