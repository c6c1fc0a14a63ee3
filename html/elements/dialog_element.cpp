#include "html/elements/dialog_element.h"

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/input/focus.h"

namespace taskwheel::html {
namespace {

template <bool kIsModal>
void show_dialog_element(DialogElement& dialog) {
  dialog.show(kIsModal);
}

void define_dialog_element(js::InterfaceBuilder& dialog) {
  dialog.attribute<&DialogElement::return_value>("returnValue")
      .method<&show_dialog_element<false>>("show")
      .method<&show_dialog_element<true>>("showModal")
      .method<&DialogElement::close>("close");
  reflect_booleans(dialog, {"open"});
}

}  // namespace

const js::Interface DialogElement::kInterface{"HTMLDialogElement", &HtmlElement::kInterface, &define_dialog_element};

void DialogElement::cancel_topmost_modal(Document& document) {
  js::Ref<DialogElement> last;
  for_each_element(document, [&](Element& each) {
    if (auto* dialog = js::as<DialogElement>(&each); dialog && dialog->is_modal_ && dialog->has_attribute("open"))
      last = dialog;
  });
  if (last && last->fire("cancel", web::Event::kCancelable)) last->close({});
}

void DialogElement::show(bool is_modal) {
  if (has_attribute("open")) return;
  is_modal_ = is_modal;
  set_attribute("open", "");
  auto& focus = realm().state<Focus>();
  previously_focused_ = focus.element() ? js::Weak(*focus.element()) : js::Weak<Element>();
  focus.focus_first_within(*this);
}

void DialogElement::close(const std::optional<std::string>& result) {
  if (!has_attribute("open")) return;
  remove_attribute("open");
  if (result) return_value = *result;
  if (const js::Ref previous = previously_focused_.get()) realm().state<Focus>().focus(*previous);
  realm().loop().queue_task(loop::TaskSource::UserInteraction, [self = js::Ref(*this)] { self->fire("close"); });
}

}  // namespace taskwheel::html
