// What must hold for every program. Each is made from a list of random numbers, which RapidCheck shrinks on a failure.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <rapidcheck.h>

#include <map>

#include "engine/web/browser_policy.h"
#include "tests/properties/test_page.h"

namespace taskwheel::testing {
namespace {

using Numbers = std::vector<std::uint16_t>;

/// Tasks and microtasks that queue, delay and cancel others, under a random schedule.
class RandomLoop {
 public:
  RandomLoop(Numbers program, Numbers schedule) : program_(std::move(program)), schedule_(std::move(schedule)) {
    for (int root = 0; root < 3; ++root) add_task(take(program_));
    loop_.run();
  }

  int out_of_order = 0;
  int early = 0;
  int with_microtasks_left = 0;
  int tasks_left = 0;

 private:
  static unsigned take(Numbers& numbers) {
    if (numbers.empty()) return 0;
    const unsigned number = numbers.back();
    numbers.pop_back();
    return number;
  }

  void act() {
    for (int action = 0; action < 3 && !program_.empty(); ++action) {
      const unsigned number = take(program_);
      if (number % 8 < 4) {
        add_task(number / 8);
      } else if (number % 8 < 6) {
        ++microtasks_left_;
        loop_.queue_microtask(loop::MicrotaskKind::QueueMicrotask, [this] {
          --microtasks_left_;
          act();
        });
      } else if (number % 8 == 6) {
        const loop::TaskHandle task = handles_[number / 8 % handles_.size()];
        tasks_left -= loop_.is_pending(task);
        loop_.cancel(task);
      } else {
        loop_.clock().advance(loop::Duration(number));
      }
    }
  }

  void add_task(unsigned number) {
    using enum loop::TaskSource;
    const loop::TaskSource source = std::array{Timer, Networking, UserInteraction, PortMessage, Idle}[number % 5];
    const loop::Time deadline = loop_.clock().now() + std::chrono::milliseconds(source == Timer ? number / 5 % 4 : 0);
    loop::Job steps = [this, source, turn = std::pair(deadline, handles_.size())] {
      --tasks_left;
      early += loop_.clock().now() < turn.first;
      with_microtasks_left += microtasks_left_ > 0;
      out_of_order += turn < std::exchange(latest_turn_[source], turn);
      act();
    };
    ++tasks_left;
    handles_.push_back(source == Timer ? loop_.queue_task_at(source, deadline, std::move(steps))
                                       : loop_.queue_task(source, std::move(steps)));
  }

