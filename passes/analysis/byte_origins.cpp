// Follows bytes back through an expression of bounded size.
#include "passes/analysis/byte_origins.h"

namespace huecc::passes {
namespace {

constexpr int kMaxInstructions = 48;

class ByteTracer {
 public:
  explicit ByteTracer(const Function& function) : function_(function) {}

  Bytes Trace(ValueId value) {
    if (--budget_ > 0) {
      if (const std::optional<Bytes> bytes = TraceOperands(value)) return *bytes;
    }
    Bytes own;
    for (int index = 0; index < Size(value); ++index) own[index] = {value, index};
    return own;
  }

 private:
  int Size(ValueId value) const { return static_cast<int>(SizeOf(function_.type(value))); }

  std::optional<Bytes> TraceOperands(ValueId value) {
    const Opcode opcode = function_.opcode(value);
    if (opcode == kOr || opcode == kAdd || opcode == kXor) return Combine(value);
    const bool is_resize = opcode == kZeroExtend || opcode == kTruncate;
    const bool is_shift =
        opcode == kShiftLeft || opcode == kUnsignedShiftRight || opcode == kSignedShiftRight;
    if (!is_resize && !is_shift && opcode != kAnd && opcode != kRotateLeft) return std::nullopt;
    const std::optional<int64_t> constant =
        is_resize ? 0 : function_.AsInteger(function_.operand(value, 1));
    const int size = Size(value);
    if (!constant ||
        (opcode != kAnd && (*constant % 8 != 0 || *constant < 0 || *constant >= 8 * size)))
      return std::nullopt;

    const Bytes from = Trace(function_.operand(value, 0));
    Bytes bytes;
    for (int index = 0; index < size; ++index) {
      const int64_t distance = *constant / 8;
      if (opcode == kAnd) {
        const uint8_t mask = *constant >> 8 * index;
        if (mask != 0 && mask != 0xff) return std::nullopt;
        if (mask != 0) bytes[index] = from[index];
      } else if (opcode == kShiftLeft || opcode == kRotateLeft) {
        if (index >= distance || opcode == kRotateLeft)
          bytes[index] = from[(index + size - distance) % size];
      } else if (index + distance < size) {
        bytes[index] = from[index + distance];
      } else if (opcode == kSignedShiftRight) {
        bytes[index] = {value, index};
      }
    }
    return bytes;
  }

  std::optional<Bytes> Combine(ValueId value) {
    Bytes bytes = Trace(function_.operand(value, 0));
    if (std::ranges::all_of(std::span(bytes).first(Size(value)),
                            [](Byte byte) { return static_cast<bool>(byte.source); })) {
      return std::nullopt;
    }
    const Bytes other = Trace(function_.operand(value, 1));
    for (int index = 0; index < Size(value); ++index) {
      if (bytes[index].source && other[index].source) return std::nullopt;
      if (other[index].source) bytes[index] = other[index];
    }
    return bytes;
  }

  const Function& function_;
  int budget_ = kMaxInstructions;
};

}  // namespace

Bytes TraceBytes(const Function& function, ValueId value) {
  return ByteTracer(function).Trace(value);
}

std::optional<ByteRun> AsRun(std::span<const Byte> bytes) {
  if (bytes.size() < 2 || !std::has_single_bit(bytes.size()) || !bytes[0].source)
    return std::nullopt;
  const bool is_swapped = bytes[1].index < bytes[0].index;
  for (int64_t position = 0; position < std::ssize(bytes); ++position) {
    if (bytes[position] !=
        Byte{bytes[0].source, bytes[0].index + (is_swapped ? -position : position)})
      return std::nullopt;
  }
  return ByteRun{is_swapped ? bytes.back() : bytes.front(), is_swapped};
}

ValueId BuildRun(Builder& builder, ByteRun run, unsigned size) {
  const ValueId shifted =
      builder.Binary(kUnsignedShiftRight, run.lowest.source, 8 * run.lowest.index);
  const ValueId part = builder.Resize(shifted, IntegerOfSize(size), false);
  return run.is_swapped ? builder.Unary(kByteSwap, part) : part;
}

}  // namespace huecc::passes
