// Splits CSS text into rules and declarations. litehtml's own parser loses its place at nested
// rules, applies media queries that it does not understand, and never stops on an @import cycle.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

struct LonghandValue;

struct Declaration {
  std::string name;
  std::string value;
  bool important = false;
  /// Kept from its first use, unless it depends on a variable.
  mutable std::shared_ptr<const std::vector<LonghandValue>> longhands;
};

struct DeclarationBlock {
  std::vector<Declaration> declarations;
  std::string base_url;
};

struct StyleRule {
  std::vector<std::string> selectors;
  DeclarationBlock block;
};

std::vector<Declaration> parse_declarations(std::string_view text);

/// The rules that apply at this viewport size, in order, with imports in their place.
std::vector<StyleRule> parse_style_sheet(const html::Snapshot::StyleSheet& sheet, html::Size viewport,
                                         const html::ResourceReader& read_resource);

}  // namespace taskwheel::render
