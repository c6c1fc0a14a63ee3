#include "html/elements/details_element.h"

#include "engine/js/realm.h"
#include "engine/loop/event_loop.h"
#include "html/input/ui_events.h"

namespace taskwheel::html {

// https://html.spec.whatwg.org/multipage/interactive-elements.html#queue-a-details-toggle-event-task
void DetailsElement::attribute_changed(const std::string& name, const std::string* old_value,
                                       const std::string* value) {
  HtmlElement::attribute_changed(name, old_value, value);
  if (name != "open" || !old_value == !value) return;
  loop::EventLoop& loop = realm().loop();
  if (!loop.is_pending(toggle_task_)) was_open_ = old_value;
  loop.cancel(toggle_task_);
  toggle_task_ = loop.queue_task(loop::TaskSource::DomManipulation, [self = js::Ref(*this)] {
    const auto state = [](bool is_open) { return is_open ? "open" : "closed"; };
    self->dispatch(web::Event::create(self->realm(), "toggle", 0, kToggleEvent)
                       ->with("oldState", state(self->was_open_))
                       .with("newState", state(self->has_attribute("open"))));
  });
}

bool SummaryElement::is_activatable() const {
  for (const Element* sibling = this; (sibling = sibling->previous_element_sibling());) {
    if (sibling->is("summary")) return false;
  }
  return parent_element() && parent_element()->is("details");
}

void SummaryElement::activation_behavior(web::Event& /*event*/) {
  if (is_activatable()) parent_element()->set_boolean_attribute("open", !parent_element()->has_attribute("open"));
}

}  // namespace taskwheel::html
