// All that the allocator knows about a processor: its registers, and where values can be.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <span>
#include <string_view>

#include "ssa/instruction.h"

namespace huecc::regalloc {

using ssa::BlockId;
using ssa::Opcode;
using ssa::SlotId;
using ssa::ValueId;

using Register = uint8_t;
inline constexpr unsigned kRegisterCount = 32;
inline constexpr Register kNoRegister = UINT8_MAX;

class RegisterSet {
 public:
  constexpr RegisterSet() = default;
  constexpr explicit RegisterSet(uint32_t bits) : bits_(bits) {}
  static constexpr RegisterSet Of(Register reg) { return RegisterSet(uint32_t{1} << reg); }

  static constexpr RegisterSet Below(unsigned limit) {
    return RegisterSet((uint64_t{1} << limit) - 1);
  }

  constexpr bool Contains(Register reg) const { return reg != kNoRegister && (bits_ >> reg & 1); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr void Insert(Register reg) { bits_ |= Of(reg).bits_; }

  constexpr RegisterSet operator|(RegisterSet other) const {
    return RegisterSet(bits_ | other.bits_);
  }
  constexpr RegisterSet operator&(RegisterSet other) const {
    return RegisterSet(bits_ & other.bits_);
  }
  constexpr RegisterSet operator-(RegisterSet other) const {
    return RegisterSet(bits_ & ~other.bits_);
  }
  constexpr RegisterSet& operator|=(RegisterSet other) { return *this = *this | other; }
  constexpr RegisterSet& operator&=(RegisterSet other) { return *this = *this & other; }
  constexpr RegisterSet& operator-=(RegisterSet other) { return *this = *this - other; }
  constexpr bool operator==(const RegisterSet&) const = default;

  // A set is its own iterator: it yields its lowest register, and drops it to advance.
  constexpr RegisterSet begin() const { return *this; }
  constexpr RegisterSet end() const { return {}; }
  constexpr Register operator*() const { return std::countr_zero(bits_); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  uint32_t bits_ = 0;
};

// Values of different classes never compete for a register.
enum RegisterClass : uint8_t { kIntegerClass, kVectorClass };
inline constexpr std::array kRegisterClasses{kIntegerClass, kVectorClass};
inline constexpr std::array<std::string_view, 2> kClassNames{"integer", "vector"};
template <typename T>
using PerClass = std::array<T, kRegisterClasses.size()>;

constexpr RegisterClass ClassOf(ssa::Type type) {
  return type <= ssa::Type::kI64 ? kIntegerClass : kVectorClass;
}

struct Machine {
  PerClass<RegisterSet> allocatable;
  // These outlast a call, but each one that a function uses costs it a save and a restore.
  RegisterSet callee_saved;
  std::string_view (*name_of)(Register) = nullptr;

  int Count(RegisterClass kind) const { return allocatable[kind].size(); }
  // Of one that is allocatable.
  RegisterClass ClassOf(Register reg) const {
    return allocatable[kIntegerClass].Contains(reg) ? kIntegerClass : kVectorClass;
  }
  int CountCalleeSaved(RegisterClass kind) const {
    return (allocatable[kind] & callee_saved).size();
  }
};

// An allocator's answer: a register for each value that needs one.
using Assignment = IdVector<ValueId, Register>;

// Where an allocated value is.
struct Location {
  enum class Kind : uint8_t {
    kNone,
    kRegister,
    kSlot,
    kConstant,  // nowhere: it is a floating value, which the target can make at any time
  };

  static Location InRegister(Register reg) { return {Kind::kRegister, reg}; }
  static Location InSlot(SlotId slot) { return {Kind::kSlot, slot.index()}; }
  static Location OfConstant(ValueId value) { return {Kind::kConstant, value.index()}; }

  bool is_register() const { return kind == Kind::kRegister; }
  bool is_slot() const { return kind == Kind::kSlot; }
  bool is_constant() const { return kind == Kind::kConstant; }
  Register reg() const { return index; }
  SlotId slot() const { return SlotId(index); }
  ValueId constant() const { return ValueId(index); }
  auto operator<=>(const Location&) const = default;

  Kind kind = Kind::kNone;
  uint32_t index = 0;
};

// The target can move between any two locations, and swap two registers of one class, without
// disturbing any other.
struct Move {
  Location to;
  Location from;
  ssa::Type type = ssa::Type::kVoid;
  bool is_swap = false;

  bool operator==(const Move&) const = default;
};

}  // namespace huecc::regalloc
