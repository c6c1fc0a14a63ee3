#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/io/message.h"

namespace taskwheel::io {

/// Reads a file that the user named. Throws std::runtime_error naming the cause.
std::string read_file(const std::string& path);

/// A folder, served in-process at one origin, and the other hosts that its pages may reach. This alone decides
/// what a page can load. Once set up, any thread may use it.
class Site {
 public:
  static constexpr std::string_view kOrigin = "http://localhost";

  /// A site without files.
  Site() = default;
  /// Throws std::runtime_error if `root` is not a folder.
  explicit Site(const std::string& root);

  /// Nothing if the file lies outside the root.
  [[nodiscard]] std::optional<Url> url_of(const std::string& path) const;
  /// `text` with each of this site's URLs turned into the path by which the user knows the file.
  [[nodiscard]] std::string with_paths(std::string_view text) const;

  /// Serves `body` at `url`, whatever is on disk: the file that the user named may be a pipe or a link.
  void provide(const Url& url, std::string content_type, std::string body);

  /// Has the last word on what is served from the root.
  using Filter = Response (*)(const Url& url, Response on_disk);
  void set_filter(Filter filter) { filter_ = filter; }

  /// `host` without a port means any port. Throws std::runtime_error if it is not a host.
  void allow_host(std::string_view host);
  /// Whether a request for `url` may go to the network: see Transfer. `respond_to` answers every other.
  [[nodiscard]] bool is_allowed_remote(const Url& url) const;

  /// Whether the answer for `url` stands for a server's, and so could be slow, unlike that for a data: URL.
  [[nodiscard]] static bool is_served(const Url& url);
  [[nodiscard]] bool is_provided(const Url& url) const;

  /// Answers for this site's URLs and data: URLs. A missing file is a 404; other hosts are network errors.
  [[nodiscard]] Response respond_to(const Request& request) const;

  /// Where a path really leads, after every link and "..".
  struct Location {
    std::string path;  ///< Empty unless it is there, and is the root or below it.
    int error = 0;     ///< An errno.
    bool is_outside = false;
  };
  [[nodiscard]] Location locate(const std::string& path) const;
  /// Tells `listener`, on the thread that asked, of each path that `locate` finds, and so of each file served.
  void on_found(std::function<void(const std::string& path)> listener) { on_found_ = std::move(listener); }

 private:
  [[nodiscard]] Response serve_file(const Url& url) const;

  std::string root_;        ///< Canonical, ending in a slash.
  std::string shown_root_;  ///< As the user wrote it, ending in a slash; empty for the current folder.
  std::optional<std::pair<std::string, Response>> provided_;
  Filter filter_ = [](const Url& /*url*/, Response on_disk) { return on_disk; };
  std::vector<std::string> allowed_hosts_;
  std::function<void(const std::string&)> on_found_;
};

}  // namespace taskwheel::io
