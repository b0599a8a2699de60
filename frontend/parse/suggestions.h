// Guesses at what the user meant by a name that is not declared.
#pragma once

#include <string_view>

#include "support/interner.h"

namespace huecc::frontend {

// The standard header that declares `name`, or empty.
std::string_view HeaderDeclaring(std::string_view name);

// Of the candidates that it is shown, keeps the one that is likeliest to have been mistyped.
class NearestName {
 public:
  NearestName(const Interner& names, NameId wanted);

  void Consider(NameId candidate);
  NameId best() const { return best_; }

 private:
  const Interner& names_;
  std::string_view wanted_;
  size_t limit_;  // the largest distance that is still of interest
  NameId best_;
};

}  // namespace huecc::frontend
