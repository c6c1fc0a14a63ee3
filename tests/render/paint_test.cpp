// What the pixels are, and saving them.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "engine/io/output_file.h"
#include "tests/render/rendered_page.h"

namespace taskwheel::render {
namespace {

constexpr std::uint32_t kWhite = 0xFFFFFF;
constexpr std::uint32_t kRed = 0xFF0000;
constexpr std::uint32_t kBlue = 0x0000FF;

/// 40 by 20: red on the left and blue on the right.
const std::map<std::string, std::string> kFlagFile{{"flag.svg", R"(<svg width="40" height="20">
  <rect width="20" height="20" fill="red"/><rect x="20" width="20" height="20" fill="blue"/></svg>)"}};

RenderedPage square(const std::string& style, const std::string& contents = "") {
  return RenderedPage("<div style='box-sizing: border-box; width: 100px; height: 100px;" + style + "'>" + contents,
                      kFlagFile);
}

std::vector<std::uint32_t> look_of(const std::string& markup) {
  return RenderedPage("<div id=a style='width: 200px; height: 60px'>" + markup).look("a");
}

/// How many different pictures these make.
std::size_t distinct_looks(std::initializer_list<std::string> markups) {
  std::set<std::vector<std::uint32_t>> looks;
  for (const std::string& markup : markups) looks.insert(look_of(markup));
  return looks.size();
}

class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path); }
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("taskwheel-png-" + std::to_string(getpid()));
};

TEST_CASE("the body's background covers the viewport, unless the root has its own") {
  CHECK(RenderedPage("<body style='background: red'>").pixel(799, 599) == kRed);
  const RenderedPage page("<html style='background: blue'><body style='background: red; height: 9px'>");
  CHECK(page.pixel(5, 5) == kRed);
  CHECK(page.pixel(5, 50) == kBlue);
}

TEST_CASE("each border has its colour, which defaults to the text's") {
  const auto page = square("color: blue; border: 10px solid; border-left-color: red");
  CHECK(page.pixel(9, 50) == kRed);
  CHECK(page.pixel(10, 50) == kWhite);
  CHECK(page.pixel(50, 99) == kBlue);
  CHECK(page.pixel(50, 100) == kWhite);
}

TEST_CASE("a dashed border has gaps") {
  const auto page = square("border-top: 2px dashed red");
  CHECK(page.pixel(3, 0) == kRed);
  CHECK(page.pixel(9, 0) == kWhite);
}

TEST_CASE("rounded corners are anti-aliased and clip what overflows") {
  const auto page = square("border-radius: 50%; overflow: hidden", "<div style='height: 200px; background: red'>");
  CHECK(page.pixel(50, 50) == kRed);
  CHECK(page.pixel(5, 5) == kWhite);
  CHECK(page.pixel(50, 150) == kWhite);
  const std::uint32_t edge = page.pixel(14, 14);
  CHECK(edge > kRed);
  CHECK(edge < kWhite);
}

TEST_CASE("opacity and visibility apply to descendants") {
  const std::string child = "<div style='height: 50px; background: black'>";
  CHECK(square("opacity: 0.2", child).pixel(5, 5) == 0xCCCCCC);
  CHECK(square("visibility: hidden", child).pixel(5, 5) == kWhite);
}

TEST_CASE("gradients run in their direction") {
  const auto page = square("background: linear-gradient(to right, red 20%, blue 80%)");
  CHECK(page.pixel(10, 50) == kRed);
  CHECK(page.pixel(90, 50) == kBlue);
  CHECK((page.pixel(50, 50) >> 16) == doctest::Approx(127).epsilon(0.05));
  CHECK(square("background: linear-gradient(0deg, red 50%, blue 50%)").pixel(50, 90) == kRed);
}

TEST_CASE("shadows and outlines lie outside the box") {
  const auto page = square("box-shadow: 20px 0 red; outline: 2px solid blue");
  CHECK(page.pixel(50, 50) == kWhite);
  CHECK(page.pixel(101, 50) == kBlue);
  CHECK(page.pixel(110, 50) == kRed);
}

