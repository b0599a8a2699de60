#include "support/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/errors.h"

namespace huecc {
namespace {

constexpr size_t kPageSize = 4096;
constexpr size_t kSmallestMappedFile = 32 * 1024;
constexpr size_t kLargestStream = size_t{1} << 30;

[[noreturn]] void Fail(std::string_view action, const std::string& path) {
  throw FatalError("cannot " + std::string(action) + " '" + path + "': " + std::strerror(errno));
}

FileIdentity IdentityIn(const struct stat& status) { return {status.st_dev, status.st_ino}; }

std::optional<FileIdentity> IdentityIf(mode_t type, const std::string& path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0 || (status.st_mode & S_IFMT) != type) return std::nullopt;
  return IdentityIn(status);
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  int get() const { return number_; }
  bool Close() { return close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

// Delays the signals that would stop the process, for as long as a temporary file exists.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &saved_);
  }
  SignalBlock(const SignalBlock&) = delete;
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }

 private:
  sigset_t saved_;
};

// Stops early only at the end of the file.
size_t ReadUpTo(int descriptor, char* buffer, size_t size, const std::string& path) {
  size_t done = 0;
  while (done < size) {
    const ssize_t count = read(descriptor, buffer + done, size - done);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) Fail("read", path);
    done += std::max<ssize_t>(count, 0);
  }
  return done;
}

std::string ReadStream(int descriptor, const std::string& path) {
  std::string text;
  size_t size = 0;
  while (size == text.size()) {
    if (size >= kLargestStream) throw FatalError("'" + path + "' is longer than 1 GiB");
    text.resize(std::max(kPageSize, 2 * size));
    size += ReadUpTo(descriptor, text.data() + size, text.size() - size, path);
  }
  text.resize(size);
  return text;
}

bool WriteAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    contents.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

void WriteInPlace(const std::string& path, std::string_view contents, mode_t permissions) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, permissions));
  if (file.get() < 0 || !WriteAll(file.get(), contents)) Fail("write", path);
}

// A plain rename over a file would make ext4 start writing the new one to disk at once, which takes
// as long as compiling a small file.
bool MoveOver(const std::string& from, const std::string& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) != 0) {
    return rename(from.c_str(), to.c_str()) == 0;
  }
  if (unlink(from.c_str()) == 0) return true;
  // A folder has taken the file's place since it was looked at. Unlike a rename, this moved it.
  renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE);
  errno = EISDIR;
  return false;
}

void ReplaceFile(const std::string& path, std::string_view contents, mode_t permissions) {
  const SignalBlock no_signals;
  const std::string prefix = std::string(DirectoryOf(path)) + ".huecc-" + std::to_string(gettid());
  for (int attempt = 0;; ++attempt) {
    const std::string temporary = prefix + "-" + std::to_string(attempt);
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
    if (file.get() < 0 && errno == EEXIST) continue;
    if (file.get() < 0) Fail("write", path);
    if (WriteAll(file.get(), contents) && file.Close() && MoveOver(temporary, path)) return;
    const int reason = errno;
    unlink(temporary.c_str());
    errno = reason;
    Fail("write", path);
  }
}

}  // namespace

void FileContents::Release::operator()(char* data) const {
  if (mapped_size != 0) {
    munmap(data, mapped_size);
  } else {
    delete[] data;
  }
}

FileContents FileContents::Allocate(size_t size) {
  FileContents contents;
  contents.data_.reset(new char[size + kPadding]);
  contents.size_ = size;
  std::memset(contents.data_.get() + size, 0, kPadding);
  return contents;
}

FileContents FileContents::Copy(std::string_view text) {
  FileContents contents = Allocate(text.size());
  text.copy(contents.data_.get(), text.size());
  return contents;
}

std::optional<FileContents> FileContents::ReadOpenFile(int descriptor, const std::string& path) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) Fail("read", path);
  if (S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    return std::nullopt;
  }
  const size_t size = status.st_size;
  if (!S_ISREG(status.st_mode) || size == 0) return Copy(ReadStream(descriptor, path));

  // The rest of a mapping's last page is zero, which serves as the padding if it is long enough.
  if (size >= kSmallestMappedFile && -size % kPageSize >= kPadding) {
    void* const mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (mapping == MAP_FAILED) Fail("read", path);
    FileContents contents;
    contents.data_ = {static_cast<char*>(mapping), Release{size}};
    contents.size_ = size;
    contents.identity_ = IdentityIn(status);
    return contents;
  }
  FileContents contents = Allocate(size);
  contents.identity_ = IdentityIn(status);
  const size_t count = ReadUpTo(descriptor, contents.data_.get(), size, path);
  if (count < size) return Copy(contents.text().substr(0, count));
  return contents;
}

FileContents FileContents::Read(const std::string& path) {
  if (path == "-") return Copy(ReadStream(STDIN_FILENO, path));
  std::optional<FileContents> contents = ReadIfExists(path);
  if (!contents) Fail("read", path);
  return std::move(*contents);
}

FileContents FileContents::ReadPrefix(const std::string& path, size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) Fail("read", path);
  const FileContents buffer = Allocate(limit);
  return Copy(buffer.text().substr(0, ReadUpTo(file.get(), buffer.data_.get(), limit, path)));
}

std::optional<FileContents> FileContents::ReadIfExists(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() >= 0) return ReadOpenFile(file.get(), path);
  if (errno != ENOENT && errno != ENOTDIR) Fail("read", path);
  return std::nullopt;
}

void WriteFile(const std::string& path, std::string_view contents, FileMode mode) {
  if (path == "-" || path == "/dev/stdout") {
    if (!WriteAll(STDOUT_FILENO, contents)) Fail("write", "standard output");
    return;
  }
  const mode_t permissions = mode == FileMode::kExecutable ? 0777 : 0666;
  struct stat status;
  if (lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode)) {
    return ReplaceFile(path, contents, permissions);
  }
  // A link keeps pointing where it did. One to an open descriptor is not a file to replace.
  const std::unique_ptr<char, decltype(&free)> target(realpath(path.c_str(), nullptr), &free);
  if (target && !path.starts_with("/dev/") && !path.starts_with("/proc/") &&
      stat(target.get(), &status) == 0 && S_ISREG(status.st_mode)) {
    return ReplaceFile(target.get(), contents, permissions);
  }
  WriteInPlace(path, contents, permissions);
}

bool FileExists(const std::string& path) {
  struct stat status;
  return stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

bool IsMissing(const std::string& path) {
  return access(path.c_str(), F_OK) != 0 && errno == ENOENT;
}

std::optional<FileIdentity> IdentityOf(const std::string& path) {
  return IdentityIf(S_IFREG, path);
}

std::optional<FileIdentity> IdentityOfFolder(const std::string& path) {
  return IdentityIf(S_IFDIR, path);
}

const InputFile* FindSameFile(const std::string& path, std::span<const InputFile> others) {
  const std::optional<FileIdentity> wanted = IdentityOf(path);
  if (!wanted) return nullptr;
  const auto same = std::ranges::find(others, wanted, [](const InputFile& other) {
    return other.identity ? other.identity : IdentityOf(other.path);
  });
  return same == others.end() ? nullptr : &*same;
}

std::string_view DirectoryOf(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view BaseNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view ExtensionOf(std::string_view path) {
  const std::string_view name = BaseNameOf(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string_view WithoutExtension(std::string_view path) {
  return path.substr(0, path.size() - ExtensionOf(path).size());
}

}  // namespace huecc
