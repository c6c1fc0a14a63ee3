#pragma once

#include "html/dom/element.h"
#include "html/input/control_drag.h"

namespace taskwheel::html {

/// The user's mouse, for steps and the window alike. Call each action from a task of its own, so that its
/// events start on an empty stack. Points are in the viewport; buttons are numbered as in MouseEvent.button.
/// https://w3c.github.io/uievents/#events-mouseevent-event-order
class Mouse {
 public:
  explicit Mouse(js::Realm& realm) : realm_(realm) {}

  void move_to(Point point);
  /// `count` is 2 for the second click of a double click.
  void press(int button = 0, int count = 1);
  void release(int button = 0);
  void leave() { hover(nullptr); }
  void scroll(Point delta);

  [[nodiscard]] Point position() const { return position_; }
  [[nodiscard]] Element* hovered() const { return hovered_.get(); }
  [[nodiscard]] Element* pressed() const { return pressed_.get(); }

  void will_remove(const Node& node);

 private:
  /// Hit-tests again, since the page may have moved under the pointer.
  js::Ref<Element> update_target();
  void hover(Element* element);
  void set_pressed(Element* element);
  js::Ref<web::Event> create_event(std::string type, const web::EventInterface& interface, unsigned flags,
                                   Element& target);
  /// These return false if the event was canceled.
  bool fire_pointer_event(const char* type, Element& target, int button);
  bool fire_button_event(const char* type, const web::EventInterface& interface, Element& target, int button);

  js::Realm& realm_;
  Point position_;
  unsigned buttons_ = 0;
  int click_count_ = 0;
  bool mouse_events_suppressed_ = false;
  js::Ref<Element> hovered_;
  js::Ref<Element> pressed_;
  ControlDrag drag_;
};

}  // namespace taskwheel::html
