#include "render/style/cascade.h"

#include <litehtml/html.h>

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>

namespace taskwheel::render {
namespace {

using SnapshotNode = html::Snapshot::Node;
using BlockList = std::vector<const DeclarationBlock*>;
using Subject = std::shared_ptr<litehtml::html_tag>;

constexpr std::string_view kUserAgentSheet =
#include "user_agent.css.inc"
    ;

bool is_form_control(const SnapshotNode& node) {
  constexpr std::array<std::string_view, 6> kTags{"button", "input", "select", "textarea", "option", "fieldset"};
  return std::ranges::count(kTags, node.tag) > 0;
}

void set_pseudo_classes(const SnapshotNode& node, litehtml::html_tag& subject) {
  const auto set_on_ancestors = [&](const char* name) {
    for (auto element = subject.shared_from_this(); element; element = element->parent()) {
      element->set_pseudo_class(name, true);
    }
  };
  if (node.hovered) set_on_ancestors("hover");
  if (node.active) set_on_ancestors("active");
  if (node.focused) set_on_ancestors("focus-within");
  if (node.focused) subject.set_pseudo_class("focus", true);
  if (node.is_open) subject.set_pseudo_class("open", true);
  if (node.checked) subject.set_pseudo_class("checked", true);
  if (node.tag == "a" && find_attribute(node, "href")) subject.set_pseudo_class("link", true);
  if (is_form_control(node)) subject.set_pseudo_class(find_attribute(node, "disabled") ? "disabled" : "enabled", true);
  if ((node.tag == "input" || node.tag == "textarea") && node.text.empty() && find_attribute(node, "placeholder")) {
    subject.set_pseudo_class("placeholder-shown", true);
  }
}

/// litehtml tries every way to fit a selector's parts to an element's ancestors or siblings, which for a long selector
/// takes for ever. This remembers the searches that failed.
class RememberingTag final : public litehtml::html_tag {
 public:
  RememberingTag() : html_tag(nullptr) {}

  element::ptr find_ancestor(const litehtml::css_selector& selector, bool apply_pseudo, bool* is_pseudo) override {
    return search(nullptr, selector, [&] { return html_tag::find_ancestor(selector, apply_pseudo, is_pseudo); });
  }
  element::ptr find_sibling(const element::ptr& child, const litehtml::css_selector& selector, bool apply_pseudo,
                            bool* is_pseudo) override {
    return search(child.get(), selector,
                  [&] { return html_tag::find_sibling(child, selector, apply_pseudo, is_pseudo); });
  }

 private:
  element::ptr search(const element* child, const litehtml::css_selector& selector, const auto& find) {
    if (!selector.m_left || !selector.m_left->m_left) return find();
    if (failed_.contains({child, &selector})) return nullptr;
    element::ptr found = find();
    if (!found) failed_.emplace(child, &selector);
    return found;
  }

