#include "html/rendering/resize_observer.h"

#include <array>
#include <climits>

#include "engine/web/global_scope.h"
#include "engine/web/web_idl.h"
#include "html/rendering/geometry.h"
#include "html/rendering/layout_observer.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

struct ResizeObserverSize final : js::Cell {
  static const js::Interface kInterface;

  explicit ResizeObserverSize(Size size) : inline_size(size.width), block_size(size.height) {}

  int inline_size;
  int block_size;
};

const js::Interface ResizeObserverSize::kInterface{"ResizeObserverSize", nullptr, [](js::InterfaceBuilder& size) {
                                                     size.readonly<&ResizeObserverSize::inline_size>("inlineSize")
                                                         .readonly<&ResizeObserverSize::block_size>("blockSize");
                                                   }};

struct ResizeObserverEntry final : js::Cell {
  static const js::Interface kInterface;

  void trace(js::Tracer& tracer) const override { tracer(target, content_rect, border_box_size, content_box_size); }

  js::Ref<Element> target;
  js::Value content_rect;
  js::Value border_box_size;
  js::Value content_box_size;
};

void define_resize_observer_entry(js::InterfaceBuilder& entry) {
  entry.readonly<&ResizeObserverEntry::target>("target")
      .readonly<&ResizeObserverEntry::content_rect>("contentRect")
      .readonly<&ResizeObserverEntry::border_box_size>("borderBoxSize")
      .readonly<&ResizeObserverEntry::content_box_size>("contentBoxSize")
      .readonly<&ResizeObserverEntry::content_box_size>("devicePixelContentBoxSize");
}

const js::Interface ResizeObserverEntry::kInterface{"ResizeObserverEntry", nullptr, &define_resize_observer_entry};

struct ObservedBoxes {
  /// All zero for an inline element, or one that is not rendered.
  static ObservedBoxes of(const Element& target) {
    const auto box = target.realm().state<View>().geometry(target);
    if (!box || box->is_inline) return {};
    return {translate(box->content_box, -origin_of(box->padding_box)), size_of(box->fragments.front())};
  }

  Rect content;
  Size border;
};

js::Value make_resize_entry(Element& target, const ObservedBoxes& boxes) {
  js::Realm& realm = target.realm();
  const auto sizes = [&](Size size) {
    return web::make_frozen_array(realm, {realm.make<ResizeObserverSize>(size).value()});
  };
  const auto entry = realm.make<ResizeObserverEntry>();
  entry->target = target;
  entry->content_rect = make_read_only_rect(realm, boxes.content);
  entry->border_box_size = sizes(boxes.border);
  entry->content_box_size = sizes(size_of(boxes.content));
  return entry.value();
}

int depth_in_tree(const Node& node) {
  int depth = 1;
  for (const Node* each = node.parent(); each; each = each->parent()) ++depth;
  return depth;
}

struct ResizeObservation {
  enum class Box : std::uint8_t { Content, Border, DevicePixelContent };

  [[nodiscard]] Size size_in(const ObservedBoxes& boxes) const {
    return box == Box::Border ? boxes.border : size_of(boxes.content);
  }

  js::Ref<Element> target;
  Box box = Box::Content;
  std::optional<Size> last_reported;  ///< As in browsers, even a first size of zero is reported.
  bool is_gathered = false;
};

class ResizeObserver final : public LayoutObserver<ResizeObserver, ResizeObservation> {
 public:
  static const js::Interface kInterface;

  ResizeObserver(js::Realm& realm, js::Callback callback) : LayoutObserver(realm, std::move(callback)) {}

  void observe(Element& target, const js::Dictionary& options) {
    constexpr std::array<std::string_view, 3> kBoxes{"content-box", "border-box", "device-pixel-content-box"};
    const auto name = options.find<js::Value>("box");
    const auto box = static_cast<ResizeObservation::Box>(
        name ? web::to_enumeration(realm(), *name, "ResizeObserverBoxOptions", kBoxes) : 0);
    // Browsers keep an observation that would not change, although the standard starts it again.
    if (const ResizeObservation* existing = find(target); existing && existing->box == box) return;
    unobserve(target);
    add({target, box});
  }

  /// Returns whether a changed target was too shallow to be gathered.
  bool gather_active_observations(int depth) {
    bool has_skipped = false;
    for (ResizeObservation& each : observations_) {
      const bool is_active = each.last_reported != each.size_in(ObservedBoxes::of(*each.target));
      each.is_gathered = is_active && depth_in_tree(*each.target) > depth;
      has_skipped = has_skipped || (is_active && !each.is_gathered);
    }
    return has_skipped;
  }

  /// Returns the least depth of a target, or INT_MAX if there were none.
  int broadcast_active_observations() {
    int shallowest = INT_MAX;
    std::vector<js::Value> entries;
    for (ResizeObservation& each : observations_) {
      if (!std::exchange(each.is_gathered, false)) continue;
      const ObservedBoxes boxes = ObservedBoxes::of(*each.target);
      each.last_reported = each.size_in(boxes);
      entries.push_back(make_resize_entry(*each.target, boxes));
      shallowest = std::min(shallowest, depth_in_tree(*each.target));
    }
    invoke_callback(entries);
    return shallowest;
  }
};

js::Ref<ResizeObserver> construct_resize_observer(js::Realm& realm, js::Callback callback) {
  return realm.make<ResizeObserver>(realm, std::move(callback));
}

void define_resize_observer(js::InterfaceBuilder& observer) {
  observer.constructor<&construct_resize_observer>()
      .method<&ResizeObserver::observe>("observe")
      .method<&unobserve_target<ResizeObserver>>("unobserve")
      .method<&disconnect_observer<ResizeObserver>>("disconnect");
}

const js::Interface ResizeObserver::kInterface{"ResizeObserver", nullptr, &define_resize_observer};

}  // namespace

void expose_resize_observer(js::Realm& realm) {
  web::expose_all(realm,
                  {&ResizeObserver::kInterface, &ResizeObserverEntry::kInterface, &ResizeObserverSize::kInterface});
}

bool deliver_resize_observations(js::Realm& realm) {
  bool has_skipped = false;
  // Each round takes only targets deeper than the last round's shallowest, so the loop ends.
  for (int depth = 0; depth != INT_MAX;) {
    const auto observers = ResizeObserver::active_observers(realm);
    has_skipped = false;
    for (const auto& observer : observers) has_skipped |= observer->gather_active_observations(depth);
    depth = INT_MAX;
    for (const auto& observer : observers) depth = std::min(depth, observer->broadcast_active_observations());
  }
  if (has_skipped) {
    auto& global = web::GlobalScope::of(realm);
    const js::ExceptionDetails details{"ResizeObserver loop completed with undelivered notifications.",
                                       {global.base_url().href()}};
    // No script failed, so this is only a warning.
    if (web::fire_error_event(global, details, nullptr)) global.warn(details.message);
  }
  return !has_skipped;
}

}  // namespace taskwheel::html
