#include "html/parser/fragment_parser.h"

#include "html/dom/document.h"
#include "html/elements/custom_elements.h"
#include "html/parser/tree_steps.h"

namespace taskwheel::html {

js::Ref<Node> parse_fragment(const Element& context, std::string_view markup) {
  // Built in a document without a window, so that nothing loads or runs until it is whole.
  js::Ref<Node> fragment = context.document().inert_template_document().create_document_fragment();
  TreeBuilder builder(*fragment, TreeBuilder::Origin::Fragment);
  for (const TreeStep& step : parse_tree(context.realm(), markup, &context).steps) builder.take(step);
  if (!context.template_contents()) {
    fragment->adopt_into(context.document());
    for_each_element(*fragment, &try_to_upgrade);
  }
  return fragment;
}

}  // namespace taskwheel::html
