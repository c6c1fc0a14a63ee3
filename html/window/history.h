// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
#pragma once

#include <optional>
#include <vector>

#include "engine/io/url.h"
#include "engine/js/builtins/structured_clone.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::html {

/// The entries of the one document that a run has: going to another is mentioned and not done.
class SessionHistory {
 public:
  enum class Handling : bool { Push, Replace };

  explicit SessionHistory(js::Realm& realm);

  void navigate(const io::Url& url, Handling handling = Handling::Push);
  /// pushState and replaceState.
  void update(io::Url url, std::optional<js::SerializedValue> state, Handling handling);
  void traverse(int delta);

  [[nodiscard]] std::size_t length() const { return entries_.size(); }
  [[nodiscard]] const js::Value& state() const { return state_; }

 private:
  struct Entry {
    io::Url url;
    std::optional<js::SerializedValue> state;
  };

  void activate(std::size_t index);
  void announce_change_from(const io::Url& old_url);

  js::Realm& realm_;
  std::vector<Entry> entries_;
  std::size_t current_ = 0;
  js::Value state_ = nullptr;
};

/// Adds `location` and `history`.
void define_navigation(js::ObjectBuilder& window);
/// Adds `location`.
void define_location(js::ObjectBuilder& holder);

}  // namespace taskwheel::html
