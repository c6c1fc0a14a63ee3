// The hosts of URLs. Each function gives the host as it is serialized, or nothing if it is not valid.
// https://url.spec.whatwg.org/#host-parsing
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

/// For the special schemes, such as `http`: a domain, an IPv4 address or an IPv6 address.
std::optional<std::string> parse_host(std::string_view input);
/// For every other scheme: an IPv6 address, or a name that is kept as written.
std::optional<std::string> parse_opaque_host(std::string_view input);

}  // namespace taskwheel::io
