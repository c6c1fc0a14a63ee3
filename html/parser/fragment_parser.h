#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

/// Parses markup as the contents of `context`, into a new fragment. Its scripts never run.
/// https://html.spec.whatwg.org/multipage/parsing.html#parsing-html-fragments
js::Ref<Node> parse_fragment(const Element& context, std::string_view markup);

}  // namespace taskwheel::html
