#include "html/scripting/script_element.h"

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/fetching.h"
#include "engine/web/missing_scripts.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/parser/document_parser.h"
#include "html/scripting/import_map.h"
#include "html/scripting/lone_script.h"
#include "html/window/document_loader.h"

namespace taskwheel::html {

namespace {

/// Of the legacy `<script for event>`, only one for the window's load event runs.
bool is_for_another_event(const Element& script) {
  const auto word = [&](std::string_view name) { return ascii::lower(ascii::trim(script.attribute_or_empty(name))); };
  return script.has_attribute("for") && script.has_attribute("event") &&
         (word("for") != "window" || !ascii::is_one_of(word("event"), {"onload", "onload()"}));
}

void define_script_element(js::InterfaceBuilder& script) {
  script.attribute<&ScriptElement::is_async, &ScriptElement::set_async>("async")
      .attribute<&Node::child_text_content, &Node::set_text_content>("text");
  reflect_urls(script, {"src"});
  reflect_strings(script, {"type", "charset", "integrity", "crossOrigin", "referrerPolicy", "event", "htmlFor"});
  reflect_booleans(script, {"defer", "noModule"});
}

}  // namespace

const js::Interface ScriptElement::kInterface{"HTMLScriptElement", &HtmlElement::kInterface, &define_script_element};

ScriptElement::ScriptElement(Document& document, QualifiedName name) : HtmlElement(document, std::move(name)) {
  has_post_connection_steps_ = true;
}

void ScriptElement::mark_as_parsed(bool is_inert) {
  is_parser_inserted_ = true;
  force_async_ = false;
  already_started_ = is_inert;
}

void ScriptElement::prepare_for_parser(int line, int column) {
  line_ = line;
  column_ = column;
  prepare();
}

void ScriptElement::set_async(bool async) {
  force_async_ = false;
  set_boolean_attribute("async", async);
}

void ScriptElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  HtmlElement::attribute_changed(name, old_value, value);
  if (name == "async" && value) force_async_ = false;
  if (name == "src" && value && !old_value) post_connection_steps();
}

void ScriptElement::post_connection_steps() {
  if (is_connected() && !is_parser_inserted_) prepare();
}

void ScriptElement::cloning_steps(Element& copy) const {
  static_cast<ScriptElement&>(copy).already_started_ = already_started_;
}

std::optional<ScriptElement::Kind> ScriptElement::kind() const {
  const std::string* type = attribute("type");
  const std::string_view language = attribute_or_empty("language");
  if (type ? type->empty() : language.empty()) return Kind::Classic;
  const std::string name = ascii::lower(type ? std::string(ascii::trim(*type)) : "text/" + std::string(language));
  if (name == "module") return Kind::Module;
  if (name == "importmap") return Kind::ImportMap;
  return io::is_javascript_type(name) ? std::optional(Kind::Classic) : std::nullopt;
}

// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
void ScriptElement::prepare() {
  if (already_started_) return;
  const bool was_parser_inserted = std::exchange(is_parser_inserted_, false);
  std::string text = child_text_content();
  const std::string* source = attribute("src");
  const std::optional<Kind> known_kind = kind();
  if ((!source && text.empty()) || !is_connected() || !known_kind) {
    force_async_ |= was_parser_inserted && !has_attribute("async");
    return;
  }
  kind_ = *known_kind;
  is_parser_inserted_ = was_parser_inserted;
  already_started_ = true;
  if (!document().window || (kind_ == Kind::Classic && (has_attribute("nomodule") || is_for_another_event(*this))))
    return;

  if (!source && kind_ == Kind::ImportMap) {
    realm().run_script([&] { realm().state<ImportMap>().add(text, document().base_url()); });
    return;
  }
  if (!source) {
    js::Source script{.text = std::move(text),
                      .start = {document().url.without_fragment(), line_, column_},
                      .is_dynamic = !was_parser_inserted};
    if (kind_ == Kind::Module) {
      js::fetch_inline_module_graph(realm(), std::move(script), document().base_url().href(), on_module_graph());
    } else {
      is_ready_ = true;
      result_ = make_classic_script(std::move(script));
    }
    return schedule();
  }
  const auto url = source->empty() || kind_ == Kind::ImportMap ? std::nullopt : document().parse_url(*source);
  if (!url) {
    realm().loop().queue_task(loop::TaskSource::DomManipulation, [self = js::Ref(*this)] { self->fire("error"); });
    return;
  }
  is_external_ = true;
  kind_ == Kind::Module ? js::fetch_module_graph(realm(), url->href(), on_module_graph()) : fetch_classic_script(*url);
  schedule();
}

