// Send a form's fields to Python, and show its reply. What the reader gave is only ever shown as text.
"use strict";

(() => {
  const PAUSE = 250; // milliseconds without a change, after which pasted columns are read
  const WHY_NOT = { failed: SAY.failed, crashed: SAY.could_not_compute, too_long: SAY.took_too_long };
  const { lang } = document.documentElement;
  const forms = [...document.querySelectorAll("form.own")];

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function sentenceBox([title, sentence]) {
    const words = element("p", { className: "sentence" }, sentence);
    const button = element("button", { type: "button" }, SAY.copy);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(sentence);
        button.textContent = SAY.copied;
      } catch {
        getSelection().selectAllChildren(words); // a page served without https has no clipboard
        button.textContent = document.execCommand("copy") ? SAY.copied : SAY.copy_by_hand;
      }
    });
    return element("div", { className: "result" }, element("strong", {}, title), button, words);
  }

  /** How the pasted table was read, and the menus that Python offers for it. */
  function showTable(form, { notes = [], preview = [], menus = {} }) {
    const rows = preview.map((row, line) => element("tr", {}, ...row.map((cell) => element(line ? "td" : "th", {}, cell))));
    const reading = form.querySelector(".reading");
    reading.replaceChildren(...notes.map((note) => element("p", { className: "aside" }, note)));
    if (rows.length) reading.append(element("table", {}, ...rows));
    markOverflows(reading);

    for (const menu of form.querySelectorAll("select.offered")) {
      const options = menus[menu.name];
      menu.closest("label").hidden = !options;
      const present = [...menu.options].map(({ value, text }) => [value, text]);
      if (!options || JSON.stringify(options) === JSON.stringify(present)) continue; // it may be open
      const chosen = menu.value;
      menu.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
    }
  }

  function setUp(form) {
    const answer = form.querySelector(".answer");
    const takesColumns = form.name === "columns";
    const say = (words, className = "aside") => answer.replaceChildren(element("p", { className }, words));
    let version = 0; // of the fields: a reply to an earlier one is dropped
    let pause;

    function forget() {
      version += 1;
      clearTimeout(pause);
      answer.replaceChildren();
    }

    async function calculate() {
      forget();
      const asked = version;
      const fields = Object.fromEntries([...form.elements].filter(({ name }) => name).map(({ name, value }) => [name, value]));
      say(SAY.loading);
      const reply = await Python.run({ form: form.name, fields, lang }, () => asked === version && say(SAY.running));
      if (asked !== version) return;
      if (takesColumns) showTable(form, reply);
      if (typeof reply === "string") say(WHY_NOT[reply], "problem");
      else if (reply.problem) say(reply.problem, "problem");
      else if (reply.prompt) say(reply.prompt, "prompt");
      else answer.replaceChildren(...reply.sentences.map(sentenceBox));
    }

    function load(example) {
      form.reset();
      for (const menu of form.querySelectorAll("select.offered")) menu.replaceChildren(new Option("", example[menu.name] ?? ""));
      for (const [name, value] of Object.entries(example)) form.elements[name].value = value;
      calculate();
    }

    form.addEventListener("focusin", Python.start, { once: true });
    form.addEventListener("input", () => {
      forget();
      if (takesColumns) pause = setTimeout(calculate, PAUSE);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      calculate();
    });
    for (const button of form.querySelectorAll("[data-example]")) button.addEventListener("click", () => load(JSON.parse(button.dataset.example)));
    for (const button of form.querySelectorAll("button")) button.disabled = false;
  }

  if (location.protocol === "file:") {
    for (const obstacle of document.querySelectorAll(".from-disk")) obstacle.hidden = false;
  } else {
    forms.forEach(setUp);
  }
})();
