#include "engine/web/navigator.h"

#include "engine/io/message.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

constexpr const char* kLanguage = "en-US";

std::string_view fixed_text(const js::Value& /*self*/, js::Datum text) { return text.text; }

template <auto kValue>
auto fixed_value(const js::Value& /*self*/) {
  return kValue;
}

js::Value navigator_languages(const js::Value& /*self*/, js::Realm& realm) {
  struct Languages {
    explicit Languages(js::Realm& owner) : list(make_frozen_array(owner, {js::make_string(owner, kLanguage)})) {}
    js::Value list;
  };
  return realm.state<Languages>().list;
}

void define_navigator_members(js::InterfaceBuilder& navigator) {
  navigator.readonly<&fixed_text>("appCodeName", "Mozilla")
      .readonly<&fixed_text>("appName", "Netscape")
      .readonly<&fixed_text>("appVersion", "5.0 (X11)")
      .readonly<&fixed_text>("platform", "Linux x86_64")
      .readonly<&fixed_text>("product", "Gecko")
      .readonly<&fixed_text>("userAgent", io::kUserAgent)
      .readonly<&fixed_text>("language", kLanguage)
      .readonly<&navigator_languages>("languages")
      .readonly<&fixed_value<true>>("onLine")
      .readonly<&fixed_value<4>>("hardwareConcurrency");
}

void define_window_navigator(js::InterfaceBuilder& navigator) {
  define_navigator_members(navigator);
  navigator.readonly<&fixed_text>("vendor", "")
      .readonly<&fixed_value<false>>("cookieEnabled")
      .readonly<&fixed_value<0>>("maxTouchPoints");
}

}  // namespace

const js::Interface kNavigator{"Navigator", nullptr, &define_window_navigator};
const js::Interface kWorkerNavigator{"WorkerNavigator", nullptr, &define_navigator_members};

}  // namespace taskwheel::web
