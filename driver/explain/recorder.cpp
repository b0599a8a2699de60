#include "driver/explain/recorder.h"

namespace huecc::driver::explain {
namespace {

// Nobody steps further than this, and the page must stay quick to open.
constexpr size_t kMostSteps = 100000;

Json JsonOf(const Datum& datum) {
  return std::visit(
      []<typename T>(const T& value) -> Json {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else if constexpr (std::is_same_v<T, Datum::List>) {
          Json list = Json::array();
          for (const Datum& item : value) list.push_back(JsonOf(item));
          return list;
        } else {
          return value;
        }
      },
      datum.value);
}

Json JsonOf(const std::vector<Trace::Field>& fields) {
  Json record = Json::object();
  for (const auto& [name, datum] : fields) record[name] = JsonOf(datum);
  return record;
}

}  // namespace

Recorder::Recorder(Json syntax, SourceTable& sources)
    : sources_(sources), snapshots_(sources), out_(std::move(syntax)) {
  out_["replays"] = out_["remarks"] = Json::array();
  out_["assembly"] = nullptr;
}

// A replay lasts until the next snapshot.
size_t Recorder::TakeSnapshot(const FunctionView& view) {
  const size_t snapshot = snapshots_.Take({view.module, view.function, view.notation});
  Json replay = std::exchange(replay_, nullptr);
  if (!replay.is_null() && !replay["events"].empty()) {
    replay["after"] = snapshot;
    out_["replays"].push_back(std::move(replay));
  }
  return snapshot;
}

void Recorder::AddStage(std::string_view name, size_t snapshot) {
  stages_.push_back({{"name", name}, {"snapshot", snapshot}});
  stage_snapshot_ = snapshot;
}

void Recorder::AfterStage(std::string_view stage, const FunctionView& view) {
  const size_t snapshot = TakeSnapshot(view);
  if (unnamed_stage_) stages_[*unnamed_stage_]["name"] = stage;
  if (!std::exchange(unnamed_stage_, {}) || snapshot != stage_snapshot_) AddStage(stage, snapshot);
  if (stage == "select") BeginReplay("spill", snapshot);
  if (stage == "spill") BeginReplay("regalloc", snapshot);
}

void Recorder::BeginReplay(std::string_view algorithm, size_t snapshot) {
  replay_ = {{"algorithm", algorithm},
             {"stage", stages_.size()},
             {"before", snapshot},
             {"events", Json::array()},
             {"omitted", 0}};
  step_counts_.clear();
}

void Recorder::Record(const Trace::Event& event, const std::optional<Remark>& remark,
                      const FunctionView& view) {
  if (event.kind == "begin") return BeginReplay(event["algorithm"].text(), TakeSnapshot(view));
  if (event.kind == "renumber.before") return BeforeRenumbering(event, view);
  if (event.kind == "renumber.after") return AfterRenumbering(view);
  if (event.kind == "assembly.line") return RecordAssembly(event, view.function);
  if (remark) RecordRemark(*remark);
  if (!replay_.is_null()) RecordStep(event, remark);
}

// What a step changed is kept apart from the new IDs, which would make every line differ.
void Recorder::BeforeRenumbering(const Trace::Event& event, const FunctionView& view) {
  if (const size_t snapshot = TakeSnapshot(view); snapshot != stage_snapshot_) {
    unnamed_stage_ = stages_.size();
    AddStage("", snapshot);
  }
  std::vector<ssa::BlockId> order;
  for (const Datum& block : event["order"].list()) order.push_back(block.As<ssa::BlockId>());
  snapshots_.Renumber(view.function, order);
}

void Recorder::AfterRenumbering(const FunctionView& view) {
  if (const size_t snapshot = TakeSnapshot(view); snapshot != stage_snapshot_)
    AddStage("renumber", snapshot);
}

void Recorder::RecordStep(const Trace::Event& event, const std::optional<Remark>& remark) {
  size_t& count = step_counts_[event.kind.substr(0, event.kind.find('.'))];
  if (!event.kind.ends_with(".result") && ++count > kMostSteps) {
    replay_["omitted"] = replay_["omitted"].get<size_t>() + 1;
    return;
  }
  Json& record = replay_["events"].emplace_back(JsonOf(event.fields));
  record["kind"] = event.kind;
  if (remark) record["remark"] = remark->text;
}

void Recorder::RecordRemark(const Remark& remark) {
  out_["remarks"].push_back(
      {{"kind", remark.kind},
       {"text", remark.text},
       {"stage", stages_.size()},
       {"key", remark.subject ? Json(snapshots_.KeyOf(remark.subject)) : Json()},
       {"position", sources_.PositionOf(remark.location)}});
}

void Recorder::RecordAssembly(const Trace::Event& event, const ssa::Function& function) {
  Json& line = out_["assembly"].emplace_back(JsonOf(event.fields));
  const auto value = event["value"].As<ssa::ValueId>();
  line["position"] = value ? sources_.PositionOf(function.origin(value).location) : Json();
  for (const char* const optional : {"relocated", "block", "value", "position"}) {
    if (line[optional].is_null() || line[optional] == false) line.erase(optional);
  }
}

Json Recorder::Finish() {
  out_["stages"] = std::move(stages_);
  snapshots_.MoveInto(out_);
  return std::move(out_);
}

}  // namespace huecc::driver::explain
