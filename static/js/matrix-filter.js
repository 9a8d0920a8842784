// Narrows a page's matrix tables to the values chosen in its menus. The choice is kept in the
// address. A heading, row or band says in `data-for` which values it is about.
(() => {
  'use strict';

  const AXES = ['torch', 'cuda', 'python', 'platform'];
  const bar = document.querySelector('.filters');
  if (!bar) return;
  const menus = [...bar.querySelectorAll('select')];
  const clear = bar.querySelector('button');
  const status = bar.querySelector('[role="status"]');

  /** @typedef {Map<string, string>} Choice the chosen value of each filtered axis */

  /**
   * @param {Element} parent
   * @param {string} selector
   */
  const all = (parent, selector) =>
    /** @type {HTMLTableCellElement[]} */ ([...parent.querySelectorAll(selector)]);

  /**
   * @param {Choice} choice
   * @param {string[][]} pairs axes and their values
   */
  const clashes = (choice, pairs) =>
    pairs.some(([axis, value]) => choice.has(axis) && choice.get(axis) !== value);

  /**
   * @param {Element} table
   * @returns {number} how many columns of marks are left
   */
  function fitSpans(table) {
    const columns = all(table, 'th[scope="col"][data-for]:not([hidden])').length;
    const groups = all(table, 'thead [data-span="group"]:not([hidden])').length;
    for (const cell of all(table, '[data-span]')) {
      cell.colSpan = Math.max(1, cell.dataset.span === 'all' ? columns : columns / (groups || 1));
    }
    return columns;
  }

  /**
   * @param {Element} table
   * @param {Choice} choice
   * @returns {number} how many builds are left
   */
  function filterTable(table, choice) {
    for (const part of all(table, '[data-for]')) {
      const pairs = (part.dataset.for ?? '').split(' ').map((pair) => pair.split('='));
      part.hidden = clashes(choice, pairs);
    }
    let builds = 0;
    for (const mark of all(table, '[data-combo]')) {
      const pairs = (mark.dataset.combo ?? '').split(' ').map((value, i) => [AXES[i], value]);
      const hidden = clashes(choice, pairs);
      mark.parentElement?.toggleAttribute('hidden', hidden);
      if (!hidden && mark.dataset.state === 'yes') builds++;
    }
    for (const band of all(table, 'tbody')) {
      if (!band.querySelector('tr[data-for]:not([hidden])')) band.hidden = true;
    }
    const empty = fitSpans(table) === 0 || !table.querySelector('tbody:not([hidden])');
    table.parentElement?.toggleAttribute('hidden', empty);
    return builds;
  }

  function apply() {
    const choice = new Map(menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]));
    let builds = 0;
    for (const table of document.querySelectorAll('table.matrix')) builds += filterTable(table, choice);
    clear?.toggleAttribute('hidden', choice.size === 0);
    const where = document.querySelector('.pager') ? 'on this page' : 'shown';
    if (status) status.textContent = choice.size ? `${builds} build${builds === 1 ? '' : 's'} ${where}` : '';
    for (const link of document.querySelectorAll('.pager a')) {
      // Each page has other releases, but the rest of the choice carries over.
      const carried = new URLSearchParams([...choice].filter(([axis]) => axis !== 'torch'));
      if (link instanceof HTMLAnchorElement) link.search = carried.toString();
    }
    document.dispatchEvent(new Event('matrix-filtered'));
  }

  function choose() {
    const address = new URL(location.href);
    for (const menu of menus) {
      if (menu.value) address.searchParams.set(menu.name, menu.value);
      else address.searchParams.delete(menu.name);
    }
    history.replaceState(null, '', address);
    apply();
  }

  const asked = new URLSearchParams(location.search);
  for (const menu of menus) {
    menu.value = asked.get(menu.name) ?? '';
    if (menu.selectedIndex < 0) menu.value = '';
    menu.addEventListener('change', choose);
  }
  clear?.addEventListener('click', () => {
    for (const menu of menus) menu.value = '';
    menus[0].focus();
    choose();
  });
  if (menus.some((menu) => menu.value)) apply();
})();
