#include "engine/web/listener_list.h"

#include <algorithm>

#include "engine/web/abort_signal.h"

namespace taskwheel::web {

bool Listener::is_active() const { return !is_removed && !(signal && signal->aborted()); }

ListenerList::Iterator ListenerList::after(std::uint64_t id) {
  return std::ranges::upper_bound(listeners_, id, {}, &Listener::id);
}

Listener* ListenerList::find(std::string_view type, const js::Value& callback, bool capture) {
  return callback.is_object() ? find_under(callback.header(), type, capture) : nullptr;
}

Listener* ListenerList::find_handler(std::string_view type) { return find_under(nullptr, type, false); }

Listener* ListenerList::find_under(const void* key, std::string_view type, bool capture) {
  for (auto [entry, last] = ids_by_callback_.equal_range(key); entry != last; ++entry) {
    Listener& listener = *after(entry->second - 1);
    if (listener.capture == capture && listener.is_for(type)) return &listener;
  }
  return nullptr;
}

void ListenerList::append(Listener listener) {
  listener.id = ++last_id_;
  ids_by_callback_.emplace(key_of(listener), listener.id);
  listeners_.push_back(std::move(listener));
  close_gaps();
}

void ListenerList::remove(Listener& listener) {
  unindex(listener);
  listener = {.id = listener.id, .is_removed = true};
  close_gaps();
}

void ListenerList::clear() {
  ids_by_callback_.clear();
  listeners_.clear();
}

void ListenerList::unindex(const Listener& listener) {
  const auto [first, last] = ids_by_callback_.equal_range(key_of(listener));
  ids_by_callback_.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == listener.id; }));
}

void ListenerList::close_gaps() {
  if (2 * ++changes_ < listeners_.size()) return;
  changes_ = 0;
  std::erase_if(listeners_, [this](const Listener& each) {
    if (!each.is_removed && !each.is_active()) unindex(each);
    return !each.is_active();
  });
}

}  // namespace taskwheel::web
