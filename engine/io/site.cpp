#include "engine/io/site.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "engine/io/ascii.h"
#include "engine/io/descriptor.h"
#include "engine/io/encoding.h"
#include "engine/io/urls/host.h"

namespace taskwheel::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = std::size_t{256} << 20U;

std::string with_final_slash(const std::string& path) { return path.ends_with('/') ? path : path + '/'; }

std::string content_type_of(const fs::path& path) {
  static constexpr std::pair<std::string_view, const char*> kTypes[] = {
      {".css", "text/css"},       {".gif", "image/gif"},         {".htm", "text/html"},
      {".html", "text/html"},     {".jpeg", "image/jpeg"},       {".jpg", "image/jpeg"},
      {".js", "text/javascript"}, {".json", "application/json"}, {".mjs", "text/javascript"},
      {".png", "image/png"},      {".svg", "image/svg+xml"},     {".txt", "text/plain; charset=utf-8"},
      {".webp", "image/webp"},    {".xml", "application/xml"},   {".csv", "text/csv"}};
  const std::string extension = ascii::lower(path.extension().native());
  for (const auto& [known, type] : kTypes) {
    if (extension == known) return type;
  }
  return "application/octet-stream";
}

bool is_http(const Url& url) { return url.scheme == "http" || url.scheme == "https"; }

Response not_found(std::string reason) {
  return {.status = 404, .status_text = "Not Found", .error = std::move(reason)};
}

// https://fetch.spec.whatwg.org/#data-url-processor
Response decode_data_url(const Url& url) {
  const std::string text = url.without_fragment().substr(std::string_view("data:").size());
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) return Response::network_error("the data: URL has no comma");
  std::string type(ascii::trim(std::string_view(text).substr(0, comma)));
  std::optional<std::string> body = percent_decode(text.substr(comma + 1));
  if (ascii::lower(type).ends_with(";base64")) {
    type.resize(type.rfind(';'));
    body = base64_decode(*body);
  }
  if (!body) return Response::network_error("the data: URL is not valid base64");
  return Response::success(type.empty() ? "text/plain;charset=US-ASCII" : type, std::move(*body));
}

}  // namespace

std::string read_file(const std::string& path) {
  const auto failure = [&](const char* cause) { return std::runtime_error("cannot read " + path + ": " + cause); };
  const std::optional<int> inherited = descriptor_named(path);
  const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(inherited ? nullptr : std::fopen(path.c_str(), "rb"),
                                                                &std::fclose);
  if (!inherited && !file) throw failure(std::strerror(errno));
  std::string bytes;
  std::array<char, 16384> buffer;
  while (const auto count = read_some(inherited ? *inherited : fileno(file.get()), buffer)) {
    if (*count == 0) return bytes;
    bytes.append(buffer.data(), *count);
    if (bytes.size() > kLargestFile) throw failure("it is larger than 256 MB");
  }
  throw failure(std::strerror(errno));
}

Site::Site(const std::string& root) : shown_root_(root == "." ? "" : with_final_slash(root)) {
  std::error_code error;
  root_ = with_final_slash(fs::canonical(root, error));
  if (error || !fs::is_directory(root_, error)) throw std::runtime_error("the root " + root + " is not a folder");
}

std::optional<Url> Site::url_of(const std::string& path) const {
  // The user named this file, so it may itself be a link to elsewhere; only its folder must be inside.
  const fs::path absolute = fs::absolute(path);
  std::error_code error;
  const std::string resolved = fs::canonical(absolute.parent_path(), error) / absolute.filename();
  if (error || !resolved.starts_with(root_)) return std::nullopt;
  return Url::parse(std::string(kOrigin) + '/' + percent_encode(resolved.substr(root_.size()), " %#?&\\()"));
}

std::string Site::with_paths(std::string_view text) const {
  const std::string prefix = std::string(kOrigin) + '/';
  std::string result;
  for (std::size_t at = 0; (at = text.find(prefix)) != std::string_view::npos;) {
    result.append(text.substr(0, at));
    text.remove_prefix(at + prefix.size());
    const std::string_view path = text.substr(0, text.find_first_of(" \n"));
    result.append(shown_root_).append(percent_decode(path));
    text.remove_prefix(path.size());
  }
  return result.append(text);
}

void Site::provide(const Url& url, std::string content_type, std::string body) {
  provided_.emplace(url.path, Response::success(std::move(content_type), std::move(body)));
}

void Site::allow_host(std::string_view host) {
  // A scheme without a default port keeps the one that is given.
  const auto url = Url::parse("any://" + std::string(host));
  const auto name = url && url->host ? parse_host(*url->host) : std::nullopt;
  if (!url || !name || url->href() != "any://" + url->host_and_port() || host.find('*') != std::string_view::npos) {
    throw std::runtime_error("'" + std::string(host) + "' is not a host such as example.com or localhost:8080");
  }
  allowed_hosts_.push_back(Url{.host = name, .port = url->port}.host_and_port());
}

bool Site::is_allowed_remote(const Url& url) const {
  if (!is_http(url) || url.origin() == kOrigin) return false;
  const std::string host = url.host.value_or("");
  const std::string with_port = host + ':' + (!url.port.empty() ? url.port : url.scheme == "https" ? "443" : "80");
  return std::ranges::any_of(allowed_hosts_,
                             [&](const std::string& each) { return each == host || each == with_port; });
}

bool Site::is_served(const Url& url) { return is_http(url); }

bool Site::is_provided(const Url& url) const { return provided_ && provided_->first == url.path; }

Response Site::respond_to(const Request& request) const {
  Response response =
      request.url.scheme == "data"   ? decode_data_url(request.url)
      : request.url.scheme == "node" ? Response::network_error("it belongs to Node: pass --host node")
      : is_http(request.url) && request.url.origin() == kOrigin
          ? filter_(request.url, serve_file(request.url))
          : Response::network_error(is_http(request.url) ? "a page reaches that host only with --allow-net " +
                                                               request.url.host_and_port()
                                                         : "a page can load only files under its root");
  response.url = request.url.without_fragment();
  if (request.method == "HEAD") response.body.clear();
  return response;
}

Site::Location Site::locate(const std::string& path) const {
  if (path.find('\0') != std::string::npos) return {.error = ENOENT};
  std::error_code error;
  std::error_code ignored;
  const fs::path real = fs::canonical(path, error);
  // The answer for a place outside must not tell whether anything is there.
  const fs::path meant = error ? fs::weakly_canonical(path, ignored) : real;
  if (root_.empty() || !with_final_slash(meant).starts_with(root_)) return {.error = EACCES, .is_outside = true};
  if (on_found_ && !error) on_found_(real);
  return {real, error.value()};
}

Response Site::serve_file(const Url& url) const {
  if (is_provided(url)) return provided_->second;
  if (root_.empty()) return not_found("there is no root folder to load it from");
  const std::string relative = percent_decode(url.path);
  const fs::path named = root_ + relative + (relative.ends_with('/') ? "index.html" : "");
  const auto [path, error, is_outside] = locate(named);
  if (is_outside) return not_found("it is outside the root (see --root)");
  if (error != 0) return not_found("no such file");
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return not_found("it is not a file");
  try {
    return Response::success(content_type_of(named), read_file(path));
  } catch (const std::runtime_error& failure) {
    return {.status = 403, .status_text = "Forbidden", .error = failure.what()};
  }
}

}  // namespace taskwheel::io
