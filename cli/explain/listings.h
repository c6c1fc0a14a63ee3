#pragma once

#include <boost/json/array.hpp>
#include <unordered_map>

#include "cli/explain/view.h"

namespace taskwheel::cli {

/// The texts that the stepper's source panel shows. The scripts in the user's page share one: the page.
class Listings {
 public:
  explicit Listings(const Subject& subject);

  /// Of the listing that has this frame's script, which is added if need be.
  std::size_t index_of(const trace::Frame& frame);

  boost::json::array listings;  ///< Of the type `Script` in stepper.js.

 private:
  std::size_t add(const trace::Frame& frame);

  const Subject& subject_;
  std::string page_;
  std::optional<std::size_t> page_index_;
  std::unordered_map<const js::Source*, std::size_t> indices_;
};

}  // namespace taskwheel::cli
