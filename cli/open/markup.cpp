#include "cli/open/markup.h"

#include <fmt/core.h>

#include <limits>

#include "cli/terminal.h"
#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

/// More than any pane has room for.
constexpr std::size_t kLongestText = 2000;

}  // namespace

Markup::Markup(html::Size viewport, std::string_view style_sheet, std::string root_classes)
    : snapshot_{.style_sheets = {{std::string(style_sheet)}}, .viewport = viewport} {
  add(kRoot, "html", std::move(root_classes), {});
}

Markup::Id Markup::add(Id parent, const char* tag, std::string classes, std::string_view text) {
  const auto id = static_cast<Id>(snapshot_.nodes.size());
  snapshot_.nodes.push_back({.parent = parent, .tag = tag, .attributes = {{"class", std::move(classes)}}});
  if (text.empty()) return id;
  std::string shown = escape_controls(js::to_well_formed(text.substr(0, kLongestText)));
  if (text.size() > kLongestText) shown += "…";
  snapshot_.nodes.push_back({.parent = id, .text = std::move(shown)});
  return id;
}

Markup::Id Markup::place(Id parent, std::string classes, const html::Rect& rect) {
  const Id id = block(parent, std::move(classes));
  snapshot_.nodes[id].attributes.emplace_back(
      "style", fmt::format("position:absolute;left:{}px;top:{}px;width:{}px;height:{}px", rect.x, rect.y,
                           std::max(rect.width, 0), std::max(rect.height, 0)));
  return id;
}

Markup::Id Markup::block(Id parent, std::string classes, std::string_view text) {
  return add(parent, "div", std::move(classes), text);
}

Markup::Id Markup::span(Id parent, std::string classes, std::string_view text) {
  return add(parent, "span", std::move(classes), text);
}

void Markup::scroll_to_end(Id block) { snapshot_.nodes[block].scroll.y = std::numeric_limits<int>::max(); }

}  // namespace taskwheel::cli
