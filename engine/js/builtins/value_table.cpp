#include "engine/js/builtins/value_table.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/js/builtins/support.h"

namespace taskwheel::js {

std::size_t ValueTable::bucket_of(const Value& key) const {
  std::uint64_t bits = 0;
  if (key.type() >= Value::Type::String) {
    bits = reinterpret_cast<std::uintptr_t>(key.header());
  } else if (key.is_number() && !std::isnan(key.as_number())) {
    bits = std::bit_cast<std::uint64_t>(key.as_number() + 0.0);
  }
  // Fibonacci hashing, after folding down the high bits, which are all that small integers have.
  return ((bits ^ bits >> 32U) * 0x9e3779b97f4a7c15U) >> (64 - std::countr_zero(buckets_.size()));
}

std::uint32_t ValueTable::position_of(const Value& key) const {
  if (size_ == 0) return kNone;
  std::uint32_t position = buckets_[bucket_of(key)];
  while (position != kNone && !same_value_zero(entries_[position].key, key)) {
    position = entries_[position].next_in_bucket;
  }
  return position;
}

const Value* ValueTable::find(const Value& key) const {
  const std::uint32_t position = position_of(key);
  return position == kNone ? nullptr : &entries_[position].value;
}

void ValueTable::set(const Value& key, const Value& value) {
  if (const std::uint32_t position = position_of(key); position != kNone) {
    entries_[position].value = value;
    return;
  }
  if (entries_.size() == buckets_.size()) rebuild();
  const std::uint32_t next = std::exchange(buckets_[bucket_of(key)], entries_.size());
  entries_.push_back({key.is_number() ? key.as_number() + 0.0 : key, value, ++last_serial_, next, false});
  ++size_;
}

bool ValueTable::erase(const Value& key) {
  const std::uint32_t position = position_of(key);
  if (position == kNone) return false;
  // Left in its bucket, a key that is set and erased again and again would make the chain ever longer.
  std::uint32_t* link = &buckets_[bucket_of(key)];
  while (*link != position) link = &entries_[*link].next_in_bucket;
  *link = entries_[position].next_in_bucket;
  erase_entry(entries_[position]);
  if (size_ < entries_.size() / 4) rebuild();
  return true;
}

void ValueTable::erase_if(FunctionRef<bool(const Value& key)> condition) {
  for (Entry& entry : entries_) {
    if (!entry.is_erased && condition(entry.key)) erase_entry(entry);
  }
  rebuild();
}

void ValueTable::clear() {
  erase_if([](const Value&) { return true; });
}

void ValueTable::erase_entry(Entry& entry) {
  entry.is_erased = true;
  entry.key = entry.value = {};
  --size_;
  while (first_position_ < entries_.size() && entries_[first_position_].is_erased) ++first_position_;
}

void ValueTable::rebuild() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.is_erased; });
  first_position_ = 0;
  buckets_.assign(std::bit_ceil(size_ + size_ / 2 + 4), kNone);
  for (std::uint32_t position = 0; position < size_; ++position) {
    entries_[position].next_in_bucket = std::exchange(buckets_[bucket_of(entries_[position].key)], position);
  }
}

const ValueTable::Entry* ValueTable::next(Cursor& cursor) const {
  std::size_t position = cursor.last_position_ + 1;
  if (position > entries_.size() || entries_[position - 1].serial != cursor.last_serial_) {
    position = std::ranges::upper_bound(entries_, cursor.last_serial_, {}, &Entry::serial) - entries_.begin();
  }
  for (position = std::max(position, first_position_); position < entries_.size(); ++position) {
    if (entries_[position].is_erased) continue;
    cursor.last_position_ = position;
    cursor.last_serial_ = entries_[position].serial;
    return &entries_[position];
  }
  return nullptr;
}

}  // namespace taskwheel::js
