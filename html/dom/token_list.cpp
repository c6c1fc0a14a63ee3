#include "html/dom/token_list.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/builtins/array.h"
#include "engine/js/errors.h"
#include "engine/web/dom_exception.h"
#include "html/dom/collections.h"

namespace taskwheel::html {
namespace {

class TokenList final : public js::ExoticCell {
 public:
  static const js::Interface& kInterface;

  TokenList(Element& element, const char* attribute) : element_(element), attribute_(attribute) {}

  std::uint32_t length() override { return tokens().size(); }
  js::Value indexed_property(std::uint32_t index) override { return js::make_string(realm(), tokens()[index]); }

  [[nodiscard]] std::string_view text() const { return element_->attribute_or_empty(attribute_); }
  void set_text(std::string text) { element_->set_attribute(attribute_, std::move(text)); }
  [[nodiscard]] bool contains(const std::string& token) const { return ascii::has_token(text(), token); }

  void add(js::Arguments arguments) {
    const Tokens added = validate(arguments);
    Tokens all = tokens();
    all.insert(all.end(), added.begin(), added.end());
    update(all);
  }

  void remove(js::Arguments arguments) {
    const Tokens removed = validate(arguments);
    Tokens all = tokens();
    for (const std::string& token : removed) std::erase(all, token);
    update(all);
  }

  bool toggle(const std::string& token, std::optional<bool> force) {
    const js::Value value = js::make_string(realm(), token);
    validate({value});
    const bool wanted = force.value_or(!contains(token));
    if (wanted != contains(token)) wanted ? add({value}) : remove({value});
    return wanted;
  }

  bool replace(const js::Value& old_token, const js::Value& new_token) {
    const Tokens pair = validate({old_token, new_token});
    if (!contains(pair[0])) return false;
    Tokens all = tokens();
    std::replace(all.begin(), all.end(), pair[0], pair[1]);
    update(all);
    return true;
  }

  void trace(js::Tracer& tracer) const override { tracer(element_); }

 private:
  using Tokens = std::vector<std::string>;

  template <typename Words>
  [[nodiscard]] Tokens without_repeats(const Words& words) const {
    Tokens unique;
    for (const auto& word : words) {
      js::check_interrupt(realm());
      if (std::find(unique.begin(), unique.end(), word) == unique.end()) unique.emplace_back(word);
    }
    return unique;
  }

  [[nodiscard]] Tokens tokens() const { return without_repeats(ascii::split(text())); }

  Tokens validate(js::Arguments arguments) const {
    Tokens words;
    for (const js::Value& argument : arguments) words.push_back(js::to_string(realm(), argument));
    for (const std::string& word : words) {
      if (word.empty()) web::throw_dom_exception(realm(), "SyntaxError", "The token must not be empty.");
      if (word.find_first_of(ascii::kWhitespace) == std::string::npos) continue;
      web::throw_dom_exception(realm(), "InvalidCharacterError", "The token '" + word + "' contains white space.");
    }
    return words;
  }

  void update(const Tokens& all) {
    if (!all.empty() || element_->has_attribute(attribute_)) set_text(ascii::join(without_repeats(all), " "));
  }

  js::Ref<Element> element_;
  const char* attribute_;
};

const js::Interface& TokenList::kInterface = kDomTokenList;

void define_token_list(js::InterfaceBuilder& list) {
  define_indexed_collection(list);
  js::define_value_iterator(list);
  list.method<&TokenList::contains>("contains")
      .method<&TokenList::add>("add")
      .method<&TokenList::remove>("remove")
      .method<&TokenList::toggle>("toggle")
      .method<&TokenList::replace>("replace")
      .attribute<&TokenList::text, &TokenList::set_text>("value")
      .method<&TokenList::text>("toString");
}

}  // namespace

const js::Interface kDomTokenList{"DOMTokenList", nullptr, &define_token_list};

js::Ref<js::Cell> make_token_list(Element& element, const char* attribute) {
  return element.realm().make<TokenList>(element, attribute);
}

}  // namespace taskwheel::html
