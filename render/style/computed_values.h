// Computed values as text, for getComputedStyle. Layout never reads them, so they keep the keywords
// and the properties that it simplifies or ignores.
// https://drafts.csswg.org/cssom/#serializing-css-values
#pragma once

#include <functional>

#include "render/style/computed_style.h"

namespace taskwheel::render {

class ComputedValues {
 public:
  /// The initial values.
  ComputedValues() = default;
  /// `parent` is null for the root element. The other parameters are those of compute_style().
  ComputedValues(std::span<const DeclarationBlock* const> blocks, const ComputedValues* parent, ValueContext context);

  [[nodiscard]] const ComputedStyle& style() const { return style_; }
  /// Empty for a property that is neither known nor set.
  [[nodiscard]] std::string longhand(const std::string& name) const;

  static std::vector<std::string> known_longhands();

 private:
  void adjust(const ComputedValues* parent);

  ComputedStyle style_;
  std::map<std::string, std::string> values_;
};

std::string serialize_pixels(float pixels);

/// The value of any property, given those of the longhands.
std::string serialize_property(const std::string& name, const std::function<std::string(const std::string&)>& longhand);

}  // namespace taskwheel::render
