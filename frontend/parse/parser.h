// A recursive-descent parser, with one function for each rule of the grammar (C23 annex A, plus GNU
// C). It builds the tree, and knows of names only what the resolver tells it.
//
// A syntax error is reported and then thrown. The nearest enclosing list of statements, members or
// declarations catches it, and skips to the start of its next item.
#pragma once

#include <optional>
#include <vector>

#include "frontend/ast/attributes.h"
#include "frontend/ast/specifiers.h"
#include "frontend/ast/translation_unit.h"
#include "frontend/parse/resolver.h"
#include "frontend/preprocess/literals.h"
#include "frontend/preprocess/preprocessor.h"
#include "frontend/reporter.h"

namespace huecc::frontend {

class Parser {
 public:
  Parser(Preprocessor& preprocessor, const LanguageOptions& language, Diagnostics& diagnostics,
         Reporter& report, Resolver& resolver, TranslationUnit& unit);

  bool AtEnd() const { return At(TokenKind::kEndOfFile); }
  SourceLocation location() const { return token_.location; }
  // Returns none for a stray semicolon, or after a syntax error.
  NodeId ParseNextDeclaration();

 private:
  using enum TokenKind;
  struct SyntaxError {};

  // First sets. An identifier belongs to the first three if it is a typedef name.
  static constexpr TokenSet kStartsQualifier{kConst, kVolatile, kRestrict, kAtomic};
  static constexpr TokenSet kStartsTypeName =
      kStartsQualifier | TokenSet{kVoid,    kChar,      kShort,          kInt,          kLong,
                                  kFloat,   kDouble,    kSigned,         kUnsigned,     kBool,
                                  kComplex, kBitInt,    kInt128,         kFloat128,     kStruct,
                                  kUnion,   kEnum,      kTypeof,         kTypeofUnqual, kAutoType,
                                  kAlignas, kAttribute, kUnsupportedType};
  static constexpr TokenSet kStartsDeclaration =
      kStartsTypeName | TokenSet{kTypedef,     kExtern,    kStatic, kAuto,    kRegister,
                                 kThreadLocal, kConstexpr, kInline, kNoreturn};

  // ---- Tokens, nodes and recovery: parser.cpp

  bool At(TokenKind kind) const { return token_.kind == kind; }
  const Token& Peek();
  SourceLocation Advance();
  bool Accept(TokenKind kind) {
    if (!At(kind)) return false;
    Advance();
    return true;
  }
  SourceLocation Expect(TokenKind kind) {
    if (!At(kind)) FailExpecting(kind);
    return Advance();
  }
  Identifier ExpectIdentifier();
  void ExpectClosing(TokenKind kind, SourceLocation opening);
  void ExpectSemicolon();
  [[noreturn]] void Fail(std::string_view expected);
  [[noreturn]] void FailExpecting(TokenKind kind);
  bool ReportExpected(SourceLocation location, std::string_view expected);
  bool StartsLine() const;

  // How many brackets of each kind are open.
  struct Depth {
    int braces = 0, parentheses = 0;
  };
  void SkipItem(Depth depth);
  void SkipUntil(TokenSet stops, Depth depth);
  void SkipParenthesized();
  // Runs `rule`. After a syntax error, skips to one of `stops` and gives an Invalid expression.
  template <typename Rule>
  NodeId Recovering(TokenSet stops, Rule rule) {
    const Depth depth = depth_;
    const SourceLocation start = token_.location;
    try {
      return rule();
    } catch (const SyntaxError&) {
      SkipUntil(stops, depth);
      return Add(Invalid{}, start);
    }
  }
  // Runs `rule` for an item of a list. After a syntax error, skips the item and gives none.
  template <typename Rule>
  NodeId Item(Rule rule) {
    const Depth depth = depth_;
    errors_before_item_ = report_.error_count();
    try {
      return rule();
    } catch (const SyntaxError&) {
      SkipItem(depth);
      return {};
    }
  }
  // Runs `rule` after __extension__, which silences -pedantic.
  template <typename Rule>
  NodeId AsExtension(Rule rule) {
    const Nested nested(*this);
    const Counted extension(report_.extension_depth);
    const NodeId first(ast_.size());
    const NodeId node = rule();
    ast_.MarkAsExtension(first);
    return node;
  }

