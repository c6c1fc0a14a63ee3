// The way into html/ for a program that runs a page.
#pragma once

#include "engine/loop/event_loop.h"
#include "engine/web/global_scope.h"
#include "html/rendering/renderer.h"

namespace taskwheel::html {

class Document;

/// A browser tab: a loop, a realm, a window and its document. It belongs to the thread that runs the loop.
class Page {
 public:
  struct Options {
    web::Environment environment;
    io::Url url;
    /// Called at most once, when something first needs layout.
    std::function<std::unique_ptr<Renderer>(ResourceReader, LimitCheck)> create_renderer;
    loop::Clock clock{loop::ClockMode::Virtual};
    std::uint64_t seed = js::Realm::kDefaultSeed;
    loop::Chooser chooser;
    loop::Observer* observer = nullptr;
  };

  explicit Page(Options options);

  loop::EventLoop& loop() { return loop_; }
  js::Realm& realm() { return realm_; }
  Document& document();

  /// Queues the parsing of `bytes`; run the loop to go on. `on_loaded` runs after the load event.
  void load(std::string_view bytes, std::function<void()> on_loaded);

  /// The document's markup as it is now.
  std::string serialize();
  /// The viewport as it would be painted now.
  Picture paint();

 private:
  loop::EventLoop loop_;
  js::Realm realm_;
};

}  // namespace taskwheel::html
