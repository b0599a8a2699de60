// What the steps of a link share: files, sections and symbols, in tables indexed by ID. Names and
// contents are views of the mapped inputs. linker.cpp lists the steps.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "linker/elf_format.h"
#include "linker/input/archive.h"
#include "linker/input/ir_section.h"
#include "linker/input/shared_library.h"
#include "linker/linker.h"
#include "support/files.h"
#include "support/id.h"

namespace huecc::linker {

using ObjectId = Id<struct ObjectTag>;
using LibraryId = Id<struct LibraryTag>;
using ArchiveId = Id<struct ArchiveTag>;
using MemberId = Id<struct MemberTag>;
using SectionId = Id<struct SectionTag>;
using OutputId = Id<struct OutputTag>;
using SymbolId = Id<struct SymbolTag>;

struct Object {
  std::string name;
  // Sections are laid out by place on the command line, and then by place in the archive.
  std::pair<uint32_t, uint64_t> position;
  std::vector<SectionId> sections;  // by index in the file; none for those that are dropped
  std::vector<SymbolId> symbols;    // by index in the file
  uint32_t first_global = 0;
  bool excluded = false;  // by --exclude-libs: its symbols are not exported
  std::optional<IrSection> ir;
};

// An object that is linked only if it is needed.
struct Member {
  ArchiveId archive;
  uint32_t position;  // on the command line
  uint64_t offset;    // in the archive
  bool loaded = false;
};

// A string or constant of a mergeable section.
struct Piece {
  uint32_t input_offset;
  uint32_t pool_offset;
};

// A section of an object, or one that the linker makes.
struct Section {
  bool allocated() const { return flags & SHF_ALLOC; }

  std::string_view name;
  uint32_t type = SHT_PROGBITS;
  uint64_t flags = 0;
  uint64_t alignment = 1;
  uint64_t entry_size = 0;
  uint64_t size = 0;
  std::string_view contents;  // zeros follow, up to `size`
  std::span<const Relocation> relocations;
  ObjectId object;
  bool live = true;

  // A merged section is not placed itself: its pieces lie in `pool`.
  SectionId pool;
  std::vector<Piece> pieces;

  OutputId output;
  uint64_t offset = 0;  // in `output`
  uint64_t address = 0;
};

struct OutputSection {
  std::string_view name;
  SectionHeader header{};
  std::vector<SectionId> members;
  bool relro = false;  // read-only once the loader has relocated it
};

struct Symbol {
  enum class Kind : uint8_t {
    kUndefined,
    kShared,    // `value` is its index in `library`
    kCommon,    // `value` is its alignment
    kDefined,   // `value` is its offset in `section`
    kAbsolute,  // `value` is a number, which does not move with the load address
    kBoundary,  // defined by the linker; `value` is its address after layout
    kDiscarded  // a local symbol in a section that was dropped
  };

  bool defined() const { return kind >= Kind::kCommon; }
  bool hidden() const { return visibility == STV_HIDDEN || visibility == STV_INTERNAL; }
  // A name such as "memcpy@GLIBC_2.2.5" asks for, or defines, a version that is not the default.
  std::string_view base_name() const { return name.substr(0, name.find('@')); }

  std::string_view name;
  uint64_t value = 0;
  uint64_t size = 0;
  SectionId section;  // for a kShared variable, its copy in the executable, if it has one
  ObjectId object;    // the one that defines it
  LibraryId library;
  MemberId member;  // the first that offers a definition
  Kind kind = Kind::kUndefined;
  uint8_t binding = STB_GLOBAL;
  uint8_t type = STT_NOTYPE;
  uint8_t visibility = STV_DEFAULT;
  uint16_t version = VER_NDX_GLOBAL;
  bool referenced : 1 = false;    // by an object or an option
  bool required : 1 = false;      // by a reference that is not weak
  bool library_uses : 1 = false;  // a shared library refers to it
  bool exported : 1 = false;
  bool preemptible : 1 = false;  // the loader decides which definition it means
};

// A version that the output defines. Its number is its index in Context::versions plus two.
struct Version {
  std::string_view name;
  std::vector<std::string_view> parents;
};

struct Context {
  static constexpr size_t kMostErrors = 20;  // that are shown

  explicit Context(const LinkOptions& options) : options(options) {}

  bool shared() const { return options.output_kind == OutputKind::kShared; }
  bool relocatable() const { return options.output_kind == OutputKind::kRelocatable; }
  bool position_independent() const { return shared() || options.output_kind == OutputKind::kPie; }
  bool has_dynamic_section() const { return position_independent() || !libraries.empty(); }
  bool has_interpreter() const {
    return has_dynamic_section() && !shared() && !options.dynamic_linker.empty();
  }

  // Global symbols, by name.
  SymbolId Intern(std::string_view name);
  SymbolId Find(std::string_view name) const;
  SymbolId FindDefined(std::string_view name) const;
  std::string_view EntryName() const;

  SymbolId TargetOf(const Section& section, const Relocation& relocation) const;
  // Symbol plus addend, after layout. The addend may select a piece of a merged section.
  uint64_t AddressOf(const Symbol& symbol, int64_t addend = 0) const;
  uint64_t FileOffsetOf(const Section& section) const {
    return outputs[section.output].header.offset + section.offset;
  }
  std::vector<ObjectId> ObjectsInOrder() const;
  // For messages: "main.o (in 'main')".
  std::string Describe(const Section& section, uint64_t offset) const;

  // The views that these return stay valid until the link ends.
  std::string_view Map(const std::string& path);
  std::string_view Keep(std::string bytes) { return kept.emplace_front(std::move(bytes)); }
  void SetContents(SectionId section, std::string bytes);

  // Errors are gathered, so that one run shows them all, and thrown by StopOnErrors.
  void Error(std::string message) { errors.push_back(std::move(message)); }
  void Warn(std::string message);
  void StopOnErrors() const;

  const LinkOptions& options;
  LinkResult result;
  std::vector<std::string> errors;
  std::vector<FileContents> mapped;
  std::forward_list<std::string> kept;

  IdVector<ObjectId, Object> objects;
  IdVector<LibraryId, SharedLibrary> libraries;
  IdVector<ArchiveId, Archive> archives;
  IdVector<MemberId, Member> members;
  IdVector<SectionId, Section> sections;
  IdVector<OutputId, OutputSection> outputs;  // in the order of the file
  IdVector<SymbolId, Symbol> symbols;

  absl::flat_hash_map<std::string_view, SymbolId> symbols_by_name;
  std::vector<SymbolId> globals;     // in order of first mention
  std::vector<SymbolId> unresolved;  // to be looked for in libraries
  absl::flat_hash_set<std::string_view> comdat_groups;
  std::vector<Version> versions;
  // The positions of the objects whose IR has been compiled. They are not loaded.
  absl::flat_hash_set<std::pair<uint32_t, uint64_t>> replaced;
  bool executable_stack = options.executable_stack.value_or(false);
};

// A section's index in the output file.
inline uint32_t IndexInFile(OutputId output) { return output ? output.index() + 1 : 0; }

// Joins anything that converts to a string_view, for messages.
std::string Join(std::initializer_list<std::string_view> parts);

}  // namespace huecc::linker
