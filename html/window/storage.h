// What a page stores. All of it starts empty and ends with the run.
// https://html.spec.whatwg.org/multipage/webstorage.html
#pragma once

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::html {

/// Adds `localStorage` and `sessionStorage`.
void define_storage(js::ObjectBuilder& window);
void define_cookie(js::ObjectBuilder& document);

}  // namespace taskwheel::html
