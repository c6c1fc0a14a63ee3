// https://w3c.github.io/FileAPI/
#pragma once

#include <memory>
#include <string>

#include "engine/io/url.h"
#include "engine/js/builtins/structured_clone.h"
#include "engine/js/cell.h"

namespace taskwheel::web {

/// Never changes, so clones, blob URLs and other threads share it.
struct BlobData {
  std::string bytes;
  std::string type;
};

class Blob : public js::Cell, public js::Serializable {
 public:
  static const js::Interface kInterface;

  /// A `type` that is not printable ASCII counts as none.
  Blob(std::string bytes, std::string_view type);
  explicit Blob(std::shared_ptr<const BlobData> data) : data_(std::move(data)) {}

  [[nodiscard]] const std::shared_ptr<const BlobData>& data() const { return data_; }
  [[nodiscard]] const std::string& bytes() const { return data_->bytes; }
  [[nodiscard]] std::size_t size() const { return data_->bytes.size(); }
  [[nodiscard]] const std::string& type() const { return data_->type; }

  [[nodiscard]] js::Reviver serialize() const override;

 private:
  std::shared_ptr<const BlobData> data_;
};

class File final : public Blob {
 public:
  static const js::Interface kInterface;

  /// A file with the contents of `blob`, modified when that was if it is a file, and otherwise now.
  static js::Ref<File> create(const Blob& blob, std::string name);

  File(std::shared_ptr<const BlobData> data, std::string name, double last_modified)
      : Blob(std::move(data)), name(std::move(name)), last_modified(last_modified) {}

  [[nodiscard]] js::Reviver serialize() const override;

  std::string name;
  double last_modified;
};

/// Bytes as UTF-8, without a byte-order mark.
js::Value bytes_to_text(js::Realm& realm, std::string_view bytes);

// The blob URL store, which a page shares with its workers.
std::string create_object_url(Blob& blob);
void revoke_object_url(js::Realm& realm, const std::string& url);
/// Null if the URL has been revoked, or never was one of ours.
std::shared_ptr<const BlobData> resolve_blob_url(js::Realm& realm, const io::Url& url);

}  // namespace taskwheel::web
