#include "html/window/storage.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/exotic.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"

namespace taskwheel::html {
namespace {

class Storage final : public js::ExoticCell {
 public:
  static const js::Interface kInterface;

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const std::string* key(std::uint32_t index) const {
    return index < size() ? &std::next(items_.begin(), index)->first : nullptr;
  }

  [[nodiscard]] const std::string* get(const std::string& key) const {
    const auto found = items_.find(key);
    return found == items_.end() ? nullptr : &found->second;
  }

  void set(const std::string& key, std::string value) {
    const std::size_t needed = bytes_ - bytes_of(key) + key.size() + value.size();
    if (needed > kQuota)
      web::throw_dom_exception(realm(), "QuotaExceededError",
                               "Setting '" + key + "' exceeds the quota of the storage.");
    bytes_ = needed;
    items_[key] = std::move(value);
  }

  void remove(const std::string& key) {
    bytes_ -= bytes_of(key);
    items_.erase(key);
  }

  void clear() {
    items_.clear();
    bytes_ = 0;
  }

  [[nodiscard]] Names names() const override { return Names::NotInherited; }
  std::optional<js::Value> named_property(const std::string& name) override {
    return get(name) ? std::optional(js::make_string(realm(), *get(name))) : std::nullopt;
  }

  std::vector<std::string> property_names() override {
    std::vector<std::string> keys;
    for (const auto& item : items_) keys.push_back(item.first);
    return keys;
  }

  bool set_named_property(const std::string& name, const js::Value& value) override {
    set(name, js::to_string(realm(), value));
    return true;
  }

  bool delete_named_property(const std::string& name) override {
    remove(name);
    return true;
  }

 private:
  static constexpr std::size_t kQuota = std::size_t{10} << 20U;

  [[nodiscard]] std::size_t bytes_of(const std::string& key) const {
    return get(key) ? key.size() + get(key)->size() : 0;
  }

  std::map<std::string, std::string> items_;
  std::size_t bytes_ = 0;
};

void define_storage_interface(js::InterfaceBuilder& storage) {
  storage.readonly<&Storage::size>("length")
      .method<&Storage::key>("key")
      .method<&Storage::get>("getItem")
      .method<&Storage::set>("setItem")
      .method<&Storage::remove>("removeItem")
      .method<&Storage::clear>("clear");
}

const js::Interface Storage::kInterface{"Storage", nullptr, &define_storage_interface};

/// Deviation: paths and domains are ignored, and requests carry no cookies.
struct CookieJar {
  struct Cookie {
    std::string pair;  ///< "name=value".
    double expiry = INFINITY;
  };

  std::vector<Cookie> cookies;
};

double date_of(js::Realm& realm) {
  return loop::to_milliseconds(realm.loop().clock().origin() + realm.loop().clock().now());
}

std::string read_cookies(const Document& document) {
  std::vector<std::string_view> pairs;
  for (const auto& cookie : document.realm().state<CookieJar>().cookies) {
    if (cookie.expiry > date_of(document.realm())) pairs.push_back(cookie.pair);
  }
  return ascii::join(pairs, "; ");
}

void write_cookie(const Document& document, const std::string& text) {
  js::Realm& realm = document.realm();
  const auto parts = ascii::split(text, ";");
  if (parts.empty()) return;
  CookieJar::Cookie cookie{std::string(ascii::trim(parts[0]))};
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::string name = ascii::lower(ascii::trim(part.substr(0, part.find('='))));
    const std::string_view value = part.substr(part.find('=') + 1);
    if (const auto seconds = parse_integer(value); seconds && name == "max-age")
      cookie.expiry = date_of(realm) + 1000.0 * *seconds;
    if (name == "expires" && std::isinf(cookie.expiry)) {
      const double date = js::to_number(
          realm, js::invoke(realm, js::get(realm, realm.global(), "Date"), "parse", {js::make_string(realm, value)}));
      if (!std::isnan(date)) cookie.expiry = date;
    }
  }
  const auto name_of = [](const CookieJar::Cookie& each) { return each.pair.substr(0, each.pair.find('=') + 1); };
  auto& cookies = realm.state<CookieJar>().cookies;
  const auto same =
      std::find_if(cookies.begin(), cookies.end(), [&](const auto& each) { return name_of(each) == name_of(cookie); });
  (same == cookies.end() ? cookies.emplace_back() : *same) = std::move(cookie);
}

}  // namespace

void define_storage(js::ObjectBuilder& window) {
  for (const char* name : {"localStorage", "sessionStorage"}) {
    js::define_lazy_property(window.realm(), window.object(), name,
                             [](js::Realm& realm) { return realm.make<Storage>().value(); });
  }
  window.realm().expose(Storage::kInterface);
}

void define_cookie(js::ObjectBuilder& document) { document.attribute<&read_cookies, &write_cookie>("cookie"); }

}  // namespace taskwheel::html
