#include "frontend/preprocess/directives/header_search.h"

#include <algorithm>

#include "frontend/preprocess/spelling.h"

namespace huecc::frontend {
namespace {

void JoinPath(std::string_view directory, std::string_view name, std::string& path) {
  path = name.starts_with('/') ? "" : directory;
  if (!path.empty() && !path.ends_with('/')) path += '/';
  path += name;
}

// Tools that read line markers, such as ccache, know that a name in brackets is not on disk.
std::string EmbeddedPath(std::string_view name) { return "<huecc/" + std::string(name) + ">"; }

bool IsOnDisk(std::string_view path) { return !path.starts_with('<'); }

// A carriage return ends a line by itself too. Before a line feed, the scanner takes it as a space.
std::optional<std::string> ReplaceLoneReturns(std::string_view text) {
  std::optional<std::string> replaced;
  for (size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (text.substr(at + 1).starts_with('\n')) continue;
    if (!replaced) replaced = text;
    (*replaced)[at] = '\n';
  }
  return replaced;
}

// Translation phase 1. It seldom has anything to change, and then copies nothing.
void Normalize(FileContents& contents, bool has_trigraphs) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (contents.text().starts_with(kByteOrderMark)) {
    contents = FileContents::Copy(contents.text().substr(kByteOrderMark.size()));
  }
  if (const auto text = ReplaceLoneReturns(contents.text())) contents = FileContents::Copy(*text);
  if (!has_trigraphs) return;
  if (const auto text = ReplaceTrigraphs(contents.text())) contents = FileContents::Copy(*text);
}

}  // namespace

HeaderId HeaderSearch::Add(std::string_view path, FileContents contents) {
  const std::optional<FileIdentity> identity = contents.identity();
  Normalize(contents, environment_.language.trigraphs);
  SourceManager& sources = environment_.sources;
  const Header header{sources.KeepName(path), sources.AddFile(std::move(contents)), identity};
  return EntryFor(path) = headers_.Add(header);
}

std::optional<FoundHeader> HeaderSearch::Find(const HeaderName& name, const FoundHeader& includer,
                                              bool is_include_next) {
  const bool continues_search = is_include_next && includer.next_directory != 0;
  if (name.text.starts_with('/') || (!name.is_bracketed && !continues_search)) {
    const std::string_view path = headers_[includer.id].path;
    const HeaderId header = Probe(IsOnDisk(path) ? DirectoryOf(path) : "", name.text);
    if (header && !(is_include_next && header == includer.id)) {
      return FoundHeader{header, 0, includer.is_system};
    }
  }
  const auto& directories = environment_.options.include_directories;
  uint32_t index = continues_search ? includer.next_directory : 0;
  while (index < directories.size()) {
    const IncludeDirectory& directory = directories[index++];
    if (directory.quotes_only && name.is_bracketed) continue;
    const HeaderId header = directory.embedded.empty()
                                ? Probe(directory.path, name.text)
                                : ProbeEmbedded(directory.embedded, name.text);
    if (header) return FoundHeader{header, index, directory.is_system || includer.is_system};
  }
  return std::nullopt;
}

HeaderId HeaderSearch::Probe(std::string_view directory, std::string_view name) {
  JoinPath(directory, name, scratch_path_);
  HeaderId header = EntryFor(scratch_path_);
  if (!header) {
    const NameId folder = paths_.Intern(DirectoryOf(scratch_path_));
    Folder& state = folders_.Grow(folder);
    if (state == Folder::kMissing) return {};
    std::optional<FileContents> contents = FileContents::ReadIfExists(scratch_path_);
    if (state == Folder::kUnknown) {
      const bool is_missing = !contents && IsMissing(std::string(paths_[folder]) + '.');
      state = is_missing ? Folder::kMissing : Folder::kPresent;
    }
    header = contents ? Add(scratch_path_, std::move(*contents)) : headers_.Add({});
    EntryFor(scratch_path_) = header;
  }
  return headers_[header].file ? header : HeaderId();
}

HeaderId HeaderSearch::ProbeEmbedded(std::span<const EmbeddedHeader> headers,
                                     std::string_view name) {
  const auto embedded = std::ranges::find(headers, name, &EmbeddedHeader::name);
  if (embedded == headers.end()) return {};
  const std::string path = EmbeddedPath(name);
  const HeaderId header = EntryFor(path);
  return header ? header : Add(path, FileContents::Copy(embedded->text));
}

std::optional<std::string> HeaderSearch::FindResource(const HeaderName& name,
                                                      HeaderId includer) const {
  std::string path;
  JoinPath(DirectoryOf(headers_[includer].path), name.text, path);
  if ((!name.is_bracketed || name.text.starts_with('/')) && FileExists(path)) return path;
  for (const std::string& directory : environment_.options.embed_directories) {
    JoinPath(directory, name.text, path);
    if (FileExists(path)) return path;
  }
  return std::nullopt;
}

void HeaderSearch::MarkOnceOnly(HeaderId header) {
  Header& record = headers_[header];
  if (!std::exchange(record.is_once_only, true) && record.identity) {
    once_only_.push_back(*record.identity);
  }
}

// Several paths may lead to one file, and `#pragma once` is about the file.
bool HeaderSearch::IsOnceOnly(HeaderId header) const {
  const Header& record = headers_[header];
  return record.is_once_only ||
         (record.identity && std::ranges::contains(once_only_, *record.identity));
}

void HeaderSearch::AddDependency(HeaderId header, bool is_system) {
  Header& record = headers_[header];
  if (!std::exchange(record.is_dependency, true) && IsOnDisk(record.path)) {
    dependencies_.push_back({record.path, is_system, record.identity});
  }
}

void HeaderSearch::AddDependency(std::string_view path, bool is_system) {
  if (std::ranges::contains(dependencies_, path, &Dependency::path)) return;
  dependencies_.push_back({environment_.sources.KeepName(path), is_system});
}

}  // namespace huecc::frontend
