// No command destroys a file by writing its output.
#include <doctest/doctest.h>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

struct Outputs : Workspace {
  Outputs() {
    write("a.html", "<p>a<script>console.log('ran')</script>");
    write("b.html", "<p>b");
  }

  /// Gives what the command printed.
  std::string check_refused(const std::string& arguments, const std::string& file, const std::string& cause) const {
    CAPTURE(arguments);
    const std::string before = read(file);
    const Outcome outcome = taskwheel(arguments);
    CHECK(outcome.err == "taskwheel: will not write " + file + ": " + cause + "\n");
    CHECK(outcome.status == 2);
    CHECK(read(file) == before);
    return outcome.out;
  }
};

TEST_CASE_FIXTURE(Outputs, "no output replaces the program or its steps, under any name, and nothing runs first") {
  write("empty.steps", "");
  REQUIRE(shell("mkdir d; ln -s a.html soft; ln a.html hard; ln -s . here").status == 0);
  for (const std::string file : {"a.html", "d/../a.html", "soft", "hard", "here/a.html", "empty.steps"}) {
    for (const char* option : {"run --screenshot '", "open --screenshot '", "run --step 'screenshot ",
                               "explain --html '", "explain --perfetto '", "explore --step 'screenshot "})
      CHECK(check_refused(option + file + "' a.html --steps empty.steps", file, "the run reads that file") == "");
  }
  write("empty.js", "");
  check_refused("run - --screenshot empty.js <empty.js", "empty.js", "the run reads that file");
  CHECK(taskwheel("run b.html --screenshot /dev/stdout >>b.html").status == 2);
  CHECK(read("b.html") == "<p>b");
}

TEST_CASE_FIXTURE(Outputs, "no output replaces a file that is loaded, even after the step that would") {
  REQUIRE(taskwheel("run b.html --screenshot logo.png").status == 0);
  write("img.html", "<img src=logo.png>");
  write("css.html", "<p style='background: url(logo.png)'>p");
  write("late.js", "setTimeout(() => fetch('logo.png'), 1000)");
  write("worker.js", "new Worker('late.js')");
  for (const std::string program : {"img.html", "css.html", "late.js", "worker.js"}) {
    check_refused("run --screenshot logo.png " + program, "logo.png", "the run reads that file");
    check_refused("run --step 'screenshot logo.png' " + program, "logo.png", "the run reads that file");
  }
  REQUIRE(taskwheel("explain b.html --perfetto t.json").status == 0);
  write("node.js", "require('fs').readFileSync('t.json')");
  check_refused("explain --host node node.js --perfetto t.json", "t.json", "the run reads that file");
}

TEST_CASE_FIXTURE(Outputs, "no output replaces a file of another kind, whatever its name") {
  write("notes.png", "my notes");
  write("data.json", "{\"events\": []}");
  write("mine.html", "<!doctype html><title>taskwheel</title>");
  check_refused("run a.html --screenshot notes.png", "notes.png", "the file that is there is not a PNG picture");
  check_refused("explain a.html --perfetto data.json", "data.json", "the file that is there is not a trace");
  for (const std::string page : {"a.html", "mine.html"})
    check_refused("explain --html " + page + " b.html", page,
                  "the file that is there is not a page that explain wrote");
}

TEST_CASE_FIXTURE(Outputs, "two outputs cannot go to one file") {
  const std::string cause = "another output goes to the same file";
  std::filesystem::create_symlink("out", folder / "link");
  check_refused("explain a.html --html out --perfetto ./out", "./out", cause);
  check_refused("explain a.html --screenshot out --html link", "link", cause);
  check_refused("run a.html --step 'screenshot out' --screenshot out", "out", cause);
  CHECK(!std::filesystem::exists(folder / "out"));
  check_refused("run a.html --screenshot out >out", "out", "the console's output goes to the same file");
}

TEST_CASE_FIXTURE(Outputs, "earlier outputs, empty files and streams are written") {
  const std::string options = " --html h --perfetto t --screenshot p --step 'screenshot s'";
  for (const char* file : {"h", "t", "p", "s"}) write(file, "");
  REQUIRE(taskwheel("explain a.html" + options).status == 0);
  for (const char* file : {"h", "t", "p", "s"}) write(std::string(file) + ".old", read(file));
  CHECK(taskwheel("explain b.html" + options).status == 0);
  for (const char* file : {"h", "t", "p", "s"}) CHECK(read(file) != read(std::string(file) + ".old"));

  CHECK(taskwheel("run a.html --screenshot /dev/stdout").out == "ran\n" + read("p.old"));
  CHECK(shell("mkfifo f; taskwheel run b.html --screenshot f & cat f").out == read("p"));
  CHECK(taskwheel("explain b.html --html /dev/null --perfetto /dev/null").status == 0);
  // A step that fails later does not lose the picture.
  CHECK(taskwheel("run a.html --step 'screenshot s' --step 'click #gone'").status == 2);
  CHECK(read("s") == read("s.old"));
}

// Users keep these pages, so this is how the first release began one, whatever today's does.
TEST_CASE_FIXTURE(Outputs, "a stepper from the first release is written over") {
  write("old.html", R"(<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>taskwheel</title>
<style>)");
  CHECK(taskwheel("explain a.html --html old.html").status == 0);
}

TEST_CASE_FIXTURE(Outputs, "a test case's screenshots and recording have the same guard") {
  write("notes.txt", "mine");
  write("t/shot.js", "");
  write("t/shot.steps", "screenshot notes.txt");
  write("t/linked.js", "console.log('a')");
  std::filesystem::create_symlink("../notes.txt", folder / "t/linked.expected");
  write("t/self.js", "fetch('self.expected').then(() => console.log('a'))");
  write("t/self.expected", "b\n");
  CHECK(taskwheel("test t --update --quiet").out == R"(FAIL t/linked.js
    will not write t/linked.expected: the file that is there is not a .expected file

FAIL t/self.js
    will not write t/self.expected: the run reads that file

FAIL t/shot.js
    will not write notes.txt: the file that is there is not a PNG picture

0 passed, 3 failed
)");
  CHECK(read("notes.txt") == "mine");
  CHECK(read("t/self.expected") == "b\n");

  write("a.js", "console.log('other')");
  CHECK(taskwheel("test a.html a.js --update --jobs 1").out.find("Nothing was written: a.html has the same") !=
        std::string::npos);
  CHECK(read("a.expected") == "ran\n");
}

}  // namespace
}  // namespace taskwheel::testing
