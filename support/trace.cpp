#include "support/trace.h"

namespace huecc {

void Trace::Add(std::string_view kind, std::initializer_list<Field> fields) {
  events_.push_back({kind, fields});
}

}  // namespace huecc
