// The linker's part in -flto. It knows nothing of IR: it carries bytes beside an object's machine
// code, and hands those of the objects that it picked to the driver's callback.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace huecc::linker {

// Adds a section that holds `ir` to an object. Objects are compiled together if their `kind` is
// equal. A checksum ties the section to the object's code and symbols, so it is ignored if it is
// damaged, or if a tool such as objcopy or `ld -r` has made the two disagree.
void AttachIr(std::string& object, std::string_view kind, std::string_view ir);

struct IrSymbol {
  std::optional<size_t> definer;  // the object whose definition counts, if it is in the group
  bool is_used_outside;           // by an object of no or another group, or by an option
  bool is_exported;
  bool is_required;  // some reference to it is not weak
};

struct IrGroup {
  std::string_view kind;
  std::vector<std::string_view> modules;
  bool is_for_shared_library = false;
  std::function<std::optional<IrSymbol>(std::string_view name)> find_symbol;
};

// Returns one object to take the place of the group's, or nothing to keep them.
using IrCompiler = std::function<std::optional<std::string>(const IrGroup&)>;

}  // namespace huecc::linker
