#pragma once

#include "engine/js/value.h"

namespace taskwheel::html {

/// Lets `new FormData(form)` read this realm's forms.
void install_form_reader(js::Realm& realm);

}  // namespace taskwheel::html
