#include "frontend/lower/static_data.h"

#include <bit>

#include "support/arithmetic.h"

namespace huecc::frontend::lower {
namespace {

class DataBuilder {
 public:
  DataBuilder(Symbols& symbols, uint64_t size)
      : symbols_(symbols), unit_(symbols.unit), types_(symbols.unit.types), data_{.size = size} {}

  bool Add(const InitializerItem& item) {
    if (types_.IsArray(item.type)) {
      const std::string_view bytes = unit_.strings[unit_.ast.Get<String>(item.value).bytes];
      uint64_t offset = item.offset;
      for (const char byte : bytes.substr(0, types_.SizeOf(item.type))) SetByte(offset++, byte);
      return true;
    }
    const auto constant =
        types_.IsScalar(item.type) ? EvaluateConstant(unit_, item.value) : std::nullopt;
    if (!constant) return false;
    if (constant->kind == Constant::Kind::kNumber) {
      AddNumber(item, *constant);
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
      data_.bytes.resize(offset + 1);
    }
    data_.bytes[offset] = (data_.bytes[offset] & ~mask) | (byte & mask);
  }

  void SetNumber(uint64_t offset, const Type& type, Number number) {
    const Uint128 bits = BitsOf(type, number);
    for (uint64_t index = 0; index < type.size; ++index) SetByte(offset + index, bits >> 8 * index);
  }

  void AddNumber(const InitializerItem& item, const Constant& constant) {
    const Type& type = types_[item.type];
    if (item.bit_width != 0) {
      for (unsigned bit = 0; bit < item.bit_width; ++bit) {
        const unsigned position = item.bit_offset + bit;
        const uint8_t fill = (constant.real.integer >> bit & 1) != 0 ? UINT8_MAX : 0;
        SetByte(item.offset + position / 8, fill, 1 << position % 8);
      }
    } else if (type.kind == TypeKind::kComplex) {
      SetNumber(item.offset, types_[type.target], constant.real);
      SetNumber(item.offset + type.size / 2, types_[type.target], constant.imaginary);
    } else {
      SetNumber(item.offset, type, constant.real);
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
