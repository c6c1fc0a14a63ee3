#include "render/style/cascade.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "render/style/subjects.h"

namespace taskwheel::render {
namespace {

using SnapshotNode = html::Snapshot::Node;
using BlockList = std::vector<const DeclarationBlock*>;

constexpr std::string_view kUserAgentSheet =
#include "user_agent.css.inc"
    ;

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
  struct Rule {
    std::unique_ptr<litehtml::css_selector> selector;
    const DeclarationBlock* block;
    bool from_author;
  };

  struct Match {
    const Rule* rule;
    std::intptr_t result;
  };

 public:
  /// All that an element itself brings to its style.
  struct Selection {
    std::vector<Match> matches;  ///< In ascending order of precedence.
    DeclarationBlock hints;
    std::string_view inline_style;

    /// Equal for selections that give the same style under the same parent.
    void append_key(std::string& key) const {
      const std::size_t counts[] = {matches.size(), inline_style.size()};
      key.append(reinterpret_cast<const char*>(counts), sizeof counts).append(inline_style);
      for (const Match& match : matches) key.append(reinterpret_cast<const char*>(&match), sizeof match);
      for (const Declaration& hint : hints.declarations)
        key.append(hint.name).append(std::to_string(hint.value.size())).append(":").append(hint.value);
    }

    /// Gives what `use` makes of the blocks that apply to the element, its ::before and its ::after.
    auto with_blocks(const ValueContext& context, const auto& use) const {
      BlockList own;
      BlockList before;
      BlockList after;
      std::size_t user_agent_blocks = 0;
      for (const auto& [rule, result] : matches) {
        auto& blocks = (result & litehtml::select_match_with_before)  ? before
                       : (result & litehtml::select_match_with_after) ? after
                                                                      : own;
        blocks.push_back(rule->block);
        if (!rule->from_author) user_agent_blocks = own.size();
      }
      own.insert(own.begin() + user_agent_blocks, &hints);
      const DeclarationBlock inline_block{parse_declarations(inline_style), std::string(context.base_url)};
      own.push_back(&inline_block);
      return use(own, before, after);
    }
  };

  RuleSet(const html::Snapshot& snapshot, const html::ResourceReader& read_resource,
          const html::LimitCheck& check_limits)
      : check_limits_(check_limits),
        sheets_(snapshot.style_sheets),
        viewport_(snapshot.viewport),
        base_url_(snapshot.base_url) {
    add_sheet({std::string(kUserAgentSheet)}, false, read_resource);
    for (const auto& sheet : sheets_) add_sheet(sheet, true, read_resource);
  }

  [[nodiscard]] bool serves(const html::Snapshot& snapshot) const {
    return viewport_ == snapshot.viewport && sheets_ == snapshot.style_sheets && base_url_ == snapshot.base_url;
  }

  Selection select(const SnapshotNode& node, Subject& subject) const {
    check_limits_();
    const std::string* inline_style = find_attribute(node, "style");
    return {match(node, subject), presentational_hints(node), inline_style ? *inline_style : std::string_view()};
  }

 private:
  using Buckets = std::unordered_map<std::string, std::vector<Rule>>;

  void add_sheet(const html::Snapshot::StyleSheet& sheet, bool from_author, const html::ResourceReader& read_resource) {
    for (StyleRule& rule : parse_style_sheet(sheet, viewport_, read_resource)) {
      check_limits_();
      const DeclarationBlock& block = blocks_.emplace_back(std::move(rule.block));
      for (std::string& text : rule.selectors) {
        auto selector = parse_selector(std::move(text));
        if (!selector) continue;
        selector->m_order = static_cast<int>(blocks_.size());
        auto& bucket = bucket_for(selector->m_right);
        bucket.push_back({std::move(selector), &block, from_author});
      }
    }
  }

  /// A rule is filed under one thing that its subject must have. litehtml ignores the case of ids and classes.
  std::vector<Rule>& bucket_for(const litehtml::css_element_selector& compound) {
    for (const auto& test : compound.m_attrs) {
      if (test.condition != litehtml::select_equal) continue;
      if (test.attribute == "id") return by_id_[ascii_lowercase(test.val)];
      if (test.attribute == "class" && !test.class_val.empty()) return by_class_[ascii_lowercase(test.class_val[0])];
    }
    return compound.m_tag.empty() || compound.m_tag == "*" ? universal_ : by_tag_[compound.m_tag];
  }

