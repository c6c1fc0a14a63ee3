#include "html/selectors/selector.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/io/ascii.h"
#include "engine/js/errors.h"
#include "engine/js/realm.h"
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/selectors/syntax.h"

namespace taskwheel::html {
namespace {

using selectors::Complex;
using selectors::List;
using selectors::Simple;

bool compares(const Simple& test, std::string_view actual) {
  const std::string lowered = test.ignores_case ? ascii::lower(actual) : "";
  if (test.ignores_case) actual = lowered;
  switch (test.comparison) {
    case '=': return actual == test.value;
    case '~': return ascii::has_token(actual, test.value);
    case '|': return actual == test.value || actual.starts_with(test.value + '-');
    case '^': return !test.value.empty() && actual.starts_with(test.value);
    case '$': return !test.value.empty() && actual.ends_with(test.value);
    case '*': return !test.value.empty() && actual.find(test.value) != std::string_view::npos;
    default: return true;
  }
}

class Matcher {
 public:
  explicit Matcher(const Node& scope)
      : scope_(scope.type() == Node::Type::Document ? scope.first_element_child() : &scope) {}

  bool matches(Element& element, const List& list) {
    return std::any_of(list.begin(), list.end(), [&](const Complex& complex) {
      return match(element, complex, complex.size() - 1) == Result::Match;
    });
  }

 private:
  /// How far a failure reaches, which spares retrying what cannot succeed.
  enum class Result : std::uint8_t { Match, NotThis, NotSiblings, NotAncestors };

  /// Matches right to left.
  Result match(Element& element, const Complex& complex, std::size_t index) {
    const auto& [combinator, parts] = complex[index];
    if (!std::all_of(parts.begin(), parts.end(), [&](const Simple& part) { return matches(element, part); }))
      return Result::NotThis;
    if (index == 0) return Result::Match;

    if (combinator != '~') return match_before(element, complex, index);
    return earlier_siblings_[{&complex[index], &element}] = match_before(element, complex, index);
  }

  /// Goes on to what the combinator at `index` leads to.
  Result match_before(Element& element, const Complex& complex, std::size_t index) {
    const char combinator = complex[index].combinator;
    const bool goes_up = combinator == ' ' || combinator == '>';
    const auto step = goes_up ? &Node::parent_element : &Node::previous_element_sibling;
    for (Element* next = (element.*step)(); next; next = (next->*step)()) {
      const Result result = match(*next, complex, index - 1);
      if (result == Result::Match || result == Result::NotAncestors || combinator == '+') return result;
      if (combinator == '>' || (combinator == '~' && result == Result::NotSiblings)) return Result::NotSiblings;
      if (const auto known = earlier_siblings_.find({&complex[index], next}); known != earlier_siblings_.end())
        return known->second;
    }
    return goes_up ? Result::NotAncestors : Result::NotSiblings;
  }

  bool matches(Element& element, const Simple& simple) {
    const auto has_name = [&](const QualifiedName& name) {
      const bool folds = element.is_html() && element.document().is_html();
      return (simple.name == "*" || name.local == (folds ? simple.lower_name : simple.name)) &&
             (!simple.needs_no_namespace || name.uri.empty());
    };
    switch (simple.kind) {
      case Simple::Kind::Type: return has_name(element.name());
      case Simple::Kind::Id:
        return element.document().is_in_quirks_mode
                   ? ascii::equals_ignoring_case(element.attribute_or_empty("id"), simple.name)
                   : element.attribute_or_empty("id") == simple.name;
      case Simple::Kind::Class: return element.has_class(simple.name);
      case Simple::Kind::Attribute:
        return std::any_of(element.attributes().begin(), element.attributes().end(),
                           [&](const Attribute& each) { return has_name(each.name) && compares(simple, each.value); });
      case Simple::Kind::State: return simple.test(element);
      case Simple::Kind::Scope: return &element == scope_;
      case Simple::Kind::Anchor: return &element == anchor_;
      case Simple::Kind::Is: return matches_argument(element, simple.arguments);
      case Simple::Kind::Not: return !matches_argument(element, simple.arguments);
      case Simple::Kind::Has: return has(element, simple.arguments);
      case Simple::Kind::Nth: return is_nth(element, simple);
      case Simple::Kind::Lang: break;
    }
    const Element* owner = &element;
    while (owner && !owner->has_attribute("lang")) owner = owner->parent_element();
    return owner && compares(simple, *owner->attribute("lang"));
  }

  /// Each level of nesting can multiply the work.
  bool matches_argument(Element& element, const List& list) {
    js::check_stack(element.realm());
    return matches(element, list);
  }

