#include "codegen/object/run_counters.h"

#include "codegen/object/symbols.h"
#include "ssa/profile/image.h"

namespace huecc::codegen {

using ssa::profile::kWordSize;
using ssa::profile::Legend;

RunCounters::RunCounters(ssa::Module& module, const CountingOptions& options)
    : module_(module),
      options_(options),
      image_(ssa::profile::AddWordVariable(module, "counts")),
      counters_(ssa::profile::AddWordVariable(module, "counters")),
      constructor_(ssa::profile::RegisterImage(module, options.path, image_)) {}

void RunCounters::BeginFunction(const ssa::Function& function) {
  charged_ = listed_ = {};
  position_ = options_.sources->PositionOf(function.location);
  legend_.BeginFunction(module_.NameOf(function.symbol), position_);
}

// Code that comes from nowhere goes with the line before it.
void RunCounters::SetLocation(SourceLocation location) {
  if (!location) return;
  const SourcePosition position = options_.sources->PositionOf(location);
  if (position.line == position_.line && position.file == position_.file) return;
  ListWork();
  position_ = position;
}

void RunCounters::BeginRun() {
  is_in_run_ = true;
  ++counter_count_;
}

Instruction RunCounters::Increment() const {
  const auto offset =
      static_cast<int64_t>((counter_count_ - 1 - Legend::kFirstCounter) * kWordSize);
  return {Mnemonic::kInc,
          kWordSize,
          {Operand::Memory(Register::kRip, Expression(counters_, offset))},
          {},
          options_.is_atomic ? Prefix::kLock : Prefix::kNone};
}

void RunCounters::EndRun() {
  ListWork();
  is_in_run_ = false;
}

void RunCounters::ListWork() {
  if (charged_ == listed_) return;
  legend_.Add(counter_count_ - 1, position_, charged_ - listed_);
  listed_ = charged_;
}

Fragment RunCounters::WriteImage(const OutputOptions& output) const {
  const std::unique_ptr<Stream> out = MakeStream(module_, output);
  out->Begin(image_.index());
  out->SwitchSection(Section::Named(".data"));
  out->Align(kWordSize, Stream::kAnySkip);
  out->Define(image_);
  out->Bytes(legend_.StartOfImage(counter_count_));
  out->Define(counters_);
  out->Zeros((counter_count_ - Legend::kFirstCounter + 1) * kWordSize);  // and the checksum
  return out->Finish();
}

}  // namespace huecc::codegen
