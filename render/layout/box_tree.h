// Builds the boxes that a styled snapshot generates.
#pragma once

#include <litehtml/html.h>
// This needs the above.
#include <litehtml/document.h>

#include "render/layout/box.h"
#include "render/style/cascade.h"

namespace taskwheel::render {

struct BoxTree {
  std::shared_ptr<Box> root;    ///< Null if the root element is not displayed.
  std::vector<Box*> principal;  ///< By node index. Null for a node with no box of its own.
  // litehtml's layout asks the document to convert units, and nothing else.
  std::shared_ptr<litehtml::document> document = std::make_shared<litehtml::document>(nullptr, nullptr);
  // What it was built from.
  std::shared_ptr<const html::Snapshot> snapshot = std::make_shared<html::Snapshot>();
  DocumentStyle styles;
};

/// Takes over from `old` the boxes of each subtree whose nodes and styles have not changed.
BoxTree build_box_tree(std::shared_ptr<const html::Snapshot> snapshot, DocumentStyle styles, const BoxTree& old,
                       FontLibrary& fonts, ImageCache& images, const html::LimitCheck& check_limits);

}  // namespace taskwheel::render
