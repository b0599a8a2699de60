#include "driver/explain/remarks.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace huecc::driver::explain {
namespace {

class Phraser {
 public:
  Phraser(const Trace::Event& event, const ssa::Module& module, const ssa::Function& function,
          const SourceManager& sources)
      : event_(event), module_(module), function_(function), sources_(sources) {}

  Remark Phrase(std::string_view sentence) {
    ssa::ValueId subject = event_["at"].As<ssa::ValueId>();
    if (!subject) subject = event_["value"].As<ssa::ValueId>();
    const ssa::Origin origin = OriginOf(subject);
    file_ = sources_.PositionOf(origin.location).file;
    std::string text;
    for (size_t open; (open = sentence.find('{')) != std::string_view::npos;) {
      const size_t close = sentence.find('}', open);
      text.append(sentence.substr(0, open))
          .append(Quote(sentence.substr(open + 1, close - open - 1)));
      sentence.remove_prefix(close + 1);
    }
    return {event_.kind, text.append(sentence), subject, sources_.InvocationOf(origin.location),
            origin.inlined_at ? function_.symbol : ssa::SymbolId()};
  }

 private:
  std::string Quote(std::string_view field) {
    const Datum& datum = event_[field.substr(1)];
    const auto value = datum.As<ssa::ValueId>();
    switch (field.front()) {
      case '%': return NameOf(value);
      case '!': return std::string(ssa::InfoOf(function_.opcode(value)).name);
      case '@': return PlaceOf(value);
      case '#': return PlaceOf(function_[datum.As<ssa::BlockId>()].first);
      default: return Plain(event_[field]);
    }
  }

  static std::string Plain(const Datum& datum) {
    if (const auto* const count = std::get_if<int64_t>(&datum.value)) return std::to_string(*count);
    const auto* const amount = std::get_if<double>(&datum.value);
    if (amount)
      return absl::StrFormat("%.*g", *amount < 1000 ? 3 : 15,
                             *amount < 1000 ? *amount : std::round(*amount));
    return datum.text();
  }

  // Two values of one sentence often stand for the same variable.
  std::string NameOf(ssa::ValueId value) {
    const NameId variable = function_.name(value);
    std::string name = variable ? "'" + std::string(module_.names[variable]) + "'"
                       : function_.IsFloating(value) ? "a constant"
                                                     : "a temporary from " + PlaceOf(value);
    if (named_.try_emplace(name, value).first->second == value) return name;
    return variable ? "another version of " + name : "another" + name.substr(1);
  }

  std::string PlaceOf(ssa::ValueId value) const {
    const SourcePosition position = sources_.PositionOf(OriginOf(value).location);
    const std::string line = "line " + std::to_string(position.line);
    return position.file == file_ ? line : line + " of " + std::string(position.file);
  }

  // What the compiler made up, such as a phi, stands where the code after it does.
  ssa::Origin OriginOf(ssa::ValueId value) const {
    while (value && !function_.origin(value).location) value = function_.next(value);
    // A lone jump has the place of the statement that it ends, which lies further up.
    if (value && function_.Is(value, ssa::Opcode::kJump)) {
      const ssa::BlockId next = function_.successors(function_.block_of(value))[0];
      const ssa::Origin origin = function_.origin(function_.FirstAfterPhis(next));
      if (origin.location) return origin;
    }
    return value ? function_.origin(value) : ssa::Origin{function_.location};
  }

  const Trace::Event& event_;
  const ssa::Module& module_;
  const ssa::Function& function_;
  const SourceManager& sources_;
  std::map<std::string, ssa::ValueId> named_;
  std::string_view file_;  // of the remark
};

}  // namespace

std::optional<Remark> RemarkOf(const Trace::Event& event, const ssa::Module& module,
                               const ssa::Function& function, const SourceManager& sources) {
  const auto* const sentence = std::get_if<std::string>(&event["remark"].value);
  if (sentence == nullptr) return std::nullopt;
  return Phraser(event, module, function, sources).Phrase(*sentence);
}

void PrintRemarks(std::vector<Remark> remarks, const ssa::Module& module,
                  Diagnostics& diagnostics) {
  std::ranges::stable_sort(remarks, {}, &Remark::location);
  absl::flat_hash_set<std::pair<SourceLocation, std::string>> printed;
  for (const Remark& remark : remarks) {
    std::string message = remark.text;
    if (remark.inlined_into)
      message.append(" (as inlined into '").append(module.NameOf(remark.inlined_into)).append("')");
    message.append(" [").append(remark.topic()).append("]");
    if (printed.emplace(remark.location, message).second)
      diagnostics.Remark(remark.location, message);
  }
}

}  // namespace huecc::driver::explain
