// Follows one function through the compiler, and makes a RecordedFunction of it, as
// explorer/src/recording.ts defines that.
#pragma once

#include <map>

#include "driver/explain/remarks.h"
#include "driver/explain/snapshots.h"

namespace huecc::driver::explain {

// A function as it is now, and how to print it.
struct FunctionView {
  const ssa::Module& module;
  const ssa::Function& function;
  const ssa::PrintOptions& notation;
};

class Recorder {
 public:
  // `syntax` has the fields that come from the front end.
  Recorder(Json syntax, SourceTable& sources);

  void AfterStage(std::string_view stage, const FunctionView& view);
  void Record(const Trace::Event& event, const std::optional<Remark>& remark,
              const FunctionView& view);
  Json Finish();

 private:
  size_t TakeSnapshot(const FunctionView& view);
  void AddStage(std::string_view name, size_t snapshot);
  void BeginReplay(std::string_view algorithm, size_t snapshot);
  void BeforeRenumbering(const Trace::Event& event, const FunctionView& view);
  void AfterRenumbering(const FunctionView& view);
  void RecordStep(const Trace::Event& event, const std::optional<Remark>& remark);
  void RecordRemark(const Remark& remark);
  void RecordAssembly(const Trace::Event& event, const ssa::Function& function);

  SourceTable& sources_;
  Snapshots snapshots_;
  Json out_;
  Json stages_ = Json::array();
  size_t stage_snapshot_ = 0;                       // of the last stage
  std::optional<size_t> unnamed_stage_;             // a step that renumbered before it ended
  Json replay_;                                     // null between replays
  std::map<std::string_view, size_t> step_counts_;  // of this replay, by the kind's first word
};

}  // namespace huecc::driver::explain
