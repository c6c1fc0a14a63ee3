#include "cli/test/lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/site.h"

namespace taskwheel::cli::testing {
namespace {

constexpr std::size_t kContextLines = 3;
constexpr std::size_t kMostShownLines = 60;
/// A diff takes quadratic time at worst, and only its start is shown.
constexpr std::size_t kMostComparedLines = 1000;

Lines window_of(const Lines& lines, std::size_t start) {
  const auto window = std::span(lines).subspan(start, std::min(lines.size() - start, kMostComparedLines));
  return {window.begin(), window.end()};
}

/// Or two lines that differ only there would look the same.
std::string with_visible_end(const std::string& line) {
  return line.ends_with(' ') || line.ends_with('\t') ? line + "⏎" : line;
}

}  // namespace

Lines split_lines(std::string_view text) {
  const std::string clean = ascii::with_line_ends(text, "\n");
  Lines lines;
  for (std::string_view rest = clean; !rest.empty();) {
    const std::string& line = lines.emplace_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  while (!lines.empty() && ascii::trim(lines.back()).empty()) lines.pop_back();
  return lines;
}

Lines read_lines(const std::string& path) { return split_lines(io::decode(io::read_file(path))); }

std::size_t common_prefix(const Lines& expected, const Lines& actual) {
  return std::ranges::mismatch(expected, actual).in1 - expected.begin();
}

std::string diff_lines(const Lines& expected, const Lines& actual) {
  const std::size_t start = std::max(common_prefix(expected, actual), kContextLines) - kContextLines;
  dtl::Diff<std::string> diff(window_of(expected, start), window_of(actual, start));
  diff.compose();
  diff.composeUnifiedHunks();

  std::string text = "--- expected\n+++ actual\n";
  std::size_t shown = 0;
  for (const auto& hunk : diff.getUniHunks()) {
    text += fmt::format("@@ -{},{} +{},{} @@\n", hunk.a + start, hunk.b, hunk.c + start, hunk.d);
    for (const auto* part : {&hunk.common[0], &hunk.change, &hunk.common[1]}) {
      for (const auto& [line, edit] : *part) {
        if (++shown > kMostShownLines) return text + "…\n";
        const char sign = edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ';
        text += sign + with_visible_end(line) + '\n';
      }
    }
  }
  return text;
}

std::string indent(std::string_view text, std::string_view prefix) {
  Lines lines = split_lines(text);
  for (std::string& line : lines) line.insert(0, prefix);
  return ascii::join(lines, "\n");
}

}  // namespace taskwheel::cli::testing
