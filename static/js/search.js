// The search box of every page. Its data is loaded on first use, as scripts, since fetch() does
// not work from disk.
(() => {
  'use strict';

  /**
   * @typedef {[label: string, kind: string, address: string, alias?: string, query?: string]} Entry
   * @typedef {object} SearchData
   * @property {Entry[]} entries all but the crates
   * @property {string[]} crates empty if they are in parts
   * @property {string[]} parts the keys of the parts
   * @property {Record<string, string[]>} loaded the parts loaded so far
   */

  const SHOWN = 10;
  const { root = '', index = '' } = document.body.dataset;
  const box = document.querySelector('.search');
  const input = box?.querySelector('input');
  const list = box?.querySelector('[role="listbox"]');
  const status = box?.querySelector('[role="status"]');
  const template = box?.querySelector('template');
  if (!input || !(list instanceof HTMLElement) || !status || !template) return;

  /** @type {Map<string, Promise<unknown>>} */
  const scripts = new Map();
  let selected = 0;
  let pending = Promise.resolve();

  /** @param {string} name */
  const load = (name) => {
    const loading =
      scripts.get(name) ??
      new Promise((onload, onerror) => {
        const src = `${root}js/data/${name}.js`;
        document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
      });
    scripts.set(name, loading);
    loading.catch(() => scripts.delete(name));
    return loading;
  };

  /**
   * Everything that might match. Crates are filed as src/render/site/search.c describes.
   * @param {string} typed
   * @returns {Promise<Entry[]>}
   */
  const candidates = async (typed) => {
    await load('search');
    const data = /** @type {SearchData} */ (Reflect.get(window, 'compatdashSearch'));
    const length = data.parts[0]?.length ?? 0;
    const key = typed.toLowerCase().split(/[^a-z0-9]/)[0].slice(0, length).padEnd(length, '_');
    if (data.parts.includes(key)) await load(`search-${key}`);
    /** @type {(name: string) => Entry} */
    const crate = (name) => [name, 'crate', `crates/${encodeURIComponent(name.toLowerCase())}/`];
    return [...data.entries, ...(data.loaded[key] ?? data.crates).map(crate)];
  };

  /** @param {string} text */
  const fold = (text) => text.toLowerCase().replace(/[\s_=-]+/g, '');

  /**
   * Lower is better: the whole name, its start, a word's start, then anywhere.
   * @param {string} name
   * @param {string} wanted folded
   */
  const rank = (name, wanted) => {
    const folded = fold(name);
    const at = folded.indexOf(wanted);
    if (at < 0) return Infinity;
    if (folded === wanted) return 0;
    // "2.1" means 2.1.x before it means 2.13.
    const splitsNumber = /\d$/.test(wanted) && /\d/.test(folded[at + wanted.length] ?? '');
    const startsWord = name.split(/[\s_-]+/).some((word) => fold(word).startsWith(wanted));
    return (at === 0 ? 1 : startsWord ? 2 : 3) + (splitsNumber ? 3 : 0);
  };

  /**
   * @param {Entry[]} entries
   * @param {string} typed
   */
  const matches = (entries, typed) => {
    const wanted = fold(typed);
    const gpu = wanted.replace(/^(nvidia)?(geforce)?/, '') || wanted;
    return entries
      .map((entry) => {
        const [label, kind, , alias = ''] = entry;
        const score = Math.min(rank(label, kind === 'GPU' ? gpu : wanted), rank(alias, wanted));
        return { entry, score: score + (kind === 'crate' ? label.length / 1000 : 0) };
      })
      .filter(({ score }) => score < Infinity)
      .sort((a, b) => a.score - b.score)
      .map(({ entry }) => entry);
  };

  /** @param {number} position */
  const select = (position) => {
    const options = [...list.children];
    selected = (position + options.length) % options.length || 0;
    options.forEach((option, at) => option.setAttribute('aria-selected', String(at === selected)));
    if (options.length) input.setAttribute('aria-activedescendant', options[selected].id);
    else input.removeAttribute('aria-activedescendant');
  };

  /**
   * @param {Entry[]} entries
   * @param {string} message
   */
  const show = (entries, message) => {
    list.replaceChildren(
      ...entries.map(([label, kind, address, , query = ''], at) => {
        const option = /** @type {HTMLAnchorElement} */ (template.content.children[0].cloneNode(true));
        option.id = `site-search-${at}`;
        option.href = root + address + index + query;
        option.children[0].textContent = label;
        option.children[1].textContent = kind;
        return option;
      }),
    );
    list.hidden = entries.length === 0;
    input.setAttribute('aria-expanded', String(!list.hidden));
    status.textContent = message;
    select(0);
  };

  const update = async () => {
    const typed = input.value.trim();
    const entries = await candidates(typed).catch(() => null);
    if (typed !== input.value.trim() || document.activeElement !== input) return;
    if (!fold(typed)) return show([], '');
    if (!entries) return show([], 'The search data could not be loaded.');
    const found = matches(entries, typed);
    const shown = found.slice(0, SHOWN);
    if (!found.length) return show([], `Nothing in this site’s data is called “${typed}”.`);
    show(shown, found.length > SHOWN ? `The best ${SHOWN} of ${found.length}. Type more to narrow them.` : `${found.length} found.`);
  };

  for (const event of ['focus', 'input']) input.addEventListener(event, () => (pending = update()));
  input.addEventListener('blur', () => show([], ''));
  // Keeps the focus in the box, so that the list is still there when the click lands.
  list.addEventListener('mousedown', (event) => event.preventDefault());

  input.addEventListener('keydown', async (event) => {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      select(selected + (event.key === 'ArrowDown' ? 1 : -1));
    } else if (event.key === 'Escape') {
      input.value = '';
      input.blur();
    } else if (event.key === 'Enter') {
      await pending;
      list.querySelectorAll('a')[selected]?.click();
    }
  });

  document.addEventListener('keydown', (event) => {
    const typing =
      event.target instanceof Element &&
      event.target.matches('textarea, input:not([type="radio"], [type="checkbox"])');
    if (event.key !== '/' || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
})();
