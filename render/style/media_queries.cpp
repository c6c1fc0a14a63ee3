#include "render/style/media_queries.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "render/style/values.h"

namespace taskwheel::render {
namespace {

/// Nothing means unknown, which `not` leaves unknown.
using Verdict = std::optional<bool>;

constexpr int kMaxConditionDepth = 32;

/// A feature that can be compared, or the value that it is compared with.
std::optional<float> media_quantity(std::string_view text, html::Size viewport) {
  if (text.starts_with("device-")) text.remove_prefix(std::string_view("device-").size());
  if (text == "width") return viewport.width;
  if (text == "height") return viewport.height;
  if (text == "aspect-ratio") return static_cast<float>(viewport.width) / viewport.height;
  if (text == "resolution" || text == "pixel-ratio") return 1;
  if (text == "color") return 8;
  if (text == "monochrome" || text == "grid") return 0;
  if (const auto ratio = split(text, "/"); ratio.size() == 2)
    return parse_number(ratio[0]).value_or(NAN) / parse_number(ratio[1]).value_or(NAN);
  if (const auto length = parse_length(text, {.viewport = viewport})) return length->pixels;
  const auto dimension = parse_dimension(text);
  if (!dimension) return std::nullopt;
  return dimension->number / (dimension->unit == "dpi" ? 96 : 1);
}

std::optional<std::string_view> media_keyword(std::string_view name, html::Size viewport) {
  if (name == "orientation") return viewport.width > viewport.height ? "landscape" : "portrait";
  if (name == "prefers-color-scheme") return "light";
  if (name.starts_with("prefers-")) return "no-preference";
  if (name == "hover" || name == "any-hover") return "hover";
  if (name == "pointer" || name == "any-pointer") return "fine";
  if (name == "forced-colors" || name == "inverted-colors") return "none";
  if (name == "display-mode") return "browser";
  if (name == "scripting") return "enabled";
  return std::nullopt;
}

/// Two or three quantities with comparisons between them.
Verdict evaluate_range(std::string_view range, html::Size viewport) {
  const auto operands = split(range, "<>=");
  if (operands.size() < 2) return std::nullopt;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    const auto left = media_quantity(operands[i - 1], viewport);
    const auto right = media_quantity(operands[i], viewport);
    if (!left || !right) return std::nullopt;
    const std::string_view signs(operands[i - 1].end(), operands[i].begin());
    if (signs.find(*left < *right ? '<' : *left > *right ? '>' : '=') == std::string_view::npos) return false;
  }
  return true;
}

Verdict evaluate_feature(std::string_view feature, html::Size viewport) {
  if (feature.starts_with("-webkit-")) feature.remove_prefix(std::string_view("-webkit-").size());
  if (feature.find_first_of("<>=") != std::string_view::npos) return evaluate_range(feature, viewport);
  const auto parts = split(feature, ":");
  if (parts.empty()) return std::nullopt;
  if (const auto keyword = media_keyword(parts[0], viewport))
    return parts.size() > 1 ? parts[1] == *keyword : *keyword != "none" && *keyword != "no-preference";
  const char* comparison = parts[0].starts_with("min-") ? ">=" : parts[0].starts_with("max-") ? "<=" : "=";
  std::string range(parts[0].substr(*comparison == '=' ? 0 : std::string_view("min-").size()));
  return evaluate_range(parts.size() > 1 ? range.append(comparison).append(parts[1]) : range.append(">0"), viewport);
}

Verdict evaluate_condition(std::span<const std::string_view> terms, html::Size viewport, int depth);

Verdict evaluate_term(std::string_view term, html::Size viewport, int depth) {
  const auto inner = function_arguments(term, "");
  if (!inner) return term == "all" || term == "screen";
  const bool is_group = inner->starts_with('(') || inner->starts_with("not ");
  return is_group ? evaluate_condition(split(*inner), viewport, depth + 1) : evaluate_feature(*inner, viewport);
}

Verdict evaluate_condition(std::span<const std::string_view> terms, html::Size viewport, int depth) {
  if (terms.empty() || depth > kMaxConditionDepth) return std::nullopt;
  if (terms[0] == "not" || terms[0] == "only") {
    const Verdict rest = evaluate_condition(terms.subspan(1), viewport, depth + 1);
    return rest && terms[0] == "not" ? Verdict(!*rest) : rest;
  }
  if (terms.size() == 1) return evaluate_term(terms[0], viewport, depth);
  if (terms[1] != "and" && terms[1] != "or") return std::nullopt;
  const bool decisive = terms[1] == "or";
  const Verdict first = evaluate_term(terms[0], viewport, depth);
  const Verdict rest = evaluate_condition(terms.subspan(2), viewport, depth + 1);
  if (first == decisive || rest == decisive) return decisive;
  return first ? rest : first;
}

}  // namespace

bool matches_media(std::string_view query_list, html::Size viewport) {
  const std::string list = ascii_lowercase(query_list);
  const auto queries = split(list, ",");
  return queries.empty() || std::ranges::any_of(queries, [&](std::string_view query) {
           return evaluate_condition(split(query), viewport, 0).value_or(false);
         });
}

}  // namespace taskwheel::render