  // Adds to a counter for as long as it lives.
  class Counted {
   public:
    explicit Counted(int& counter) : counter_(counter), before_(counter++) {}
    ~Counted() { counter_ = before_; }

   private:
    int& counter_;
    int before_;
  };
  // One level of nesting, and one more for each call of Deepen.
  class Nested : Counted {
   public:
    explicit Nested(Parser& parser) : Counted(parser.nesting_) { parser.CheckNesting(); }
  };
  void CheckNesting() {
    if (nesting_ > kMaxNesting) FailTooDeep();
  }
  void Deepen() {
    ++nesting_;
    CheckNesting();
  }
  [[noreturn]] void FailTooDeep();

  // Collects a list on a stack that the lists inside it share.
  class List {
   public:
    explicit List(std::vector<NodeId>& stack) : stack_(stack), start_(stack.size()) {}
    ~List() { stack_.erase(stack_.begin() + start_, stack_.end()); }
    void Add(NodeId node) { stack_.push_back(node); }
    std::span<const NodeId> items() const { return std::span(stack_).subspan(start_); }
    bool empty() const { return stack_.size() == start_; }

   private:
    std::vector<NodeId>& stack_;
    size_t start_;
  };
  ListId Finish(const List& list) { return list.empty() ? ListId() : ast_.AddList(list.items()); }

  // The node ends with the last token read.
  template <typename View>
  NodeId Add(const View& view, SourceLocation location, SourceLocation first) {
    return ast_.Add(view, {location, first, previous_});
  }
  template <typename View>
  NodeId Add(const View& view, SourceLocation first) {
    return Add(view, first, first);
  }
  SourceLocation FirstOf(NodeId node) const { return ast_.extent(node).first; }

  // ---- expressions.cpp

  NodeId ParseExpression();
  NodeId ParseAssignment();
  NodeId ParseConditional();
  NodeId ParseConditionalTail(NodeId condition);
  NodeId ParseBinary(NodeId left, int minimum_precedence);
  NodeId ParseCast();
  NodeId ParseUnary();
  NodeId ParseUnaryOperator(UnaryOperator op);
  NodeId ParseSizeOperand();
  NodeId ParseLabelAddress();
  NodeId ParsePostfix(NodeId operand);
  NodeId ParseCall(NodeId callee);
  NodeId ParseParenthesized(SourceLocation open);
  NodeId ParseCompoundLiteral(NodeId type_name, SourceLocation open);
  NodeId ParseOperand();

  // ---- primaries.cpp

  NodeId ParsePrimary();
  NodeId ParseName();
  NodeId ParseNumber();
  NodeId ParseCharacter();
  NodeId ParseKeywordConstant(TypeId type, int value);
  NodeId ParseString();
  StringLiteral ReadStrings();
  NameId ParsePlainString();
  NodeId ParseFunctionName();
  NodeId ParseGeneric();
  NodeId ParseOffsetof(SourceLocation start);
  enum class SpecialName : uint8_t {
    kNone,
    kFunctionName,
    kVaArg,
    kOffsetof,
    kChoose,
    kTypesCompatible,
    kConvertVector,
  };
  void NoteSpecialNames();
  NodeId ParseSpecialBuiltin(SpecialName special);

  // ---- statements.cpp

  NodeId ParseBlock();
  NodeId ParseBlockInCurrentScope();
  NodeId ParseBlockItem();
  NodeId ParseAttributedItem();
  void ParseLocalLabels(std::vector<NameId>& declared);
  bool AtLabel();
  NodeId ParseLabel();
  NodeId ParseSubstatement();
  NodeId ParseStatement();
  NodeId ParseExpressionStatement();
  NodeId ParseCondition();
  NodeId ParseIf();
  NodeId ParseSwitch();
  NodeId ParseWhile();
  NodeId ParseDoWhile();
  NodeId ParseFor();
  NodeId ParseGoto();
  NodeId ParseReturn();
  NodeId ParseAsm();
  uint32_t ParseAsmQualifiers();
  NodeId ParseAsmOperand(AsmOperand::Role role);

