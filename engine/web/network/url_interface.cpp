#include "engine/web/network/url_interface.h"

#include <algorithm>
#include <unordered_map>

#include "engine/io/url_parts.h"
#include "engine/js/text.h"
#include "engine/web/files/blob.h"
#include "engine/web/network/entry_list.h"

namespace taskwheel::web {
namespace {

class UrlSearchParams;

class DomUrl final : public js::Cell {
 public:
  static constexpr const js::Interface& kInterface = kUrl;

  static void define(js::InterfaceBuilder& url);

  explicit DomUrl(io::Url url) : url_(std::move(url)) {}
  void trace(js::Tracer& tracer) const override { tracer(search_params_); }

  /// The query is written when it is next needed, so that a run of changes takes linear time.
  void did_change_search_params() { is_query_stale_ = true; }

 private:
  static std::optional<io::Url> parse(const std::string& input, const std::optional<UsvString>& base) {
    const auto parsed_base = base ? io::Url::parse(*base) : std::nullopt;
    return base && !parsed_base ? std::nullopt : io::Url::parse(input, parsed_base ? &*parsed_base : nullptr);
  }
  static bool can_parse(const UsvString& input, const std::optional<UsvString>& base) {
    return parse(input, base).has_value();
  }
  static js::Ref<DomUrl> try_construct(js::Realm& realm, const UsvString& input, const std::optional<UsvString>& base) {
    auto parsed = parse(input, base);
    return parsed ? realm.make<DomUrl>(std::move(*parsed)) : nullptr;
  }
  static js::Ref<DomUrl> construct(js::Realm& realm, const UsvString& input, const std::optional<UsvString>& base) {
    auto url = try_construct(realm, input, base);
    if (!url) js::throw_call_error(realm, "Invalid URL '" + input + (base ? "' with the base '" + *base : "") + "'");
    return url;
  }

  const io::Url& url();
  std::string part(js::Datum name) { return io::url_part(url(), name.text); }
  void set_part(js::Datum name, const UsvString& value);
  UrlSearchParams& search_params();

  io::Url url_;
  bool is_query_stale_ = false;
  js::Ref<UrlSearchParams> search_params_;
};

class UrlSearchParams final : public EntryList {
 public:
  static constexpr const js::Interface& kInterface = kUrlSearchParams;

  static void define(js::InterfaceBuilder& params) {
    params.constructor<&construct>()
        .readonly<&UrlSearchParams::size>("size")
        .method<&UrlSearchParams::change<&EntryList::append>>("append")
        .method<&UrlSearchParams::change<&EntryList::set>>("set")
        .method<&UrlSearchParams::look_up<void, &EntryList::remove>>("delete")
        .method<&UrlSearchParams::look_up<bool, &EntryList::has>>("has")
        .method<&UrlSearchParams::sort>("sort")
        .method<&EntryList::urlencoded>("toString");
    define_members(params);
  }

  explicit UrlSearchParams(DomUrl* url = nullptr) : url_(url) {}

  void read_query(const io::Url& url) {
    entries_.clear();
    append_urlencoded(url.query.value_or(""));
  }

  void trace(js::Tracer& tracer) const override {
    EntryList::trace(tracer);
    tracer(url_);
  }

 private:
  static js::Ref<UrlSearchParams> construct(js::Realm& realm, const std::optional<js::Value>& init) {
    auto params = realm.make<UrlSearchParams>();
    if (init && init->is_object()) {
      for_each_pair(realm, *init, [&](const js::Value& name, const js::Value& value) {
        const auto converted = UsvString::from_js(realm, name);
        params->change<&EntryList::append>(converted, UsvString::from_js(realm, value));
      });
      if (js::get_method(realm, *init, js::symbols::kIterator).is_undefined()) params->merge_equal_names();
    } else if (init) {
      const std::string text = UsvString::from_js(realm, *init);
      params->append_urlencoded(std::string_view(text).substr(text.find('?') == 0 ? 1 : 0));
    }
    return params;
  }

  /// Keys of a record can become equal when their lone surrogates are replaced. The last value takes the first place.
  void merge_equal_names() {
    std::unordered_map<std::string, std::size_t> places;
    for (Entry& entry : std::exchange(entries_, {})) {
      const auto [place, is_new] = places.try_emplace(entry.name, entries_.size());
      if (is_new) entries_.emplace_back();
      entries_[place->second] = std::move(entry);
    }
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  template <auto Operation>
  void change(const UsvString& name, const UsvString& value) {
    (this->*Operation)(name, js::make_string(realm(), value));
  }

  template <typename Result, auto Operation>
  Result look_up(const UsvString& name, const std::optional<UsvString>& value) {
    return (this->*Operation)(name, value ? js::make_string(realm(), *value) : js::Value());
  }

  void sort() {
    std::stable_sort(entries_.begin(), entries_.end(),
                     [](const Entry& a, const Entry& b) { return js::to_utf16(a.name) < js::to_utf16(b.name); });
    did_change();
  }

  void did_change() override {
    if (url_) url_->did_change_search_params();
  }

  js::Ref<DomUrl> url_;
};

void DomUrl::define(js::InterfaceBuilder& url) {
  url.constructor<&construct>()
      .attribute<&DomUrl::part, &DomUrl::set_part>("href", "href")
      .readonly<&DomUrl::part>("origin", "origin");
  for (const char* part : io::kUrlParts) url.attribute<&DomUrl::part, &DomUrl::set_part>(part, part);
  url.readonly<&DomUrl::search_params>("searchParams")
      .method<&DomUrl::part>("toString", 0, "href")
      .method<&DomUrl::part>("toJSON", 0, "href");
  url.statics()
      .function<&try_construct>("parse")
      .function<&can_parse>("canParse")
      .function<&create_object_url>("createObjectURL")
      .function<&revoke_object_url>("revokeObjectURL");
}

const io::Url& DomUrl::url() {
  if (std::exchange(is_query_stale_, false))
    url_.query = search_params_->entries().empty() ? std::nullopt : std::optional(search_params_->urlencoded());
  return url_;
}

void DomUrl::set_part(js::Datum name, const UsvString& value) {
  const std::string_view part = name.text;
  const io::Url& current = url();
  url_ = part == "href" ? construct(realm(), value, {})->url_ : io::with_url_part(current, part, value);
  if (search_params_ && (part == "href" || part == "search")) search_params_->read_query(url_);
}

UrlSearchParams& DomUrl::search_params() {
  if (!search_params_) {
    search_params_ = realm().make<UrlSearchParams>(this);
    search_params_->read_query(url_);
  }
  return *search_params_;
}

}  // namespace

const js::Interface kUrl{"URL", nullptr, &DomUrl::define};
const js::Interface kUrlSearchParams{"URLSearchParams", &EntryList::kInterface, &UrlSearchParams::define};

}  // namespace taskwheel::web
