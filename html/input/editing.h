// What keys do inside form controls.
// https://w3c.github.io/input-events/
#pragma once

#include <string>

namespace taskwheel::html {

class Element;
class TextControl;

/// Replaces the selection, between `beforeinput` and `input`.
void insert_into(TextControl& control, const std::string& text);

/// Deletes, moves the caret, or changes the choice of a list or radio group. Returns false if the key
/// means nothing to `element`.
bool edit_with_key(Element& element, const std::string& key);

}  // namespace taskwheel::html