  std::set<std::pair<const element*, const litehtml::css_selector*>> failed_;
};

/// The elements as litehtml's selectors need them, by node index.
std::vector<Subject> make_subjects(const html::Snapshot& snapshot) {
  std::vector<Subject> subjects(snapshot.nodes.size());
  std::vector<int> depths(snapshot.nodes.size());
  for (std::size_t i = 0; i < snapshot.nodes.size(); ++i) {
    const SnapshotNode& node = snapshot.nodes[i];
    const Subject& parent = subjects[node.parent];
    depths[i] = depths[node.parent] + 1;
    if (parent) parent->set_pseudo_class("empty", false);
    if (node.tag.empty() || depths[i] > kMaxElementDepth) continue;

    const Subject subject = std::make_shared<RememberingTag>();
    subject->set_tagName(node.tag.c_str());
    for (auto [name, value] : node.attributes) {
      // litehtml splits classes at spaces only.
      if (name == "class")
        std::ranges::replace_if(
            value, [](char c) { return c == '\n' || c == '\t'; }, ' ');
      subject->set_attr(name.c_str(), value.c_str());
    }
    if (parent) parent->appendChild(subject);
    subject->set_pseudo_class("root", !parent);
    subject->set_pseudo_class("empty", true);
    set_pseudo_classes(node, *subject);
    subjects[i] = subject;
  }
  return subjects;
}

/// From 0 to 1.
float slider_position(const SnapshotNode& slider) {
  const auto limit = [&](std::string_view name, float fallback) {
    const std::string* text = find_attribute(slider, name);
    return text ? parse_number(*text).value_or(fallback) : fallback;
  };
  const float span = limit("max", 100) - limit("min", 0);
  return span > 0 ? (parse_number(slider.text).value_or(0) - limit("min", 0)) / span : 0;
}

// https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints
DeclarationBlock presentational_hints(const SnapshotNode& node) {
  constexpr std::array<std::string_view, 8> kSized{"img", "canvas", "video", "iframe", "svg", "table", "td", "th"};
  DeclarationBlock hints;
  for (const auto& [name, value] : node.attributes) {
    const bool is_number = parse_number(value).has_value();
    if ((name == "width" || name == "height") && std::ranges::count(kSized, node.tag) > 0) {
      hints.declarations.push_back({name, is_number ? value + "px" : value});
    } else if (name == "size" && node.tag == "input" && is_number) {
      hints.declarations.push_back({"width", value + "ch"});
    } else if (name == "size" && node.tag == "select" && parse_number(value) > 1) {
      hints.declarations.push_back({"height", "calc(" + value + " * 1.4em + 4px)"});
    } else if (name == "cols" && node.tag == "textarea" && is_number) {
      hints.declarations.push_back({"width", value + "ch"});
    } else if (name == "rows" && node.tag == "textarea" && is_number) {
      hints.declarations.push_back({"height", "calc(" + value + " * 1.2em)"});
    } else if (name == "bgcolor") {
      hints.declarations.push_back({"background-color", value});
    } else if (name == "align" && node.tag != "table" && node.tag != "img") {
      hints.declarations.push_back({"text-align", value});
    }
  }
  if (node.tag == "input" && !node.text.empty() && find_attribute(node, "type") &&
      *find_attribute(node, "type") == "range")
    hints.declarations.push_back({"--slider-position", std::to_string(slider_position(node))});
  return hints;
}

/// Null for a selector that litehtml cannot read.
std::unique_ptr<litehtml::css_selector> parse_selector(std::string text) {
  // Parsing and matching recurse at each combinator.
  constexpr std::size_t kMaxLength = 1024;
  if (text.size() > kMaxLength) return nullptr;
  std::ranges::replace(text, '\'', '"');
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  auto selector = std::make_unique<litehtml::css_selector>(nullptr, "");
  if (!selector->parse(text)) return nullptr;
  for (auto* part = selector.get(); part; part = part->m_left.get()) {
    for (const auto& test : part->m_right.m_attrs) {
      // This would ask litehtml's document, and our elements have none.
      if (test.val.find("lang") != std::string::npos && test.val.ends_with(')')) return nullptr;
    }
  }
  selector->calc_specificity();
  return selector;
}

}  // namespace

class Cascade::RuleSet {
 public:
  RuleSet(const html::Snapshot& snapshot, const html::ResourceReader& read_resource)
      : sheets_(snapshot.style_sheets), viewport_(snapshot.viewport) {
    add_sheet({std::string(kUserAgentSheet)}, false, read_resource);
    for (const auto& sheet : sheets_) add_sheet(sheet, true, read_resource);
  }

  [[nodiscard]] bool serves(const html::Snapshot& snapshot) const {
    return viewport_ == snapshot.viewport && sheets_ == snapshot.style_sheets;
  }

  /// Gives what `use` makes of the blocks that apply to an element, its ::before and its ::after.
  auto with_blocks(const SnapshotNode& node, litehtml::html_tag& subject, const ValueContext& context,
                   const auto& use) const {
    BlockList own;
    BlockList before;
    BlockList after;
    std::size_t user_agent_blocks = 0;
    for (const auto& [rule, result] : match(subject)) {
      auto& blocks = (result & litehtml::select_match_with_before)  ? before
                     : (result & litehtml::select_match_with_after) ? after
                                                                    : own;
      blocks.push_back(rule->block);
      if (!rule->from_author) user_agent_blocks = own.size();
    }

    const DeclarationBlock hints = presentational_hints(node);
    own.insert(own.begin() + user_agent_blocks, &hints);
    const std::string* attribute = find_attribute(node, "style");
    const DeclarationBlock inline_style{parse_declarations(attribute ? *attribute : ""), std::string(context.base_url)};
    own.push_back(&inline_style);
    return use(own, before, after);
  }

 private:
  struct Rule {
    std::unique_ptr<litehtml::css_selector> selector;
    const DeclarationBlock* block;
    bool from_author;
  };

