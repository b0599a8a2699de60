#include "frontend/lower/values/complex.h"

#include <string>

#include "frontend/lower/values/convert.h"
#include "frontend/lower/values/operators.h"
#include "frontend/lower/values/passing.h"

namespace huecc::frontend::lower {
namespace {

using enum BinaryOperator;

// (a + bi) op (c + di). A real operand has no imaginary part at all, not even a zero: adding or
// multiplying by one would spoil signed zeros and infinities.
class ComplexOperation {
 public:
  ComplexOperation(Emitter& out, Value left, Value right, TypeId type)
      : out_(out),
        type_(type),
        is_left_real_(!out.types.IsComplex(left.type)),
        is_right_real_(!out.types.IsComplex(right.type)),
        a_(RealPart(out, left)),
        b_(ImaginaryPart(out, left)),
        c_(RealPart(out, right)),
        d_(ImaginaryPart(out, right)) {}

  Value Sum(BinaryOperator op) {
    const Value real = Do(op, a_, c_);
    if (is_right_real_) return Make(real, b_);
    if (!is_left_real_) return Make(real, Do(op, b_, d_));
    return Make(real, op == kAdd ? d_ : Apply(out_, UnaryOperator::kNegate, d_));
  }

  Value Product() {
    if (is_right_real_) return Scale(kMultiply);
    if (is_left_real_) {
      const Value real = Do(kMultiply, a_, c_);
      return Make(real, Do(kMultiply, a_, d_));
    }
    const Value real = Cross(kSubtract, a_, c_, b_, d_);
    const Value product = Make(real, Cross(kAdd, a_, d_, b_, c_));
    if (!out_.types.IsFloating(a_.type)) return product;
    // A NaN may hide an infinity, which the helper recovers.
    const ValueId has_nan = out_.Compare(Predicate::kFloatUnordered, product.first, product.second);
    return out_.Choose(has_nan, kUnlikely, [&] { return Call("__mul"); }, [&] { return product; });
  }

  Value Quotient() {
    if (is_right_real_) return Scale(kDivide);
    if (out_.types.IsFloating(a_.type)) return Call("__div");
    const TypeId element = a_.type;
    for (Value* part : {&a_, &b_, &c_, &d_})
      *part = Convert(out_, *part, out_.types.Promote(element));
    const Value norm = Cross(kAdd, c_, c_, d_, d_);
    const Value real = Convert(out_, Do(kDivide, Cross(kAdd, a_, c_, b_, d_), norm), element);
    return Make(real, Convert(out_, Do(kDivide, Cross(kSubtract, b_, c_, a_, d_), norm), element));
  }

 private:
  Value Make(Value real, Value imaginary) const { return {type_, real.first, imaginary.first}; }
  Value Do(BinaryOperator op, Value left, Value right) {
    return Apply(out_, op, left, right, left.type);
  }
  // w*x op y*z
  Value Cross(BinaryOperator op, Value w, Value x, Value y, Value z) {
    const Value first = Do(kMultiply, w, x);
    return Do(op, first, Do(kMultiply, y, z));
  }
  Value Scale(BinaryOperator op) {
    const Value real = Do(op, a_, c_);
    return Make(real, Do(op, b_, c_));
  }
  Value Call(const std::string& stem) {
    const char letter = HelperLetter(FloatTypeOf(out_, a_.type));
    return CallHelper(out_, stem + letter + "c3", type_, {a_, b_, c_, d_});
  }

  Emitter& out_;
  TypeId type_;
  bool is_left_real_, is_right_real_;
  Value a_, b_, c_, d_;
};

}  // namespace

Value ApplyToComplex(Emitter& out, BinaryOperator op, Value left, Value right, TypeId result) {
  ComplexOperation operation(out, left, right, result);
  if (op == kMultiply) return operation.Product();
  return op == kDivide ? operation.Quotient() : operation.Sum(op);
}

}  // namespace huecc::frontend::lower