  [[nodiscard]] std::vector<Match> match(const SnapshotNode& node, Subject& subject) const {
    std::vector<Match> matches;
    const auto try_rules = [&](const std::vector<Rule>& rules) {
      for (const Rule& rule : rules) {
        check_limits_();
        if (const int result = subject.select(*rule.selector)) matches.push_back({&rule, result});
      }
    };
    const auto try_bucket = [&](const Buckets& buckets, const std::string& key) {
      if (const auto bucket = buckets.find(key); bucket != buckets.end()) try_rules(bucket->second);
    };
    try_rules(universal_);
    try_bucket(by_tag_, node.tag);
    if (const std::string* id = find_attribute(node, "id")) try_bucket(by_id_, ascii_lowercase(*id));
    for (const std::string& name : subject.classes()) try_bucket(by_class_, ascii_lowercase(name));
    std::ranges::sort(matches, [](const Match& a, const Match& b) {
      if (a.rule->from_author != b.rule->from_author) return b.rule->from_author;
      return *a.rule->selector < *b.rule->selector;
    });
    return matches;
  }

  const html::LimitCheck& check_limits_;
  std::vector<html::Snapshot::StyleSheet> sheets_;
  html::Size viewport_;
  std::string base_url_;
  std::deque<DeclarationBlock> blocks_;
  Buckets by_id_;
  Buckets by_class_;
  Buckets by_tag_;
  std::vector<Rule> universal_;
};

Cascade::Cascade(html::ResourceReader read_resource, const html::LimitCheck& check_limits)
    : read_resource_(std::move(read_resource)), check_limits_(check_limits) {}

Cascade::~Cascade() = default;

void Cascade::set_document(std::shared_ptr<const html::Snapshot> snapshot) {
  if (!rules_ || !rules_->serves(*snapshot)) {
    rules_ = std::make_unique<RuleSet>(*snapshot, read_resource_, check_limits_);
    shared_styles_.clear();
  }
  subjects_ = make_subjects(*snapshot, *snapshot_, std::move(subjects_), check_limits_);
  snapshot_ = std::move(snapshot);
  values_.clear();
}

DocumentStyle Cascade::compute() {
  static const auto initial = std::make_shared<const ElementStyle>();
  ValueContext context{.viewport = snapshot_->viewport, .base_url = snapshot_->base_url};
  ++computations_;

  DocumentStyle styles(subjects_.size());
  std::string key;
  for (std::size_t i = 0; i < subjects_.size(); ++i) {
    const SnapshotNode& node = snapshot_->nodes[i];
    const auto& parent = i > 0 ? styles[node.parent] : initial;
    if (!subjects_[i] || !parent) continue;
    const RuleSet::Selection selection = rules_->select(node, *subjects_[i]);
    const auto parent_address = reinterpret_cast<std::uintptr_t>(parent.get());
    selection.append_key(key.assign(reinterpret_cast<const char*>(&parent_address), sizeof parent_address));
    SharedStyle& shared = shared_styles_[key];
    if (!shared.style) {
      shared.parent = parent;
      shared.style = selection.with_blocks(context, [&](auto& own, auto& before, auto& after) {
        auto made = std::make_shared<ElementStyle>(ElementStyle{compute_style(own, parent->element, context)});
        if (!before.empty())
          made->before = std::make_unique<ComputedStyle>(compute_style(before, made->element, context));
        if (!after.empty()) made->after = std::make_unique<ComputedStyle>(compute_style(after, made->element, context));
        return made;
      });
    }
    shared.last_use = computations_;
    if (i == 0) context.root_font_size = shared.style->element.font_size;
    if (shared.style->element.display != Display::None) styles[i] = shared.style;
  }
  std::erase_if(shared_styles_, [this](const auto& entry) { return entry.second.last_use != computations_; });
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
             rules_->select(node, *subjects_[element]).with_blocks(context, [&](auto& own, auto& before, auto& after) {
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
