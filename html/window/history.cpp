#include "html/window/history.h"

#include "engine/io/url_parts.h"
#include "engine/js/bindings.h"
#include "engine/js/lazy.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/structured_clone.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/input/ui_events.h"
#include "html/rendering/view.h"
#include "html/window/document_loader.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

using Handling = SessionHistory::Handling;

/// Browsers forget the oldest entries past about this many.
constexpr std::size_t kMostHistoryEntries = 50;

void scroll_to_fragment(Element& target) {
  for (js::Ref inner(target); Element* outer = inner->parent_element(); inner = outer) {
    if (outer->is("details") && !inner->is("summary") && !outer->has_attribute("open"))
      outer->set_attribute("open", "");
  }
  target.realm().state<View>().reveal(target);
}

std::string location_part(js::Realm& realm, js::Datum part) { return io::url_part(Document::of(realm).url, part.text); }

template <Handling kHandling>
void navigate_to(js::Realm& realm, const std::string& text) {
  const auto url = Document::of(realm).parse_url(text);
  if (!url) web::throw_dom_exception(realm, "SyntaxError", "'" + text + "' is not a valid URL.");
  realm.state<SessionHistory>().navigate(*url, kHandling);
}

void set_location_part(js::Realm& realm, js::Datum part, const std::string& value) {
  const io::Url& current = Document::of(realm).url;
  io::Url url = io::with_url_part(current, part.text, value);
  if (std::string_view(part.text) == "hash") {
    url.fragment = url.fragment.value_or("");
    if (url.fragment == current.fragment.value_or("")) return;
  }
  realm.state<SessionHistory>().navigate(url);
}

void reload_page(js::Realm& realm) { Window::of(realm).warn("The page asked to be reloaded; taskwheel stays on it."); }

template <auto F>
constexpr js::NativeSteps kSteps = &js::detail::FunctionBinding<F>::steps;

void define_location_interface(js::InterfaceBuilder& location) {
  for (const char* part : io::kUrlParts)
    location.accessor(part, kSteps<&location_part>, kSteps<&set_location_part>, part);
  location.accessor("href", kSteps<&location_part>, kSteps<&navigate_to<Handling::Push>>, "href")
      .accessor("origin", kSteps<&location_part>, nullptr, "origin")
      .function<&location_part>("toString", 0, "href")
      .function<&navigate_to<Handling::Push>>("assign")
      .function<&navigate_to<Handling::Replace>>("replace")
      .function<&reload_page>("reload");
}

template <Handling kHandling>
void change_state(js::Realm& realm, const js::Value& state, const std::string& /*unused*/,
                  const std::optional<js::Nullable<std::string>>& text) {
  const js::SerializedValue serialized = web::structured_serialize(realm, state);
  const Document& document = Document::of(realm);
  const auto url = text && *text && !(*text)->empty() ? document.parse_url(**text) : document.url;
  if (!url || url->scheme != document.url.scheme || url->origin() != document.url.origin())
    web::throw_dom_exception(realm, "SecurityError", "The URL is not of the document's origin.");
  realm.state<SessionHistory>().update(*url, serialized, kHandling);
}

void go_by(js::Realm& realm, std::optional<int> delta) {
  delta.value_or(0) == 0 ? reload_page(realm) : realm.state<SessionHistory>().traverse(*delta);
}
template <int kDelta>
void go_once(js::Realm& realm) {
  go_by(realm, kDelta);
}
std::size_t history_length(js::Realm& realm) { return realm.state<SessionHistory>().length(); }
js::Value history_state(js::Realm& realm) { return realm.state<SessionHistory>().state(); }

void define_history_interface(js::InterfaceBuilder& history) {
  history.accessor("length", kSteps<&history_length>, nullptr)
      .accessor("state", kSteps<&history_state>, nullptr)
      .property("scrollRestoration", js::make_string(history.realm(), "auto"))
      .function<&go_by>("go")
      .function<&go_once<-1>>("back")
      .function<&go_once<1>>("forward")
      .function<&change_state<Handling::Push>>("pushState")
      .function<&change_state<Handling::Replace>>("replaceState");
}

