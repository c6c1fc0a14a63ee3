#include "engine/web/performance.h"

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::web {
namespace {

double performance_now(Performance& performance) {
  return loop::to_milliseconds(performance.realm().loop().clock().read());
}

double time_origin(Performance& performance) {
  return loop::to_milliseconds(performance.realm().loop().clock().origin());
}

js::Value performance_to_json(Performance& performance) {
  js::Value json = js::make_object(performance.realm());
  js::define_property(performance.realm(), json, "timeOrigin", time_origin(performance));
  return json;
}

void define_performance(js::InterfaceBuilder& performance) {
  performance.method<&performance_now>("now")
      .readonly<&time_origin>("timeOrigin")
      .method<&performance_to_json>("toJSON");
}

}  // namespace

const js::Interface Performance::kInterface{"Performance", &EventTarget::kInterface, &define_performance};

}  // namespace taskwheel::web
