// What the algorithms counted in one function, for --stats.
//
// An algorithm holds a pointer that is null unless someone is counting:
//   if (statistics) statistics->Add("regalloc.rounds", 1);
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace huecc {

class Statistics {
 public:
  using Entry = std::pair<std::string, double>;

  // A count that is not there yet starts at 0.
  [[gnu::cold]] double& operator[](std::string_view name);
  void Add(std::string_view name, double amount) { (*this)[name] += amount; }
  // In the order in which they first came up.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace huecc
