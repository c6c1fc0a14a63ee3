#include "cli/test/reporter.h"

#include <fmt/core.h>

#include <utility>

#include "cli/test/lines.h"
#include "engine/io/ascii.h"
#include "engine/js/text.h"

namespace taskwheel::cli::testing {
namespace {

using Status = Check::Status;

/// Spells out, as a script would, each character but LF that some reader takes for a line end or a command, and those
/// that XML has no way to write.
std::string as_plain_text(std::string_view text) {
  std::u16string plain;
  for (const char16_t unit : js::to_utf16(text)) {
    const bool is_control = (unit < ' ' && unit != '\n' && unit != '\t') || (unit >= 0x7F && unit < 0xA0);
    if (is_control || unit == 0x2028 || unit == 0x2029 || unit >= 0xFFFE) {
      plain += js::to_utf16(fmt::format("\\u{:04x}", static_cast<int>(unit)));
    } else {
      plain += unit;
    }
  }
  return js::to_utf8(plain);
}

/// A name may hold anything, and must not start a line of its own.
std::string on_one_line(std::string_view text) { return as_plain_text(ascii::with_line_ends(text, "\\n")); }

std::string title_of(const std::string& path, const Check& check) {
  return on_one_line(check.name.empty() ? path : path + " > " + check.name);
}

std::string explanation_of(const Check& check) {
  return as_plain_text(ascii::with_line_ends(check.message + '\n' + check.detail, "\n"));
}

class TextReporter final : public Reporter {
 public:
  explicit TextReporter(bool is_quiet) : is_quiet_(is_quiet) {}

  std::string add(const std::string& path, const Verdict& verdict) override {
    Lines lines;
    for (const Check& check : verdict.checks) {
      const std::string line = fmt::format("{:<7} {}", label_of(check.status), title_of(path, check));
      if (check.status == Status::Failed) {
        failures_ += fmt::format("FAIL {}\n{}\n\n", title_of(path, check), indent(explanation_of(check), "    "));
        if (!is_quiet_) lines.push_back(line);
      } else if (!is_quiet_ || check.status == Status::Updated) {
        lines.push_back(check.message.empty() ? line : line + " (" + on_one_line(check.message) + ")");
      }
    }
    has_listed_ |= !lines.empty();
    return ascii::join(lines, "\n");
  }

  // Failures come last, where they are still on the screen.
  std::string finish(const Tally& tally) override { return (has_listed_ ? "\n" : "") + failures_ + tally.summary(); }

 private:
  static const char* label_of(Status status) {
    switch (status) {
      case Status::Passed: return "ok";
      case Status::Skipped: return "skipped";
      case Status::Updated: return "updated";
      case Status::Failed: break;
    }
    return "FAILED";
  }

  bool is_quiet_;
  bool has_listed_ = false;
  std::string failures_;
};

class TapReporter final : public Reporter {
 public:
  std::string add(const std::string& path, const Verdict& verdict) override {
    Lines lines;
    for (const Check& check : verdict.checks) {
      const bool failed = check.status == Status::Failed;
      lines.push_back(fmt::format("{}ok {} - {}{}", failed ? "not " : "", ++count_, escape(title_of(path, check)),
                                  check.status == Status::Skipped ? " # SKIP " + on_one_line(check.message) : ""));
      if (failed) lines.push_back(as_comment(explanation_of(check)));
    }
    return lines.empty() ? "" : take_header() + ascii::join(lines, "\n");
  }

  std::string finish(const Tally& tally) override {
    return fmt::format("{}1..{}\n# {}", take_header(), count_, tally.summary());
  }

 private:
  /// Or a name could pass for the directive that excuses a failure.
  static std::string escape(std::string_view description) {
    std::string escaped;
    for (const char c : description) {
      if (c == '#' || c == '\\') escaped += '\\';
      escaped += c;
    }
    // A reader would take a final brace for the start of a subtest.
    if (escaped.ends_with('{')) escaped.replace(escaped.size() - 1, 1, "\\u007b");
    return escaped;
  }

  static std::string as_comment(std::string_view text) {
    Lines lines = split_lines(text);
    // A comment that starts with this word opens a subtest.
    for (std::string& line : lines) line.insert(0, line.starts_with("Subtest") ? "#  " : "# ");
    return ascii::join(lines, "\n");
  }

  std::string take_header() { return std::exchange(has_started_, true) ? "" : "TAP version 13\n"; }

  bool has_started_ = false;
  std::size_t count_ = 0;
};

class JUnitReporter final : public Reporter {
 public:
  std::string add(const std::string& path, const Verdict& verdict) override {
    if (verdict.checks.empty()) return "";
    Tally tally;
    tally.add(verdict);
    const std::string file = escape(on_one_line(path));
    suites_ += fmt::format("  <testsuite name=\"{}\" {}>\n", file, counts(tally, verdict.seconds));
    for (const Check& check : verdict.checks) {
      suites_ += fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{0}" time="{2:.3f}">{3}</testcase>)",
                             file, check.name.empty() ? file : escape(on_one_line(check.name)),
                             verdict.seconds / verdict.checks.size(), outcome_of(check));
      suites_ += '\n';
    }
    suites_ += "  </testsuite>\n";
    seconds_ += verdict.seconds;
    return "";
  }

  std::string finish(const Tally& tally) override {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"taskwheel\" {}>\n{}</testsuites>",
        counts(tally, seconds_), suites_);
  }

 private:
  static std::string counts(const Tally& tally, double seconds) {
    return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}")", tally.total(), tally.failed,
                       tally.skipped, seconds);
  }

  static std::string outcome_of(const Check& check) {
    const std::string message = escape(on_one_line(check.message.substr(0, check.message.find('\n'))));
    if (check.status == Status::Skipped) return fmt::format(R"(<skipped message="{}"/>)", message);
    if (check.status != Status::Failed) return "";
    return fmt::format(R"(<failure message="{}">{}</failure>)", message, escape(explanation_of(check)));
  }

  /// Takes plain text.
  static std::string escape(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
      if (c == '<' || c == '>' || c == '&' || c == '"') {
        escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;";
      } else {
        escaped += c;
      }
    }
    return escaped;
  }

  std::string suites_;
  double seconds_ = 0;
};

}  // namespace

void Tally::add(const Verdict& verdict) {
  passed += verdict.count(Status::Passed);
  failed += verdict.count(Status::Failed);
  skipped += verdict.count(Status::Skipped);
  updated += verdict.count(Status::Updated);
  incomplete += verdict.is_incomplete ? 1 : 0;
}

std::string Tally::summary() const {
  std::string text = fmt::format("{} passed, {} failed", passed, failed);
  if (skipped > 0) text += fmt::format(", {} skipped", skipped);
  if (updated > 0) text += fmt::format(", {} updated", updated);
  return text;
}

std::unique_ptr<Reporter> make_text_reporter(bool is_quiet) { return std::make_unique<TextReporter>(is_quiet); }
std::unique_ptr<Reporter> make_tap_reporter() { return std::make_unique<TapReporter>(); }
std::unique_ptr<Reporter> make_junit_reporter() { return std::make_unique<JUnitReporter>(); }

}  // namespace taskwheel::cli::testing
