#include "html/dom/traversal.h"

#include "engine/js/bindings.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"

namespace taskwheel::html {
namespace {

class TreeWalker final : public js::Cell {
 public:
  static const js::Interface kInterface;
  using Cursor = js::Ref<Node>;

  static js::Ref<TreeWalker> create(Document& document, Node& root, std::optional<std::uint32_t> what_to_show,
                                    js::Arguments filter) {
    return document.realm().make<TreeWalker>(root, what_to_show.value_or(UINT32_MAX),
                                             filter[0].is_object() ? filter[0] : nullptr);
  }

  TreeWalker(Node& root, std::uint32_t what_to_show, js::Value filter)
      : root_(root), current_(root), what_to_show_(what_to_show), filter_(std::move(filter)) {}

  static void define(js::InterfaceBuilder& walker) {
    walker.readonly<&TreeWalker::root_>("root")
        .readonly<&TreeWalker::what_to_show_>("whatToShow")
        .readonly<&TreeWalker::filter_>("filter")
        .attribute<&TreeWalker::current_>("currentNode")
        .method<&TreeWalker::to_parent>("parentNode")
        .method<&TreeWalker::to_child<true>>("firstChild")
        .method<&TreeWalker::to_child<false>>("lastChild")
        .method<&TreeWalker::to_sibling<true>>("nextSibling")
        .method<&TreeWalker::to_sibling<false>>("previousSibling")
        .method<&TreeWalker::to_next>("nextNode")
        .method<&TreeWalker::to_previous>("previousNode");
  }

  void trace(js::Tracer& tracer) const override { tracer(root_, current_, filter_); }

 private:
  enum Verdict : std::uint8_t { kAccept = 1, kReject = 2, kSkip = 3 };

  static Node* child_of(const Node& node, bool forwards) { return forwards ? node.first_child() : node.last_child(); }
  static Node* sibling_of(const Node& node, bool forwards) {
    return forwards ? node.next_sibling() : node.previous_sibling();
  }

  /// An accepted node becomes the current one.
  std::uint32_t judge(const Cursor& node) {
    if (is_filtering_)
      web::throw_dom_exception(realm(), "InvalidStateError", "A filter cannot use its own TreeWalker.");
    if (!(what_to_show_ >> (static_cast<unsigned>(node->type()) - 1) & 1U)) return kSkip;
    const ScopedValue filtering(is_filtering_, true);
    const std::uint32_t verdict =
        js::to_uint32(realm(), filter_.is_null()          ? js::Value(+kAccept)
                               : js::is_callable(filter_) ? js::call(realm(), filter_, {}, {node.value()})
                                                          : js::invoke(realm(), filter_, "acceptNode", {node.value()}));
    if (verdict == kAccept) current_ = node;
    return verdict;
  }

  Cursor to_parent() {
    for (Cursor node = current_; node != root_.get() && (node = node->parent());) {
      if (judge(node) == kAccept) return node;
    }
    return nullptr;
  }

  template <bool kForwards>
  Cursor to_child() {
    for (Cursor node = child_of(*current_, kForwards); node;) {
      const std::uint32_t verdict = judge(node);
      if (verdict == kAccept) return node;
      if (verdict == kSkip && node->first_child()) {
        node = child_of(*node, kForwards);
        continue;
      }
      while (!sibling_of(*node, kForwards)) {
        node = node->parent();
        if (!node || node == root_.get() || node == current_.get()) return nullptr;
      }
      node = sibling_of(*node, kForwards);
    }
    return nullptr;
  }

  template <bool kForwards>
  Cursor to_sibling() {
    const Cursor start = current_;
    for (Cursor node = start; node != root_.get();) {
      for (Cursor next = sibling_of(*node, kForwards); next;) {
        const std::uint32_t verdict = judge(node = next);
        if (verdict == kAccept) return node;
        next = verdict != kReject && node->first_child() ? child_of(*node, kForwards) : sibling_of(*node, kForwards);
      }
      node = node->parent();
      if (!node || node == root_.get() || judge(node) == kAccept) break;
    }
    current_ = start;
    return nullptr;
  }

  Cursor to_next() {
    Cursor node = current_->following(root_.get());
    for (std::uint32_t verdict = 0; node && (verdict = judge(node)) != kAccept;) {
      node = verdict == kReject ? node->following_skipping_children(root_.get()) : node->following(root_.get());
    }
    return node;
  }

  Cursor to_previous() {
    for (Cursor node = current_; node != root_.get();) {
      const bool goes_up = !node->previous_sibling();
      if (!(node = goes_up ? node->parent() : node->previous_sibling())) break;
      const Cursor start = current_;
      std::uint32_t verdict = judge(node);
      // What precedes is the last thing inside the sibling.
      while (!goes_up && verdict != kReject && node->last_child()) verdict = judge(node = node->last_child());
      if (verdict == kAccept) return node;
      current_ = start;
    }
    return nullptr;
  }

  Cursor root_;
  Cursor current_;
  std::uint32_t what_to_show_;
  js::Value filter_;
  bool is_filtering_ = false;
};

const js::Interface TreeWalker::kInterface{"TreeWalker", nullptr, &TreeWalker::define};

void define_node_filter(js::InterfaceBuilder& filter) {
  filter.constants({"FILTER_ACCEPT", "FILTER_REJECT", "FILTER_SKIP"}, 1);
  js::define_property(filter.realm(), filter.constructor_object(), "SHOW_ALL", UINT32_MAX, js::kEnumerable);
  int bit = 0;
  for (const char* name : {"SHOW_ELEMENT", "SHOW_ATTRIBUTE", "SHOW_TEXT", "SHOW_CDATA_SECTION", "SHOW_ENTITY_REFERENCE",
                           "SHOW_ENTITY", "SHOW_PROCESSING_INSTRUCTION", "SHOW_COMMENT", "SHOW_DOCUMENT",
                           "SHOW_DOCUMENT_TYPE", "SHOW_DOCUMENT_FRAGMENT", "SHOW_NOTATION"}) {
    filter.constant(name, 1 << bit++);
  }
}

constexpr js::Interface kNodeFilter{"NodeFilter", nullptr, &define_node_filter};

}  // namespace

void define_traversal(js::InterfaceBuilder& document) { document.method<&TreeWalker::create>("createTreeWalker"); }

void expose_traversal(js::Realm& realm) {
  realm.expose(TreeWalker::kInterface);
  realm.expose(kNodeFilter);
}

}  // namespace taskwheel::html
