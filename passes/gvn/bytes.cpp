// gvn.bytes: finds numbers that are put together byte by byte, and loads or swaps them whole.
//   p[0] << 8 | p[1]  =>  bswap(load i16 p)
#include "passes/analysis/byte_origins.h"
#include "passes/steps.h"

namespace huecc::passes {
namespace {

constexpr int kMaxDistance = 48;  // from the whole back to its first load

ValueId LoadTogether(Builder& builder, ValueId whole, std::span<Byte> bytes) {
  const Function& function = builder.function();
  std::vector<ValueId> loads;
  for (Byte& byte : bytes) {
    if (!byte.source || !function.Is(byte.source, kLoad) || !function[byte.source].flags.is_plain())
      return {};
    loads.push_back(byte.source);
    byte = {function.operand(byte.source, 0),
            function.payload<MemoryAccess>(byte.source).offset + byte.index};
  }
  const std::optional<ByteRun> run = AsRun(bytes);
  if (!run) return {};
  // The wide load takes the place of the last narrow one, if nothing is written among them.
  ValueId last;
  ValueId value = whole;
  for (int budget = kMaxDistance; !loads.empty(); --budget) {
    value = function.previous(value);
    if (!value || budget == 0 || (last && HasTrait(function.opcode(value), kWritesMemory)))
      return {};
    if (std::erase(loads, value) > 0 && !last) last = value;
  }
  builder.MoveBefore(last);
  const ValueId wide = builder.Load(IntegerOfSize(bytes.size()), run->lowest.source,
                                    {static_cast<int32_t>(run->lowest.index)});
  return run->is_swapped ? builder.Unary(kByteSwap, wide) : wide;
}

bool MergeAssembly(Builder& builder, ValueId whole) {
  Function& function = builder.function();
  Bytes bytes = TraceBytes(function, whole);
  size_t size = bytes.size();
  while (size > 0 && !bytes[size - 1].source) --size;
  if (size == 0 || bytes[0].source == whole) return false;
  const std::span<Byte> used = std::span(bytes).first(size);
  builder.MoveBefore(whole);
  const std::optional<ByteRun> run = AsRun(used);
  const ValueId merged = run ? BuildRun(builder, *run, size) : LoadTogether(builder, whole, used);
  if (!merged) return false;
  builder.MoveBefore(whole);
  function.Replace(whole, builder.Resize(merged, function.type(whole), false));
  return true;
}

}  // namespace

bool MergeByteLoads(Context& context) {
  const Function& function = context.function;
  bool changed = false;
  // A whole was made after its parts, and goes first.
  for (uint32_t index = function.value_count(); index-- > 0;) {
    const ValueId value(index);
    const auto is_shifted = [&](int side) {
      return function.Is(function.operand(value, side), kShiftLeft);
    };
    const bool may_assemble = function.Is(value, kOr) ||
                              (function.Is(value, kAdd) && function.type(value) != kAddressType &&
                               (is_shifted(0) || is_shifted(1)));
    changed |= may_assemble && MergeAssembly(context.builder, value);
  }
  return changed;
}

}  // namespace huecc::passes
