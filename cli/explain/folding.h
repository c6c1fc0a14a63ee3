#pragma once

#include <deque>
#include <unordered_map>

#include "cli/explain/row.h"

namespace taskwheel::cli {

/// Collects sibling rows, and replaces the middle of a long run of familiar shapes with one Fold row. The shapes need
/// not alternate regularly, since timers and frames do not. It never holds more than a few unsettled rows.
class FoldingList {
 public:
  /// Without a `wording`, it folds nothing.
  explicit FoldingList(const trace::Wording* wording) : wording_(wording) {}

  void add(Row row);
  /// Settles the rest.
  void finish();
  /// The rows that nothing to come can fold.
  std::vector<Row> take_settled() { return std::exchange(settled_, {}); }

  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// Depends only on which shapes have occurred.
  [[nodiscard]] std::size_t shape() const { return shape_; }

 private:
  void fold_oldest();

  const trace::Wording* wording_;
  std::unordered_map<std::size_t, std::uint64_t> occurrences_;
  std::deque<Row> repeats_;
  Row fold_{Row::Style::Fold};
  std::uint64_t folded_ = 0;
  std::vector<Row> settled_;
  Tally tally_;
  std::size_t shape_ = 0;
};

}  // namespace taskwheel::cli
