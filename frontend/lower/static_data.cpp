#include "frontend/lower/static_data.h"

#include <bit>

#include "ssa/limits.h"
#include "support/arithmetic.h"
#include "support/errors.h"

namespace huecc::frontend::lower {
namespace {

class DataBuilder {
 public:
  DataBuilder(Symbols& symbols, uint64_t size)
      : symbols_(symbols), unit_(symbols.unit), types_(symbols.unit.types), data_{.size = size} {}

  bool Add(const InitializerItem& item) {
    if (types_.IsArray(item.type)) {
      const std::string_view bytes = unit_.strings[unit_.ast.Get<String>(item.value).bytes];
      const uint64_t flip = FlipOf(item, types_[types_.TargetOf(item.type)]);
      for (uint64_t index = 0; const char byte : bytes.substr(0, types_.SizeOf(item.type))) {
        SetByte(item.offset + (index++ ^ flip), byte);
      }
      return true;
    }
    const auto constant =
        types_.IsScalar(item.type) ? EvaluateConstant(unit_, item.value) : std::nullopt;
    if (!constant) return false;
    if (constant->kind == Constant::Kind::kNumber) {
      AddNumber(item, *constant);
    } else if (!item.can_hold_address()) {
      return false;
    } else {
      AddAddress(item, *constant);
    }
    return true;
  }

  ssa::Data Take() { return std::move(data_); }

 private:
  // Zeros at the end take no room.
  void SetByte(uint64_t offset, uint8_t byte, uint8_t mask = UINT8_MAX) {
    if (offset >= data_.bytes.size()) {
      if ((byte & mask) == 0) return;
      if (offset >= ssa::kMaxInitializedBytes) throw FatalError(ssa::kTooMuchData);
      data_.bytes.resize(offset + 1);
    }
    data_.bytes[offset] = (data_.bytes[offset] & ~mask) | (byte & mask);
  }

  // What to xor the index of a byte with, to find its place in a scalar.
  static uint64_t FlipOf(const InitializerItem& item, const Type& scalar) {
    return item.is_big_endian ? scalar.size - 1 : 0;
  }

  void SetNumber(const InitializerItem& item, uint64_t offset, const Type& type, Number number) {
    const Uint128 bits = BitsOf(type, number);
    for (uint64_t index = 0; index < type.size; ++index) {
      SetByte(item.offset + offset + (index ^ FlipOf(item, type)), bits >> 8 * index);
    }
  }

  void SetBitField(const InitializerItem& item, Int128 value) {
    for (unsigned bit = 0; bit < item.bit_width; ++bit) {
      const unsigned position = item.is_big_endian
                                    ? (item.bit_offset + item.bit_width - 1 - bit) ^ 7
                                    : item.bit_offset + bit;
      SetByte(item.offset + position / 8, (value >> bit & 1) * UINT8_MAX, 1 << position % 8);
    }
  }

  void AddNumber(const InitializerItem& item, const Constant& constant) {
    const Type& type = types_[item.type];
    if (item.bit_width != 0) {
      SetBitField(item, constant.real.integer);
    } else if (type.kind == TypeKind::kComplex) {
      SetNumber(item, 0, types_[type.target], constant.real);
      SetNumber(item, type.size / 2, types_[type.target], constant.imaginary);
    } else {
      SetNumber(item, 0, type, constant.real);
    }
  }

  void AddAddress(const InitializerItem& item, const Constant& constant) {
    using Kind = Constant::Kind;
    data_.relocations.push_back(
        {.offset = item.offset,
         .target = constant.kind == Kind::kDeclAddress     ? symbols_.Of(constant.decl)
                   : constant.kind == Kind::kStringAddress ? symbols_.OfString(constant.string)
                                                           : symbols_.Of(constant.label),
         .addend = static_cast<int64_t>(constant.real.integer),
         .base = constant.kind == Kind::kLabelDifference ? symbols_.Of(constant.subtracted_label)
                                                         : ssa::SymbolId(),
         .size = static_cast<uint8_t>(types_.SizeOf(item.type))});
  }

  Symbols& symbols_;
  const TranslationUnit& unit_;
  const Types& types_;
  ssa::Data data_;
};

}  // namespace

Uint128 BitsOf(const Type& type, Number number) {
  if (type.kind != TypeKind::kFloating) return number.integer;
  switch (type.width) {
    case 32: return FloatToBits(FloatFormat::kF32, number.floating);
    case 64: return FloatToBits(FloatFormat::kF64, number.floating);
    case 80: return FloatToBits(FloatFormat::kF80, number.floating);
    default: return std::bit_cast<Uint128>(static_cast<__float128>(number.floating));
  }
}

std::optional<ssa::Data> BuildData(Symbols& symbols, const Initializer& initializer) {
  DataBuilder builder(symbols, initializer.size);
  for (const InitializerItem& item : symbols.unit.ItemsOf(initializer)) {
    if (!builder.Add(item)) return std::nullopt;
  }
  return builder.Take();
}

}  // namespace huecc::frontend::lower
