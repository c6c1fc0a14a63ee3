// What the mouse does inside a form control, and the caret that it places.
#pragma once

#include "html/elements/form_controls.h"
#include "html/rendering/renderer.h"

namespace taskwheel::html {

/// From a press of the main button to its release: selects text, moves a slider or picks from a list box.
class ControlDrag {
 public:
  /// `count` is 2 for the second press of a double click.
  void begin(Element& target, Point point, int count);
  void move_to(Point point);
  void end();

 private:
  js::Ref<TextControl> control_;
  std::uint32_t anchor_ = 0;
  std::string initial_value_;
};

/// The caret or the selection of a text field, within what can be seen of it.
std::vector<Highlight> selection_highlights(TextControl& field);
/// Scrolls the field's own text so that the caret can be seen.
void reveal_caret(TextControl& field);

}  // namespace taskwheel::html
