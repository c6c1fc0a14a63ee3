// https://html.spec.whatwg.org/multipage/scripting.html#the-script-element
#pragma once

#include <functional>

#include "engine/io/url.h"
#include "engine/js/language/modules.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

class ScriptElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  ScriptElement(Document& document, QualifiedName name);

  /// The parser made this element. An inert one never runs.
  void mark_as_parsed(bool is_inert);
  /// The parser has reached the end tag of a script whose text starts at this place.
  void prepare_for_parser(int line, int column);

  [[nodiscard]] bool is_ready() const { return is_ready_; }
  /// https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
  void execute();

  [[nodiscard]] bool is_async() const { return force_async_ || has_attribute("async"); }
  void set_async(bool async);

 private:
  enum class Kind : std::uint8_t { Classic, Module, ImportMap };
  /// Runs the script. Empty if it could not be fetched.
  using Result = std::function<void()>;

  [[nodiscard]] std::optional<Kind> kind() const;
  void prepare();
  void fetch_classic_script(const io::Url& url);
  Result make_classic_script(js::Source source);
  void run_lone_script(js::Source source);
  js::ModuleGraphCallback on_module_graph();
  void schedule();
  void mark_as_ready(Result result);

  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  void post_connection_steps() override;
  void children_changed() override { post_connection_steps(); }
  void cloning_steps(Element& copy) const override;

  Kind kind_ = Kind::Classic;
  bool already_started_ = false;
  bool is_parser_inserted_ = false;
  bool force_async_ = true;
  bool is_external_ = false;
  bool is_ready_ = false;
  int line_ = 1;
  int column_ = 1;
  Result result_;
};

}  // namespace taskwheel::html
