// A selector is refused, or else a query finds just the elements that match it.
#include <algorithm>

#include "engine/js/errors.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/selectors/selector.h"
#include "html/selectors/syntax.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/properties/test_page.h"

void taskwheel::testing::fuzz(std::string_view input) {
  static TestPage fixture(
      "<!doctype html><p id=a class='b c' lang=en-GB><a href=x></a><input required><b></b><b id=d></b><svg>");
  const std::string text(input);
  if (!html::selectors::parse(text)) return;
  html::Document& document = fixture.page.document();
  require(!js::attempt(document.realm(), [&] {
             const html::Nodes found = html::query_selector_all(document, text);
             if (text.find(':') != std::string::npos) return;  // `:scope` differs between the two.
             for (const auto& node : html::query_selector_all(document, "*"))
               require(html::matches(*html::as_element(node.get()), text) ==
                       std::ranges::any_of(found, [&](const auto& each) { return each.get() == node.get(); }));
           }).threw);
}
