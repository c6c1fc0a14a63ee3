#pragma once

#include <set>

#include "html/dom/element.h"
#include "html/input/keys.h"

namespace taskwheel::html {

/// The user's keyboard, for steps and the window alike. Call each action from a task of its own.
/// https://w3c.github.io/uievents/#events-keyboard-event-order
class Keyboard {
 public:
  explicit Keyboard(js::Realm& realm) : realm_(realm) {}

  /// A key that is already down repeats.
  void press(Key key);
  void release(Key key);
  /// Text that no key gives, as from an input method.
  void insert_text(const std::string& text);

  /// Tells an event which modifier keys are down.
  void set_modifiers(web::Event& event) const;

 private:
  [[nodiscard]] bool is_down(const char* code) const { return down_.contains(code); }
  [[nodiscard]] js::Ref<Element> target() const;
  /// Returns false if the event was canceled.
  bool fire_key_event(const char* type, const Key& key, int char_code = 0, bool repeats = false);
  void act_on_key_down(Element& element, const Key& key);
  void act_on_enter(Element& element);

  js::Realm& realm_;
  std::set<std::string, std::less<>> down_;
  js::Ref<Element> pressed_by_space_;
};

}  // namespace taskwheel::html
