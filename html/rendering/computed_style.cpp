#include "html/rendering/computed_style.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "html/dom/element.h"
#include "html/elements/inline_style.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

/// Live: each read asks the view again.
class ResolvedStyle final : public StyleDeclaration {
 public:
  ResolvedStyle(Element& element, std::string pseudo) : element_(element), pseudo_(std::move(pseudo)) {}

  std::uint32_t length() override { return element_->is_connected() ? view().property_names().size() : 0; }
  js::Value indexed_property(std::uint32_t index) override {
    return js::make_string(realm(), view().property_names()[index]);
  }
  std::string property_value(const std::string& name) override {
    return view().resolved_value(*element_, normalize_property(name), pseudo_);
  }

  void set_property(const std::string& /*name*/, const js::NullAsEmpty& /*value*/,
                    const std::optional<js::NullAsEmpty>& /*priority*/) override {
    refuse_change();
  }
  std::string remove_property(const std::string& /*name*/) override { refuse_change(); }
  void set_css_text(const js::NullAsEmpty& /*text*/) override { refuse_change(); }

  void trace(js::Tracer& tracer) const override { tracer(element_); }

 private:
  [[nodiscard]] View& view() const { return realm().state<View>(); }
  [[noreturn]] void refuse_change() const {
    web::throw_dom_exception(realm(), "NoModificationAllowedError", "Computed styles are read-only.");
  }

  js::Ref<Element> element_;
  std::string pseudo_;
};

js::Ref<ResolvedStyle> get_computed_style(Element& element, const std::optional<js::NullAsEmpty>& selector) {
  const std::string pseudo = selector ? ascii::lower(ascii::trim(*selector, ":")) : "";
  return element.realm().make<ResolvedStyle>(element, pseudo == "before" || pseudo == "after" ? pseudo : "");
}

}  // namespace

void define_get_computed_style(js::ObjectBuilder& window) { window.function<&get_computed_style>("getComputedStyle"); }

}  // namespace taskwheel::html
