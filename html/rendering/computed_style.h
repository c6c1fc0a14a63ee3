// https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
#pragma once

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::html {

void define_get_computed_style(js::ObjectBuilder& window);

}  // namespace taskwheel::html
