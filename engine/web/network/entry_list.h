#pragma once

#include "engine/web/web_idl.h"

namespace taskwheel::web {

/// Names and values in order, with repeats: what URLSearchParams and FormData share.
class EntryList : public PairIterable {
 public:
  static const js::Interface kInterface;

  struct Entry {
    std::string name;
    js::Value value;  ///< A string, or in FormData a File.

    void trace(js::Tracer& tracer) const { tracer(value); }
  };

  /// Adds `get`, `getAll` and iteration.
  static void define_members(js::InterfaceBuilder& list);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  void append(std::string name, js::Value value);
  /// Replaces the first entry of that name and removes the others.
  void set(std::string name, js::Value value);
  // With a value, these two consider only entries that have it.
  [[nodiscard]] bool has(std::string_view name, const js::Value& value = {}) const;
  void remove(std::string_view name, const js::Value& value = {});

  /// Appends the entries of an application/x-www-form-urlencoded text.
  void append_urlencoded(std::string_view text);
  [[nodiscard]] std::string urlencoded() const;

  std::optional<Pair> pair_at(std::size_t index) override;
  void trace(js::Tracer& tracer) const override { tracer(entries_); }

 protected:
  virtual void did_change() {}

  std::vector<Entry> entries_;
};

}  // namespace taskwheel::web
