#pragma once

#include "html/rendering/renderer.h"

namespace taskwheel::cli {

/// Builds a document for a renderer, node by node. Nothing is parsed, so the user's text can only be text.
class Markup {
 public:
  using Id = html::NodeIndex;
  static constexpr Id kRoot = 0;

  Markup(html::Size viewport, std::string_view style_sheet, std::string root_classes);

  /// A `div` at a place within its parent.
  Id place(Id parent, std::string classes, const html::Rect& rect);
  Id block(Id parent, std::string classes, std::string_view text = {});
  Id span(Id parent, std::string classes, std::string_view text);
  /// Makes a block that overflows show its end.
  void scroll_to_end(Id block);

  html::Snapshot take() && { return std::move(snapshot_); }

 private:
  Id add(Id parent, const char* tag, std::string classes, std::string_view text);

  html::Snapshot snapshot_;
};

}  // namespace taskwheel::cli
