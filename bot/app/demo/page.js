// Appended to SimCord's text.js, two of whose functions it wraps.
// page.py gives it DEMO: the cards' pictures, the commands' translations, the channels, and words.
{
  const pictures = new Map(Object.entries(DEMO.cards).map(([name, base64]) => {
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    return [name, URL.createObjectURL(new Blob([bytes], { type: "image/png" }))];
  }));

  const appendOtherEmoji = appendEmojiValue;
  appendEmojiValue = (parent, emoji, ...rest) => {
    if (!pictures.has(emoji?.name)) return appendOtherEmoji(parent, emoji, ...rest);
    const card = Object.assign(new Image(), { src: pictures.get(emoji.name), alt: emoji.name });
    card.style.cssText = "width: 1.65em; height: 1.65em; vertical-align: middle";
    parent.append(card);
  };

  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const countDown = (stamp) => {
    const seconds = (Date.parse(stamp.dateTime) - Date.now()) / 1000;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = new Intl.RelativeTimeFormat(stamp.lang).format(Math.round(seconds / size), unit);
    if (stamp.textContent !== text) stamp.textContent = text;
  };

  const renderStillTimestamp = renderTimestamp;
  renderTimestamp = (parent, token, options) => {
    renderStillTimestamp(parent, token, options);
    if (token.style !== "R") return;
    parent.lastChild.lang = options.locale || "en-US";
    countDown(parent.lastChild);
  };
  setInterval(() => document.querySelectorAll("time[lang]").forEach(countDown), 250);

  const style = new CSSStyleSheet();
  style.replaceSync(`
    .channel-message .command-mention { margin: 0; cursor: pointer; }
    .command-option-input { box-sizing: content-box; }
    .wrong-address { margin: 2em; font-size: 1.25em; }
  `);
  document.adoptedStyleSheets.push(style);

  const showWrongAddress = () => {
    document.getElementById("preview-shell").style.display = "none";
    document.body.append(node("p", "wrong-address", DEMO.wrongAddress));
  };
  if (!location.hash) showWrongAddress();

  // A link to a message goes to it in this page, and not to discord.com.
  const timeline = document.getElementById("channel-timeline");
  timeline.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    if (!link) return;
    event.preventDefault();
    const id = CSS.escape(link.pathname.split("/").at(-1));
    timeline.querySelector(`article[data-message-id="${id}"]`)?.scrollIntoView({ block: "nearest" });
  });

  // A button that is redrawn between a press and its release gets no click, so news waits.
  let released;
  timeline.addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel"]) {
        addEventListener(type, () => setTimeout(resolve), { once: true });
      }
      setTimeout(resolve, 2000);
    });
  }, true);

  // SimCord drops a choice made while it fetches a menu's options, so the choice waits for them.
  document.addEventListener("click", (event) => {
    const id = event.target.closest(".select-option")?.id;
    if (!id || !simcordPreview.pendingAction) return;
    event.stopPropagation();
    const choose = () => {
      if (simcordPreview.pendingAction) setTimeout(choose, 50);
      else document.getElementById(id)?.click();
    };
    choose();
  }, true);

  // New messages are followed by whoever is near the end, or has just asked for them.
  const NEAR_PIXELS = 150;
  const AT_END_PIXELS = 40;
  let answers = [];
  let newest;
  // As in Discord, whoever is at the very end stays there when a message grows.
  let height = 0;
  let isAtEnd = true;
  timeline.addEventListener("scroll", () => {
    const { scrollHeight, scrollTop, clientHeight } = timeline;
    if (scrollHeight - scrollTop - clientHeight < AT_END_PIXELS) isAtEnd = true;
    else if (scrollHeight === height) isAtEnd = false; // the reader moved, and not the messages
    height = scrollHeight;
  });
  new MutationObserver(() => {
    const previous = newest;
    newest = [...timeline.querySelectorAll("article")].at(-1);
    const below = previous?.getBoundingClientRect().bottom - timeline.getBoundingClientRect().bottom;
    const isAnswered = answers.some((id) => timeline.querySelector(`[data-message-id="${id}"]`));
    if (isAnswered) answers = [];
    if (isAnswered || isAtEnd || (newest !== previous && (!previous || below < NEAR_PIXELS))) {
      requestAnimationFrame(() => { timeline.scrollTop = timeline.scrollHeight; });
    }
  }).observe(timeline, { childList: true, subtree: true });

  const plainFetch = fetch;
  globalThis.fetch = async (path, ...rest) => {
    const response = await plainFetch(path, ...rest);
    if (path === "/api/pages" && response.status === 401) showWrongAddress();
    if (path === "/api/state") await released;
    if (path === "/api/action" && response.ok) {
      const { outcomes } = await response.clone().json();
      const sent = outcomes.filter(({ kind }) => kind !== "source_edit").map((o) => o.messageId);
      if (sent.some(Boolean)) answers = sent;
    }
    return response;
  };
}
