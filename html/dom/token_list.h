// https://dom.spec.whatwg.org/#interface-domtokenlist
#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

extern const js::Interface kDomTokenList;

/// A live view of the words in one attribute.
js::Ref<js::Cell> make_token_list(Element& element, const char* attribute);

}  // namespace taskwheel::html
