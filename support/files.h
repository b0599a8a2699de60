// Reading files whole, and writing them whole or not at all. Failures throw FatalError, with the
// path and the system's reason.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace huecc {

// What all the paths to one file have in common.
struct FileIdentity {
  uint64_t device = 0;
  uint64_t inode = 0;

  bool operator==(const FileIdentity&) const = default;
};
// None unless `path` leads to a regular file.
std::optional<FileIdentity> IdentityOf(const std::string& path);
// Likewise for a folder.
std::optional<FileIdentity> IdentityOfFolder(const std::string& path);

// A file that must not be overwritten.
struct InputFile {
  std::string path;
  std::optional<FileIdentity> identity;  // if it is known already
};

// The bytes of a file, 16-byte aligned and at a fixed address. They are followed by kPadding zero
// bytes, so that a scanner needs no bounds checks. Large files are mapped, not copied.
class FileContents {
 public:
  static constexpr size_t kPadding = 32;

  FileContents() = default;
  static FileContents Copy(std::string_view text);
  // "-" is standard input.
  static FileContents Read(const std::string& path);
  // At most `limit` bytes, so that the file may be an endless device.
  static FileContents ReadPrefix(const std::string& path, size_t limit);
  // Gives nothing if there is no such file, or if it is a directory.
  static std::optional<FileContents> ReadIfExists(const std::string& path);

  std::string_view text() const { return {data_.get(), size_}; }
  std::span<const uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t*>(data_.get()), size_};
  }
  // None for a copy, or for what came from a stream.
  std::optional<FileIdentity> identity() const { return identity_; }

 private:
  struct Release {
    size_t mapped_size;  // 0 for memory from the heap
    void operator()(char* data) const;
  };

  static FileContents Allocate(size_t size);
  static std::optional<FileContents> ReadOpenFile(int descriptor, const std::string& path);

  std::unique_ptr<char, Release> data_{nullptr, Release{0}};
  size_t size_ = 0;
  std::optional<FileIdentity> identity_;
};

enum class FileMode : uint8_t { kData, kExecutable };

// Replaces the file in one step, so that a full disk or a signal leaves the old one, and a running
// executable can be relinked. "-" is standard output; devices and pipes are written in place.
void WriteFile(const std::string& path, std::string_view contents, FileMode mode = FileMode::kData);

inline std::string_view AsText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Whether there is something other than a directory at `path`.
bool FileExists(const std::string& path);
// Whether the system says that there is nothing at `path`.
bool IsMissing(const std::string& path);
// The first of `others` that leads to the same existing regular file as `path`, if any.
const InputFile* FindSameFile(const std::string& path, std::span<const InputFile> others);

// Parts of "a/b.c": "a/", "b.c", ".c" and "a/b". Each is empty if the path has none.
std::string_view DirectoryOf(std::string_view path);
std::string_view BaseNameOf(std::string_view path);
std::string_view ExtensionOf(std::string_view path);
std::string_view WithoutExtension(std::string_view path);

}  // namespace huecc
