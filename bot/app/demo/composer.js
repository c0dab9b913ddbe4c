// The message box. A line that is sent as plain text is read by command_line.py.
{
  const form = document.getElementById("channel-composer");
  const box = document.getElementById("channel-composer-input");
  let commands = [];

  const translate = (entry) => {
    const local = DEMO.commands[entry.path.join(" ")];
    entry.invocation = local.invocation;
    entry.description = local.description ?? entry.description;
    for (const option of entry.options) {
      option.label = local.options[option.name].label;
      option.description = local.options[option.name].description ?? option.description;
    }
  };
  const named = (text) => commands.find((entry) => `/${entry.invocation}` === text);
  const showNotice = (notice) => form.before(node("p", "composer-reply demo-notice", notice));
  const hideNotice = () => document.querySelector(".demo-notice")?.remove();

  const plainFetch = fetch;
  globalThis.fetch = async (path, ...rest) => {
    const response = await plainFetch(path, ...rest);
    if (path === "/api/commands" && response.ok) {
      const catalog = await response.json();
      commands = catalog.entries;
      commands.forEach(translate);
      return Response.json(catalog);
    }
    if (path === "/api/action" && response.ok) {
      const { notice, askFor } = await response.clone().json();
      hideNotice();
      if (askFor) askForOptions(askFor, notice);
      else if (notice) showNotice(notice);
    }
    return response;
  };
  form.addEventListener("input", hideNotice);

  // SimCord shows an option by the name that it sends.
  new MutationObserver(() => {
    const options = named(form.querySelector(".command-chip")?.textContent)?.options ?? [];
    const labels = ".command-pill-label, .command-context-name, .command-suggestion-label";
    for (const label of form.querySelectorAll(labels)) {
      const option = options.find(({ name }) => name === label.textContent);
      if (option && option.label !== option.name) label.textContent = option.label;
    }
  }).observe(form, { childList: true, subtree: true });

  const write = (line) => {
    form.querySelector(".command-context-close")?.click();
    box.value = line;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const pick = (name) => {
    const listed = [...form.querySelectorAll(".command-entry strong")];
    listed.find((entry) => entry.textContent === name)?.click();
  };
  const askForOptions = (name, notice) => {
    if (simcordPreview.pendingAction) return void setTimeout(askForOptions, 50, name, notice);
    write(name);
    pick(name);
    showNotice(notice);
  };
  const press = (key) => {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  };

  document.getElementById("channel-timeline").addEventListener("click", (event) => {
    const path = event.target.closest(".command-mention")?.textContent.slice(1);
    if (!path) return;
    const name = `/${DEMO.commands[path]?.invocation ?? path}`;
    write(name);
    pick(name);
  });

  // Discord asks for suggestions as soon as a field is entered. SimCord waits for a key.
  form.addEventListener("focusin", ({ target }) => {
    const isUntouched = target.matches(".command-option-input:not([aria-invalid=true])") && !target.value;
    const options = named(form.querySelector(".command-chip")?.textContent)?.options ?? [];
    if (isUntouched && options.find(({ name }) => name === target.dataset.option)?.autocomplete) {
      target.dispatchEvent(new Event("input"));
    }
  });

  // SimCord drops what is sent while it asks for suggestions, so Enter waits for them.
  const send = () => {
    if (simcordPreview.pendingAction) return void setTimeout(send, 50);
    press("Escape"); // shuts any list, from which Enter would choose
    press("Enter");
  };

  let isChoosing = false;
  form.addEventListener("keydown", (event) => {
    if (!event.isTrusted || event.isComposing) return;
    const wasChoosing = isChoosing;
    isChoosing = event.key.startsWith("Arrow");
    const command = named(form.querySelector(".command-chip")?.textContent ?? box.value);
    const option = command?.options.find(({ name }) => name === event.target.dataset.option);
    const needsOptions = command?.options.some(({ required }) => required);
    const hasFile = event.target.matches(".command-file-choose:has(~ .command-file-remove)");
    const isText = option?.type === "string" && !option.choices.length;

    if (event.key === " " && event.target === box && needsOptions) {
      pick(box.value);
    } else if (event.key !== "Enter" || event.shiftKey || wasChoosing) {
      return;
    } else if (event.target === box ? !needsOptions && (command || /\s/.test(box.value)) : isText) {
      send();
    } else if (hasFile) {
      form.querySelector(".command-chip").focus(); // on the file's button, Enter chooses again
      press("Enter");
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // Whoever types `amount:`, or goes on to a second option, is writing the whole line.
  form.addEventListener("input", (event) => {
    if (!event.target.matches(".command-option-input") || event.isComposing) return;
    const { options } = named(form.querySelector(".command-chip").textContent);
    const { value, dataset } = event.target;
    const namesOne = options.some(({ name, label }) =>
      [name, label].some((each) => new RegExp(`(^|\\s)${each}[:：]`, "i").test(value)));
    const goesOn = /\S\s/.test(value) && options.slice(1).some(({ required }) => required);
    if ((namesOne || goesOn) && dataset.option === options[0].name) {
      const filled = [...form.querySelectorAll(".command-option-input")].filter((f) => f.value);
      if (filled.length === 1) write(`${form.querySelector(".command-chip").textContent} ${value}`);
    }
  });
  form.addEventListener("compositionend", (event) => {
    event.target.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
