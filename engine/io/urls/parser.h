// The basic URL parser, and the ways into it that the setters of a URL use.
// https://url.spec.whatwg.org/#concept-basic-url-parser
#pragma once

#include <cstdint>

#include "engine/io/url.h"

namespace taskwheel::io {

/// The characters that the user name and the password escape, besides those that `percent_encode` always does.
inline constexpr std::string_view kUserInfoSet = " \"#<>?^`{}/:;=@[\\]|";

/// Empty if the scheme has none.
std::string_view default_port(std::string_view scheme);
bool is_special(const Url& url);
/// Whether the path is one string, as in `mailto:` and `data:` URLs, and not a list of segments.
bool has_opaque_path(const Url& url);

/// As Url::parse, for a URL in a page: its query is written in the page's `encoding`.
std::optional<Url> parse_url(std::string_view input, const Url* base, std::string_view encoding);

enum class StateOverride : std::uint8_t { Scheme, Host, Hostname, Port, Path, Query, Fragment };

/// Replaces one part of `url` with what `input` starts with. What is not valid there changes nothing.
void parse_url_part(std::string_view input, Url& url, StateOverride state);

}  // namespace taskwheel::io