  struct Match {
    const Rule* rule;
    int result;
  };

  void add_sheet(const html::Snapshot::StyleSheet& sheet, bool from_author, const html::ResourceReader& read_resource) {
    for (StyleRule& rule : parse_style_sheet(sheet, viewport_, read_resource)) {
      const DeclarationBlock& block = blocks_.emplace_back(std::move(rule.block));
      for (std::string& text : rule.selectors) {
        auto selector = parse_selector(std::move(text));
        if (!selector) continue;
        selector->m_order = static_cast<int>(blocks_.size());
        auto& bucket = rules_by_tag_[selector->m_right.m_tag.empty() ? "*" : selector->m_right.m_tag];
        bucket.push_back({std::move(selector), &block, from_author});
      }
    }
  }

  /// In ascending order of precedence.
  [[nodiscard]] std::vector<Match> match(litehtml::html_tag& subject) const {
    std::vector<Match> matches;
    for (const char* tag : {subject.get_tagName(), "*"}) {
      const auto bucket = rules_by_tag_.find(tag);
      if (bucket == rules_by_tag_.end()) continue;
      for (const Rule& rule : bucket->second) {
        if (const int result = subject.select(*rule.selector)) matches.push_back({&rule, result});
      }
    }
    std::ranges::sort(matches, [](const Match& a, const Match& b) {
      if (a.rule->from_author != b.rule->from_author) return b.rule->from_author;
      return *a.rule->selector < *b.rule->selector;
    });
    return matches;
  }

  std::vector<html::Snapshot::StyleSheet> sheets_;
  html::Size viewport_;
  std::deque<DeclarationBlock> blocks_;
  std::unordered_map<std::string, std::vector<Rule>> rules_by_tag_;
};

Cascade::Cascade(html::ResourceReader read_resource) : read_resource_(std::move(read_resource)) {}

Cascade::~Cascade() = default;

void Cascade::set_document(const html::Snapshot& snapshot) {
  if (!rules_ || !rules_->serves(snapshot)) rules_ = std::make_unique<RuleSet>(snapshot, read_resource_);
  snapshot_ = &snapshot;
  subjects_ = make_subjects(snapshot);
  values_.clear();
}

DocumentStyle Cascade::compute() {
  const ComputedStyle initial{};
  ValueContext context{.viewport = snapshot_->viewport, .base_url = snapshot_->base_url};

  DocumentStyle styles(subjects_.size());
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    const SnapshotNode& node = snapshot_->nodes[i];
    if (!subjects_[i] || (i > 0 && !styles[node.parent])) continue;
    auto style = rules_->with_blocks(node, *subjects_[i], context, [&](auto& own, auto& before, auto& after) {
      ElementStyle made{compute_style(own, i > 0 ? styles[node.parent]->element : initial, context)};
      if (!before.empty()) made.before = std::make_unique<ComputedStyle>(compute_style(before, made.element, context));
      if (!after.empty()) made.after = std::make_unique<ComputedStyle>(compute_style(after, made.element, context));
      return made;
    });
    if (i == 0) context.root_font_size = style.element.font_size;
    if (style.element.display != Display::None) styles[i] = std::make_unique<ElementStyle>(std::move(style));
  }
  return styles;
}

const ComputedValues& Cascade::computed_values(html::NodeIndex element, std::string_view pseudo) {
  const std::pair key(element, std::string(pseudo));
  if (values_.contains(key) || !subjects_[element]) return values_[key];
  const SnapshotNode& node = snapshot_->nodes[element];
  const ComputedValues* parent = !pseudo.empty() ? &computed_values(element)
                                 : element > 0   ? &computed_values(node.parent)
                                                 : nullptr;
  ValueContext context{.viewport = snapshot_->viewport, .base_url = snapshot_->base_url};
  if (parent) context.root_font_size = computed_values(0).style().font_size;
  return values_[key] =
             rules_->with_blocks(node, *subjects_[element], context, [&](auto& own, auto& before, auto& after) {
               return ComputedValues(pseudo.empty() ? own : pseudo == "before" ? before : after, parent, context);
             });
}

const std::string* find_attribute(const html::Snapshot::Node& node, std::string_view name) {
  for (const auto& attribute : node.attributes) {
    if (attribute.first == name) return &attribute.second;
  }
  return nullptr;
}

}  // namespace taskwheel::render
