// A tab keeps its viewer and its channel across a reload. On a phone, the toolbar has only those.
{
  const viewerPicker = document.getElementById("viewer-picker");
  const channelPicker = Object.assign(node("select"), { id: "channel-picker" });
  channelPicker.ariaLabel = DEMO.channelLabel;
  channelPicker.append(...DEMO.channels.map(([id, name]) => new Option(`# ${name}`, id)));
  const control = node("label", "viewer-control");
  control.append(channelPicker);
  viewerPicker.parentElement.after(control);

  // The address is new each time the demo starts, and so are the ids.
  const chosen = JSON.parse(sessionStorage.getItem(location.hash)) ?? {};
  const remember = (choice) => {
    sessionStorage.setItem(location.hash, JSON.stringify(Object.assign(chosen, choice)));
  };
  if (chosen.target_id) channelPicker.value = chosen.target_id;
  viewerPicker.addEventListener("change", () => remember({ viewer_id: viewerPicker.value }), true);
  channelPicker.addEventListener("change", () => {
    remember({ target_id: channelPicker.value });
    location.reload();
  });

  const plainFetch = fetch;
  globalThis.fetch = (path, options) =>
    plainFetch(path, path === "/api/pages" ? { ...options, body: JSON.stringify(chosen) } : options);

  const style = new CSSStyleSheet();
  style.replaceSync(`
    @media (max-width: 760px) {
      .preview-shell { --toolbar-height: 40px; }
      .preview-toolbar { flex-wrap: nowrap; justify-content: space-between; padding: 0 10px; }
      .preview-toolbar > :not(.viewer-control), .channel-header { display: none; }
      .viewer-control select { max-width: 10rem; }
    }
  `);
  document.adoptedStyleSheets.push(style);
}
