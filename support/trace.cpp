#include "support/trace.h"

#include <algorithm>

namespace huecc {

const Datum& Trace::Event::operator[](std::string_view name) const {
  static const Datum kNothing;
  const auto field = std::ranges::find(fields, name, &Field::name);
  return field == fields.end() ? kNothing : field->datum;
}

Trace* Trace::Begin(std::string_view algorithm) {
  if (!wants_steps_) return nullptr;
  Add("begin", {{"algorithm", algorithm}});
  return this;
}

void Trace::Add(std::string_view kind, std::initializer_list<Field> fields) {
  listener_ ? listener_({kind, fields}) : events_.push_back({kind, fields});
}

}  // namespace huecc
