#include "html/rendering/intersection_observer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "engine/io/ascii.h"
#include "engine/js/errors.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/web_idl.h"
#include "html/dom/document.h"
#include "html/rendering/geometry.h"
#include "html/rendering/layout_observer.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

/// Top, right, bottom and left.
class ObserverMargin {
 public:
  // https://w3c.github.io/IntersectionObserver/#parse-a-margin
  ObserverMargin(js::Realm& realm, const std::string& text) {
    const std::string lower = ascii::lower(text);
    const auto tokens = ascii::split(lower);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      double number = NAN;
      const std::string_view token = tokens[i].substr(tokens[i].starts_with('+'));
      const std::string_view unit(std::from_chars(token.begin(), token.end(), number).ptr, token.end());
      if (i >= sides_.size() || !std::isfinite(number) || (unit != "px" && unit != "%"))
        web::throw_dom_exception(realm, "SyntaxError",
                                 "'" + text + "' is not one to four lengths in pixels or percent.");
      sides_[i] = {number, unit == "%"};
    }
    for (std::size_t i = std::max<std::size_t>(tokens.size(), 1); i < sides_.size(); ++i)
      sides_[i] = sides_[i == 3 ? 1 : 0];
  }

  [[nodiscard]] std::string serialize(js::Realm& realm) const {
    std::vector<std::string> parts;
    for (const auto& [number, is_percent] : sides_)
      parts.push_back(js::to_string(realm, number) + (is_percent ? "%" : "px"));
    return ascii::join(parts, " ");
  }

  /// Rounds towards zero, so that margins which add up to -100% never cross.
  [[nodiscard]] Rect grow(const Rect& rect) const {
    const auto pixels = [&](std::size_t side) {
      const auto [number, is_percent] = sides_[side];
      return static_cast<int>(
          std::clamp(is_percent ? number * (side % 2 == 0 ? rect.height : rect.width) / 100 : number, -1e8, 1e8));
    };
    return rect_between(rect.x - pixels(3), rect.y - pixels(0), right_of(rect) + pixels(1),
                        bottom_of(rect) + pixels(2));
  }

 private:
  struct Side {
    double number = 0;
    bool is_percent = false;
  };

  std::array<Side, 4> sides_;
};

/// Unlike `intersect`, tells rectangles that touch from those that are apart.
std::optional<Rect> intersect_inclusively(const std::optional<Rect>& a, const Rect& b) {
  if (!a || a->x > right_of(b) || b.x > right_of(*a) || a->y > bottom_of(b) || b.y > bottom_of(*a)) return std::nullopt;
  return intersect(*a, b);
}

struct Intersection {
  [[nodiscard]] double ratio() const {
    const auto area = [](const Rect& rect) { return static_cast<double>(rect.width) * rect.height; };
    return !visible ? 0 : is_empty(target) ? 1 : area(*visible) / area(target);
  }

  Rect root;
  Rect target;
  std::optional<Rect> visible;
};

struct IntersectionObserverEntry final : js::Cell {
  static const js::Interface kInterface;

  void trace(js::Tracer& tracer) const override {
    tracer(target, root_bounds, bounding_client_rect, intersection_rect);
  }

  js::Ref<Element> target;
  js::Value root_bounds;
  js::Value bounding_client_rect;
  js::Value intersection_rect;
  double time = 0;
  double ratio = 0;
  bool is_intersecting = false;
};

void define_intersection_entry(js::InterfaceBuilder& entry) {
  using Entry = IntersectionObserverEntry;
  entry.readonly<&Entry::time>("time")
      .readonly<&Entry::root_bounds>("rootBounds")
      .readonly<&Entry::bounding_client_rect>("boundingClientRect")
      .readonly<&Entry::intersection_rect>("intersectionRect")
      .readonly<&Entry::is_intersecting>("isIntersecting")
      .readonly<&Entry::ratio>("intersectionRatio")
      .readonly<&Entry::target>("target");
}

const js::Interface IntersectionObserverEntry::kInterface{"IntersectionObserverEntry", nullptr,
                                                          &define_intersection_entry};

js::Ref<Node> read_observer_root(js::Realm& realm, const js::Dictionary& options) {
  const js::Value root = options.get<js::Value>("root");
  if (!root.is_nullish() && !js::as<Element>(root) && !js::as<Document>(root))
    js::throw_type_error(realm, "The root must be an element or a document.");
  return js::as<Node>(root);
}

std::vector<double> read_thresholds(js::Realm& realm, const js::Dictionary& options) {
  const auto given = options.get<js::Value>("threshold", 0);
  auto thresholds =
      given.is_object() ? js::from_js<std::vector<double>>(realm, given) : std::vector{js::to_number(realm, given)};
  for (const double each : thresholds) {
    if (!std::isfinite(each)) js::throw_type_error(realm, "A threshold must be a finite number.");
    if (each < 0 || each > 1) js::throw_error(realm, js::ErrorType::RangeError, "A threshold must be between 0 and 1.");
  }
  std::ranges::sort(thresholds);
  if (thresholds.empty()) thresholds.push_back(0);
  return thresholds;
}

struct IntersectionRegistration {
  js::Ref<Element> target;
  std::ptrdiff_t previous_threshold_index = -1;
};

class IntersectionObserver final : public LayoutObserver<IntersectionObserver, IntersectionRegistration> {
 public:
  static const js::Interface kInterface;

