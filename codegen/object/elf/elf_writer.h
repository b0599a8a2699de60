// Lays out a relocatable ELF file (System V gABI, chapter 4).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegen/object/section.h"
#include "support/id.h"

namespace huecc::codegen {

using ObjectSectionId = Id<struct ObjectSectionTag>;
using ObjectSymbolId = Id<struct ObjectSymbolTag>;

struct ObjectSymbol {
  enum class Home : uint8_t { kUndefined, kSection, kAbsolute, kCommon };

  std::string_view name;
  Home home = Home::kUndefined;
  uint8_t binding = STB_LOCAL;
  uint8_t type = STT_NOTYPE;
  uint8_t visibility = STV_DEFAULT;
  bool is_listed = false;  // goes in the symbol table
  ObjectSectionId section;
  uint64_t value = 0;
  uint64_t size = 0;
};

struct ObjectRelocation {
  uint64_t offset;
  uint32_t type;
  ObjectSymbolId symbol;  // none for an absolute address
  int64_t addend;
};

struct ObjectSection {
  uint64_t size() const { return bytes.size() + reserved; }

  Section header;
  ObjectSymbolId symbol;           // stands for its start
  ObjectSymbolId group_signature;  // if it is in a group
  uint64_t alignment = 1;
  std::string bytes;
  uint64_t reserved = 0;  // the size, if it holds no bytes
  std::vector<ObjectRelocation> relocations;
};

struct ObjectFile {
  std::string source_name;
  IdVector<ObjectSectionId, ObjectSection> sections;
  IdVector<ObjectSymbolId, ObjectSymbol> symbols;
};

std::string WriteElf(const ObjectFile& object);

}  // namespace huecc::codegen
