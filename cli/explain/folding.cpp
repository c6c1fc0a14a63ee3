#include "cli/explain/folding.h"

#include <algorithm>

namespace taskwheel::cli {
namespace {

constexpr std::uint64_t kShownOfEachShape = 2;
/// A short loop is shown whole, and more readily if it logs.
constexpr std::size_t kLongestUnfoldedRun = 10;
constexpr std::size_t kLongestUnfoldedSilence = 3;
constexpr std::size_t kMostShapes = 100'000;

}  // namespace

void FoldingList::add(Row row) {
  tally_ += row.tally;
  if (occurrences_.size() >= kMostShapes) occurrences_.clear();
  const std::uint64_t seen = occurrences_[row.shape]++;
  if (seen == 0) shape_ += row.shape;
  if (!wording_ || seen < (row.style == Row::Style::Paint ? 1 : kShownOfEachShape)) {
    finish();
    return settled_.push_back(std::move(row));
  }
  repeats_.push_back(std::move(row));
  const bool logs = std::ranges::any_of(repeats_, [](const Row& each) { return each.tally.lines > 0; });
  while (repeats_.size() > (logs ? kLongestUnfoldedRun : kLongestUnfoldedSilence)) fold_oldest();
}

void FoldingList::finish() {
  if (folded_ > 0) {
    while (repeats_.size() > 1) fold_oldest();
    const std::string contents = fold_.tally.describe(*wording_);
    fold_.text = contents.empty() ? wording_->count(trace::messages::kFolded, folded_)
                                  : wording_->say(trace::messages::kFoldedWork, contents);
    settled_.push_back(std::exchange(fold_, {Row::Style::Fold}));
    folded_ = 0;
  }
  std::move(repeats_.begin(), repeats_.end(), std::back_inserter(settled_));
  repeats_.clear();
}

void FoldingList::fold_oldest() {
  if (folded_++ == 0) fold_.time = repeats_.front().time;
  fold_.tally += repeats_.front().tally;
  repeats_.pop_front();
}

}  // namespace taskwheel::cli
