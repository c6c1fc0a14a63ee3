#pragma once

#include <cstdint>
#include <vector>

#include "engine/js/function_ref.h"
#include "engine/js/value.h"

namespace taskwheel::js {

/// A hash table from value to value that keeps insertion order, and may change while it is being walked.
/// Keys are compared with SameValueZero.
class ValueTable {
 public:
  struct Entry {
    Value key;
    Value value;
    std::uint64_t serial;  ///< Rises in insertion order.
    std::uint32_t next_in_bucket;
    bool is_erased;
  };

  /// A place in the order, which stays good whatever happens to the table.
  class Cursor {
    friend class ValueTable;
    std::uint64_t last_serial_ = 0;
    std::size_t last_position_ = 0;  ///< Stale after a rebuild.
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Value* find(const Value& key) const;
  void set(const Value& key, const Value& value);
  bool erase(const Value& key);
  void erase_if(FunctionRef<bool(const Value& key)> condition);
  void clear();

  /// Null at the end. The entry is valid until the table changes.
  const Entry* next(Cursor& cursor) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  [[nodiscard]] std::size_t bucket_of(const Value& key) const;
  [[nodiscard]] std::uint32_t position_of(const Value& key) const;
  void erase_entry(Entry& entry);
  void rebuild();

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;
  std::size_t size_ = 0;
  std::size_t first_position_ = 0;  ///< All before this are erased, so that use as a queue stays cheap.
  std::uint64_t last_serial_ = 0;
};

}  // namespace taskwheel::js