  // ---- declarations.cpp

  enum class Site : uint8_t { kFile, kBlock, kOldStyleParameters };
  NodeId ParseExternalDeclaration();
  bool AtTypeName();
  bool AtDeclaration();
  bool AtUnknownTypeName();
  NodeId ParseDeclaration(Site site);
  NodeId ParseDeclarationAfter(NodeId specifiers, Site site);
  DeclId Declare(NodeId specifiers, NodeId declarator, Site site);
  NodeId FunctionDerivationOf(NodeId declarator) const;
  bool AtFunctionBody(NodeId declarator);
  NodeId RefuseNestedFunction(NodeId specifiers, NodeId declarator);
  NodeId ParseFunctionDefinition(NodeId specifiers, NodeId declarator);
  NodeId ParseStaticAssert();
  NodeId ParseInitializer();
  NodeId ParseInitializerList();
  NodeId ParseInitializerItem();
  NodeId ParseDesignator();

  // ---- specifiers.cpp

  // `attributes` may hold some that came before.
  NodeId ParseSpecifiers(List& attributes, SourceLocation first);
  NodeId ParseSpecifiers();
  void AddKeyword(uint32_t& keywords, uint32_t keyword);
  NodeId ParseTypeSpecifier();
  NodeId ParseRecord();
  NodeId ParseMemberDeclaration();
  NodeId ParseEnum();
  NodeId ParseEnumerator();
  bool AtEnumBase();
  TagId ResolveTag(TagKind kind, Identifier identifier, bool stands_alone);
  NodeId ParseTypeof();

  // ---- declarators.cpp

  enum class Naming : uint8_t { kNamed, kAbstract, kEither };
  NodeId ParseTypeName();
  NodeId ParseDeclarator(Naming naming);
  void ParseDerivations(Naming naming, Identifier& identifier, List& derivations, List& attributes);
  bool StartsNestedDeclarator(Naming naming);
  NodeId ParsePointerTo(List& attributes);
  uint32_t ParseQualifiers(List& attributes);
  NodeId ParseArrayOf();
  NodeId ParseFunctionOf(SourceLocation open, bool may_have_body);
  NodeId ParseParameter();
  void ParseIdentifierList(List& parameters);

  // ---- attributes.cpp

  bool AtStandardAttribute() { return At(kLeftBracket) && Peek().Is(kLeftBracket); }
  bool AtAttribute() { return At(kAttribute) || AtStandardAttribute(); }
  void ParseAttributes(List& attributes) {
    while (AtAttribute()) ParseAttributeSpecifier(attributes);
  }
  void ParseAttributeSpecifier(List& attributes);
  void ParseAttribute(List& attributes, bool is_standard);
  std::optional<AttributeKind> KindOfAttribute(NameId name);
  ListId ParseAttributeArguments(AttributeKind kind);
  NodeId ParseAlignas();

  Preprocessor& preprocessor_;
  const LanguageOptions& language_;
  Reporter& report_;
  Resolver& resolver_;
  TranslationUnit& unit_;
  Ast& ast_;
  LiteralReader literals_;

  Token token_;
  std::optional<Token> next_;
  SourceLocation previous_;
  Depth depth_;
  int nesting_ = 0;
  uint32_t errors_before_item_ = 0;
  DeclId function_;  // whose body this is
  int parameter_lists_ = 0;
  // The start of a function definition that was met inside a body whose closing brace is missing.
  struct Interrupting {
    NodeId specifiers, declarator;
  };
  std::optional<Interrupting> interrupting_;
  std::vector<NodeId> nodes_, attributes_;  // the stacks of Lists
  std::vector<Token> strings_;
  IdVector<NameId, ConstantId> plain_integers_;  // the values of the spellings that were ints
  IdVector<NameId, SpecialName> special_names_;
  IdVector<NameId, std::optional<AttributeKind>> attribute_kinds_;
};

}  // namespace huecc::frontend
