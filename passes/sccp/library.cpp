// sccp.library: does without the calls of string routines whose arguments are constant enough.
//   memcpy(p, q, 4)  =>  store p, (load q)          strlen("abc")  =>  3
#include "passes/analysis/constant_data.h"
#include "passes/steps.h"
#include "ssa/analysis/uses.h"

namespace huecc::passes {
namespace {

constexpr uint64_t kMaxInlineBytes = 256;

class CallFolder {
 public:
  explicit CallFolder(Context& context)
      : context_(context), function_(context.function), builder_(context.builder) {}

  // The call's result, once its work is done some other way; or none.
  ValueId Fold(ValueId call, Routine routine) {
    call_ = call;
    builder_.MoveBefore(call);
    switch (routine) {
      case Routine::kMemcpy: return Copy(Length(), false);
      case Routine::kMemmove: return Copy(Length(), true);
      case Routine::kMemset: return Fill(Length());
      case Routine::kMemcmp: return CompareBytes(Length());
      case Routine::kStrcmp: return CompareStrings();
      case Routine::kStrlen:
        return String(0) ? function_.Integer(Type::kI64, std::ssize(*String(0))) : ValueId();
      case Routine::kStrcpy: return String(1) ? Copy(String(1)->size() + 1, false) : ValueId();
      default: return {};
    }
  }

 private:
  ValueId Argument(int index) const { return function_.operand(call_, index + 1); }
  uint64_t Length() const { return function_.AsInteger(Argument(2)).value_or(-1); }
  static bool IsScalarSize(uint64_t size) { return size <= 8 && std::has_single_bit(size); }

  std::optional<std::string_view> String(int index) const {
    return ConstantStringAt(context_, Argument(index));
  }

  ValueId Copy(uint64_t size, bool may_overlap) {
    if (IsScalarSize(size) || (may_overlap && size == SizeOf(Type::kV128))) {
      const ValueId value =
          builder_.Load(size <= 8 ? IntegerOfSize(size) : Type::kV128, Argument(1));
      builder_.Store(Argument(0), value);
    } else if (size > 0) {
      if (may_overlap || size > kMaxInlineBytes) return {};
      builder_.Insert(kCopyMemory, Type::kVoid, std::array{Argument(0), Argument(1)},
                      Payload::Of(size));
    }
    return Argument(0);
  }

  ValueId Fill(uint64_t size) {
    const std::optional<int64_t> byte = function_.AsInteger(Argument(1));
    if (IsScalarSize(size)) {
      const ValueId narrow = builder_.Resize(Argument(1), Type::kI8, false);
      const ValueId wide = builder_.Resize(narrow, IntegerOfSize(size), false);
      builder_.Store(Argument(0), builder_.Binary(kMul, wide, ~uint64_t{0} / 0xff));
    } else if (size > 0) {
      if (byte != 0 || size > kMaxInlineBytes) return {};
      builder_.Insert(kZeroMemory, Type::kVoid, std::array{Argument(0)}, Payload::Of(size));
    }
    return Argument(0);
  }

  ValueId CompareBytes(uint64_t size) {
    const auto first = ConstantBytesAt(context_, Argument(0));
    const auto second = ConstantBytesAt(context_, Argument(1));
    if (size == 0) return Sign(0);
    if (first && second && size <= std::min(first->size(), second->size())) {
      return Sign(first->substr(0, size).compare(second->substr(0, size)));
    }
    if (!IsScalarSize(size) || (size > 1 && !IsOnlyTestedForZero())) return {};
    const auto read = [&](int index) {
      const ValueId bytes = builder_.Load(IntegerOfSize(size), Argument(index));
      return size == 1 ? builder_.Resize(bytes, Type::kI32, false) : bytes;
    };
    const ValueId left = read(0);
    const ValueId right = read(1);
    return size == 1 ? builder_.Binary(kSub, left, right)
                     : builder_.Compare(Predicate::kNotEqual, left, right);
  }

  bool IsOnlyTestedForZero() {
    if (!users_) users_ = FindUsers(function_);
    return std::ranges::all_of((*users_)[call_], [&](ValueId user) {
      if (!function_.Is(user, kCompare)) return function_.Is(user, kBranch);
      return function_.payload<Predicate>(user) <= Predicate::kNotEqual &&
             function_.AsInteger(function_.operand(user, 1)) == 0;
    });
  }

  ValueId CompareStrings() {
    return String(0) && String(1) ? Sign(String(0)->compare(*String(1))) : ValueId();
  }

  ValueId Sign(int order) { return function_.Integer(Type::kI32, (order > 0) - (order < 0)); }

  Context& context_;
  Function& function_;
  Builder& builder_;
  ValueId call_;
  std::optional<Users> users_;
};

}  // namespace

bool FoldLibraryCalls(Context& context) {
  Function& function = context.function;
  bool changed = false;
  CallFolder folder(context);
  for (const ValueId call : IdRange<ValueId>(function.value_count())) {
    if (!function.Is(call, kCall)) continue;
    const Routine routine = context.RoutineOf(call);
    const ValueId result = routine == Routine::kNone ? ValueId() : folder.Fold(call, routine);
    if (!result) continue;
    function.Replace(call, result);
    changed = true;
  }
  return changed;
}

}  // namespace huecc::passes
