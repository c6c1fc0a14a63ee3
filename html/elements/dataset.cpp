#include "html/elements/dataset.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/exotic.h"
#include "engine/web/dom_exception.h"
#include "html/dom/element.h"

namespace taskwheel::html {
namespace {

class Dataset final : public js::ExoticCell {
 public:
  explicit Dataset(Element& element) : element_(element) {}

  [[nodiscard]] Names names() const override { return Names::All; }

  std::optional<js::Value> named_property(const std::string& name) override {
    const std::string* value = is_valid(name) ? element_->attribute(attribute_for(name)) : nullptr;
    return value ? std::optional(js::make_string(realm(), *value)) : std::nullopt;
  }

  std::vector<std::string> property_names() override {
    std::vector<std::string> names;
    for (const Attribute& attribute : element_->attributes()) {
      if (attribute.name.local.starts_with(kPrefix))
        names.push_back(to_camel_case(attribute.name.local.substr(kPrefix.size())));
    }
    return names;
  }

  bool set_named_property(const std::string& name, const js::Value& value) override {
    if (!is_valid(name))
      web::throw_dom_exception(realm(), "SyntaxError", "'" + name + "' is not a valid dataset name: use camel case.");
    require_attribute_name(realm(), attribute_for(name));
    element_->set_attribute(attribute_for(name), js::to_string(realm(), value));
    return true;
  }

  bool delete_named_property(const std::string& name) override {
    if (is_valid(name)) element_->remove_attribute(attribute_for(name));
    return true;
  }

  void trace(js::Tracer& tracer) const override { tracer(element_); }

 private:
  static constexpr std::string_view kPrefix = "data-";

  static bool is_valid(const std::string& name) { return to_camel_case(name) == name; }
  static std::string attribute_for(const std::string& name) { return std::string(kPrefix) + to_dashed(name); }

  js::Ref<Element> element_;
};

js::Ref<js::Cell> dataset_of(Element& element) {
  return element.same_object(&Node::RareData::dataset,
                             [&] { return element.realm().make_as<Dataset>(kDomStringMap, element); });
}

}  // namespace

const js::Interface kDomStringMap{"DOMStringMap", nullptr, [](js::InterfaceBuilder&) {}};

void define_dataset(js::InterfaceBuilder& element) { element.readonly<&dataset_of>("dataset"); }

std::string to_dashed(std::string_view camel_case) {
  std::string dashed;
  for (const char c : camel_case) {
    if (ascii::is_upper(c)) dashed += '-';
    dashed += ascii::lower(c);
  }
  return dashed;
}

std::string to_camel_case(std::string_view dashed) {
  std::string camel_case;
  for (std::size_t at = 0; at < dashed.size(); ++at) {
    const bool starts_word = dashed[at] == '-' && at + 1 < dashed.size() && ascii::is_lower(dashed[at + 1]);
    camel_case += starts_word ? ascii::upper(dashed[++at]) : dashed[at];
  }
  return camel_case;
}

}  // namespace taskwheel::html
