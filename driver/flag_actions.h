// What the rows of the table of flags do, where that takes more than a line. A value that makes no
// sense throws FatalError.
#pragma once

#include "driver/flags.h"

namespace huecc::driver {

[[noreturn]] void RefuseValue(const FlagUse& use);
unsigned Number(const FlagUse& use);
const std::string& PathOf(const FlagUse& use);
std::vector<std::string> CommaSeparated(const FlagUse& use);

template <typename T>
T Choose(const FlagUse& use, std::initializer_list<std::pair<std::string_view, T>> choices) {
  for (const auto& [name, value] : choices) {
    if (name == use.value) return value;
  }
  RefuseValue(use);
}

void StopAt(Options& options, Goal goal);
void Emit(Options& options, const FlagUse& use);
void WantRemarks(Options& options, const FlagUse& use);
void SetPhiPlacement(Options& options, const FlagUse& use);
void SetSpillHeuristic(Options& options, const FlagUse& use);
void SetCoalescing(Options& options, const FlagUse& use);
void ForceKind(ParsedFlags& options, const FlagUse& use);
void SetStandard(Options& options, const FlagUse& use);
void SetLevel(ParsedFlags& options, const FlagUse& use);
void AddDirective(Options& options, std::string_view directive, const std::string& text);
void Define(Options& options, std::string definition);
void WantDependencies(Options& options, const FlagUse& use);
void MapPrefix(Options& options, const FlagUse& use);
void SetWarning(Options& options, const FlagUse& use);
void BePedantic(Options& options, const FlagUse& use);
void SetPic(Options& options, bool pic, bool pie);
void SetVisibility(Options& options, const FlagUse& use);
void Protect(Options& options, const FlagUse& use);
void PassToLinker(Options& options, const std::vector<std::string>& words);
void OmitFromLink(Options& options, const FlagUse& use);

}  // namespace huecc::driver
