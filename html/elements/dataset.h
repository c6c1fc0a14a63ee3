// https://html.spec.whatwg.org/multipage/dom.html#dom-dataset
#pragma once

#include <string>
#include <string_view>

#include "engine/js/cell.h"

namespace taskwheel::html {

extern const js::Interface kDomStringMap;

void define_dataset(js::InterfaceBuilder& element);

/// Between "fooBar" and "foo-bar".
std::string to_dashed(std::string_view camel_case);
std::string to_camel_case(std::string_view dashed);

}  // namespace taskwheel::html
