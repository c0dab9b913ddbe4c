
// Appended to the page's own script, whose `state` it reads. A timestamp that shows no year is a countdown.
(() => {
  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  function countDown() {
    for (const stamp of document.querySelectorAll("time.discord-timestamp[datetime]")) {
      if (/\d{4}/.test(stamp.textContent)) continue;
      const seconds = (Date.parse(stamp.dateTime) - Date.now()) / 1000;
      const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
      const text = new Intl.RelativeTimeFormat(state.profile.locale).format(Math.round(seconds / size), unit);
      if (stamp.textContent !== text) stamp.textContent = text;
    }
  }
  new MutationObserver(countDown).observe(document.body, { childList: true, subtree: true });
  setInterval(countDown, 250);
})();
