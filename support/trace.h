// What the algorithms did to one function, step by step, and why. The explorer and --remarks only
// read this; they never run an algorithm of their own.
//
// An algorithm holds a pointer that is null unless someone is watching:
//   if (trace) trace->Add("phi.placed", {{"slot", slot}, {"block", join}});
#pragma once

#include <concepts>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/id.h"

namespace huecc {

// Nothing, a truth value, a number, text, or a list. An ID is its index, or nothing.
struct Datum {
  using List = std::vector<Datum>;

  Datum() = default;
  template <std::same_as<bool> Bool>
  Datum(Bool truth) : value(truth) {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Datum(Integer number) : value(static_cast<int64_t>(number)) {}
  Datum(double number) : value(number) {}
  template <std::convertible_to<std::string_view> Text>
  Datum(const Text& text) : value(std::string(text)) {}
  template <typename Tag>
  Datum(Id<Tag> id) {
    if (id) value = int64_t{id.index()};
  }
  template <typename Range>
  static Datum ListOf(const Range& items) {
    Datum datum;
    List& list = datum.value.emplace<List>();
    for (const auto& item : items) list.emplace_back(item);
    return datum;
  }

  std::variant<std::monostate, bool, int64_t, double, std::string, List> value;
};

class Trace {
 public:
  // The names of kinds and of fields are literals.
  struct Field {
    std::string_view name;
    Datum datum;
  };
  struct Event {
    std::string_view kind;
    std::vector<Field> fields;
  };

  // Being cold keeps the code that builds the fields out of the algorithm's way.
  [[gnu::cold]] void Add(std::string_view kind, std::initializer_list<Field> fields = {});
  const std::vector<Event>& events() const { return events_; }

 private:
  std::vector<Event> events_;
};

}  // namespace huecc
