// https://dom.spec.whatwg.org/#eventtarget-event-listener-list
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/js/cell.h"
#include "engine/js/language/script.h"

namespace taskwheel::web {

class AbortSignal;

struct Listener {
  std::uint64_t id = 0;  ///< Rises along the list.
  std::string type;
  js::Value callback;
  js::Ref<AbortSignal> signal;
  std::unique_ptr<js::Source> uncompiled;
  bool capture = false;
  bool once = false;
  bool passive = false;
  bool is_handler = false;
  bool is_removed = false;

  /// Neither removed nor aborted.
  [[nodiscard]] bool is_for(std::string_view wanted) const { return type == wanted && is_active(); }
  [[nodiscard]] bool is_active() const;
  void trace(js::Tracer& tracer) const { tracer(callback, signal); }
};

/// Adding, finding and removing take constant time. A removed listener leaves a gap until there are many.
class ListenerList {
 public:
  using Iterator = std::vector<Listener>::iterator;

  // Any change invalidates what these give.
  Iterator begin() { return listeners_.begin(); }
  Iterator end() { return listeners_.end(); }
  /// The first whose id is greater.
  Iterator after(std::uint64_t id);
  Listener* find(std::string_view type, const js::Value& callback, bool capture);
  Listener* find_handler(std::string_view type);

  [[nodiscard]] std::uint64_t last_id() const { return last_id_; }
  void append(Listener listener);
  void remove(Listener& listener);
  void clear();

  void trace(js::Tracer& tracer) const { tracer(listeners_); }

 private:
  /// Handlers, whose callbacks change, are all under null.
  static const void* key_of(const Listener& listener) {
    return listener.is_handler ? nullptr : listener.callback.header();
  }
  Listener* find_under(const void* key, std::string_view type, bool capture);
  void unindex(const Listener& listener);
  void close_gaps();

  std::vector<Listener> listeners_;
  std::unordered_multimap<const void*, std::uint64_t> ids_by_callback_;
  std::uint64_t last_id_ = 0;
  std::size_t changes_ = 0;  ///< Since the gaps were last closed.
};

}  // namespace taskwheel::web
