// A URL's parts as URL, Location and <a> show them to scripts.
// https://url.spec.whatwg.org/#api
#pragma once

#include "engine/io/url.h"

namespace taskwheel::io {

/// Those that can be set, other than `href`. `origin` and `href` can also be read.
inline constexpr const char* kUrlParts[] = {"protocol", "username", "password", "host", "hostname",
                                            "port",     "pathname", "search",   "hash"};

std::string url_part(const Url& url, std::string_view part);
/// A value that does not fit leaves the URL as it was.
Url with_url_part(const Url& url, std::string_view part, std::string_view value);

}  // namespace taskwheel::io
