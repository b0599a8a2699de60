// Finds and loads headers. Each path is tried at most once, whether or not there is a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/preprocess/environment.h"
#include "frontend/preprocess/preprocessor.h"

namespace huecc::frontend {

using HeaderId = Id<struct HeaderTag>;

// What stands between the quotes or brackets of an #include.
struct HeaderName {
  std::string text;
  bool is_bracketed = false;
  SourceLocation location;
};

// A file, and how it was reached.
struct FoundHeader {
  HeaderId id;
  uint32_t next_directory = 0;  // where #include_next goes on; 0 if not found by searching
  bool is_system = false;
};

class HeaderSearch {
 public:
  struct Header {
    std::string_view path;
    FileId file;  // none if there is no such file
    std::optional<FileIdentity> identity;
    NameId guard;  // while this macro is defined, including the file has no effect
    bool is_once_only = false;
    bool is_dependency = false;
  };

  explicit HeaderSearch(const Environment& environment) : environment_(environment) {}

  Header& operator[](HeaderId header) { return headers_[header]; }
  // For text that is not looked for: the main file and the predefined macros.
  HeaderId Add(std::string_view path, FileContents contents);

  std::optional<FoundHeader> Find(const HeaderName& name, const FoundHeader& includer,
                                  bool is_include_next);
  // The path of the resource for an #embed.
  std::optional<std::string> FindResource(const HeaderName& name, HeaderId includer) const;

  void MarkOnceOnly(HeaderId header);
  bool IsOnceOnly(HeaderId header) const;
  void AddDependency(HeaderId header, bool is_system);
  void AddDependency(std::string_view path, bool is_system);
  std::span<const Dependency> dependencies() const { return dependencies_; }

 private:
  // Most paths that fail lead into a folder that is missing, such as /usr/local/include/bits/.
  enum class Folder : uint8_t { kUnknown, kPresent, kMissing };

  HeaderId Probe(std::string_view directory, std::string_view name);
  HeaderId ProbeEmbedded(std::span<const EmbeddedHeader> headers, std::string_view name);
  HeaderId& EntryFor(std::string_view path) { return by_path_.Grow(paths_.Intern(path)); }

  const Environment& environment_;
  IdVector<HeaderId, Header> headers_;
  Interner paths_;
  IdVector<NameId, HeaderId> by_path_;
  IdVector<NameId, Folder> folders_;  // by path too
  std::vector<FileIdentity> once_only_;
  std::vector<Dependency> dependencies_;
  std::string scratch_path_;
};

}  // namespace huecc::frontend