  IntersectionObserver(js::Realm& realm, js::Callback callback, const js::Dictionary& options)
      : LayoutObserver(realm, std::move(callback)),
        root_(read_observer_root(realm, options)),
        root_margin_(realm, options.get<std::string>("rootMargin")),
        scroll_margin_(realm, options.get<std::string>("scrollMargin")),
        thresholds_(read_thresholds(realm, options)) {}

  [[nodiscard]] Node* root() const { return root_.get(); }
  [[nodiscard]] std::string root_margin() const { return root_margin_.serialize(realm()); }
  [[nodiscard]] std::string scroll_margin() const { return scroll_margin_.serialize(realm()); }
  [[nodiscard]] js::Value thresholds() const {
    return web::make_frozen_array(realm(), std::vector<js::Value>(thresholds_.begin(), thresholds_.end()));
  }

  void observe(Element& target) {
    if (!find(target)) add({target});
  }
  std::vector<js::Value> take_records() { return std::exchange(queued_entries_, {}); }
  void notify() { invoke_callback(take_records()); }

  /// Returns whether entries are waiting.
  bool update_observations(double time) {
    for (IntersectionRegistration& each : observations_) {
      const Intersection intersection = compute_intersection(*each.target);
      const auto index =
          intersection.visible ? std::ranges::upper_bound(thresholds_, intersection.ratio()) - thresholds_.begin() : 0;
      // As in browsers, a target below the lowest threshold does not count as intersecting.
      if (std::exchange(each.previous_threshold_index, index) != index)
        queue_entry(*each.target, intersection, index > 0, time);
    }
    return !queued_entries_.empty();
  }

  void trace(js::Tracer& tracer) const override {
    LayoutObserver::trace(tracer);
    tracer(root_, queued_entries_);
  }

 private:
  // https://w3c.github.io/IntersectionObserver/#compute-the-intersection
  [[nodiscard]] Intersection compute_intersection(const Element& target) const {
    View& view = realm().state<View>();
    auto box = view.geometry(target);
    if (!box || (root_ && &root_->document() != &target.document())) return {};
    const Rect bounds = bounds_of(box->fragments);
    const auto against_root = [&](const std::optional<Rect>& visible, const Rect& area, bool scrolls) {
      const Rect root = root_margin_.grow(area);
      return Intersection{root, bounds, intersect_inclusively(visible, scrolls ? scroll_margin_.grow(root) : root)};
    };
    std::optional<Rect> visible = bounds;
    while (const Element* container = view.container_of(*box)) {
      box = view.geometry(*container);
      if (!box) return {};
      if (root_ == container)
        return against_root(visible, box->clips ? box->padding_box : bounds_of(box->fragments),
                            box->is_scroll_container);
      if (box->clips)
        visible = intersect_inclusively(
            visible, box->is_scroll_container ? scroll_margin_.grow(box->padding_box) : box->padding_box);
    }
    return as_element(root()) ? Intersection() : against_root(visible, view.viewport_rect(), true);
  }

  void queue_entry(Element& target, const Intersection& intersection, bool is_intersecting, double time) {
    const auto entry = realm().make<IntersectionObserverEntry>();
    entry->target = target;
    entry->root_bounds = make_read_only_rect(realm(), intersection.root);
    entry->bounding_client_rect = make_read_only_rect(realm(), intersection.target);
    entry->intersection_rect = make_read_only_rect(realm(), intersection.visible.value_or(Rect()));
    entry->time = time;
    entry->ratio = intersection.ratio();
    entry->is_intersecting = is_intersecting;
    queued_entries_.push_back(entry.value());
  }

  js::Ref<Node> root_;
  ObserverMargin root_margin_;
  ObserverMargin scroll_margin_;
  std::vector<double> thresholds_;
  std::vector<js::Value> queued_entries_;
};

js::Ref<IntersectionObserver> construct_intersection_observer(js::Realm& realm, js::Callback callback,
                                                              const js::Dictionary& options) {
  return realm.make<IntersectionObserver>(realm, std::move(callback), options);
}

void define_intersection_observer(js::InterfaceBuilder& observer) {
  observer.constructor<&construct_intersection_observer>()
      .readonly<&IntersectionObserver::root>("root")
      .readonly<&IntersectionObserver::root_margin>("rootMargin")
      .readonly<&IntersectionObserver::scroll_margin>("scrollMargin")
      .readonly<&IntersectionObserver::thresholds>("thresholds")
      .method<&IntersectionObserver::observe>("observe")
      .method<&unobserve_target<IntersectionObserver>>("unobserve")
      .method<&disconnect_observer<IntersectionObserver>>("disconnect")
      .method<&IntersectionObserver::take_records>("takeRecords");
}

const js::Interface IntersectionObserver::kInterface{"IntersectionObserver", nullptr, &define_intersection_observer};

}  // namespace

void expose_intersection_observer(js::Realm& realm) {
  web::expose_all(realm, {&IntersectionObserver::kInterface, &IntersectionObserverEntry::kInterface});
}

// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
void run_the_update_intersection_observations_steps(js::Realm& realm, double time) {
  auto observers = IntersectionObserver::active_observers(realm);
  std::erase_if(observers, [time](const auto& observer) { return !observer->update_observations(time); });
  if (observers.empty()) return;
  realm.loop().queue_task(loop::TaskSource::DomManipulation, [waiting = std::move(observers)] {
    for (const auto& observer : waiting) observer->notify();
  });
}

}  // namespace taskwheel::html