  Numbers program_;
  Numbers schedule_;
  loop::EventLoop loop_{{.policy = std::make_unique<web::BrowserPolicy>(),
                         .chooser = [this](loop::Choice, std::size_t count) { return take(schedule_) % count; }}};
  std::vector<loop::TaskHandle> handles_;
  std::map<loop::TaskSource, std::pair<loop::Time, std::size_t>> latest_turn_;
  int microtasks_left_ = 0;
};

void check_loop(int RandomLoop::*faults) {
  CHECK(rc::check([faults](const Numbers& program, const Numbers& schedule) {
    const int count = RandomLoop(program, schedule).*faults;
    RC_ASSERT(count == 0);
  }));
}

/// `script` draws the numbers with `take()`, and logs "fine" unless it finds a fault.
void check_page(const std::string& script) {
  CHECK(rc::check([&](const Numbers& numbers) {
    const std::string start =
        fmt::format("const numbers = [{}], take = () => numbers.pop() ?? 0;", fmt::join(numbers, ","));
    RC_ASSERT(TestPage().run(start + script) == "fine\n");
  }));
}

}  // namespace

TEST_CASE("under any schedule, one source's tasks keep their order") { check_loop(&RandomLoop::out_of_order); }
TEST_CASE("under any schedule, no microtask is left when a task starts") {
  check_loop(&RandomLoop::with_microtasks_left);
}
TEST_CASE("under any schedule, no task runs before its deadline") { check_loop(&RandomLoop::early); }
TEST_CASE("under any schedule, each task runs once unless it is cancelled") { check_loop(&RandomLoop::tasks_left); }

TEST_CASE("no timer seems early to a script, by either of its clocks") {
  check_page(R"(
    const set = () => {
      for (let reads = take() % 40; reads > 0; reads--) Date.now();
      const delay = take() % 9, start = performance.now(), date = Date.now();
      setTimeout(() => {
        if (performance.now() - start < delay || Date.now() - date < delay) console.log('early by', delay);
        if (numbers.length) { set(); queueMicrotask(set); }
      }, delay);
    };
    set();
    setTimeout(console.log, 1e4, 'fine'))");
}

TEST_CASE("the tree stays consistent when listeners, observers and custom elements edit it") {
  check_page(R"(
    const pick = () => nodes[take() % nodes.length];
    const edits = [
      (a, b) => a.appendChild(b), (a, b) => a.insertBefore(b, a.firstChild), (a) => a.remove(), (a, b) => a.after(b, 'x'),
      (a, b) => a.replaceWith(b, pick()), (a, b) => a.replaceChildren(b), (a) => { a.textContent = 'y'; },
      (a) => { a.innerHTML = '<x-a id=i0></x-a>z'; }, (a) => a.normalize(), (a) => { a.id = 'i' + take() % 3; },
      (a) => a.dispatchEvent(new Event('edit', {bubbles: true})), (a, b) => a.append(b.cloneNode(true)),
      (a) => document.body.append(a), (a) => other.adoptNode(a), (a) => a.append(script()),
    ];
    function edit() {
      if (!numbers.length) return;
      try { edits[take() % edits.length](pick(), pick()); } catch (error) {
        if (!['HierarchyRequestError', 'NotFoundError', 'TypeError'].includes(error.name)) throw error;
      }
    }
    const script = () => Object.assign(document.createElement('script'), {text: 'edit()'});
    const other = document.implementation.createHTMLDocument();
    customElements.define('x-a', class extends HTMLElement {
      static observedAttributes = ['id'];
      connectedCallback() { edit(); }
      disconnectedCallback() { edit(); }
      attributeChangedCallback() { edit(); }
    });
    const nodes = ['div', 'p', 'x-a', 'x-a', 'div', 'template'].map((tag) => document.createElement(tag));
    nodes.push(document.createDocumentFragment(), new Text('t'));
    const live = document.getElementsByTagName('x-a');
    const expect = (holds, rule) => holds || console.log('broken:', rule);

    const walk = (node, root, found) => {
      expect(node.getRootNode() === root && node.isConnected === (root.nodeType === Node.DOCUMENT_NODE), 'root');
      expect(node === root || node.ownerDocument === (root.ownerDocument ?? root), 'owner');
      found.push(node);
      let previous = null, count = 0;
      for (let child = node.firstChild; child; previous = child, child = child.nextSibling) {
        expect(child.parentNode === node && child.previousSibling === previous, 'links');
        expect(node.childNodes[count++] === child, 'childNodes');
        walk(child, root, found);
      }
      expect(node.lastChild === previous && node.childNodes.length === count, 'last child');
      return found;
    };
    const check = () => {
      for (const node of nodes) if (!node.parentNode) walk(node, node, []);
      const all = walk(document, document, []), customs = all.filter((node) => node.localName === 'x-a');
      expect(live.length === customs.length && customs.every((node, at) => live[at] === node), 'live collection');
      for (const id of ['i0', 'i1']) expect(document.getElementById(id) === (all.find((node) => node.id === id) ?? null), 'id');
    };

    const observer = new MutationObserver(() => { edit(); check(); });
    for (const node of nodes) {
      observer.observe(node, {childList: true, subtree: true, attributes: true});
      node.addEventListener('edit', edit, take() % 2 === 0);
    }
    const step = () => { edit(); edit(); numbers.length ? setTimeout(step) : (check(), console.log('fine')); };
    step())");
}

}  // namespace taskwheel::testing
