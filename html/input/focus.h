// https://html.spec.whatwg.org/multipage/interaction.html#focus
#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

/// Which element of the window has the focus.
class Focus {
 public:
  explicit Focus(js::Realm& realm) : realm_(realm) {}

  /// Null while the document itself has it.
  [[nodiscard]] Element* element() const { return element_.get(); }

  /// Returns false, doing nothing, if the element cannot take the focus.
  bool focus(Element& element);
  void focus_first_within(const Element& container);
  /// Moves it to the nearest element, from `target` outwards, that can take it; or else to the document.
  void focus_from_click(Element* target);
  /// As the Tab key does.
  void move_sequentially(bool forwards);
  /// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
  void move_to(Element* element);

  /// Takes the focus, without events, from an element that can no longer have it.
  void fix_up();
  void will_remove(const Node& node);

 private:
  void set(Element* element);
  void fire_focus_event(Element& target, const char* type, bool bubbles, Element* related);

  js::Realm& realm_;
  js::Ref<Element> element_;
};

/// Adds `focus`, `blur` and `tabIndex`.
void define_focus_members(js::InterfaceBuilder& element);

}  // namespace taskwheel::html
