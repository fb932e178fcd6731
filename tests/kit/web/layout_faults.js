() => {
  const faults = [], lines = [];
  const top = document.querySelector(".over, .triumph") ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [text, parent] = [walker.currentNode.data.trim(), walker.currentNode.parentElement];
    if (!text || parent.closest("svg, .unseen, noscript, script, details:not([open]) > p")) continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const box of range.getClientRects()) {
      if (box.width < 1) continue;
      const inset = box.height / 4;
      const line = { text, left: box.left + 1, right: box.right - 1, top: box.top + inset, bottom: box.bottom - inset };
      if (line.left < 0 || line.right > innerWidth) faults.push(`off the screen: ${text}`);
      for (let up = parent; up !== document.body; up = up.parentElement) {
        const frame = up.getBoundingClientRect();
        const holds = getComputedStyle(up).overflow !== "visible" || up.matches(".card, button, .top");
        if (holds && (line.right > frame.right || line.bottom > frame.bottom)) faults.push(`cut off: ${text}`);
      }
      for (const other of lines) {
        const apart = line.left >= other.right || other.left >= line.right || line.top >= other.bottom || other.top >= line.bottom;
        if (!apart) faults.push(`${text} covers ${other.text}`);
      }
      lines.push(line);
    }
  }
  return faults;
}
