#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::node {

bool is_plain_name(std::string_view text);

/// What an ES module may import by name from CommonJS source, which cannot run first to tell. As in Node, it is
/// a guess from the text: each `exports.NAME =`, and the keys of `module.exports = { … }`.
std::vector<std::string> export_names(std::string_view source);

}  // namespace taskwheel::node
