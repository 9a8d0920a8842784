// Makes a package's coverage table one tab stop, with arrow keys between its marks.
'use strict';

(() => {
  const table = document.querySelector('.wheels-grid');
  if (!table) return;
  const rows = Array.from(table.querySelectorAll('tbody tr'), (row) =>
    Array.from(row.querySelectorAll('[data-coverage]'), (cell) => cell.querySelector('a')),
  );
  const links = rows.flat().filter((link) => link !== null);
  let current = links[0];
  for (const link of links) link.tabIndex = link === current ? 0 : -1;

  /** @type {Record<string, [number, number] | undefined>} */
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  /**
   * The next mark with a link. Going up or down, it is the nearest in the next row, so that no
   * mark is out of reach behind the holes.
   * @param {[number, number]} step
   */
  function neighbour([down, right]) {
    const row = rows.findIndex((marks) => marks.includes(current));
    const column = rows[row].indexOf(current);
    const marks = rows[row + down] ?? [];
    for (let away = Math.abs(right); away < marks.length; away += 1) {
      const found = right
        ? marks[column + right * away]
        : (marks[column - away] ?? marks[column + away]);
      if (found) return found;
    }
    return undefined;
  }

  table.addEventListener('focusin', ({ target }) => {
    const link = links.find((each) => each === target);
    if (!link) return;
    current.tabIndex = -1;
    current = link;
    current.tabIndex = 0;
  });

  document.addEventListener('keydown', (event) => {
    const step = steps[event.key];
    if (!step || event.target !== current || event.altKey || event.metaKey) return;
    event.preventDefault();
    neighbour(step)?.focus();
  });
})();
