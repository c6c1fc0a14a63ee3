#include "html/parser/fragment_parser.h"

#include "html/dom/document.h"
#include "html/parser/tree_steps.h"

namespace taskwheel::html {

js::Ref<Node> parse_fragment(const Element& context, std::string_view markup) {
  // Built in a document without a window, so that nothing loads or runs before it is inserted.
  js::Ref<Node> fragment = context.document().inert_template_document().create_document_fragment();
  TreeBuilder builder(*fragment, TreeBuilder::Origin::Fragment);
  for (const TreeStep& step : parse_tree(markup, &context).steps) builder.take(step);
  return fragment;
}

}  // namespace taskwheel::html
