#include "support/statistics.h"

#include <algorithm>

namespace huecc {

double& Statistics::operator[](std::string_view name) {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  return (found != entries_.end() ? *found : entries_.emplace_back(name, 0)).second;
}

}  // namespace huecc
