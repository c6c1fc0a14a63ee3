#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "engine/js/cell.h"
#include "engine/loop/task.h"

namespace taskwheel::html {

class Document;
class DocumentParser;
class ScriptElement;

/// Takes the window's document from its bytes to its load event, and decides when each script runs.
/// https://html.spec.whatwg.org/multipage/parsing.html#the-end
class DocumentLoader {
 public:
  enum class Timing : std::uint8_t { BlocksParser, AfterParsing, InOrder, AsSoonAsPossible };
  /// Holds something back for as long as it lives.
  using Delay = std::shared_ptr<void>;

  static DocumentLoader& of(const Document& document);

  explicit DocumentLoader(js::Realm& realm);
  ~DocumentLoader();

  /// Queues the parsing. `on_loaded` runs after the load event.
  void start(std::string_view bytes, std::function<void()> on_loaded);

  void add_script(ScriptElement& script, Timing timing);
  void script_became_ready(ScriptElement& script);

  [[nodiscard]] Delay delay_load_event() { return delay(load_delays_); }
  /// For a style sheet that the parser met: scripts after it wait until it has loaded.
  [[nodiscard]] Delay block_scripts() { return delay(script_blocks_); }
  [[nodiscard]] bool has_script_blocking_style_sheet() const { return script_blocks_ > 0; }
  [[nodiscard]] bool is_parsing() const { return stage_ == Stage::Parsing; }

  /// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
  void open();
  void write(std::string_view markup);
  void close();

  int ignore_destructive_writes = 0;

 private:
  enum class Stage : std::uint8_t { Parsing, DeferredScripts, Resources, Loaded };

  Delay delay(int& count);
  void queue_next_stage();
  void advance();
  bool run_deferred_scripts();
  void fire_load_event();
  void update_readiness(const char* state);

  js::Realm& realm_;
  Stage stage_ = Stage::Loaded;
  loop::TaskHandle next_stage_;
  std::shared_ptr<DocumentParser> parser_;
  std::deque<js::Ref<ScriptElement>> deferred_scripts_;
  std::deque<js::Ref<ScriptElement>> in_order_scripts_;
  std::vector<js::Ref<ScriptElement>> async_scripts_;
  int load_delays_ = 0;
  int script_blocks_ = 0;
  std::function<void()> on_loaded_;
};

}  // namespace taskwheel::html
