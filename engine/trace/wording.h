#pragma once

#include <fmt/core.h>

#include "engine/trace/event.h"
#include "engine/trace/messages.h"

namespace taskwheel::trace {

enum class Language : std::uint8_t { English, Chinese };

/// Takes "en", "zh", and longer tags such as "zh-CN" and "zh_CN.UTF-8".
std::optional<Language> parse_language(std::string_view tag);
/// From LC_ALL, LC_MESSAGES or LANG. English unless the first that is set names Chinese.
Language language_of_locale();

/// The last part of a URL or a path, decoded.
std::string file_name_of(std::string_view url);
/// The code that `work` will run, on one line and cut short; or nothing.
std::string excerpt_of(const Work& work);
/// The same, for the line of source that `frame` is on. The frame must have a script.
std::string excerpt_of(const Frame& frame);

/// Puts events into words. The results hold the user's text as it is: each view must make it safe to show.
class Wording {
 public:
  /// Places in the file at `main_url` are given by their line alone.
  Wording(Language language, std::string main_url) : language_(language), main_url_(std::move(main_url)) {}

  [[nodiscard]] Language language() const { return language_; }
  /// The frame must have a script.
  [[nodiscard]] bool is_in_main_file(const Frame& frame) const {
    return !frame.is_dynamic && frame.script->start.url == main_url_;
  }

  template <typename... Arguments>
  [[nodiscard]] std::string say(const Message& message, const Arguments&... arguments) const {
    return fmt::format(fmt::runtime(language_ == Language::Chinese ? message.chinese : message.english), arguments...);
  }
  template <typename... Arguments>
  [[nodiscard]] std::string count(const Message& message, std::uint64_t count, const Arguments&... arguments) const {
    const bool is_singular = count == 1 && message.english_singular;
    return say({is_singular ? message.english_singular : message.english, message.chinese}, with_commas(count),
               arguments...);
  }

  /// "Task 2", or for a wait its kind.
  [[nodiscard]] std::string label(const Work& work) const;
  /// "timer". The task in which a page runs a script is called that, if its `first` callback is given.
  [[nodiscard]] std::string kind(const Work& work, const Callback* first = nullptr) const;
  [[nodiscard]] std::string name(loop::TaskSource source) const;
  [[nodiscard]] std::string name(loop::MicrotaskKind kind) const;
  [[nodiscard]] std::string name(js::WaitKind kind) const;
  [[nodiscard]] std::string name(loop::Phase phase) const;
  /// "click listener on <button>".
  [[nodiscard]] std::string name(const Callback& callback) const;
  /// As a call stack lists it.
  [[nodiscard]] std::string name(const Frame& frame) const;
  /// "line 7" or "other.js:7". The frame must have a script.
  [[nodiscard]] std::string place(const Frame& frame) const;
  [[nodiscard]] std::string duration(loop::Duration duration) const;
  /// "setTimeout at line 3", or nothing for the host's own work.
  [[nodiscard]] std::string origin(const Work& work) const;
  /// The same, with a request's file and with where a promise was settled.
  [[nodiscard]] std::string provenance(const Work& work) const;

  [[nodiscard]] std::string describe(const Event& event) const;
  [[nodiscard]] std::string describe(const Reason& reason) const;

 private:
  static std::string with_commas(std::uint64_t count);
  [[nodiscard]] std::string label_and_kind(const Work& work) const;
  [[nodiscard]] std::string describe_waiting(const Event& event) const;
  [[nodiscard]] std::string describe_queued(const Event& event) const;

  Language language_;
  std::string main_url_;
};

}  // namespace taskwheel::trace
