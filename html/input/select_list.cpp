#include "html/input/select_list.h"

#include <algorithm>

#include "engine/js/realm.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/reflection.h"
#include "html/input/focus.h"
#include "html/rendering/view.h"

namespace taskwheel::html {

Element* SelectList::owner() const {
  return owner_ && realm_.state<Focus>().element() == owner_.get() ? owner_.get() : nullptr;
}

void SelectList::open(Element* element) {
  auto* select = js::as<SelectElement>(element);
  if (!select || select->has_attribute("multiple") || parse_integer(select->attribute_or_empty("size")) > 1) return;
  owner_ = select;
  Document::of(realm_).did_change(Document::Change::Appearance);
}

void SelectList::close() {
  if (std::exchange(owner_, nullptr)) Document::of(realm_).did_change(Document::Change::Appearance);
}

void SelectList::press(Point point) {
  const js::Ref option = js::as<OptionElement>(realm_.state<View>().element_at(point));
  const bool is_in_list = option && owner_ == option->select();
  if (is_in_list && is_disabled(*option)) return;
  close();
  if (is_in_list) choose_option(*option);
}

void choose_option(OptionElement& option) {
  const js::Ref select = option.select();
  if (!select || is_disabled(*select) || is_disabled(option)) return;
  const auto options = select->options();
  if (std::ranges::all_of(options, [&](const OptionElement* each) { return each->selected() == (each == &option); }))
    return;
  select->set_selected_index(static_cast<int>(std::ranges::find(options, &option) - options.begin()));
  fire_input_and_change(*select);
}

}  // namespace taskwheel::html
