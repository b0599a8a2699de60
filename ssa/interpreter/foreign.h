// Calls between the interpreter and machine code, in both directions, through libffi.
#pragma once

#include <ffi.h>

#include <deque>
#include <functional>
#include <string>

#include "ssa/interpreter/memory.h"
#include "ssa/module.h"

namespace huecc::ssa::interpreter {

// A signature, as libffi sees it.
class ForeignSignature {
 public:
  explicit ForeignSignature(const Signature& signature);
  ForeignSignature(const ForeignSignature&) = delete;

  const Signature& signature() const { return signature_; }
  // Throws FatalError if libffi cannot pass these types.
  Results Call(Bits function, std::span<Bits> arguments) const;

 private:
  friend class Callback;

  void RequireSupport() const;
  ffi_type* TypeFor(const Parameter& parameter);
  ffi_type* ResultType();
  size_t ResultOffset(size_t index) const;

  const Signature& signature_;
  std::deque<ffi_type> structs_;
  std::array<ffi_type*, 3> result_members_{};
  std::array<ffi_type*, 2> block_members_{&ffi_type_longdouble};
  std::vector<ffi_type*> parameters_;
  mutable ffi_cif interface_{.abi = FFI_DEFAULT_ABI};
};

// An address that machine code can call, and that leads to `body`.
class Callback {
 public:
  using Body = std::function<Results(std::span<const Bits> arguments)>;

  Callback(const ForeignSignature& signature, Body body);
  Callback(const Callback&) = delete;
  ~Callback() { ffi_closure_free(closure_); }

  Bits address() const { return AsBits(code_); }

 private:
  static void Enter(ffi_cif* interface, void* result, void** arguments, void* callback);

  const ForeignSignature& signature_;
  Body body_;
  void* code_ = nullptr;
  ffi_closure* closure_;
};

// The address of something in the C library or the runtime library, or zero.
Bits FindForeignSymbol(const std::string& name);

}  // namespace huecc::ssa::interpreter
