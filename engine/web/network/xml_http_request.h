// https://xhr.spec.whatwg.org/
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kXmlHttpRequest;
extern const js::Interface kXmlHttpRequestEventTarget;
extern const js::Interface kXmlHttpRequestUpload;

}  // namespace taskwheel::web
