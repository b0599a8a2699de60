#pragma once

namespace huecc::codegen {

struct OutputOptions {
  bool is_assembly = false;  // -S
  // Constants that hold addresses must then be written by the loader, so they go in .data.rel.ro.
  bool is_position_independent = true;
  bool function_sections = false;
  bool data_sections = false;
  bool unwind_tables = true;
};

}  // namespace huecc::codegen