void ScriptElement::fetch_classic_script(const io::Url& url) {
  const std::string encoding(io::encoding_for(attribute_or_empty("charset")).value_or(document().encoding));
  web::fetch(realm(), {url}, [self = js::Ref(*this), encoding](const io::Response& response) {
    if (!response.ok()) return self->mark_as_ready(nullptr);
    std::string text = response.text(encoding);
    warn_if_garbled(self->document(), response.url, response.body, text);
    self->mark_as_ready(self->make_classic_script({std::move(text), {response.url, 1, 1}}));
  });
}

ScriptElement::Result ScriptElement::make_classic_script(js::Source source) {
  return [this, source = std::move(source)]() mutable {
    const ScopedValue current(document().current_script, js::Ref<Node>(*this));
    if (std::exchange(realm().state<LoneScript>().may_be_module, false)) return run_lone_script(std::move(source));
    realm().run_script([&] { js::evaluate_script(realm(), std::move(source)); });
  };
}

// Deviation: no browser looks at a script's syntax, but one that was pasted by itself has no tag to tell its type.
void ScriptElement::run_lone_script(js::Source source) {
  realm().run_script([&] {
    if (js::evaluate_unless_module(realm(), source)) return;
    kind_ = Kind::Module;
    is_ready_ = false;
    js::fetch_known_module_graph(realm(), source.start.url, source, on_module_graph());
    schedule();
  });
}

js::ModuleGraphCallback ScriptElement::on_module_graph() {
  return [self = js::Ref(*this)](const js::ModuleGraph& graph) {
    if (graph.status == js::ModuleGraph::Status::NotFetched) return self->mark_as_ready(nullptr);
    // The element does not trace its result, but it drops it as soon as its turn comes.
    self->mark_as_ready([&realm = self->realm(), graph] { js::run_module_graph(realm, graph); });
  };
}

void ScriptElement::schedule() {
  DocumentLoader& loader = DocumentLoader::of(document());
  if (kind_ == Kind::Classic && !is_external_) {
    const bool must_wait =
        is_parser_inserted_ && !realm().is_running_script() && loader.has_script_blocking_style_sheet();
    return must_wait ? loader.add_script(*this, DocumentLoader::Timing::BlocksParser) : execute();
  }
  loader.add_script(*this, is_async()                                         ? DocumentLoader::Timing::AsSoonAsPossible
                           : !is_parser_inserted_                             ? DocumentLoader::Timing::InOrder
                           : kind_ != Kind::Classic || has_attribute("defer") ? DocumentLoader::Timing::AfterParsing
                                                                              : DocumentLoader::Timing::BlocksParser);
}

void ScriptElement::mark_as_ready(Result result) {
  result_ = std::move(result);
  is_ready_ = true;
  DocumentLoader::of(Document::of(realm())).script_became_ready(*this);
}

void ScriptElement::execute() {
  const js::Ref self(*this);
  const Result result = std::exchange(result_, nullptr);
  // A script that moved to another document while it loaded does not run.
  if (!document().window) return;
  if (result) {
    int& ignored_writes = DocumentLoader::of(document()).ignore_destructive_writes;
    const ScopedValue ignoring(ignored_writes, ignored_writes + (is_external_ || kind_ != Kind::Classic));
    result();
  } else {
    const auto url = document().parse_url(attribute_or_empty("src"));
    realm().state<web::MissingScripts>().urls.insert(url.value_or(document().url).without_fragment());
  }
  // A lone script that has turned out to be a module has yet to run.
  if (!is_ready_) return;
  if (!result || is_external_) fire(result ? "load" : "error");
}

}  // namespace taskwheel::html
