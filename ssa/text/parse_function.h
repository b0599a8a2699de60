// What the parser of modules and the parser of function bodies share.
#pragma once

#include "ssa/text/scanner.h"

namespace huecc::ssa::text {

inline constexpr int64_t kLargestSize = INT32_MAX;

// body: "{" slot* block+ "}"
void ParseBody(Scanner& scanner, Module& module, Function& function);
// A symbol that the module declares somewhere.
SymbolId ParseSymbol(Scanner& scanner, const Module& module);

// parameter: type | "block" size "align" alignment
Parameter ParseParameter(Scanner& scanner);

// signature: "(" [item {"," item}] ")" ["->" type ["," type]]
// item: "..." | parameter, and then whatever `parse_rest(parameter, index)` takes
template <typename ParseRest>
Signature ParseSignature(Scanner& scanner, ParseRest parse_rest) {
  Signature signature;
  scanner.Expect("(");
  for (bool is_first = true; !scanner.Accept(")"); is_first = false) {
    if (!is_first) scanner.Expect(",");
    if (!signature.is_variadic && scanner.Accept("...")) {
      signature.is_variadic = true;
      signature.fixed_count = signature.parameters.size();
    } else {
      signature.parameters.push_back(ParseParameter(scanner));
      parse_rest(signature.parameters.back(), signature.parameters.size() - 1);
    }
  }
  if (scanner.Accept("->")) {
    signature.results.push_back(scanner.ExpectType());
    if (scanner.Accept(",")) signature.results.push_back(scanner.ExpectType());
  }
  return signature;
}

}  // namespace huecc::ssa::text
