// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraints
#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

extern const js::Interface kValidityState;

/// Whether a control takes part in validation.
bool will_validate(const Element& control);
/// For a form or fieldset: whether any of its controls is.
bool is_invalid(Element& element);
/// Fires `invalid` at the control, or at each of a form's controls, that is. Returns true if none is.
bool check_validity(Element& element);

/// Adds `validity`, `checkValidity` and the rest to a control.
void define_validation(js::InterfaceBuilder& control);

}  // namespace taskwheel::html
