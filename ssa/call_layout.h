// How the System V ABI (psABI 3.2.3) passes a value: the one classifier behind calls, function
// entries, returns and va_arg. Its answers become a Signature, which the back end follows.
#pragma once

#include <array>
#include <span>

#include "ssa/type.h"

namespace huecc::ssa {

inline constexpr unsigned kIntegerArgumentRegisters = 6;
inline constexpr unsigned kVectorArgumentRegisters = 8;
inline constexpr unsigned kEightbyte = 8;

// A va_list, and the area in which a variadic function saves its argument registers (psABI 3.5.7).
namespace va_list_layout {
inline constexpr int kIntegerOffset = 0;  // i32: where in the save area the next integer is
inline constexpr int kVectorOffset = 4;   // i32
inline constexpr int kStackArguments = 8;
inline constexpr int kSaveArea = 16;
inline constexpr int kSize = 24;
inline constexpr int kIntegerStride = 8;
inline constexpr int kVectorStride = 16;
inline constexpr int kIntegersEnd = kIntegerArgumentRegisters * kIntegerStride;
inline constexpr int kVectorsEnd = kIntegersEnd + kVectorArgumentRegisters * kVectorStride;
}  // namespace va_list_layout

// The bytes of a value that travel in one register, or as one scalar.
struct Piece {
  Type type = Type::kVoid;  // never narrower than i32
  uint8_t offset = 0;
  uint8_t size = 0;
};

class Passing {
 public:
  static Passing InMemory() {
    Passing passing;
    passing.is_in_memory_ = true;
    return passing;
  }
  void Add(Piece piece) { pieces_[count_++] = piece; }

  bool is_in_memory() const { return is_in_memory_; }
  // None if the value is in memory, or is empty.
  std::span<const Piece> pieces() const { return std::span(pieces_).first(count_); }
  unsigned integer_registers() const;
  unsigned vector_registers() const;
  bool uses_x87() const { return count_ != 0 && pieces_[0].type == Type::kF80; }

 private:
  std::array<Piece, 2> pieces_;
  uint8_t count_ = 0;
  bool is_in_memory_ = false;
};

// Is told the scalars that make up a value, and says how that value is returned. For an argument,
// go on to ArgumentRegisters.
class Classifier {
 public:
  static constexpr uint64_t kLargestSize = 2 * kEightbyte;  // anything larger is in memory

  explicit Classifier(uint64_t size) : size_(size) {}

  void AddScalar(uint64_t offset, Type type);
  void AddBitField(uint64_t offset, uint64_t size);
  Passing Finish() const;

 private:
  enum class Class : uint8_t { kNone, kInteger, kSse, kSseUp, kX87, kX87Up, kMemory };

  static Class Merge(Class first, Class second);
  void Mark(uint64_t begin, uint64_t end, Class lower, Class upper);
  Piece PieceOf(unsigned eightbyte) const;

  uint64_t size_;
  std::array<Class, 2> classes_{};
  std::array<uint8_t, 2> used_bytes_{};  // of each eightbyte, up to the end of its last scalar
};

// Counts off the argument registers, from left to right.
class ArgumentRegisters {
 public:
  // Takes registers for all of the pieces, or else for none: then the argument goes on the stack.
  bool Take(const Passing& passing);

 private:
  unsigned integers_ = 0;
  unsigned vectors_ = 0;
};

}  // namespace huecc::ssa
