// Where boxes end up. Exact sizes are checked only where they do not depend on the fonts.
#include "tests/render/rendered_page.h"

namespace taskwheel::render {
namespace {

using html::Rect;

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

TEST_CASE("a box is its border box") {
  const RenderedPage page(R"(
    <div id=a style="width: 100px; height: 20px; margin: 5px 10px; padding: 3px; border: 2px solid"></div>
    <div id=b style="width: 100px; height: 20px; padding: 3px; border: thick solid; box-sizing: border-box"></div>
    <div id=c style="height: 20px; border: 9px none"></div>)");
  CHECK(page.box("a") == Rect{10, 5, 110, 30});
  CHECK(page.box("b") == Rect{0, 40, 100, 20});
  CHECK(page.box("c") == Rect{0, 60, 800, 20});
}

TEST_CASE("percentages refer to the containing block") {
  const RenderedPage page(R"css(
    <div style="width: 50%; height: 50vh">
      <div id=half style="width: 50%; height: 10%"></div>
      <div id=calc style="width: calc(100% - 2 * 15px); height: 10px; margin: 0 auto"></div>
      <div style="float: right; width: 25%; height: 10px"></div>
      <div id=float style="float: left; width: 25%; height: 10px"></div>
    </div>)css");
  CHECK(page.box("half") == Rect{0, 0, 200, 30});
  CHECK(page.box("calc") == Rect{15, 30, 370, 10});
  CHECK(page.box("float") == Rect{0, 40, 100, 10});
}

TEST_CASE("minimum and maximum sizes apply") {
  const RenderedPage page(R"(
    <div id=max style="max-width: 200px; max-height: 10px; margin: 0 auto"><div style="height: 40px"></div></div>
    <div id=min style="width: 10px; min-width: 50px; min-height: 30px"></div>)");
  CHECK(page.box("max") == Rect{300, 0, 200, 10});
  CHECK(page.box("min") == Rect{0, 10, 50, 30});
}

TEST_CASE("margins collapse") {
  SUBCASE("through parents") {
    const RenderedPage page("<div><div style='margin: 5px 0'><div id=a style='margin: 20px 0; height: 9px'>");
    CHECK(page.box("a").y == 20);
  }
  SUBCASE("between padded siblings") {
    const RenderedPage page("<div style='padding: 5px; margin-bottom: 10px'></div><div id=a style='margin: 15px'>");
    CHECK(page.box("a").y == 25);
  }
  SUBCASE("through an empty block") {
    const RenderedPage page("<p style='height: 10px; margin: 0 0 16px'></p><div></div><p id=a style='height: 9px'>");
    CHECK(page.box("a").y == 26);
  }
  SUBCASE("but not out of a formatting context") {
    const RenderedPage page("<div id=a style='overflow: hidden'><div style='margin: 10px; height: 10px'>");
    CHECK(page.box("a") == Rect{0, 0, 800, 30});
  }
}

TEST_CASE("a float does not disturb the block before it") {
  const RenderedPage page(R"(
    <div id=before><div style="clear: both; height: 10px"></div></div>
    <div style="float: left; width: 50px; height: 50px"></div>
    <div id=right style="float: right; width: 50px; height: 20px"></div>
    <div id=after style="clear: both"></div>)");
  CHECK(page.box("before") == Rect{0, 0, 800, 10});
  CHECK(page.box("right") == Rect{750, 10, 50, 20});
  CHECK(page.box("after").y == 60);
}

TEST_CASE("absolute boxes are placed in the nearest positioned ancestor") {
  const RenderedPage page(R"css(
    <style>b { position: absolute; width: 20px; height: 10px }</style>
    <div style="position: relative; left: 10px; top: 20px; width: 190px; height: 90px; padding: 5px; border: 2px solid">
      <div style="width: 50px">
        <b id=cover style="inset: 0; width: auto; height: auto"></b>
        <b id=corner style="right: 10%; bottom: 0; height: 50%; margin: 3px"></b>
        <b id=translated style="left: 50%; top: 50%; transform: translate(-50%, -50%)"></b>
        <b id=centered style="inset: 0; margin: auto"></b>
        <b id=static style="margin: 2px"></b>
        <b id=fixed style="position: fixed; right: 0; bottom: 0"></b>
      </div>
    </div>)css");
  CHECK(page.box("cover") == Rect{12, 22, 200, 100});
  CHECK(page.box("corner") == Rect{169, 69, 20, 50});
  CHECK(page.box("translated") == Rect{102, 67, 20, 10});
  CHECK(page.box("centered") == Rect{102, 67, 20, 10});
  CHECK(page.box("static") == Rect{19, 29, 20, 10});
  CHECK(page.box("fixed") == Rect{780, 590, 20, 10});
  CHECK(page.renderer->geometry(page.index("fixed"))->is_fixed);
  CHECK_FALSE(page.renderer->geometry(page.index("cover"))->is_fixed);
}

TEST_CASE("an inline element has a box on each of its lines") {
  const RenderedPage page(R"(
    <div style="width: 60px; line-height: 30px"><a id=a style="padding: 0 4px"><b id=b>aaaa</b> bbbb cccc</a></div>)");
  const auto boxes = page.boxes("a");
  REQUIRE(boxes.size() == 3);
  CHECK(boxes[0].x == 0);
  CHECK(page.box("b").x == 4);
  CHECK(boxes[1].y - boxes[0].y == 30);
  CHECK(boxes[2].y - boxes[1].y == 30);
}

TEST_CASE("white space and breaks make lines") {
  const auto lines = [](const std::string& white_space, const std::string& text) {
    return RenderedPage("<div id=a style='width: 50px; line-height: 20px; white-space: " + white_space + "'>" + text)
               .box("a")
               .height /
           20;
  };
  CHECK(lines("normal", " a\n\n b ") == 1);
  CHECK(lines("normal", "aaaa bbbb") == 2);
  CHECK(lines("normal", "<br>a<br><br>b<br>") == 4);
  CHECK(lines("nowrap", "aaaa bbbb") == 1);
  CHECK(lines("pre", "aaaa bbbb\n\nc") == 3);
  CHECK(lines("pre-wrap", "aaaa bbbb\nc") == 3);
  CHECK(lines("pre-line", "a       b\nc") == 2);
}

TEST_CASE("Chinese text breaks between ideographs, but not before punctuation") {
  const RenderedPage page(R"(<div style="width: 70px; font-size: 20px"><span id=a>事件循环任务</span><br>
    <span id=b>微任务。</span></div>)");
  const auto widths = [&](std::string_view id) {
    std::vector<int> result;
    for (const Rect& box : page.boxes(id)) result.push_back(box.width);
    return result;
  };
  CHECK(widths("a") == std::vector{60, 60});
  CHECK(widths("b") == std::vector{40, 40});
}

TEST_CASE("what is not displayed has no box") {
  const RenderedPage page(R"(
    <p id=hidden hidden><b id=inside>a</b></p><input id=field type=hidden><dialog id=dialog>a</dialog>
    <details><summary id=summary>a</summary><p id=closed>b</p></details>
    <details open><summary>a</summary><p id=open>b</p></details>)");
  for (const char* id : {"hidden", "inside", "field", "dialog", "closed", "head"}) CHECK(page.boxes(id).empty());
  CHECK(page.box("summary").height > 0);
  CHECK(page.box("open").height > 0);
}

TEST_CASE("a root that is not displayed leaves a blank page") {
  const RenderedPage page("<style>html { display: none; background: red }</style>text");
  CHECK(page.pixel(5, 5) == 0xFFFFFF);
  CHECK(page.hit(5, 5) == "html");
}

TEST_CASE("controls have a size") {
  const RenderedPage page(R"(
    <button id=inline> OK </button><button id=block style="display: block; margin: auto">OK</button>
    <button id=sized style="width: 100px; height: 40px"></button>
    <input id=empty><input id=filled value=text><input id=box type=checkbox>)");
  CHECK(page.box("block").width == page.box("inline").width);
  CHECK(page.box("block").x == (800 - page.box("block").width) / 2);
  CHECK(page.box("sized").width == 100);
  CHECK(page.box("sized").height == 40);
  CHECK(page.box("empty").height == page.box("filled").height);
  CHECK(page.box("box").width == 13);
}

TEST_CASE("tables get the boxes that they lack") {
  const RenderedPage page(R"(
    <table style="width: 300px"><tr id=row><td style="width: 100px; height: 20px; padding: 0"><td id=cell></table>
    <div style="display: table-cell; width: 30px; height: 10px"></div>
    <div id=stray style="display: table-cell; width: 30px"></div>)");
  CHECK(page.box("row") == Rect{2, 2, 296, 20});
  CHECK(page.box("cell") == Rect{104, 2, 194, 20});
  CHECK(page.box("stray") == Rect{30, 24, 30, 10});
}

TEST_CASE("flex and grid fall back to normal flow") {
  const RenderedPage page(R"(
    <style>i { width: 50px; height: 40px }</style>
    <div style="display: flex; gap: 10px; justify-content: center"> <i></i> <i id=row></i> </div>
    <div style="display: grid; gap: 10px"> <i></i> <i id=column></i> </div>)");
  CHECK(page.box("row") == Rect{405, 0, 50, 40});
  CHECK(page.box("column") == Rect{0, 90, 50, 40});
}

TEST_CASE("the content size counts what overflows, unless it is clipped or fixed") {
  CHECK(RenderedPage("").renderer->content_size() == html::Size{800, 600});
  CHECK(RenderedPage("<div style='width: 900px; height: 2000px'>").renderer->content_size() == html::Size{900, 2000});
  const RenderedPage page(R"(<div style="overflow: auto; height: 10px"><div style="height: 2000px"></div></div>
    <div style="position: fixed; width: 10px; height: 2000px"></div>)");
  CHECK(page.renderer->content_size() == html::Size{800, 600});
}

TEST_CASE("elements nested too deeply are left out") {
  const RenderedPage page(repeated("<div>", 200) + "<p id=shown>" + repeated("<span>", 2000) + "<b id=deep>text");
  CHECK(page.boxes("shown").size() == 1);
  CHECK(page.boxes("deep").empty());
}

TEST_CASE("hit testing follows painting order") {
  const RenderedPage page(R"(
    <style>div { position: absolute; top: 0; height: 50px }</style>
    <div id=high style="z-index: 9; width: 10px"></div>
    <div id=parent style="width: 40px"><div id=child style="z-index: 5; width: 20px"></div></div>
    <div id=sealed style="z-index: 1; width: 0"><div id=trapped style="z-index: 99; width: 30px"></div></div>
    <div id=below style="z-index: -1; width: 70px; height: 100px"></div>
    <p id=flow style="margin: 0; width: 50px; height: 50px"></p>)");
  CHECK(page.hit(9, 5) == "high");
  CHECK(page.hit(10, 5) == "child");
  CHECK(page.hit(25, 5) == "trapped");
  CHECK(page.hit(35, 5) == "parent");
  CHECK(page.hit(45, 5) == "flow");
  CHECK(page.hit(55, 5) == "body");
  CHECK(page.hit(55, 75) == "below");
  CHECK(page.hit(500, 500) == "html");
  CHECK(page.hit(800, 5) == "nothing");
}

TEST_CASE("what cannot be seen or pointed at lets the pointer through") {
  const auto hit_through = [](const std::string& outer, const std::string& inner) {
    const RenderedPage page(
        "<div id=under style='height: 99px'></div><div id=outer style='position: absolute; top: 0;" + outer +
        "'><div id=inner style='width: 50px; height: 50px;" + inner + "'>");
    return page.hit(45, 45);
  };
  CHECK(hit_through("", "") == "inner");
  CHECK(hit_through("opacity: 0", "") == "inner");
  CHECK(hit_through("pointer-events: none", "") == "under");
  CHECK(hit_through("pointer-events: none", "pointer-events: auto") == "inner");
  CHECK(hit_through("visibility: hidden", "") == "under");
  CHECK(hit_through("visibility: hidden", "visibility: visible") == "inner");
  CHECK(hit_through("", "border-radius: 50%") == "outer");
  CHECK(hit_through("overflow: hidden; height: 20px", "") == "under");
  CHECK(hit_through("overflow: hidden; height: 20px", "position: fixed") == "inner");
}

TEST_CASE("text and generated content belong to their element") {
  const RenderedPage page("<style>#c::before { content: 'before' }</style><p id=p>a <b id=b>bold</b> <i id=c></i>");
  for (const char* id : {"b", "c"}) CHECK(page.hit(page.box(id).x + 3, page.box(id).y + 8) == id);
  CHECK(page.hit(400, page.box("b").y + 8) == "p");
}

TEST_CASE("scrolling moves everything but fixed boxes") {
  const RenderedPage page(R"(
    <div id=fixed style="position: fixed; top: 0; width: 10px; height: 10px; background: red"></div>
    <div style="height: 1000px"></div><div id=far style="height: 1000px; background: blue"></div>)");
  CHECK(page.hit(5, 5, {0, 1000}) == "fixed");
  CHECK(page.hit(15, 5, {0, 1000}) == "far");
  CHECK(page.pixel(5, 5, {0, 1000}) == 0xFF0000);
  CHECK(page.pixel(15, 5, {0, 1000}) == 0x0000FF);
}

}  // namespace
}  // namespace taskwheel::render
