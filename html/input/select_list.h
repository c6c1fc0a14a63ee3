#pragma once

#include "html/elements/select_element.h"
#include "html/rendering/renderer.h"

namespace taskwheel::html {

/// The open list of a drop-down `select`. As in a browser, the page gets no events from what happens in it.
class SelectList {
 public:
  explicit SelectList(js::Realm& realm) : realm_(realm) {}

  /// Null while no list is open.
  [[nodiscard]] Element* owner() const;

  /// Does nothing unless `element` is a drop-down list.
  void open(Element* element);
  void close();
  /// Chooses the option at `point`, if there is one. A press anywhere else closes the list.
  void press(Point point);

 private:
  js::Realm& realm_;
  js::Ref<SelectElement> owner_;
};

/// Makes an option the only selected one, as the user's choice.
void choose_option(OptionElement& option);

}  // namespace taskwheel::html
