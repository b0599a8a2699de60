#include "ssa/interpreter/foreign.h"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>

#include "support/errors.h"

// The helper routines that lowering calls. The interpreter borrows those that huecc was linked
// with.
// clang-format off
#define HUECC_HELPERS(X)                                                               \
  X(__divti3) X(__udivti3) X(__modti3) X(__umodti3)                                    \
  X(__floattisf) X(__floattidf) X(__floattixf) X(__floatuntisf) X(__floatuntidf)       \
  X(__floatuntixf) X(__fixsfti) X(__fixdfti) X(__fixxfti) X(__fixunssfti)              \
  X(__fixunsdfti) X(__fixunsxfti) X(__mulsc3) X(__muldc3) X(__mulxc3) X(__divsc3)      \
  X(__divdc3) X(__divxc3) X(__powisf2) X(__powidf2) X(__powixf2)
// clang-format on
#define X(name) extern "C" const char name##_code[] asm(#name);
HUECC_HELPERS(X)
#undef X

namespace huecc::ssa::interpreter {
namespace {

// Every scalar travels as a whole register.
ffi_type* WholeRegister(Type type) {
  return IsInteger(type)      ? &ffi_type_uint64
         : type == Type::kF80 ? &ffi_type_longdouble
                              : &ffi_type_double;
}

}  // namespace

ForeignSignature::ForeignSignature(const Signature& signature) : signature_(signature) {
  for (const Parameter& parameter : signature.parameters) parameters_.push_back(TypeFor(parameter));
  // On x86-64 libffi makes every call fit for a variadic function.
  const ffi_status status = ffi_prep_cif(&interface_, FFI_DEFAULT_ABI, parameters_.size(),
                                         ResultType(), parameters_.data());
  Check(status == FFI_OK, "libffi refused a signature");
}

// A block poses as a struct with a long double in it, which always goes on the stack.
ffi_type* ForeignSignature::TypeFor(const Parameter& parameter) {
  if (!parameter.is_block()) return WholeRegister(parameter.type);
  return &structs_.emplace_back(ffi_type{std::max(parameter.block_size, 1U),
                                         static_cast<unsigned short>(parameter.block_alignment),
                                         FFI_TYPE_STRUCT, block_members_.data()});
}

ffi_type* ForeignSignature::ResultType() {
  const std::vector<Type>& results = signature_.results;
  if (results.size() < 2) return results.empty() ? &ffi_type_void : WholeRegister(results[0]);
  if (results[0] == Type::kF80) return &ffi_type_complex_longdouble;
  result_members_ = {WholeRegister(results[0]), WholeRegister(results[1])};
  return &structs_.emplace_back(ffi_type{0, 0, FFI_TYPE_STRUCT, result_members_.data()});
}

size_t ForeignSignature::ResultOffset(size_t index) const {
  return index * WholeRegister(signature_.results[0])->size;
}

void ForeignSignature::RequireSupport() const {
  if (std::ranges::contains(signature_.results, Type::kV128) ||
      std::ranges::contains(signature_.parameters, Type::kV128, &Parameter::type)) {
    throw FatalError("the interpreter cannot pass a v128 to or from machine code");
  }
}

Results ForeignSignature::Call(Bits function, std::span<Bits> arguments) const {
  RequireSupport();
  std::vector<void*> addresses;
  for (Bits& argument : arguments) {
    const bool is_block = signature_.parameters[addresses.size()].is_block();
    addresses.push_back(is_block ? static_cast<void*>(AsPointer(argument)) : &argument);
  }
  Results raw{};
  ffi_call(&interface_, reinterpret_cast<void (*)()>(AsPointer(function)), &raw, addresses.data());
  Results results{};
  for (size_t index = 0; index < signature_.results.size(); ++index) {
    results[index] = Read(AsPointer(AsBits(&raw) + ResultOffset(index)), signature_.results[index]);
  }
  return results;
}

Callback::Callback(const ForeignSignature& signature, Body body)
    : signature_(signature),
      body_(std::move(body)),
      closure_(static_cast<ffi_closure*>(ffi_closure_alloc(sizeof(ffi_closure), &code_))) {
  if (closure_ == nullptr ||
      ffi_prep_closure_loc(closure_, &signature.interface_, Enter, this, code_) != FFI_OK) {
    throw FatalError("the interpreter could not get executable memory for callbacks");
  }
}

void Callback::Enter(ffi_cif* /*interface*/, void* result, void** arguments, void* callback) {
  const Callback& self = *static_cast<Callback*>(callback);
  const Signature& signature = self.signature_.signature();
  self.signature_.RequireSupport();
  if (signature.is_variadic) {
    throw FatalError("machine code cannot call an interpreted function that is variadic");
  }
  std::vector<Bits> values;
  for (const Parameter& parameter : signature.parameters) {
    const void* argument = arguments[values.size()];
    values.push_back(parameter.is_block() ? AsBits(argument) : Read(argument, parameter.type));
  }
  const Results results = self.body_(values);
  for (size_t index = 0; index < signature.results.size(); ++index) {
    std::memcpy(AsPointer(AsBits(result) + self.signature_.ResultOffset(index)), &results[index],
                WholeRegister(signature.results[index])->size);
  }
}

Bits FindForeignSymbol(const std::string& name) {
#define X(helper) \
  if (name == #helper) return AsBits(helper##_code);
  HUECC_HELPERS(X)
#undef X
  // glibc keeps these out of its shared library.
  if (name == "atexit") return reinterpret_cast<uintptr_t>(&std::atexit);
  if (name == "at_quick_exit") return reinterpret_cast<uintptr_t>(&std::at_quick_exit);
  if (name == "pthread_atfork") return reinterpret_cast<uintptr_t>(&pthread_atfork);

  if (const void* address = dlsym(RTLD_DEFAULT, name.c_str())) return AsBits(address);
  void* library = dlopen(name.starts_with("__atomic_") ? "libatomic.so.1" : "libm.so.6", RTLD_LAZY);
  return library != nullptr ? AsBits(dlsym(library, name.c_str())) : 0;
}

}  // namespace huecc::ssa::interpreter
