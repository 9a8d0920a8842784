// Makes the marks of each matrix table one stop for the Tab key, walked with the arrow keys, and
// names the mark under the pointer or the focus at once.
(() => {
  'use strict';

  const MARK = '[data-state][href], .block a';
  const MARGIN = 8;
  /** @type {Record<string, string>} */
  const VERDICTS = { yes: 'built', no: 'not built', unknown: 'unknown', 'no, yanked': 'yanked' };
  /** @type {Record<string, {across: boolean, sign: number, farthest?: boolean}>} */
  const MOVES = {
    ArrowLeft: { across: true, sign: -1 },
    ArrowRight: { across: true, sign: 1 },
    ArrowUp: { across: false, sign: -1 },
    ArrowDown: { across: false, sign: 1 },
    Home: { across: true, sign: -1, farthest: true },
    End: { across: true, sign: 1, farthest: true },
    PageUp: { across: false, sign: -1, farthest: true },
    PageDown: { across: false, sign: 1, farthest: true },
  };

  const tables = [...document.querySelectorAll('table.matrix')];
  const tip = document.createElement('div');
  tip.className = 'mark-tip';
  tip.hidden = true;
  tip.setAttribute('aria-hidden', 'true');
  document.querySelector('main')?.append(tip);

  /** @param {Element} table */
  const marksOf = (table) => /** @type {HTMLElement[]} */ ([...table.querySelectorAll(MARK)]);
  /** @param {Element} mark */
  const isShown = (mark) => !mark.closest('[hidden]');

  /**
   * @param {Element} table
   * @param {Element | undefined} stop
   */
  function setTabStop(table, stop) {
    for (const mark of marksOf(table)) mark.tabIndex = mark === stop ? 0 : -1;
  }

  function resetTabStops() {
    for (const table of tables) {
      setTabStop(table, marksOf(table).find((mark) => mark.dataset.state && isShown(mark)));
    }
  }

  /**
   * Marks are found by position, since an empty block spans many rows and columns.
   * @param {Element} table
   * @param {Element} from
   * @param {{across: boolean, sign: number, farthest?: boolean}} move
   */
  function neighbour(table, from, { across, sign, farthest }) {
    const origin = from.getBoundingClientRect();
    let best = null;
    let bestDistance = Infinity;
    for (const mark of marksOf(table).filter(isShown)) {
      const box = mark.getBoundingClientRect();
      const inLine = across
        ? box.top < origin.bottom && box.bottom > origin.top
        : box.left < origin.right && box.right > origin.left;
      const ahead = sign * (across ? box.left - origin.left : box.top - origin.top);
      const distance = farthest ? -ahead : ahead;
      if (inLine && ahead > 0 && distance < bestDistance) [best, bestDistance] = [mark, distance];
    }
    return best;
  }

  /** @param {EventTarget | null} target */
  function showTip(target) {
    const mark = target instanceof HTMLElement && target.matches(`${MARK}, [data-state]`) ? target : null;
    tip.hidden = !mark;
    if (!mark) return;
    // The browser's own, slower tooltip would repeat this one.
    if (mark.title) {
      mark.dataset.tip = `${mark.title}: ${VERDICTS[mark.textContent ?? '']}`;
      mark.removeAttribute('title');
      if (mark.matches(MARK)) mark.setAttribute('aria-label', mark.dataset.tip);
    }
    tip.textContent = mark.dataset.tip ?? '';
    tip.style.left = '0';
    const box = mark.getBoundingClientRect();
    const centred = box.left + (box.width - tip.offsetWidth) / 2;
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    tip.style.left = `${Math.max(MARGIN, Math.min(centred, rightmost))}px`;
    tip.style.top = `${Math.max(0, box.top - tip.offsetHeight - MARGIN)}px`;
  }

  /**
   * @param {Element} table
   * @param {KeyboardEvent} event
   */
  function walk(table, event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (!MOVES[key] || altKey || ctrlKey || metaKey) return;
    if (!(target instanceof Element) || !target.matches(MARK)) return;
    event.preventDefault();
    const next = neighbour(table, target, MOVES[key]);
    if (!next) return;
    setTabStop(table, next);
    next.focus();
  }

  for (const table of tables) {
    table.addEventListener('keydown', (event) => walk(table, /** @type {KeyboardEvent} */ (event)));
    for (const type of ['mouseover', 'focusin']) table.addEventListener(type, ({ target }) => showTip(target));
    for (const type of ['mouseleave', 'focusout']) table.addEventListener(type, () => showTip(null));
  }
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && showTip(null));
  document.addEventListener('scroll', () => showTip(tip.hidden ? null : document.activeElement), true);
  document.addEventListener('matrix-filtered', resetTabStops);
  resetTabStops();
})();
