// What the algorithms did to one function, step by step, and why. The explorer and --remarks only
// read this; they never run an algorithm of their own.
//
// An algorithm holds a pointer that is null unless someone is watching:
//   if (trace) trace->Add("phi.placed", {{"slot", slot}, {"block", join}});
//
// An event with a field "remark" is a decision, and that field is the sentence that gives its
// reason. driver/explain/remarks.h says how the sentence quotes the other fields.
#pragma once

#include <concepts>
#include <functional>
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
  template <typename... Items>
  static Datum Tuple(const Items&... items) {
    return ListOf(std::initializer_list<Datum>{items...});
  }
  template <typename Range>
  static Datum ListOf(const Range& items) {
    Datum datum;
    List& list = datum.value.emplace<List>();
    for (const auto& item : items) list.emplace_back(item);
    return datum;
  }

  const List& list() const { return std::get<List>(value); }
  const std::string& text() const { return std::get<std::string>(value); }
  template <typename IdType>
  IdType As() const {
    const int64_t* const index = std::get_if<int64_t>(&value);
    return index ? IdType(*index) : IdType();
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
    // Nothing if there is no such field.
    const Datum& operator[](std::string_view name) const;

    std::string_view kind;
    std::vector<Field> fields;
  };

  // Keeps the events.
  Trace() = default;
  // Hands each event to `listener` at once, while the function is still as the event describes it.
  Trace(std::function<void(Event)> listener, bool wants_steps)
      : listener_(std::move(listener)), wants_steps_(wants_steps) {}

  // False if only the decisions are of interest.
  bool wants_steps() const { return wants_steps_; }
  // Announces a run of an algorithm on the function as it is now. Returns the trace for its steps,
  // which is null if they are not wanted.
  Trace* Begin(std::string_view algorithm);

  // Being cold keeps the code that builds the fields out of the algorithm's way.
  [[gnu::cold]] void Add(std::string_view kind, std::initializer_list<Field> fields = {});
  const std::vector<Event>& events() const { return events_; }

 private:
  std::function<void(Event)> listener_;
  bool wants_steps_ = true;
  std::vector<Event> events_;
};

}  // namespace huecc
