// Which declarations win, and what becomes of CSS that we do not understand.
#include <random>

#include "tests/render/rendered_page.h"

namespace taskwheel::render {
namespace {

/// The width of an element that is 800 pixels wide unless the style sheet says otherwise.
int width_with(const std::string& css, std::map<std::string, std::string> files = {}) {
  return RenderedPage("<style>" + css + "</style><main><p id=p class='x\ny' lang=en></main>", std::move(files))
      .box("p")
      .width;
}

std::uint32_t color_of(const std::string& value) {
  return RenderedPage("<div style='height: 9px; color: teal; background: #111; background-color: " + value + "'>")
      .pixel(4, 4);
}

TEST_CASE("the cascade orders by importance, specificity and position") {
  CHECK(width_with("#p { width: 1px } .x { width: 2px } p { width: 3px }") == 1);
  CHECK(width_with(".x { width: 1px } .y { width: 2px }") == 2);
  CHECK(width_with("p { width: 1px !important } #p { width: 2px }") == 1);
  CHECK(width_with("main\n> p[lang='en']:first-child:empty { WIDTH: 4PX }") == 4);
  CHECK(RenderedPage("<style>#p { width: 1px }</style><p id=p style='width: 2px'>").box("p").width == 2);
  CHECK(RenderedPage("<style>* { margin: 0 }</style><blockquote id=a>").box("a").x == 0);
}

TEST_CASE("lengths are resolved") {
  CHECK(width_with("html { font-size: 10px } p { width: 3rem }") == 30);
  CHECK(width_with("p { width: 2em; font: bold 150%/2 'No Such Font', serif }") == 48);
  CHECK(width_with("p { width: 10vw }") == 80);
  CHECK(width_with("p { width: calc((100% - 1in) / 2) }") == 352);
  CHECK(width_with("p { width: clamp(10px, 50vw, 99px) }") == 99);
  CHECK(width_with("main { width: 50% } p { width: inherit }") == 200);
}

TEST_CASE("custom properties inherit and fall back") {
  CHECK(width_with(":root { --a: 5px; --b: calc(var(--a) * 2) } p { width: var(--b) }") == 10);
  CHECK(width_with("p { width: var(--late) } p { --late: 6px }") == 6);
  CHECK(width_with("p { width: var(--missing, 7px) }") == 7);
  CHECK(width_with("p { --a: var(--a) var(--a); width: 1px; width: var(--a) }") == 800);
}

TEST_CASE("unsupported CSS is skipped without harming what follows") {
  CHECK(width_with("p { width: 5px; width: anchor-size(width); width: -1px; zoom: 2 }") == 5);
  CHECK(width_with("@keyframes k { from { width: 1px } to { width: 2px } } p { width: 5px }") == 5);
  CHECK(width_with("p { width: 5px } p:has(a), p:lang(fr), p::selection { width: 1px }") == 5);
  CHECK(width_with("p::before { content: '}/*' } /* } */ p { background: url(a/*;); width: 5px }") == 5);
  CHECK(width_with("p { width: 5px; /* never closed") == 5);
}

TEST_CASE("nested rules and layers apply") {
  CHECK(width_with("main { color: red; p { width: 1px; &.x { width: 2px } } }") == 2);
  CHECK(width_with("@layer base { p { @media (min-width: 1px) { width: 3px } } }") == 3);
}

TEST_CASE("media queries describe a light screen") {
  const auto matches = [](const std::string& query) {
    return width_with("@media " + query + " { p { width: 1px } }") == 1;
  };
  for (const char* query :
       {"screen and (min-width: 800px)", "(width < 60em)", "print, (max-height: 600px)", "not print"}) {
    CHECK_MESSAGE(matches(query), std::string(query));
  }
  for (const char* query : {"print", "(max-width: 799px)", "(prefers-color-scheme: dark)", "(no-such-feature)"}) {
    CHECK_MESSAGE(!matches(query), std::string(query));
  }
}

TEST_CASE("a new viewport or style sheet takes effect at the next layout") {
  RenderedPage page("<style>@media (max-width: 500px) { p { width: 1px } }</style><p id=p>");
  page.snapshot.viewport.width = 400;
  page.lay_out();
  CHECK(page.box("p").width == 1);
  page.snapshot.style_sheets.push_back({"p { width: 2px }"});
  page.lay_out();
  CHECK(page.box("p").width == 2);
}

TEST_CASE("imports go through the reader, each relative to its own sheet") {
  const RenderedPage page("<style>@import 'css/a.css'; @import url(print.css) print;</style><p id=p>",
                          {{"css/a.css", "@import url('b.css');"}, {"b.css", "@import 'b.css'; p { width: 9px }"}});
  CHECK(page.box("p").width == 9);
  CHECK(page.requests ==
        std::vector<std::string>{"css/a.css from http://site/index.html", "b.css from http://site/css/a.css"});
}

TEST_CASE("colours are read in every common form") {
  CHECK(color_of("#a1b2c3") == 0xA1B2C3);
  CHECK(color_of("#F80") == 0xFF8800);
  CHECK(color_of("#00000000") == 0xFFFFFF);
  CHECK(color_of("Tomato") == 0xFF6347);
  CHECK(color_of("rgb(1, 2, 3)") == 0x010203);
  CHECK(color_of("rgb(0 0 0 / 20%)") == 0xCCCCCC);
  CHECK(color_of("hsl(210deg 100% 40%)") == 0x0066CC);
  CHECK(color_of("currentColor") == 0x008080);
  CHECK(color_of("not-a-colour") == 0x111111);
}

TEST_CASE("the state of an element selects it") {
  RenderedPage page(R"(<style>
    div:hover { width: 1px } div:active { height: 2px } div:focus-within { margin-left: 3px }
    input:focus { width: 4px } :checked + p { width: 5px } :disabled { display: none }
    </style><div id=div><input id=input type=checkbox><p id=p></p><button id=off disabled></button></div>)");
  CHECK(page.box("div").width == 800);
  CHECK(page.boxes("off").empty());

  auto& input = page.node("input");
  input.hovered = input.active = input.focused = input.checked = true;
  page.lay_out();
  CHECK(page.box("div") == html::Rect{3, 0, 1, 2});
  CHECK(page.box("input").width == 4);
  CHECK(page.box("p").width == 5);
}

TEST_CASE("the cursor is inherited") {
  const RenderedPage page("<a href=x><b id=link>a</b></a><input id=field><p id=plain>");
  CHECK(page.renderer->cursor(page.index("link")) == html::Cursor::Pointer);
  CHECK(page.renderer->cursor(page.index("field")) == html::Cursor::Text);
  CHECK(page.renderer->cursor(page.index("plain")) == html::Cursor::Default);
}

TEST_CASE("mangled style sheets still give a picture") {
  const std::string original = R"css(
    @media (min-width: 1px) { a[href$="x"]:not(.b)::after { content: "\2714 " attr(href); display: table-cell } }
    li:nth-child(2n+1) ~ li { float: left; width: calc(50% - 1em); margin: -1px 99999px; list-style: upper-roman }
    td { position: absolute; inset: 10% auto; font: italic 30px/0.1 serif; border: 4px dotted; border-radius: 50% }
    b { display: inline-table; box-shadow: 0 1px 9px red; background: linear-gradient(to left, red 5%, #00f8) }
    ul > * { display: table-row; overflow: hidden; transform: translate(1px, 90%); --v: 1px; padding: var(--v) })css";
  RenderedPage page("<ul><li>a<li><b>b <a href=x>c</a></b><li>d</ul><table><tr><td>e<td><input value=f></table>");
  page.snapshot.viewport = {60, 40};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string css = original;
    for (int edit = 0; edit < 6; ++edit) {
      const std::size_t at = random() % css.size();
      const char replacement = original[random() % original.size()];
      css.replace(at, random() % 3, 1, replacement);
    }
    CAPTURE(css);
    page.snapshot.style_sheets = {{css}};
    page.lay_out();
    REQUIRE(page.renderer->paint({}, {}).pixels.size() == 2400);
  }
}

}  // namespace
}  // namespace taskwheel::render
