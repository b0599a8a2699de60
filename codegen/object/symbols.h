// Says what a module's symbols are, and lays out its data.
#pragma once

#include <memory>

#include "codegen/assembler/stream.h"
#include "codegen/object/output_options.h"
#include "ssa/module.h"

namespace huecc::codegen {

// The stream that the options ask for.
std::unique_ptr<Stream> MakeStream(const ssa::Module& module, const OutputOptions& options);

// States the binding and the visibility, and the type if the symbol is defined here.
void DescribeSymbol(Stream& out, const ssa::Module& module, ssa::SymbolId symbol);

Section SectionOfFunction(const ssa::Module& module, const OutputOptions& options,
                          ssa::SymbolId symbol);

// Defines all symbols but functions and their labels, and lists constructors and destructors.
void WriteData(Stream& out, const ssa::Module& module, const OutputOptions& options);

}  // namespace huecc::codegen
