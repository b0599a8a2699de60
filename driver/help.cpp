#include "driver/help.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "driver/flags.h"
#include "support/errors.h"
#include "support/version.h"

namespace huecc::driver {
namespace {

constexpr int kColumn = 26;  // the width for a flag in --help

constexpr const char* kSummary =
    "Compiles C for x86-64 Linux, and assembles and links it, with no other tool.\n"
    "Inputs are .c, .i, .ssa, .s, .S, objects and libraries; - is standard input, and\n"
    "@FILE stands for the words in FILE. Flags that only tune gcc are accepted too.\n";

constexpr const char* kStatuses =
    "The exit status is 0 for success, 1 for an error in the input, and 4 for a fault in huecc.\n";

// As in "-fwrapv, -fno-wrapv" or "-I DIR". Some configure scripts search the help for a flag.
std::string Synopsis(const Flag& flag) {
  std::vector<std::string> forms;
  for (const std::string_view name : NamesOf(flag)) {
    if (forms.size() == 3 || (!forms.empty() && name.starts_with("--"))) break;
    std::string& form = forms.emplace_back(name);
    if (flag.form == Flag::kEither || flag.form == Flag::kSeparate) form += ' ';
    form += flag.value;
  }
  if (flag.form == Flag::kSwitch) forms.push_back("-fno-" + forms.front().substr(2));
  return absl::StrJoin(forms, ", ");
}

// Lists the documented flags by group.
template <typename Heading, typename Row>
std::string ListFlags(Heading heading, Row row) {
  std::string text;
  for (const FlagGroup& group : FlagGroups()) {
    if (!group.title.empty()) text += heading(std::string(group.title));
    for (const Flag& flag : group.flags) {
      if (!flag.help.empty()) text += row(flag);
    }
  }
  return text;
}

std::string WarningList() {
  std::string text;
  for (size_t index = 0; index < static_cast<size_t>(WarningId::kCount); ++index) {
    text.append("-W").append(NameOf(static_cast<WarningId>(index))) += '\n';
  }
  return text;
}

std::string ManPage() {
  const auto escape = [](std::string_view text) {
    return absl::StrReplaceAll(std::string(text), {{"\\", "\\e"}, {"-", "\\-"}});
  };
  const std::string flags = ListFlags(
      [](const std::string& title) { return ".SS " + title + '\n'; },
      [&](const Flag& flag) {
        return ".TP\n\\fB" + escape(Synopsis(flag)) + "\\fR\n" + escape(flag.help) + ".\n";
      });
  return ".TH HUECC 1 \"\" \"huecc " HUECC_VERSION
         "\"\n.SH NAME\nhuecc \\- optimizing C compiler\n"
         ".SH SYNOPSIS\n.B huecc\n[flags] files...\n.SH DESCRIPTION\n" +
         escape(kSummary) + ".SH OPTIONS\n" + flags + ".SH EXIT STATUS\n" + kStatuses;
}

std::string CompletionWords(const Flag& flag) {
  std::string words;
  const bool has_choices = flag.form == Flag::kJoined && flag.value.contains('|');
  const std::vector<std::string> values =
      absl::StrSplit(std::string(has_choices ? flag.value : ""), '|');
  for (const std::string_view name : NamesOf(flag)) {
    for (const std::string& value : values) words.append(name).append(value) += '\n';
    if (flag.form == Flag::kSwitch) words.append("-fno-").append(name.substr(2)) += '\n';
  }
  return words;
}

// Bash breaks words at '=', so the script finds the whole word itself, and answers with its tail.
std::string BashCompletion() {
  return "_huecc() {\n  local flags='\n" +
         ListFlags([](const std::string&) { return ""; }, CompletionWords) + WarningList() +
         R"script(-Wall
-Wextra'
  local word=${COMP_LINE:0:COMP_POINT}
  word=${word##* }
  [[ $word == -* ]] || return 0
  mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
  [[ $word == *=* && $COMP_WORDBREAKS == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
  return 0
}
complete -o default -F _huecc huecc
)script";
}

}  // namespace

std::string HelpText() {
  const std::string flags =
      ListFlags([](const std::string& title) { return '\n' + title + ":\n"; },
                [](const Flag& flag) {
                  std::string synopsis = Synopsis(flag);
                  if (synopsis.size() > kColumn) synopsis.append("\n").append(kColumn + 2, ' ');
                  return absl::StrFormat("  %-*s %s\n", kColumn, synopsis, std::string(flag.help));
                });
  return absl::StrCat("Usage: huecc [flags] files...\n\n", kSummary, flags, "\n", kStatuses);
}

std::string HelpTopic(const std::string& topic) {
  if (topic == "warnings") return WarningList();
  if (topic == "man") return ManPage();
  if (topic == "bash") return BashCompletion();
  if (topic != "passes") throw FatalError("there is no help on '" + topic + "'");
  std::string text = "lower\n";
  for (const std::string_view step : passes::StepNames()) text.append(step) += '\n';
  for (const std::string_view stage : codegen::kStages) text.append(stage) += '\n';
  return text;
}

}  // namespace huecc::driver
