#include "regalloc/spilling/pressure.h"

namespace huecc::regalloc {
namespace {

// A callee-saved register is worth using if it spares this many saves per entry to the function.
constexpr float kWorthSaving = 0.3F;
// Even a call that never runs takes room for the code around it.
constexpr float kLeastCallWeight = 0.05F;

}  // namespace

class Pressure::Survey {
 public:
  Survey(Pressure& result, const Problem& problem, const Liveness& liveness)
      : result_(result),
        problem_(problem),
        function_(problem.function),
        live_(function_),
        calls_at_last_use_(function_.value_count()) {
    for (const BlockId block : problem.loops.blocks()) {
      measured_ = &result.blocks_[block];
      frequency_ = problem.frequencies[block];
      liveness.ForEachLiveOut(block, [&](ValueId value) { BecomeLive(value); });
      for (const ValueId instruction : function_.instructions_reversed(block)) {
        if (function_.Is(instruction, Opcode::kPhi)) break;
        StepBackOver(instruction);
      }
      for (const RegisterClass kind : kRegisterClasses) {
        for (const ValueId value : live_[kind]) CountCallsCrossed(value);
        peak_[kind] = std::max(peak_[kind], measured_->peak[kind]);
        across_calls_[kind] = std::max(across_calls_[kind], measured_->across_calls[kind]);
      }
      live_.Clear();
    }
    for (const RegisterClass kind : kRegisterClasses) Conclude(kind);
  }

 private:
  void StepBackOver(ValueId instruction) {
    const bool has_result = function_.type(instruction) != ssa::Type::kVoid;
    const RegisterClass result_class = problem_.ClassOf(instruction);
    if (has_result) {
      if (live_.Erase(instruction)) CountCallsCrossed(instruction);
      NotePeak(result_class, 1);
    }
    const Constraint* constraint = problem_.constraint(instruction);
    if (constraint && constraint->is_call) NoteCall();
    const bool needs_own_register = has_result && NeedsOwnRegister(instruction);

    for (const ValueId operand : function_.operands(instruction)) {
      if (!function_.IsFloating(operand)) BecomeLive(operand);
    }
    for (const RegisterClass kind : kRegisterClasses) {
      int extra = needs_own_register && kind == result_class;
      if (constraint && !constraint->is_call && !function_.Is(instruction, Opcode::kResult)) {
        extra += (constraint->clobbers & problem_.machine.allocatable[kind]).size();
      }
      NotePeak(kind, extra);
    }
  }

  // Whether the result cannot take over the register of an operand.
  bool NeedsOwnRegister(ValueId instruction) const {
    if (!problem_.Has(instruction, kTied)) return problem_.Has(instruction, kEarlyResult);
    const auto frees_register = [&](uint32_t index) {
      const ValueId operand = function_.operand(instruction, index);
      return !function_.IsFloating(operand) && !live_.Contains(operand);
    };
    return !frees_register(0) && !(problem_.Has(instruction, kCommutes) && frees_register(1));
  }

  void BecomeLive(ValueId value) {
    if (live_.Insert(value)) calls_at_last_use_[value] = measured_->call_count;
  }

  void CountCallsCrossed(ValueId value) {
    const int calls = measured_->call_count - calls_at_last_use_[value];
    if (calls == 0) return;
    result_.calls_crossed_[value] += calls * frequency_;
    // Such a value has to change registers where the frame begins.
    result_.is_excessive_ |= problem_.is_frameless.GetOrDefault(function_.block_of(value));
  }

  void NotePeak(RegisterClass kind, int extra) {
    measured_->peak[kind] = std::max(measured_->peak[kind], live_.Count(kind) + extra);
    result_.most_live_[kind] = std::max(result_.most_live_[kind], live_.Count(kind));
  }

  void NoteCall() {
    ++measured_->call_count;
    for (const RegisterClass kind : kRegisterClasses) {
      measured_->across_calls[kind] = std::max(measured_->across_calls[kind], live_.Count(kind));
      const int wanted = std::min(live_.Count(kind), problem_.machine.CountCalleeSaved(kind));
      calls_wanting_[kind][wanted] += std::max(frequency_, kLeastCallWeight);
    }
  }

  void Conclude(RegisterClass kind) {
    const int total = problem_.machine.Count(kind);
    const int callee_saved = problem_.machine.CountCalleeSaved(kind);
    const int needed_anyway = peak_[kind] - (total - callee_saved);
    int capacity = callee_saved;
    for (float spared = 0; capacity > std::max(needed_anyway, 0); --capacity) {
      spared += calls_wanting_[kind][capacity];
      if (spared >= kWorthSaving) break;
    }
    result_.call_capacity_[kind] = capacity;
    result_.is_excessive_ |= peak_[kind] > total || across_calls_[kind] > capacity;
  }

  Pressure& result_;
  const Problem& problem_;
  const ssa::Function& function_;
  LiveSet live_;
  IdVector<ValueId, int> calls_at_last_use_;
  OfBlock* measured_ = nullptr;
  float frequency_ = 0;
  PerClass<int> peak_{};
  PerClass<int> across_calls_{};
  // By number of callee-saved registers: the weight of the calls that could use exactly so many.
  PerClass<std::array<float, kRegisterCount + 1>> calls_wanting_{};
};

Pressure::Pressure(const Problem& problem, const Liveness& liveness)
    : blocks_(problem.function.block_count()), calls_crossed_(problem.function.value_count()) {
  const Survey survey(*this, problem, liveness);
}

}  // namespace huecc::regalloc
