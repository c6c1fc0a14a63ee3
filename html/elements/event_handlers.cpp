#include "html/elements/event_handlers.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/web/event_target.h"

namespace taskwheel::html {
namespace {

// clang-format off
constexpr const char* kGlobalHandlers[] = {
    "onabort", "onanimationend", "onanimationiteration", "onanimationstart", "onauxclick", "onbeforeinput",
    "onbeforetoggle", "onblur", "oncancel", "oncanplay", "oncanplaythrough", "onchange", "onclick", "onclose",
    "oncontextmenu", "oncopy", "oncuechange", "oncut", "ondblclick", "ondrag", "ondragend", "ondragenter",
    "ondragleave", "ondragover", "ondragstart", "ondrop", "ondurationchange", "onemptied", "onended", "onerror",
    "onfocus", "onformdata", "oninput", "oninvalid", "onkeydown", "onkeypress", "onkeyup", "onload", "onloadeddata",
    "onloadedmetadata", "onloadstart", "onmousedown", "onmouseenter", "onmouseleave", "onmousemove", "onmouseout",
    "onmouseover", "onmouseup", "onpaste", "onpause", "onplay", "onplaying", "onpointercancel", "onpointerdown",
    "onpointerenter", "onpointerleave", "onpointermove", "onpointerout", "onpointerover", "onpointerup", "onprogress",
    "onratechange", "onreset", "onresize", "onscroll", "onscrollend", "onseeked", "onseeking", "onselect",
    "onselectionchange", "onstalled", "onsubmit", "onsuspend", "ontimeupdate", "ontoggle", "ontransitionend",
    "onvolumechange", "onwaiting", "onwheel"};

constexpr const char* kWindowHandlers[] = {
    "onafterprint", "onbeforeprint", "onbeforeunload", "onhashchange", "onlanguagechange", "onmessage",
    "onmessageerror", "onoffline", "ononline", "onpagehide", "onpageshow", "onpopstate", "onrejectionhandled",
    "onstorage", "onunhandledrejection", "onunload"};
// clang-format on

bool lists_type(std::span<const char* const> handlers, std::string_view type) {
  return std::any_of(handlers.begin(), handlers.end(),
                     [type](std::string_view name) { return name.substr(2) == type; });
}

}  // namespace

void define_global_event_handlers(js::ObjectBuilder& builder) { web::define_event_handlers(builder, kGlobalHandlers); }
void define_window_event_handlers(js::ObjectBuilder& builder) { web::define_event_handlers(builder, kWindowHandlers); }

bool is_global_event_type(std::string_view type) {
  return lists_type(kGlobalHandlers, type) || type == "focusin" || type == "focusout";
}

bool is_forwarded_to_window(std::string_view type) {
  return lists_type(kWindowHandlers, type) ||
         ascii::is_one_of(type, {"blur", "error", "focus", "load", "resize", "scroll"});
}

}  // namespace taskwheel::html
