// The input of web-platform-tests' testdriver.js, so that one page can be tested here and in browsers.
// https://web-platform-tests.org/writing-tests/testdriver.html
(function (/** @type {any} */ global) {
  'use strict';

  /** https://w3c.github.io/webdriver/#keyboard-actions @type {Record<string, string>} */
  const keyNames = {
    '\uE003': 'Backspace', '\uE004': 'Tab', '\uE006': 'Enter', '\uE007': 'Enter', '\uE00C': 'Escape',
    '\uE00D': 'Space', '\uE00E': 'PageUp', '\uE00F': 'PageDown', '\uE010': 'End', '\uE011': 'Home',
    '\uE012': 'ArrowLeft', '\uE013': 'ArrowUp', '\uE014': 'ArrowRight', '\uE015': 'ArrowDown', '\uE017': 'Delete',
    '\n': 'Enter',
  };
  /** @type {Record<string, string>} */
  const modifierNames = { '\uE008': 'Shift', '\uE009': 'Control', '\uE00A': 'Alt', '\uE03D': 'Meta' };
  const releaseModifiers = '\uE000';

  global.test_driver = Object.assign(global.test_driver ?? {}, {
    /** @param {Element} element */
    click: (element) => global.taskwheel.click(element),

    /** @param {HTMLElement} element @param {string} keys */
    async send_keys(element, keys) {
      element.focus();
      /** @type {string[]} */
      let held = [];
      for (const key of keys) {
        if (key === releaseModifiers) held = [];
        else if (key in modifierNames) held.push(modifierNames[key]);
        else if (key in keyNames || held.length > 0)
          await global.taskwheel.press([...held, keyNames[key] ?? key].join('+'));
        else await global.taskwheel.type(key);
      }
    },
  });
})(self);
