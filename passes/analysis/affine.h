// Addresses that are an invariant plus an invariant multiple of one induction variable.
#pragma once

#include "passes/analysis/induction.h"

namespace huecc::passes {

// Builds where the context's builder stands, which should be in the preheader.
class Affine {
 public:
  Affine(Context& context, const LoopView& loop)
      : function_(context.function), builder_(context.builder), loop_(loop) {}

  // The other methods are about the last value for which this said yes.
  bool Recognize(ValueId value);
  const Induction& counter() const { return *counter_; }
  // Builds what `value` would be if the counter were `count`.
  ValueId ValueAt(ValueId value, ValueId count);
  // Builds how much `value` grows when the counter grows by one.
  ValueId Slope(ValueId value);
  ValueId Start(ValueId value) { return ValueAt(value, counter_->start); }
  ValueId Stride(ValueId value) { return builder_.Binary(kMul, Slope(value), counter_->step); }

 private:
  bool Matches(ValueId value, int depth);
  bool IsInvariant(ValueId value) const { return loop_.IsInvariant(value); }
  ValueId Operand(ValueId value, int index) const { return function_.operand(value, index); }

  Function& function_;
  Builder& builder_;
  const LoopView& loop_;
  std::optional<Induction> counter_;
};

}  // namespace huecc::passes
