#include "html/input/mouse.h"

#include <algorithm>

#include "engine/js/realm.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/input/focus.h"
#include "html/input/keyboard.h"
#include "html/input/ui_events.h"
#include "html/rendering/scrolling.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

/// MouseEvent.buttons numbers the middle and right buttons the other way round.
unsigned button_bit(int button) { return 1U << (button == 1 ? 2 : button == 2 ? 1 : button); }

/// `element` and its ancestors, innermost first, up to the first that also contains `other`.
std::vector<js::Ref<Element>> ancestors_not_containing(Element* element, const Element* other) {
  std::vector<js::Ref<Element>> found;
  for (; element && !element->contains(other); element = element->parent_element()) found.emplace_back(element);
  return found;
}

bool is_in_disabled_control(const Element* element) {
  while (element && !is_disabled_form_control(*element)) element = element->parent_element();
  return element;
}

}  // namespace

void Mouse::move_to(Point point) {
  position_ = point;
  const js::Ref target = update_target();
  if (!target) return;
  fire_pointer_event("pointermove", *target, -1);
  if (!mouse_events_suppressed_) target->dispatch(*create_event("mousemove", kMouseEvent, kUiEventFlags, *target));
  drag_.move_to(position_);
}

void Mouse::press(int button, int count) {
  const js::Ref target = update_target();
  if (!target) return;
  const bool is_first_button = std::exchange(buttons_, buttons_ | button_bit(button)) == 0;
  click_count_ = count;
  set_pressed(target.get());
  if (is_first_button) mouse_events_suppressed_ = !fire_pointer_event("pointerdown", *target, button);
  if (!mouse_events_suppressed_ && fire_button_event("mousedown", kMouseEvent, *target, button)) {
    realm_.state<Focus>().focus_from_click(target.get());
    if (button == 0) drag_.begin(*target, position_, count);
  }
  if (button == 2) fire_button_event("contextmenu", kPointerEvent, *target, button);
}

void Mouse::release(int button) {
  const js::Ref target = update_target();
  buttons_ &= ~button_bit(button);
  if (target && buttons_ == 0) fire_pointer_event("pointerup", *target, button);
  if (!std::exchange(mouse_events_suppressed_, false) && target)
    fire_button_event("mouseup", kMouseEvent, *target, button);
  drag_.end();

  // The click goes to the nearest element that holds both ends of it.
  js::Ref clicked = pressed_;
  set_pressed(nullptr);
  while (clicked && !clicked->contains(target.get())) clicked = clicked->parent_element();
  if (!clicked) return;
  fire_button_event(button == 0 ? "click" : "auxclick", kPointerEvent, *clicked, button);
  if (button == 0 && click_count_ == 2) fire_button_event("dblclick", kMouseEvent, *clicked, button);
}

void Mouse::scroll(Point delta) {
  const js::Ref target = update_target();
  if (target &&
      !target->dispatch(
          create_event("wheel", kWheelEvent, kUiEventFlags, *target)->with("deltaX", delta.x).with("deltaY", delta.y)))
    return;
  scroll_as_user(realm_, target.get(), delta);
}

void Mouse::will_remove(const Node& node) {
  if (hovered_ && node.contains(hovered())) hovered_ = node.parent_element();
  if (pressed_ && node.contains(pressed())) pressed_ = nullptr;
}

js::Ref<Element> Mouse::update_target() {
  js::Ref target = realm_.state<View>().element_at(position_);
  hover(target.get());
  return target;
}

void Mouse::hover(Element* element) {
  if (hovered_ == element) return;
  const js::Ref next(element);
  const js::Ref previous = std::exchange(hovered_, next);
  Document::of(realm_).did_change(Document::Change::Appearance);
  const auto left = ancestors_not_containing(previous.get(), element);
  auto entered = ancestors_not_containing(element, previous.get());
  std::reverse(entered.begin(), entered.end());

  for (const auto* interface : {&kPointerEvent, &kMouseEvent}) {
    const auto fire = [&](const char* action, Element& target, unsigned flags, Element* related) {
      const std::string type = (interface == &kPointerEvent ? "pointer" : "mouse") + std::string(action);
      target.dispatch(create_event(type, *interface, flags, target)->with("relatedTarget", related));
    };
    if (previous) fire("out", *previous, kUiEventFlags, element);
    for (const auto& each : left) fire("leave", *each, 0, element);
    if (next) fire("over", *next, kUiEventFlags, previous.get());
    for (const auto& each : entered) fire("enter", *each, 0, previous.get());
  }
}

void Mouse::set_pressed(Element* element) {
  pressed_ = element;
  Document::of(realm_).did_change(Document::Change::Appearance);
}

js::Ref<web::Event> Mouse::create_event(std::string type, const web::EventInterface& interface, unsigned flags,
                                        Element& target) {
  View& view = realm_.state<View>();
  js::Ref<web::Event> event = create_ui_event(realm_, std::move(type), interface, flags);
  const Rect box = view.bounding_rect(target);
  event->with("screenX", position_.x)
      .with("clientX", position_.x)
      .with("pageX", position_.x + view.scroll_position().x)
      .with("offsetX", position_.x - box.x);
  event->with("screenY", position_.y)
      .with("clientY", position_.y)
      .with("pageY", position_.y + view.scroll_position().y)
      .with("offsetY", position_.y - box.y);
  event->with("buttons", buttons_);
  realm_.state<Keyboard>().set_modifiers(*event);
  if (&interface == &kPointerEvent)
    event->with("pointerId", 1)
        .with("pointerType", "mouse")
        .with("isPrimary", true)
        .with("pressure", buttons_ ? 0.5 : 0);
  return event;
}

bool Mouse::fire_pointer_event(const char* type, Element& target, int button) {
  return target.dispatch(
      create_event(type, kPointerEvent, kUiEventFlags, target)->with("button", button).with("which", button + 1));
}

bool Mouse::fire_button_event(const char* type, const web::EventInterface& interface, Element& target, int button) {
  return is_in_disabled_control(&target) || target.dispatch(create_event(type, interface, kUiEventFlags, target)
                                                                ->with("button", button)
                                                                .with("which", button + 1)
                                                                .with("detail", click_count_));
}

}  // namespace taskwheel::html