TEST_CASE("images are read once, and keep their proportions") {
  RenderedPage page("<img id=a src=flag.svg width=80 style='display: block'><img id=b src=missing.png alt=text>",
                    kFlagFile);
  CHECK(page.box("a") == html::Rect{0, 0, 80, 40});
  CHECK(page.pixel(10, 20) == kRed);
  CHECK(page.pixel(70, 20) == kBlue);
  CHECK(page.box("b").width > 0);
  page.lay_out();
  CHECK(page.requests.size() == 2);
}

TEST_CASE("an image with too many pixels is broken, and is not decoded") {
  RenderedPage page("<img id=a src=huge.svg>",
                    {{"huge.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9000' height='9000'></svg>"}});
  CHECK(page.box("a").width < 100);
}

TEST_CASE("background images repeat, move and scale") {
  CHECK(square("background: url(flag.svg)").pixel(70, 70) == kBlue);
  const auto placed = square("background: url(flag.svg) no-repeat right bottom");
  CHECK(placed.pixel(70, 90) == kRed);
  CHECK(placed.pixel(50, 90) == kWhite);
  CHECK(square("background: url(flag.svg) 0 0 / cover").pixel(70, 70) == kRed);
}

TEST_CASE("text is drawn in its colour") {
  CHECK(std::ranges::count(look_of("<b style='color: red; font-size: 40px'>Hi"), kRed) > 100);
}

TEST_CASE("each text style looks different") {
  CHECK(distinct_looks(
            {"text", "<b>text", "<i>text", "<u>text", "<s>text", "<span style='font-family: monospace'>text"}) == 6);
  CHECK(look_of("<span style='text-transform: uppercase'>text") == look_of("TEXT"));
}

TEST_CASE("characters that a font lacks come from another") {
  // Without a fallback, every one of these would be the same empty box.
  CHECK(distinct_looks({"事", "件", "<b>件"}) == 3);
}

TEST_CASE("lists are numbered") {
  const auto item = [](const std::string& list) { return "<ol style='margin: 0' " + list; };
  CHECK(distinct_looks({item("><li>a"), item("start=2><li>a"), item("><li style='list-style: disc'>a"),
                        item("><li style='list-style: none'>a")}) == 4);
  CHECK(look_of(item("start=2><li>a")) == look_of(item("><li value=2>a")));
}

TEST_CASE("controls show their state") {
  CHECK(distinct_looks({"<input type=checkbox>", "<input type=checkbox checked>", "<input type=radio>",
                        "<input type=radio checked>", "<input>", "<input value=a>", "<input placeholder=a>",
                        "<button>a</button>", "<button disabled>a</button>"}) == 9);
  CHECK(look_of("<input type=password value=ab>") == look_of("<input type=password value=中文>"));
  CHECK(look_of("<select><option>a<option selected>b</select>") == look_of("<select><option>b</select>"));
}

void save_png(const html::Picture& picture, const std::string& path) { io::write_file(path, to_png(picture)); }

TEST_CASE("a saved picture loads with the same pixels") {
  const TemporaryFolder folder;
  const html::Picture picture = square("background: linear-gradient(red, blue)", "text").renderer->paint({}, {});
  save_png(picture, folder.path / "page.png");

  std::ifstream file(folder.path / "page.png", std::ios::binary);
  const RenderedPage page("<img src=page.png style='display: block'>",
                          {{"page.png", {std::istreambuf_iterator(file), {}}}});
  CHECK(page.renderer->paint({}, {}).pixels == picture.pixels);
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("a picture that cannot be saved names the cause") {
  const TemporaryFolder folder;
  const html::Picture picture{{1, 1}, {0xFF000000}};
  const std::string path = folder.path / "missing" / "page.png";
  CHECK_THROWS_WITH(save_png(picture, path), ("cannot write " + path + ": No such file or directory").c_str());
  CHECK_THROWS_WITH(save_png(picture, "/dev/full"), "cannot write /dev/full: No space left on device");
}

}  // namespace
}  // namespace taskwheel::render
