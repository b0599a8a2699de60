// Decides which definition each global name means.
//
// An object's definition wins: a strong one over a common one, and that over a weak one. A name
// that no object defines comes from the first archive or shared library on the command line that
// has it. So, as with lld, a library may stand before its users, and groups are not needed.
#pragma once

#include "linker/context.h"

namespace huecc::linker {

// Merges an object's definition of a global symbol, or its reference to one, into the table.
SymbolId AddGlobal(Context& context, const Symbol& incoming);

// Notes that loading `member` would define `name`.
void OfferDefinition(Context& context, std::string_view name, MemberId member);

// Loads the members that are needed, and binds the other references to shared libraries. Common
// symbols get their space.
void ResolveSymbols(Context& context);

// Makes `symbol` mean a shared library's definition.
void BindToLibrary(const Context& context, Symbol& symbol, LibraryId library, uint32_t index);

}  // namespace huecc::linker
