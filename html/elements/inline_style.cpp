// Deviation: values are kept as written. They are not checked, and shorthands are not expanded.
#include "html/elements/inline_style.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "html/dom/collections.h"
#include "html/dom/element.h"
#include "html/elements/dataset.h"

namespace taskwheel::html {
namespace {

/// The first word of each CSS property's name, which is enough to tell one from other keys.
constexpr std::string_view kPropertyFamilies =
    "accent align all animation appearance aspect backdrop backface background block border bottom box break caption "
    "caret clear clip color "
    "column columns contain container content counter cursor direction display empty fill filter flex float font gap "
    "grid height hyphens "
    "image inline inset isolation justify left letter line list margin mask max min mix object offset opacity order "
    "outline overflow "
    "overscroll padding page perspective place pointer position quotes resize right rotate row scale scroll scrollbar "
    "stop stroke tab table "
    "text top touch transform transition translate unicode user vertical visibility white width will word writing z "
    "zoom";

std::optional<std::string> css_property_for(const std::string& key) {
  std::string name = key == "cssFloat" ? "float" : to_dashed(key);
  return ascii::has_token(kPropertyFamilies, std::string_view(name).substr(0, name.find('-'))) ? std::optional(name)
                                                                                               : std::nullopt;
}

struct Declaration {
  std::string name;
  std::string value;
  bool is_important = false;
};

/// Takes up to the next semicolon that is outside quotes and brackets, dropping comments.
std::string take_declaration_text(std::string_view& rest) {
  std::string text;
  char quote = 0;
  for (int depth = 0; !rest.empty();) {
    if (!quote && rest.starts_with("/*")) {
      rest.remove_prefix(std::min(rest.find("*/", 2), rest.size() - 2) + 2);
      continue;
    }
    const std::string_view piece = rest.substr(0, rest[0] == '\\' ? 2 : 1);
    rest.remove_prefix(piece.size());
    const char c = piece[0];
    if (quote) {
      quote = c == quote ? '\0' : quote;
    } else if (c == ';' && depth <= 0) {
      break;
    } else {
      quote = c == '"' || c == '\'' ? c : '\0';
      depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    }
    text += piece;
  }
  return text;
}

class InlineStyle final : public StyleDeclaration {
 public:
  explicit InlineStyle(Element& element) : element_(element) {}

  std::uint32_t length() override { return declarations().size(); }
  js::Value indexed_property(std::uint32_t index) override {
    return js::make_string(realm(), declarations()[index].name);
  }

  std::string property_value(const std::string& name) override { return find(name) ? find(name)->value : ""; }
  const char* property_priority(const std::string& name) override {
    return find(name) && find(name)->is_important ? "important" : "";
  }

  void set_property(const std::string& name, const js::NullAsEmpty& value,
                    const std::optional<js::NullAsEmpty>& priority) override {
    std::string_view rest = value;
    const std::string text(ascii::trim(take_declaration_text(rest)));
    if (text.empty()) {
      remove_property(name);
    } else if (rest.empty()) {
      declarations();
      put({normalize_property(name), text, priority && ascii::equals_ignoring_case(*priority, "important")});
      store();
    }
  }

  std::string remove_property(const std::string& name) override {
    const Declaration* found = find(name);
    if (!found) return {};
    std::string value = found->value;
    declarations_.erase(declarations_.begin() + (found - declarations_.data()));
    store();
    return value;
  }

  std::string css_text() override {
    declarations();
    return serialize();
  }

  void set_css_text(const js::NullAsEmpty& text) override {
    parse(text);
    store();
  }

  void trace(js::Tracer& tracer) const override { tracer(element_); }

 private:
  /// As the attribute has them now.
  std::vector<Declaration>& declarations() {
    if (const std::string_view text = element_->attribute_or_empty("style"); text != parsed_text_)
      parse(parsed_text_ = text);
    return declarations_;
  }

  Declaration* find(const std::string& name) {
    const std::string wanted = normalize_property(name);
    for (Declaration& each : declarations()) {
      if (each.name == wanted) return &each;
    }
    return nullptr;
  }

  void put(Declaration declaration) {
    const auto same = std::find_if(declarations_.begin(), declarations_.end(),
                                   [&](const auto& each) { return each.name == declaration.name; });
    (same == declarations_.end() ? declarations_.emplace_back() : *same) = std::move(declaration);
  }

  void parse(std::string_view rest) {
    declarations_.clear();
    while (!rest.empty()) {
      js::check_interrupt(realm());
      const std::string text = take_declaration_text(rest);
      const std::size_t colon = text.find(':');
      if (colon == std::string::npos) continue;
      std::string_view value = std::string_view(text).substr(colon + 1);
      const std::size_t bang = value.rfind('!');
      const bool is_important =
          bang != std::string::npos && ascii::equals_ignoring_case(ascii::trim(value.substr(bang + 1)), "important");
      value = ascii::trim(is_important ? value.substr(0, bang) : value);
      if (!value.empty())
        put({normalize_property(ascii::trim(std::string_view(text).substr(0, colon))), std::string(value),
             is_important});
    }
  }

  [[nodiscard]] std::string serialize() const {
    std::string text;
    for (const auto& [name, value, is_important] : declarations_) {
      text.append(text.empty() ? "" : " ")
          .append(name)
          .append(": ")
          .append(value)
          .append(is_important ? " !important;" : ";");
    }
    return text;
  }

  void store() {
    parsed_text_ = serialize();
    if (const std::string* old = element_->attribute("style"); !old || *old != parsed_text_)
      element_->set_attribute("style", parsed_text_);
  }

  js::Ref<Element> element_;
  std::string parsed_text_;
  std::vector<Declaration> declarations_;
};

InlineStyle& style_of(Element& element) {
  return static_cast<InlineStyle&>(
      *element.same_object(&Node::RareData::style, [&] { return element.realm().make<InlineStyle>(element); }));
}

void set_style_text(Element& element, const js::NullAsEmpty& text) { style_of(element).set_css_text(text); }

void define_style_declaration(js::InterfaceBuilder& style) {
  define_indexed_collection(style);
  style.attribute<&StyleDeclaration::css_text, &StyleDeclaration::set_css_text>("cssText")
      .method<&StyleDeclaration::property_value>("getPropertyValue")
      .method<&StyleDeclaration::property_priority>("getPropertyPriority")
      .method<&StyleDeclaration::set_property>("setProperty")
      .method<&StyleDeclaration::remove_property>("removeProperty");
}

}  // namespace

const js::Interface kCssStyleDeclaration{"CSSStyleDeclaration", nullptr, &define_style_declaration};

const js::Interface& StyleDeclaration::kInterface = kCssStyleDeclaration;

std::string StyleDeclaration::normalize_property(std::string_view name) {
  return name.starts_with("--") ? std::string(name) : ascii::lower(name);
}

std::optional<js::Value> StyleDeclaration::named_property(const std::string& key) {
  const auto name = css_property_for(key);
  return name ? std::optional(js::make_string(realm(), property_value(*name))) : std::nullopt;
}

bool StyleDeclaration::set_named_property(const std::string& key, const js::Value& value) {
  const auto name = css_property_for(key);
  if (name) set_property(*name, js::from_js<js::NullAsEmpty>(realm(), value), {});
  return name.has_value();
}

void define_inline_style(js::InterfaceBuilder& element) { element.attribute<&style_of, &set_style_text>("style"); }

}  // namespace taskwheel::html
