// https://url.spec.whatwg.org/#api
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kUrl;
/// Its cells are EntryLists.
extern const js::Interface kUrlSearchParams;

}  // namespace taskwheel::web
