#include "html/window/document_loader.h"

#include "engine/loop/event_loop.h"
#include "html/dom/document.h"
#include "html/input/ui_events.h"
#include "html/parser/document_parser.h"
#include "html/scripting/script_element.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

template <typename Scripts>
js::Ref<ScriptElement> take_first(Scripts& scripts) {
  js::Ref<ScriptElement> first = std::move(scripts.front());
  scripts.pop_front();
  return first;
}

}  // namespace

DocumentLoader& DocumentLoader::of(const Document& document) { return document.realm().state<DocumentLoader>(); }

DocumentLoader::DocumentLoader(js::Realm& realm) : realm_(realm) {}
DocumentLoader::~DocumentLoader() = default;

void DocumentLoader::start(std::string_view bytes, std::function<void()> on_loaded) {
  Document& document = Document::of(realm_);
  on_loaded_ = std::move(on_loaded);
  parser_ = std::make_shared<DocumentParser>(document, bytes);
  document.ready_state = "loading";
  stage_ = Stage::Parsing;
  queue_next_stage();
}

void DocumentLoader::add_script(ScriptElement& script, Timing timing) {
  switch (timing) {
    case Timing::BlocksParser: return parser_->block_on(script);
    case Timing::AfterParsing: deferred_scripts_.emplace_back(script); break;
    case Timing::InOrder: in_order_scripts_.emplace_back(script); break;
    case Timing::AsSoonAsPossible: async_scripts_.emplace_back(script); break;
  }
}

void DocumentLoader::script_became_ready(ScriptElement& script) {
  if (std::erase(async_scripts_, &script) > 0) script.execute();
  while (!in_order_scripts_.empty() && in_order_scripts_.front()->is_ready()) take_first(in_order_scripts_)->execute();
  queue_next_stage();
}

DocumentLoader::Delay DocumentLoader::delay(int& count) {
  ++count;
  return {&count, [this](int* held) {
            if (--*held == 0) queue_next_stage();
          }};
}

void DocumentLoader::queue_next_stage() {
  if (stage_ == Stage::Loaded || realm_.loop().is_pending(next_stage_)) return;
  next_stage_ = realm_.loop().queue_task(loop::TaskSource::Parsing, [this] { advance(); });
}

/// Does what the current stage can, and moves on in a new task if it is over.
void DocumentLoader::advance() {
  switch (stage_) {
    case Stage::Parsing:
      // Held, since a script may replace the parser.
      if (const auto parser = parser_; !parser->resume() || parser != parser_) return;
      parser_.reset();
      stage_ = Stage::DeferredScripts;
      realm_.loop().perform_microtask_checkpoint();
      update_readiness("interactive");
      return queue_next_stage();
    case Stage::DeferredScripts:
      if (!run_deferred_scripts()) return;
      stage_ = Stage::Resources;
      Document::of(realm_).fire("DOMContentLoaded", web::Event::kBubbles);
      return queue_next_stage();
    case Stage::Resources:
      if (load_delays_ == 0 && async_scripts_.empty() && in_order_scripts_.empty()) fire_load_event();
      return;
    case Stage::Loaded: return;
  }
}

bool DocumentLoader::run_deferred_scripts() {
  while (!deferred_scripts_.empty()) {
    if (!deferred_scripts_.front()->is_ready() || has_script_blocking_style_sheet()) return false;
    take_first(deferred_scripts_)->execute();
  }
  return stage_ == Stage::DeferredScripts;
}

void DocumentLoader::fire_load_event() {
  stage_ = Stage::Loaded;
  update_readiness("complete");
  Window& window = Window::of(realm_);
  window.dispatch(*web::Event::create(realm_, "load"), &window.document());
  if (!on_loaded_) return;
  window.dispatch(
      *web::Event::create(realm_, "pageshow", web::Event::kBubbles | web::Event::kCancelable, kPageTransitionEvent),
      &window.document());
  std::exchange(on_loaded_, nullptr)();
}

void DocumentLoader::update_readiness(const char* state) {
  Document& document = Document::of(realm_);
  if (std::exchange(document.ready_state, state) != state) document.fire("readystatechange");
}

void DocumentLoader::open() {
  Document& document = Document::of(realm_);
  if (parser_ && parser_->has_insertion_point() && document.current_script) return;
  for (Node* node = &document; node; node = node->following(&document)) node->remove_all_event_listeners();
  document.window->remove_all_event_listeners();
  document.replace_all(nullptr);
  deferred_scripts_.clear();
  parser_ = std::make_shared<DocumentParser>(document);
  stage_ = Stage::Parsing;
  update_readiness("loading");
}

void DocumentLoader::write(std::string_view markup) {
  if (!parser_ || !parser_->has_insertion_point()) {
    if (ignore_destructive_writes > 0)
      return Window::of(realm_).warn("document.write() is ignored in a script that loads asynchronously");
    open();
  }
  const auto parser = parser_;
  parser->write(markup);
}

void DocumentLoader::close() {
  if (parser_ && parser_->close()) advance();
}

}  // namespace taskwheel::html
