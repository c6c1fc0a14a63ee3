#include "cli/test/cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/site.h"

namespace taskwheel::cli::testing {
namespace {

namespace fs = std::filesystem;

/// Where a page and a script share a name, the script is the page's, so pages come first.
constexpr std::string_view kProgramExtensions[] = {".html", ".htm", ".js", ".mjs", ".cjs"};

std::string extension_of(const fs::path& file) { return ascii::lower(file.extension().native()); }
bool is_hidden(const fs::path& file) { return file.filename().native().starts_with('.'); }
bool has_page_name(const fs::path& file) { return extension_of(file).starts_with(".htm"); }
bool is_recording(const fs::path& file) { return file.extension() == ".expected" || file.extension() == ".seen"; }
auto rank_as_program(const fs::path& file) { return std::ranges::find(kProgramExtensions, extension_of(file)); }
bool is_program(const fs::path& file) { return rank_as_program(file) != std::end(kProgramExtensions); }

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) throw std::runtime_error(fmt::format("cannot read {}: {}", folder.native(), error.message()));
  return {begin(entries), end(entries)};
}

/// Whether `source` has the file's name as a URL or a specifier, and not just in its prose.
bool refers_to(std::string_view source, std::string_view name) {
  const auto is_among = [](char c, std::string_view set) { return set.find(c) != std::string_view::npos; };
  for (std::size_t at = 0; (at = source.find(name, at + 1)) != std::string_view::npos;) {
    const std::size_t end = at + name.size();
    if (is_among(source[at - 1], "/\"'`=") && end < source.size() && is_among(source[end], "\"'`>? \r\n")) return true;
  }
  return false;
}

/// A program that cannot be read is reported when it is run.
std::string source_of(const fs::path& program) {
  try {
    return io::decode(io::read_file(program));
  } catch (const std::runtime_error&) {
    return "";
  }
}

Case classify(const fs::path& program) {
  const auto has = [&](const char* extension) { return fs::exists(fs::path(program).replace_extension(extension)); };
  const std::string path = program.lexically_normal();
  if (has(".expected")) return {path, Case::Kind::Expected};
  if (has(".seen")) return {path, Case::Kind::Seen};
  if (path.ends_with(".any.js") || path.ends_with(".window.js")) return {path, Case::Kind::HarnessScript};
  if (has_page_name(program) && refers_to(source_of(program), "testharness.js")) return {path, Case::Kind::HarnessPage};
  return {path, Case::Kind::Unrecorded, has(".steps")};
}

/// One folder's own files.
class Listing {
 public:
  explicit Listing(const fs::path& folder) {
    for (const fs::directory_entry& entry : entries_of(folder)) {
      const fs::path& file = entry.path();
      if (is_hidden(file) || !entry.is_regular_file()) continue;
      if (is_recording(file)) recordings_.push_back(file);
      if (!is_program(file)) continue;
      programs_.push_back(file);
      fs::path& chosen = program_by_stem_.try_emplace(file.stem(), file).first->second;
      if (rank_as_program(file) < rank_as_program(chosen)) chosen = file;
    }
  }

  [[nodiscard]] Case case_of_recording(const fs::path& recording) const {
    const auto program = program_by_stem_.find(recording.stem());
    return program != program_by_stem_.end() ? classify(program->second)
                                             : Case{recording.lexically_normal(), Case::Kind::Orphan};
  }

  /// In a folder of helpers, only a recording makes a case.
  void add_cases(std::vector<Case>& cases, bool holds_helpers) {
    for (const fs::path& recording : recordings_) {
      if (holds_helpers || !program_by_stem_.contains(recording.stem())) cases.push_back(case_of_recording(recording));
    }
    if (holds_helpers) return;
    for (const auto& [stem, program] : program_by_stem_) {
      Case found = classify(program);
      if (found.is_certain || !is_used_by_another(program)) cases.push_back(std::move(found));
    }
  }

 private:
  bool is_used_by_another(const fs::path& helper) {
    if (sources_.empty()) std::ranges::transform(programs_, std::back_inserter(sources_), &source_of);
    const std::string name = helper.filename();
    for (std::size_t at = 0; at < programs_.size(); ++at) {
      if (refers_to(sources_[at], name) && programs_[at] != helper) return true;
    }
    return false;
  }

  std::vector<fs::path> recordings_;
  std::vector<fs::path> programs_;
  std::vector<std::string> sources_;  ///< Of `programs_`, once needed.
  std::map<std::string, fs::path> program_by_stem_;
};

void add_folder(std::vector<Case>& cases, const fs::path& top) {
  for (const fs::path& folder : folders_under(top)) {
    const bool holds_helpers = std::ranges::any_of(
        folder.lexically_relative(top), [](const fs::path& part) { return part == "support" || part == "resources"; });
    Listing(folder).add_cases(cases, holds_helpers);
  }
}

Case case_of_file(const fs::path& file) {
  std::error_code error;
  if (!fs::exists(fs::status(file, error)))
    throw std::runtime_error(fmt::format("cannot read {}: {}", file.native(), error.message()));
  if (is_recording(file)) return Listing(file.has_parent_path() ? file.parent_path() : ".").case_of_recording(file);
  if (!is_program(file)) {
    throw std::runtime_error(
        fmt::format("{} is not a case: name a folder, or a .html, .htm, .js, .mjs or .cjs file", file.native()));
  }
  Case named = classify(file);
  named.is_certain = true;
  return named;
}

}  // namespace

bool Case::is_page() const { return has_page_name(path); }

std::vector<Case> find_cases(const std::vector<std::string>& paths) {
  std::vector<Case> cases;
  for (const std::string& path : paths) {
    std::error_code ignored;
    fs::is_directory(path, ignored) ? add_folder(cases, path) : cases.push_back(case_of_file(path));
  }
  std::ranges::sort(cases, [](const Case& a, const Case& b) {
    return std::tie(a.path, b.is_certain) < std::tie(b.path, a.is_certain);
  });
  cases.erase(std::unique(cases.begin(), cases.end(), [](const Case& a, const Case& b) { return a.path == b.path; }),
              cases.end());
  return cases;
}

std::vector<fs::path> folders_under(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  for (std::size_t at = 0; at < folders.size(); ++at) {
    for (const fs::directory_entry& entry : entries_of(folders[at])) {
      if (!entry.is_symlink() && entry.is_directory() && !is_hidden(entry) && entry.path().filename() != "node_modules")
        folders.push_back(entry);
    }
  }
  return folders;
}

}  // namespace taskwheel::cli::testing
