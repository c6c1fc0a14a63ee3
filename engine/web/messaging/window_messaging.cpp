#include "engine/web/messaging/window_messaging.h"

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/global_scope.h"
#include "engine/web/messaging/message_event.h"

namespace taskwheel::web {
namespace {

bool is_own_origin(js::Realm& realm, const std::string& target_origin) {
  if (target_origin == "*" || target_origin == "/") return true;
  const auto url = io::Url::parse(target_origin);
  if (!url) throw_dom_exception(realm, "SyntaxError", "'" + target_origin + "' is not a valid target origin.");
  return url->origin() == io::Site::kOrigin;
}

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
void post_window_message(js::Realm& realm, const js::Value& value, js::Arguments rest) {
  using List = std::vector<js::Value>;
  std::string target_origin;
  List transfer;
  if (rest.size() < 2 && (rest[0].is_object() || rest[0].is_nullish())) {
    const auto options = js::Dictionary::from_js(realm, rest[0]);
    transfer = options.get<List>("transfer");
    target_origin = options.get<std::string>("targetOrigin", "/");
  } else {
    target_origin = js::to_string(realm, rest[0]);
    transfer = js::from_js<std::optional<List>>(realm, rest[1]).value_or(List());
  }
  const bool is_for_this_window = is_own_origin(realm, target_origin);
  js::SerializedValue message = structured_serialize(realm, value, transfer);
  if (!is_for_this_window) {
    return GlobalScope::of(realm).warn("postMessage: the target origin " + target_origin + " is not this window's, " +
                                       std::string(io::Site::kOrigin));
  }
  realm.loop().queue_task(loop::TaskSource::PostedMessage, [&realm, message = std::move(message)] {
    GlobalScope::of(realm).dispatch(
        make_message_event(realm, message)->with("origin", io::Site::kOrigin).with("source", realm.global()));
  });
}

}  // namespace

void define_window_post_message(js::ObjectBuilder& window) { window.function<&post_window_message>("postMessage"); }

}  // namespace taskwheel::web
