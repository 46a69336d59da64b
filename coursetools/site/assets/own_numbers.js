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
      if (!options) continue;
      // Replacing the options closes a menu that the reader has just opened, so do it only if they differ.
      const present = [...menu.options].map(({ value, text }) => [value, text]);
      if (JSON.stringify(options) === JSON.stringify(present)) continue;
      const chosen = menu.value;
      menu.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
    }
  }

  /** Whether an edit of the pasted text mends the same table: one typed character, or a partial deletion. */
  function isCorrection({ inputType = "", data, target }) {
    if (inputType.startsWith("delete")) return target.value.trim() !== "";
    return inputType === "insertText" && data?.length === 1;
  }

  function setUp(form) {
    const answer = form.querySelector(".answer");
    const takesColumns = form.name === "columns";
    const say = (words, className = "aside") => answer.replaceChildren(element("p", { className }, words));
    let version = 0; // of the fields: a reply to an earlier one is dropped
    let pause;
    let hasTable = false;
    let columnNames; // of the table that the menus' choices are about

    function resetMenus(selector) {
      for (const menu of form.querySelectorAll(selector)) menu.selectedIndex = 0;
    }

    function show(reply) {
      if (takesColumns) showTable(form, reply);
      if (reply.problem) return say(reply.problem, "problem");
      if (reply.prompt) return say(reply.prompt, "prompt");
      const cautions = reply.cautions.map((words) => element("p", { className: "problem" }, words));
      answer.replaceChildren(...cautions, ...reply.sentences.map(sentenceBox));
    }

    /** Remember the names of the reply's columns, and say whether they replace others. */
    function columnsChanged({ preview: [names] }) {
      if (!names) return false;
      const before = columnNames;
      columnNames = JSON.stringify(names);
      return before !== undefined && before !== columnNames;
    }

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
      if (typeof reply === "string") {
        // Python gave no reply, and this word says why.
        show({ problem: WHY_NOT[reply] });
      } else if (columnsChanged(reply)) {
        // The choices were about other columns. "comma" stays, since it decides what the columns are.
        resetMenus("select.offered:not([name=comma])");
        calculate();
      } else {
        show(reply);
      }
    }

    /** No choice outlives its table, even if the next one has the same columns. */
    function onPastedText(event) {
      if (hasTable && !isCorrection(event)) {
        resetMenus("select");
        columnNames = undefined;
      }
      hasTable = event.target.value.trim() !== "";
    }

    function load(example) {
      form.reset();
      hasTable = takesColumns;
      columnNames = undefined;
      for (const menu of form.querySelectorAll("select.offered")) {
        menu.replaceChildren(new Option("", ""), new Option("", example[menu.name] ?? "")); // until Python offers its options
      }
      for (const [name, value] of Object.entries(example)) form.elements[name].value = value;
      calculate();
    }

    form.addEventListener("focusin", Python.start, { once: true });
    form.elements.pasted?.addEventListener("input", onPastedText);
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
