// The types of IR values. Addresses are i64; signedness belongs to operations, not to types.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace huecc::ssa {

enum class Type : uint8_t { kVoid, kI8, kI16, kI32, kI64, kF32, kF64, kF80, kV128 };

inline constexpr Type kAddressType = Type::kI64;

struct TypeInfo {
  std::string_view name;
  uint8_t size;  // the bytes that a load reads or a store writes
};

inline constexpr std::array<TypeInfo, 9> kTypes{{{"void", 0},
                                                 {"i8", 1},
                                                 {"i16", 2},
                                                 {"i32", 4},
                                                 {"i64", 8},
                                                 {"f32", 4},
                                                 {"f64", 8},
                                                 {"f80", 10},
                                                 {"v128", 16}}};

constexpr std::string_view NameOf(Type type) { return kTypes[std::to_underlying(type)].name; }
constexpr unsigned SizeOf(Type type) { return kTypes[std::to_underlying(type)].size; }
constexpr unsigned BitsOf(Type type) { return 8 * SizeOf(type); }
constexpr unsigned AlignmentOf(Type type) { return type == Type::kF80 ? 16 : SizeOf(type); }
constexpr bool IsInteger(Type type) { return type >= Type::kI8 && type <= Type::kI64; }
constexpr bool IsFloat(Type type) { return type >= Type::kF32 && type <= Type::kF80; }

// The integer type of 1, 2, 4 or 8 bytes.
constexpr Type IntegerOfSize(uint64_t size) {
  return size == 1 ? Type::kI8 : size == 2 ? Type::kI16 : size == 4 ? Type::kI32 : Type::kI64;
}

}  // namespace huecc::ssa
