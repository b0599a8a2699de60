// The directives that choose the section.
#include <algorithm>

#include "codegen/assembler/parser/parser.h"

namespace huecc::codegen {
namespace {

template <size_t kCount>
uint32_t Look(const SectionWord (&words)[kCount], std::string_view text) {
  const SectionWord* found = std::ranges::find(words, text, &SectionWord::text);
  if (found == std::end(words)) Refuse("the section flag or type '", text, "' is not supported");
  return found->value;
}

// name ["," flags ["," type ["," entry size] ["," group ",comdat"]]]
// The flag "?" means the group of the current section.
Section ParseSection(Scanner& in, Expressions& expressions, const Section& current) {
  Section section = Section::Named(in.LooseName());
  if (!in.Accept(",")) return section;
  for (const char& letter : in.String()) {
    if (letter != '?') section.flags |= Look(kSectionFlagLetters, {&letter, 1});
    if (letter == '?' && !current.group.empty()) section.group = current.group;
  }
  if (in.Accept(",")) {
    if (!in.Accept("@")) in.Accept("%");
    section.type = Look(kSectionTypeNames, in.Name());
  }
  if (section.flags & SHF_MERGE) {
    in.Expect(",");
    section.entry_size = expressions.ParseCount(in);
  }
  if (section.flags & SHF_GROUP) {
    in.Expect(",");
    section.group = in.LooseName();
    in.Expect(",");
    in.Expect("comdat");
  }
  if (!section.group.empty()) section.flags |= SHF_GROUP;
  return section;
}

}  // namespace

void Parser::Enter(const Section& section) {
  Section left = out_.section();
  out_.SwitchSection(section);
  previous_section_ = std::move(left);
}

void Parser::UsualSection(Scanner& /*in*/, int which) {
  constexpr std::string_view kNames[] = {".text", ".data", ".bss"};
  Enter(Section::Named(kNames[which]));
}

void Parser::NamedSection(Scanner& in, int pushes) {
  if (pushes) section_stack_.push_back({out_.section(), previous_section_});
  Enter(ParseSection(in, expressions_, out_.section()));
}

void Parser::Subsection(Scanner& in, int /*detail*/) {
  Section section = out_.section();
  section.subsection = expressions_.ParseCount(in);
  Enter(section);
}

void Parser::PopSection(Scanner& /*in*/, int /*detail*/) {
  if (section_stack_.empty()) Refuse("'.popsection' has no '.pushsection'");
  out_.SwitchSection(section_stack_.back().current);
  previous_section_ = section_stack_.back().previous;
  section_stack_.pop_back();
}

void Parser::PreviousSection(Scanner& /*in*/, int /*detail*/) {
  if (!previous_section_.name.empty()) Enter(previous_section_);
}

}  // namespace huecc::codegen
