// Appended to SimCord's select-drafts.js, whose one function it wraps.
// SimCord keeps a pick by the menu's position, so it would show in whichever menu came there next.
{
  const menusIn = (part) => [
    ...(part.custom_id && part.type !== 2 ? [part] : []), // 2 is a button
    ...(part.components ?? []).flatMap(menusIn),
  ];
  const identity = (menu) => JSON.stringify([menu.custom_id, menu.default_values, menu.options]);

  const initPlainDrafts = initSelectDrafts;
  initSelectDrafts = (options) => {
    const drafts = initPlainDrafts(options);
    const shown = new Map();
    const observe = (snapshot, ...rest) => {
      for (const menu of Object.values(snapshot.messages ?? {}).flatMap(menusIn)) {
        const before = shown.get(menu.control_key);
        shown.set(menu.control_key, identity(menu));
        if (before && before !== identity(menu)) drafts.reset();
      }
      drafts.observe(snapshot, ...rest);
    };
    return { ...drafts, observe };
  };
}