  bool has(Element& element, const List& relatives) {
    Matcher inner(element);
    inner.scope_ = scope_;
    inner.anchor_ = &element;
    const auto selects = [&](Element& each) { return inner.matches_argument(each, relatives); };
    if (find_element(element, selects)) return true;
    const auto leads_sideways = [](const Complex& complex) {
      return complex[1].combinator == '+' || complex[1].combinator == '~';
    };
    if (std::none_of(relatives.begin(), relatives.end(), leads_sideways)) return false;
    for (Element* sibling = &element; (sibling = sibling->next_element_sibling());) {
      if (selects(*sibling) || find_element(*sibling, selects)) return true;
    }
    return false;
  }

  bool is_nth(Element& element, const Simple& nth) {
    const auto counts = [&](Element& each) {
      return nth.of_type ? each.local_name() == element.local_name() && each.namespace_uri() == element.namespace_uri()
                         : nth.arguments.empty() || matches_argument(each, nth.arguments);
    };
    if (!counts(element)) return false;
    const auto step = nth.from_end ? &Node::next_element_sibling : &Node::previous_element_sibling;
    // Counts back to a sibling whose position is known, and then numbers all that it passed.
    std::int64_t position = 0;
    std::vector<const Element*> passed;
    for (Element* each = &element; each; each = (each->*step)()) {
      if (each != &element && !counts(*each)) continue;
      if (const auto known = positions_.find({&nth, each}); known != positions_.end()) {
        position = known->second;
        break;
      }
      passed.push_back(each);
      // With a step that is not positive, no position past the offset can match.
      if (nth.step <= 0 && std::ssize(passed) > nth.offset) return false;
    }
    for (; !passed.empty(); passed.pop_back()) positions_[{&nth, passed.back()}] = ++position;
    const std::int64_t distance = position - nth.offset;
    return nth.step == 0 ? distance == 0 : distance % nth.step == 0 && distance / nth.step >= 0;
  }

  // What this query has learnt of an element for a part of the selector, without which many siblings take quadratic
  // time.
  template <typename Fact>
  using Facts = boost::unordered_flat_map<std::pair<const void*, const Element*>, Fact>;
  Facts<std::int64_t> positions_;
  Facts<Result> earlier_siblings_;

  const Node* scope_;
  const Element* anchor_ = nullptr;
};

struct ParsedSelectors {
  static constexpr std::size_t kCapacity = 256;

  std::unordered_map<std::string, List> lists;
};

/// Valid until the next call.
const List& parse_or_throw(js::Realm& realm, const std::string& text) {
  auto& lists = realm.state<ParsedSelectors>().lists;
  if (const auto known = lists.find(text); known != lists.end()) return known->second;
  auto list = selectors::parse(text);
  if (!list) web::throw_dom_exception(realm, "SyntaxError", "'" + text + "' is not a valid selector.");
  if (lists.size() == ParsedSelectors::kCapacity) lists.clear();
  return lists[text] = std::move(*list);
}

/// Visits the matches below `root` in tree order, until `visit` returns true.
template <typename Visit>
Element* find_match(Node& root, const std::string& text, const Visit& visit) {
  const List& list = parse_or_throw(root.realm(), text);
  Matcher matcher(root);
  const auto selects = [&](Element& element) { return matcher.matches(element, list) && visit(element); };
  // An id narrows the search to the elements that have it.
  const Simple& first = list[0].back().parts[0];
  if (list.size() == 1 && first.kind == Simple::Kind::Id && root.is_connected() && !root.document().is_in_quirks_mode) {
    const auto* candidates = root.document().index_for("id").find(first.name);
    if (!candidates) return nullptr;
    if (Element* only = *candidates->begin(); candidates->size() == 1)
      return only != &root && root.contains(only) && selects(*only) ? only : nullptr;
  }
  return find_element(root, selects);
}

}  // namespace

Element* query_selector(Node& root, const std::string& selectors) {
  return find_match(root, selectors, [](Element&) { return true; });
}

Nodes query_selector_all(Node& root, const std::string& selectors) {
  Nodes found;
  find_match(root, selectors, [&](Element& element) {
    found.emplace_back(element);
    return false;
  });
  return found;
}

bool matches(Element& element, const std::string& selectors) {
  return Matcher(element).matches(element, parse_or_throw(element.realm(), selectors));
}

Element* closest(Element& element, const std::string& selectors) {
  const List& list = parse_or_throw(element.realm(), selectors);
  Matcher matcher(element);
  Element* candidate = &element;
  while (candidate && !matcher.matches(*candidate, list)) candidate = candidate->parent_element();
  return candidate;
}

}  // namespace taskwheel::html
