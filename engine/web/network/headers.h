// https://fetch.spec.whatwg.org/#headers-class
#pragma once

#include "engine/io/message.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {

class Headers final : public PairIterable {
 public:
  static const js::Interface kInterface;
  enum class Guard : std::uint8_t { None, Request, Response, Immutable };

  explicit Headers(Guard guard, io::HeaderList list = {}) : guard_(guard), list_(std::move(list)) {}

  [[nodiscard]] const io::HeaderList& list() const { return list_; }
  [[nodiscard]] js::Ref<Headers> clone() const { return realm().make<Headers>(guard_, list_); }

  /// Appends a sequence of pairs or a record.
  void fill(const js::Value& init);
  void append(const ByteString& name, const ByteString& value);

  std::optional<Pair> pair_at(std::size_t index) override;

 private:
  static void define(js::InterfaceBuilder& headers);

  /// Throws for a header that is not valid. Returns false for one that the guard silently drops.
  [[nodiscard]] bool may_change(std::string_view name, std::string_view value) const;
  void validate(std::string_view name, std::string_view value) const;
  void set(const ByteString& name, const ByteString& value);
  void remove(const ByteString& name);
  [[nodiscard]] std::optional<std::string> get(const ByteString& name) const;
  [[nodiscard]] bool has(const ByteString& name) const { return get(name).has_value(); }
  [[nodiscard]] std::vector<std::string> cookies() const;

  Guard guard_;
  io::HeaderList list_;
};

}  // namespace taskwheel::web
