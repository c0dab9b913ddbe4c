// Appended to SimCord's text.js, two of whose functions it wraps.
// page.py gives it CARD_ART: base64 pictures by emoji name.
{
  const pictures = new Map(Object.entries(CARD_ART).map(([name, base64]) => {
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

  // As in Discord, after a command's whole name a space goes on to its options, and Enter sends it.
  document.addEventListener("keydown", (event) => {
    if (![" ", "Enter"].includes(event.key) || event.target.id !== "channel-composer-input") return;
    const names = [...document.querySelectorAll(".command-entry strong")];
    const typed = names.find((name) => name.textContent === event.target.value);
    if (!typed) return;
    event.preventDefault();
    event.stopPropagation();
    typed.click();
    if (event.key !== "Enter") return;
    setTimeout(() => {
      for (const key of ["Escape", "Enter"]) { // the first shuts the list of optional options
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    }, 50);
  }, true);

  // A new message is scrolled to, and so is a picture that loads in it.
  const timeline = document.getElementById("channel-timeline");
  const showNewest = () => { timeline.scrollTop = timeline.scrollHeight; };
  const newest = () => [...timeline.querySelectorAll("article.channel-message")].at(-1);
  let newestId;
  new MutationObserver(() => {
    if (newest()?.dataset.messageId === newestId) return;
    newestId = newest()?.dataset.messageId;
    requestAnimationFrame(showNewest);
  }).observe(timeline, { childList: true, subtree: true });
  timeline.addEventListener("load", (event) => {
    if (!pictures.has(event.target.alt) && newest()?.contains(event.target)) showNewest();
  }, true);
}
