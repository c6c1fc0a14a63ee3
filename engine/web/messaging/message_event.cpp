#include "engine/web/messaging/message_event.h"

#include "engine/js/realm.h"
#include "engine/web/messaging/message_port.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {

const EventInterface kMessageEvent{{"MessageEvent", &Event::kInterface, &define_event_kind},
                                   {{"data", EventInterface::Field::Type::Any},
                                    {"origin", EventInterface::Field::Type::String},
                                    {"lastEventId", EventInterface::Field::Type::String},
                                    {"source", EventInterface::Field::Type::Target},
                                    {"ports", EventInterface::Field::Type::List}},
                                   "initMessageEvent"};

js::Ref<Event> make_message_event(js::Realm& realm, const js::SerializedValue& message) {
  auto [data, ports] = message.deserialize(realm);
  auto event = Event::create(realm, "message", 0, kMessageEvent);
  event->with("data", data);
  std::erase_if(ports, [](const js::Value& transferred) { return !js::as<MessagePort>(transferred); });
  if (!ports.empty()) event->with("ports", make_frozen_array(realm, ports));
  return event;
}

TransferList TransferList::from_js(js::Realm& realm, const js::Value& value) {
  using List = std::vector<js::Value>;
  const bool is_list = value.is_object() && !js::get_method(realm, value, js::symbols::kIterator).is_undefined();
  return {is_list ? js::from_js<List>(realm, value) : js::Dictionary::from_js(realm, value).get<List>("transfer")};
}

}  // namespace taskwheel::web
