#include "engine/web/files/blob.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/site.h"
#include "engine/js/errors.h"
#include "engine/js/promise.h"
#include "engine/loop/event_loop.h"
#include "engine/web/agent_cluster.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

/// https://w3c.github.io/FileAPI/#process-blob-parts
struct BlobPart {
  static BlobPart from_js(js::Realm& realm, const js::Value& value) {
    if (const auto* blob = js::as<Blob>(value)) return {.blob = blob->data()};
    if (BufferSource::matches(value)) return {BufferSource::from_js(realm, value)};
    return {UsvString::from_js(realm, value), true};
  }

  [[nodiscard]] const std::string& bytes() const { return blob ? blob->bytes : copied; }

  std::string copied;
  bool is_text = false;
  std::shared_ptr<const BlobData> blob;
};

js::Ref<Blob> construct_blob(js::Realm& realm, const std::optional<std::vector<BlobPart>>& parts,
                             const js::Dictionary& options) {
  constexpr std::array<std::string_view, 2> kEndings{"transparent", "native"};
  const auto endings = options.find<js::Value>("endings");
  const bool is_native = endings && to_enumeration(realm, *endings, "EndingType", kEndings) == 1;
  std::string bytes;
  if (parts) {
    std::size_t size = 0;
    for (const BlobPart& part : *parts) size += part.bytes().size();
    js::check_interrupt(realm, size);
    bytes.reserve(size);
    for (const BlobPart& part : *parts)
      is_native&& part.is_text ? bytes += ascii::with_line_ends(part.bytes(), "\n") : bytes += part.bytes();
  }
  return realm.make<Blob>(std::move(bytes), options.get<std::string>("type"));
}

js::Ref<Blob> slice_blob(Blob& blob, std::optional<double> start, std::optional<double> end,
                         const std::optional<std::string>& type) {
  const auto size = static_cast<double>(blob.size());
  const auto position = [size](double bound) {
    bound = std::isnan(bound) ? 0 : std::nearbyint(bound);
    return static_cast<std::size_t>(std::clamp(bound < 0 ? size + bound : bound, 0.0, size));
  };
  const std::size_t from = position(start.value_or(0));
  const std::size_t to = std::max(from, position(end.value_or(size)));
  return blob.realm().make<Blob>(blob.bytes().substr(from, to - from), type.value_or(""));
}

template <js::Value (*Package)(js::Realm&, std::string_view)>
js::Ref<js::Promise> read_blob(Blob& blob) {
  auto promise = blob.realm().make<js::Promise>();
  blob.realm().loop().queue_task(loop::TaskSource::FileReading, [promise, data = blob.data()] {
    settle_with(*promise, [&] { return Package(promise->realm(), data->bytes); });
  });
  return promise;
}

void define_blob(js::InterfaceBuilder& blob) {
  blob.constructor<&construct_blob>().readonly<&Blob::size>("size").readonly<&Blob::type>("type").method<&slice_blob>(
      "slice");
  define_promise_method<&read_blob<&bytes_to_text>>(blob, "text");
  define_promise_method<&read_blob<&bytes_to_array_buffer>>(blob, "arrayBuffer");
  define_promise_method<&read_blob<&bytes_to_uint8_array>>(blob, "bytes");
}

js::Ref<File> construct_file(js::Realm& realm, std::vector<BlobPart> parts, const UsvString& name,
                             const js::Dictionary& options) {
  auto file = File::create(*construct_blob(realm, std::move(parts), options), name);
  if (const auto time = options.find<double>("lastModified"))
    file->last_modified = std::isfinite(*time) ? std::trunc(*time) : 0;
  return file;
}

void define_file(js::InterfaceBuilder& file) {
  file.constructor<&construct_file>().readonly<&File::name>("name").readonly<&File::last_modified>("lastModified");
}

std::string normalize_blob_type(std::string_view type) {
  return std::ranges::all_of(type, [](char c) { return c >= ' ' && c <= '~'; }) ? ascii::lower(type) : "";
}

}  // namespace

const js::Interface Blob::kInterface{"Blob", nullptr, &define_blob};
const js::Interface File::kInterface{"File", &Blob::kInterface, &define_file};

Blob::Blob(std::string bytes, std::string_view type)
    : data_(std::make_shared<BlobData>(BlobData{std::move(bytes), normalize_blob_type(type)})) {}

js::Reviver Blob::serialize() const {
  return [data = data_](js::Realm& realm) { return realm.make<Blob>(data).value(); };
}

js::Ref<File> File::create(const Blob& blob, std::string name) {
  const loop::Clock& clock = blob.realm().loop().clock();
  const File* file = js::as<File>(&blob);
  return blob.realm().make<File>(
      blob.data(), std::move(name),
      file ? file->last_modified : std::floor(loop::to_milliseconds(clock.origin() + clock.now())));
}

js::Reviver File::serialize() const {
  return [data = data(), name = name, time = last_modified](js::Realm& realm) {
    return realm.make<File>(data, name, time).value();
  };
}

js::Value bytes_to_text(js::Realm& realm, std::string_view bytes) {
  return js::make_string(realm, io::decode_utf8(bytes));
}

std::string create_object_url(Blob& blob) {
  AgentCluster& cluster = AgentCluster::of(blob.realm());
  const std::scoped_lock lock(cluster.mutex);
  std::string url = fmt::format("blob:{}/00000000-0000-4000-8000-{:012x}", io::Site::kOrigin, ++cluster.last_blob_url);
  cluster.blob_urls[url] = blob.data();
  return url;
}

void revoke_object_url(js::Realm& realm, const std::string& url) {
  realm.loop().catch_up();
  AgentCluster& cluster = AgentCluster::of(realm);
  const std::scoped_lock lock(cluster.mutex);
  cluster.blob_urls.erase(url);
}

std::shared_ptr<const BlobData> resolve_blob_url(js::Realm& realm, const io::Url& url) {
  AgentCluster& cluster = AgentCluster::of(realm);
  const std::scoped_lock lock(cluster.mutex);
  const auto found = cluster.blob_urls.find(url.without_fragment());
  return found == cluster.blob_urls.end() ? nullptr : found->second;
}

}  // namespace taskwheel::web
