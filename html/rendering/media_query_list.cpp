#include "html/rendering/media_query_list.h"

#include "engine/io/ascii.h"
#include "engine/web/event_target.h"
#include "engine/web/web_idl.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

const web::EventInterface kMediaQueryListEvent{
    {"MediaQueryListEvent", &web::Event::kInterface, &web::define_event_kind},
    {{"media", web::EventInterface::Field::Type::String}, {"matches", web::EventInterface::Field::Type::Boolean}}};

/// Deviation: only case and spacing are normalised, so a malformed query does not become "not all".
std::string serialize_media(std::string_view query_list) {
  std::string text;
  for (const char c : query_list) {
    if (c == ':' || c == ',' || c == ')') text.erase(text.find_last_not_of(ascii::kWhitespace) + 1);
    if (!ascii::is_whitespace(c) || !text.ends_with('(')) text += ascii::lower(c);
    if (c == ':' || c == ',') text += ' ';
  }
  return ascii::strip_and_collapse_whitespace(text);
}

class MediaQueryList final : public web::EventTarget {
 public:
  static const js::Interface kInterface;

  MediaQueryList(std::string query_list, Size viewport) : media(std::move(query_list)), reported_viewport(viewport) {}

  [[nodiscard]] bool matches() const {
    View& view = realm().state<View>();
    return view.matches_media(media, view.viewport());
  }
  void add_listener(const js::Value& callback) { add_event_listener("change", callback, std::nullopt); }
  void remove_listener(const js::Value& callback) { remove_event_listener("change", callback, std::nullopt); }

  const std::string media;
  Size reported_viewport;
};

void define_media_query_list(js::InterfaceBuilder& list) {
  list.readonly<&MediaQueryList::media>("media")
      .readonly<&MediaQueryList::matches>("matches")
      .method<&MediaQueryList::add_listener>("addListener")
      .method<&MediaQueryList::remove_listener>("removeListener");
  web::define_event_handlers(list, {"onchange"});
}

const js::Interface MediaQueryList::kInterface{"MediaQueryList", &EventTarget::kInterface, &define_media_query_list};

/// Oldest first. They are kept even if no script refers to them, since they may have listeners.
struct MediaQueryLists {
  std::vector<js::Ref<MediaQueryList>> all;
};

js::Ref<MediaQueryList> match_media(js::Realm& realm, const std::string& query_list) {
  return realm.state<MediaQueryLists>().all.emplace_back(
      realm.make<MediaQueryList>(serialize_media(query_list), realm.state<View>().viewport()));
}

}  // namespace

void define_match_media(js::ObjectBuilder& window) {
  window.function<&match_media>("matchMedia");
  web::expose_all(window.realm(), {&MediaQueryList::kInterface, &kMediaQueryListEvent});
}

// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
void evaluate_media_queries_and_report_changes(js::Realm& realm) {
  View& view = realm.state<View>();
  for (const auto& list : std::vector(realm.state<MediaQueryLists>().all)) {
    const bool matches = list->matches();
    if (matches == view.matches_media(list->media, std::exchange(list->reported_viewport, view.viewport()))) continue;
    list->dispatch(web::Event::create(realm, "change", 0, kMediaQueryListEvent)
                       ->with("media", list->media)
                       .with("matches", matches));
  }
}

}  // namespace taskwheel::html
