// Reads JSON files, with errors that say where the fault is.
#include <fmt/core.h>

#include <algorithm>

#include "engine/js/errors.h"
#include "engine/js/language/code.h"
#include "engine/js/language/modules.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

/// Where in `text` lies the fault that Duktape's message reports, if that is a fault of syntax.
std::optional<std::size_t> offset_of_json_fault(std::string_view text, const std::string& message) {
  constexpr std::string_view kOpening = "invalid json (at offset ";
  if (!message.starts_with(kOpening)) return std::nullopt;
  // Duktape counts the bytes of CESU-8 that it has read, the last of which was the wrong one.
  const std::size_t bytes_read = std::stoul(message.substr(kOpening.size()));
  return std::min(cesu8_to_utf8(utf8_to_cesu8(text).substr(0, bytes_read - 1)).size(), text.size());
}

}  // namespace

Value parse_json_file(Realm& realm, const Source& source) {
  const Completion parsing = attempt(realm, [&] { return parse_json(realm, source.text); });
  if (!parsing.threw) return parsing.value;
  const auto offset = offset_of_json_fault(source.text, to_string(realm, get(realm, parsing.value, "message")));
  const auto unit = realm.make<SourceUnit>(source);
  if (!offset) unit->throw_at(parsing.value, 0);
  const SourcePosition position = unit->position(*offset);
  unit->throw_syntax_error(
      fmt::format("{}: Unexpected {} JSON at line {}, column {}", position.url,
                  *offset == source.text.size() ? "end of" : "text in", position.line, position.column),
      *offset);
}

}  // namespace taskwheel::js
