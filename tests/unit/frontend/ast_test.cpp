// The shape verifier, shown to fail on broken trees.
#include <catch2/catch.hpp>

#include "frontend/ast/dump.h"
#include "frontend/ast/translation_unit.h"

namespace huecc::frontend {

TEST_CASE("the shape verifier refuses a node that differs from its declared shape") {
  using Catch::Matchers::Contains;
  Interner names;
  TranslationUnit unit(names);
  const NodeId value = unit.ast.Add(Literal{unit.numbers.Add({1}), kIntType.bits()}, {});
  const NodeId statement = unit.ast.Add(Break{}, {});

  SECTION("but not one that has it") {
    unit.ast.Add(If{value, statement, {}}, {});
    CHECK_NOTHROW(VerifyAst(unit));
  }
  SECTION("a child of the wrong kind") {
    unit.ast.Add(While{statement, value}, {});
    CHECK_THROWS_WITH(VerifyAst(unit), Contains("wrong kind"));
  }
  SECTION("a missing child") {
    unit.ast.Add(While{value, {}}, {});
    CHECK_THROWS_WITH(VerifyAst(unit), Contains("is missing"));
  }
  SECTION("a shared child") {
    unit.ast.Add(Binary{BinaryOperator::kAdd, value, value}, {});
    CHECK_THROWS_WITH(VerifyAst(unit), Contains("another parent"));
  }
  SECTION("a cycle") {
    unit.ast.Add(Unary{UnaryOperator::kNot, NodeId(unit.ast.size())}, {});
    CHECK_THROWS_WITH(VerifyAst(unit), Contains("does not come before"));
  }
}

}  // namespace huecc::frontend
