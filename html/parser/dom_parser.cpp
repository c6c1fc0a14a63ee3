#include "html/parser/dom_parser.h"

#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/parser/tree_steps.h"
#include "html/window/unsupported.h"

namespace taskwheel::html {
namespace {

js::Ref<js::Cell> construct_dom_parser(js::Realm& realm) { return realm.make_as<js::Cell>(kDomParser); }

js::Ref<Document> parse_from_string(js::Realm& realm, const std::string& markup, const std::string& type) {
  if (type != "text/html") throw_unsupported(realm, "parsing XML");
  js::Ref<Document> document = Document::create(realm);
  const ParsedTree tree = parse_tree(realm, markup);
  document->url = Document::of(realm).url;
  document->is_in_quirks_mode = tree.is_in_quirks_mode;
  TreeBuilder builder(*document, TreeBuilder::Origin::Fragment);
  for (const TreeStep& step : tree.steps) builder.take(step);
  return document;
}

}  // namespace

const js::Interface kDomParser{
    "DOMParser", nullptr, [](js::InterfaceBuilder& parser) {
      parser.constructor<&construct_dom_parser>().function<&parse_from_string>("parseFromString");
    }};

}  // namespace taskwheel::html
