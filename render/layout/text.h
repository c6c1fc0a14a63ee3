// Turns text into the words that lines are made of.
#pragma once

#include "render/layout/box.h"

namespace taskwheel::render {

struct TextPiece {
  Word::Kind kind;
  std::string text;
};

/// Applies `text-transform` and `white-space`, and cuts the text wherever a line may break.
std::vector<TextPiece> break_text(std::string text, const InheritedStyle& style);

/// The marker of the list item with this number, with the space that follows it.
std::string list_marker_text(ListStyleType type, int number);

}  // namespace taskwheel::render
