#include "frontend/lower/values/convert.h"

#include <string>

#include "frontend/lower/values/passing.h"
#include "frontend/lower/values/vector.h"

namespace huecc::frontend::lower {
namespace {

constexpr long double kTwoTo63 = 0x1p63L;

Value IntegerToInteger(Emitter& out, Value value, TypeId to) {
  const bool is_signed = out.IsSigned(value.type);
  // gcc extends a pointer by its sign.
  const bool fills_with_sign = is_signed || out.types.IsPointer(value.type);
  Value result{to, out.Resize(value.first, out.IrTypeOf(to), is_signed)};
  if (out.ShapeOf(to) == Shape::kWide) {
    result.second = value.second      ? value.second
                    : fills_with_sign ? out.SignMask(result.first)
                                      : out.Int64(0);
  }
  return DropPadding(out, result);
}

// The machine converts only signed integers. One with its top bit set is halved, keeping the lowest
// bit so that it rounds the same way, and doubled afterwards; an f80 is exact, and just needs 2^64.
Value UnsignedLongToFloat(Emitter& out, ValueId integer, TypeId to) {
  const IrType type = FloatTypeOf(out, to);
  const auto convert = [&](ValueId value) { return out.Convert(Opcode::kIntToFloat, type, value); };
  const auto large = [&] {
    if (type == IrType::kF80) {
      const ValueId bias = out.Float(type, 2 * kTwoTo63);
      return Value{to, out.Binary(Opcode::kFloatAdd, convert(integer), bias)};
    }
    const ValueId upper = out.Shift(Opcode::kUnsignedShiftRight, integer, 1);
    const ValueId half = convert(out.Or(upper, out.Binary(Opcode::kAnd, integer, 1)));
    return Value{to, out.Binary(Opcode::kFloatAdd, half, half)};
  };
  return out.Choose(out.Compare(Predicate::kSignedLess, integer, 0), kUnlikely, large,
                    [&] { return Value{to, convert(integer)}; });
}

Value FloatToUnsignedLong(Emitter& out, ValueId floating, TypeId to) {
  const ValueId limit = out.Float(out.IrTypeOf(floating), kTwoTo63);
  const auto convert = [&](ValueId value) {
    return out.Convert(Opcode::kFloatToInt, IrType::kI64, value);
  };
  const auto large = [&] {
    const ValueId excess = convert(out.Binary(Opcode::kFloatSub, floating, limit));
    return Value{to, out.Binary(Opcode::kXor, excess, INT64_MIN)};
  };
  return out.Choose(out.Compare(Predicate::kFloatGreaterEqual, floating, limit), kUnlikely, large,
                    [&] { return Value{to, convert(floating)}; });
}

// The signed type that holds every value of an integer type, unless that is unsigned long.
IrType SignedWordFor(const Type& integer) {
  return integer.size < 4 || (integer.size == 4 && integer.is_signed) ? IrType::kI32 : IrType::kI64;
}

Value IntegerToFloat(Emitter& out, Value value, TypeId to) {
  const Type& from = out.types[value.type];
  const IrType type = FloatTypeOf(out, to);
  if (value.second) {
    const std::string stem = from.is_signed ? "__floatti" : "__floatunti";
    return CallHelper(out, stem + HelperLetter(type) + "f", to, {value});
  }
  if (from.size == 8 && !from.is_signed) return UnsignedLongToFloat(out, value.first, to);
  const ValueId word = out.Resize(value.first, SignedWordFor(from), from.is_signed);
  return {to, out.Convert(Opcode::kIntToFloat, type, word)};
}

Value FloatToInteger(Emitter& out, Value value, TypeId to) {
  const Type& integer = out.types[to];
  const IrType from = FloatTypeOf(out, value.type);
  if (out.ShapeOf(to) == Shape::kWide) {
    const std::string stem = integer.is_signed ? "__fix" : "__fixuns";
    return CallHelper(out, stem + HelperLetter(from) + "fti", to, {value});
  }
  if (integer.size == 8 && !integer.is_signed) return FloatToUnsignedLong(out, value.first, to);
  const ValueId word = out.Convert(Opcode::kFloatToInt, SignedWordFor(integer), value.first);
  return {to, out.Resize(word, out.IrTypeOf(to), false)};
}

Value FloatToFloat(Emitter& out, Value value, TypeId to) {
  if (out.IrTypeOf(value.type) == out.IrTypeOf(to)) return value.As(to);
  FloatTypeOf(out, value.type);
  return {to, out.Convert(Opcode::kFloatConvert, FloatTypeOf(out, to), value.first)};
}

Value ToComplex(Emitter& out, Value value, TypeId to) {
  const TypeId element = out.types.TargetOf(to);
  return {to, Convert(out, RealPart(out, value), element).first,
          Convert(out, ImaginaryPart(out, value), element).first};
}

Value ToUnion(Emitter& out, Value value, TypeId to) {
  const Place result = NewTemporary(out, to);
  if (out.types.SizeOf(value.type) < out.types.SizeOf(to)) {
    ZeroBytes(out, result, out.types.SizeOf(to));
  }
  Store(out, result.Punned(value.type), value);
  return Load(out, result);
}

}  // namespace

Value Convert(Emitter& out, Value value, TypeId to) {
  if (value.type == to) return value;
  const Type& source = out.types[value.type];
  const Type& target = out.types[to];
  if (source.origin == target.origin) return value.As(to);  // only a typedef name differs
  switch (target.kind) {
    case TypeKind::kVoid: return {};
    case TypeKind::kStruct: return value.As(to);
    case TypeKind::kUnion: return source.tag == target.tag ? value.As(to) : ToUnion(out, value, to);
    case TypeKind::kComplex: return ToComplex(out, value, to);
    case TypeKind::kBool: return FromTruth(out, IsTrue(out, value), to);
    default: break;
  }
  if (source.kind == TypeKind::kVector) return Reinterpret(out, value, to);
  if (target.kind == TypeKind::kVector) return Splat(out, Convert(out, value, target.target), to);
  if (source.kind == TypeKind::kComplex) return Convert(out, RealPart(out, value), to);
  const bool to_floating = target.kind == TypeKind::kFloating;
  if (source.kind == TypeKind::kFloating) {
    return to_floating ? FloatToFloat(out, value, to) : FloatToInteger(out, value, to);
  }
  return to_floating ? IntegerToFloat(out, value, to) : IntegerToInteger(out, value, to);
}

Value Reinterpret(Emitter& out, Value value, TypeId to) {
  const Shape shape = out.ShapeOf(to);
  if (shape == out.ShapeOf(value.type)) {
    const IrType type = out.IrTypeOf(to);
    if (shape == Shape::kMemory || type == out.IrTypeOf(value.type)) return value.As(to);
    if (shape == Shape::kScalar && SizeOf(type) <= 8) {
      return {to, out.Convert(Opcode::kBitcast, type, value.first)};
    }
  }
  // Both accesses must alias everything, and a punned load does that for the pair.
  return Load(out, Materialize(out, value).Punned(to));
}

ValueId IsTrue(Emitter& out, Value value) {
  if (out.types.IsComplex(value.type)) {
    const ValueId real = IsTrue(out, RealPart(out, value));
    return out.Or(real, IsTrue(out, ImaginaryPart(out, value)));
  }
  if (out.types.IsFloating(value.type)) {
    const ValueId zero = out.Float(FloatTypeOf(out, value.type), 0);
    return out.Compare(Predicate::kFloatNotEqual, value.first, zero);
  }
  const ValueId bits = value.second ? out.Or(value.first, value.second) : value.first;
  return out.Compare(Predicate::kNotEqual, bits, 0);
}

Value FromTruth(Emitter& out, ValueId truth, TypeId to) {
  return IntegerToInteger(out, {kUnsignedType, truth}, to);
}

ValueId ExtractBits(Emitter& out, ValueId word, unsigned first, unsigned width, bool is_signed) {
  const unsigned spare = BitsOf(out.IrTypeOf(word)) - width;
  if (is_signed) {
    const ValueId at_top = out.Shift(Opcode::kShiftLeft, word, spare - first);
    return out.Shift(Opcode::kSignedShiftRight, at_top, spare);
  }
  const ValueId at_bottom = out.Shift(Opcode::kUnsignedShiftRight, word, first);
  return first == spare ? at_bottom : out.Binary(Opcode::kAnd, at_bottom, LowMask(width));
}

Value KeepBits(Emitter& out, Value integer, unsigned width) {
  const bool is_signed = out.IsSigned(integer.type);
  if (width > 64) {
    integer.second = ExtractBits(out, integer.second, 0, width - 64, is_signed);
    return integer;
  }
  integer.first = ExtractBits(out, integer.first, 0, width, is_signed);
  if (integer.second) integer.second = is_signed ? out.SignMask(integer.first) : out.Int64(0);
  return integer;
}

Value RealPart(Emitter& out, Value value) {
  if (!out.types.IsComplex(value.type)) return value;
  return {out.types.TargetOf(value.type), value.first};
}

Value ImaginaryPart(Emitter& out, Value value) {
  if (!out.types.IsComplex(value.type)) return out.Zero(value.type);
  return {out.types.TargetOf(value.type), value.second};
}

IrType FloatTypeOf(const Emitter& out, TypeId type) {
  if (out.IrTypeOf(type) == IrType::kV128) throw Unsupported("arithmetic on __float128");
  return out.IrTypeOf(type);
}

char HelperLetter(IrType floating) {
  return floating == IrType::kF32 ? 's' : floating == IrType::kF64 ? 'd' : 'x';
}

}  // namespace huecc::frontend::lower
