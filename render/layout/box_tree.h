// Builds the boxes that a styled snapshot generates.
#pragma once

#include "render/layout/box.h"
#include "render/style/cascade.h"

namespace taskwheel::render {

struct BoxTree {
  std::shared_ptr<Box> root;    ///< Null if the root element is not displayed.
  std::vector<Box*> principal;  ///< By node index. Null for a node with no box of its own.
  std::shared_ptr<litehtml::document> document;
};

BoxTree build_box_tree(const html::Snapshot& snapshot, DocumentStyle styles, FontLibrary& fonts, ImageCache& images);

}  // namespace taskwheel::render
