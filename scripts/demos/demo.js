// What the demos share: a log on the page and in the console, and a view of the lesson's own source.
/* exported $, log, heading, clearLog */

function $(selector) {
  return document.querySelector(selector);
}

function addElement(parent, tag, className, text) {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

/** `kind` says what is running: script, listener, microtask, task or frame. */
function log(kind, message) {
  console.log(`${kind}: ${message}`);
  const line = addElement($('#log'), 'li', kind, '');
  addElement(line, 'b', '', kind);
  addElement(line, 'span', '', message);
}

function heading(text) {
  console.log(text);
  addElement($('#log'), 'li', 'heading', text);
}

function clearLog() {
  $('#log').textContent = '';
}

document.addEventListener('DOMContentLoaded', () => {
  // Splitting at a capturing pattern leaves the matches at the odd indices.
  const pieces = $('#lesson').textContent.trim()
    .split(/(\/\/.*|'[^']*'|`[^`]*`|\b(?:async|await|const|else|for|function|if|let|new|of|return|while)\b)/);
  pieces.forEach((piece, index) => {
    const kind = piece.startsWith('//') ? 'comment' : /^['`]/.test(piece) ? 'string' : 'keyword';
    addElement($('#source'), 'span', index % 2 === 1 ? kind : '', piece);
  });
});