constexpr js::Interface kLocation{"Location", nullptr, &define_location_interface};
constexpr js::Interface kHistory{"History", nullptr, &define_history_interface};

struct LocationObject {
  explicit LocationObject(js::Realm& realm) : value(realm.make_as<js::Cell>(kLocation).value()) {}

  js::Value value;
};

js::Value location_of(const js::Call& call) {
  const auto* document = js::as<Document>(call.this_value());
  return document && !document->window ? nullptr : call.realm().state<LocationObject>().value;
}

}  // namespace

void define_location(js::ObjectBuilder& holder) {
  holder.accessor("location", &location_of, kSteps<&navigate_to<Handling::Push>>);
}

void define_navigation(js::ObjectBuilder& window) {
  js::Realm& realm = window.realm();
  define_location(window);
  js::define_lazy_property(realm, realm.global(), "history",
                           [](js::Realm& owner) { return owner.make_as<js::Cell>(kHistory).value(); });
  realm.expose(kLocation);
  realm.expose(kHistory);
}

SessionHistory::SessionHistory(js::Realm& realm) : realm_(realm), entries_{{Document::of(realm).url}} {}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
void SessionHistory::navigate(const io::Url& url, Handling handling) {
  Document& document = Document::of(realm_);
  const io::Url old_url = document.url;
  if (url.scheme == "javascript") {
    const std::string code = io::percent_decode(url.href().substr(url.scheme.size() + 1));
    realm_.loop().queue_task(loop::TaskSource::DomManipulation,
                             [this, delay = DocumentLoader::of(document).delay_load_event(),
                              source = js::Source{code, {old_url.without_fragment(), 1, 1}}] {
                               realm_.run_script([&] { js::evaluate_script(realm_, source); });
                             });
    return;
  }
  if (!url.fragment || url.without_fragment() != old_url.without_fragment()) {
    return document.window->warn("The page asked to go to " + url.href() + "; taskwheel stays on it.");
  }
  const bool replaces = url.fragment == old_url.fragment || document.ready_state != "complete";
  update(url, std::nullopt, replaces ? Handling::Replace : handling);
  if (const js::Ref target = document.element_by_id(io::percent_decode(*url.fragment))) scroll_to_fragment(*target);
  announce_change_from(old_url);
}

void SessionHistory::update(io::Url url, std::optional<js::SerializedValue> state, Handling handling) {
  if (handling == Handling::Push) {
    entries_.resize(current_ + 1);
    if (entries_.size() == kMostHistoryEntries) entries_.erase(entries_.begin());
    current_ = entries_.size();
    entries_.emplace_back();
  }
  entries_[current_] = {std::move(url), std::move(state)};
  activate(current_);
}

void SessionHistory::traverse(int delta) {
  realm_.loop().queue_task(loop::TaskSource::DomManipulation, [this, delta] {
    const std::int64_t index = static_cast<std::int64_t>(current_) + delta;
    if (index < 0 || index >= std::ssize(entries_)) return;
    const io::Url old_url = Document::of(realm_).url;
    activate(index);
    announce_change_from(old_url);
  });
}

void SessionHistory::activate(std::size_t index) {
  const Entry& entry = entries_[current_ = index];
  Document::of(realm_).url = entry.url;
  state_ = entry.state ? entry.state->deserialize(realm_).value : nullptr;
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
void SessionHistory::announce_change_from(const io::Url& old_url) {
  Window& window = Window::of(realm_);
  const io::Url new_url = window.document().url;
  window.dispatch(web::Event::create(realm_, "popstate", 0, kPopStateEvent)->with("state", state_));
  if (old_url.fragment == new_url.fragment || old_url.without_fragment() != new_url.without_fragment()) return;
  realm_.loop().queue_task(loop::TaskSource::DomManipulation, [&window, from = old_url.href(), to = new_url.href()] {
    window.dispatch(
        web::Event::create(window.realm(), "hashchange", 0, kHashChangeEvent)->with("oldURL", from).with("newURL", to));
  });
}

}  // namespace taskwheel::html
