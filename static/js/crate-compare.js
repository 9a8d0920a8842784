// The form on a crate's page that compares any two releases. Its state is `?from=…&to=…`.
/* global rebuildRelease, describeChanges */
(() => {
  'use strict';

  const section = /** @type {HTMLElement} */ (document.getElementById('compare'));
  const [fromChoice, toChoice] = section.querySelectorAll('select');
  const status = /** @type {HTMLElement} */ (section.querySelector('[role="status"]'));
  const list = /** @type {HTMLElement} */ (section.querySelector('dl'));
  const template = /** @type {HTMLTemplateElement} */ (section.querySelector('template'));
  const inline = section.querySelector('script')?.textContent;
  /** @type {CrateStep[]} */
  const steps = inline ? JSON.parse(inline) : Reflect.get(window, 'crateHistory');
  const positions = new Map(steps.map(({ v }, index) => [v, index]));

  /** @param {string} selector */
  const clone = (selector) =>
    /** @type {HTMLElement} */ (template.content.querySelector(selector)?.cloneNode(true));

  /** @param {ChangeGroup} group */
  function groupElement({ label, style, items }) {
    const element = clone('div');
    element.className = style;
    element.children[0].textContent = label;
    element.children[1].remove();
    for (const { name, text, risky } of items) {
      const item = element.appendChild(clone('dd'));
      const [nameSlot, textSlot, flag] = item.children;
      nameSlot.textContent = name;
      textSlot.textContent = text;
      if (risky) flag.textContent = 'may break';
      else flag.remove();
    }
    return element;
  }

  /**
   * The compatible series of a stable version; a pre-release promises nothing.
   * @param {string} version
   */
  const stableSeries = (version) =>
    /^[\d.]+-/.test(version) ? undefined : /^(0\.){0,2}\d+/.exec(version)?.[0];

  /** @type {(from: string, to: string, groups: ChangeGroup[]) => [string, string]} */
  function verdict(from, to, groups) {
    const risky = groups.some(({ items }) => items.some((item) => item.risky));
    const series = stableSeries(from) === stableSeries(to) ? stableSeries(to) : undefined;
    const step = `Moving from ${from} to ${to}`;
    const caveat = 'This is judged from the index, not from the API.';
    if (risky && series)
      return ['no', `${step} may break you, although both are ${series}.x. ${caveat}`];
    if (risky) return ['warn', `${step} may break you. ${caveat}`];
    const finding = groups.length ? 'changes nothing that is flagged' : 'changes nothing in the index';
    const promise = series || from === to ? '' : ' The versions promise no compatibility.';
    return ['info', `${step} ${finding}.${promise} ${caveat}`];
  }

  /** @type {(tone: string, text: string) => void} */
  function say(tone, text) {
    status.className = text && `notice ${tone}`;
    status.textContent = text;
  }

  function show() {
    const query = new URLSearchParams(location.search);
    // No version holds a space, so one in the address was a plus.
    const [from, to] = ['from', 'to'].map((key) => query.get(key)?.replaceAll(' ', '+'));
    const wanted = [from ?? '', to || (section.dataset.latest ?? '')];
    const [fromAt, toAt] = wanted.map((version) => positions.get(version));
    fromChoice.value = fromAt === undefined ? '' : wanted[0];
    toChoice.value = toAt === undefined ? (section.dataset.latest ?? '') : wanted[1];
    list.replaceChildren();
    if (fromAt === undefined || toAt === undefined) {
      const missing = wanted.find((version) => !positions.has(version));
      say('unknown', missing ? `${missing} is not in this data.` : '');
      return;
    }
    const groups = describeChanges(rebuildRelease(steps, fromAt), rebuildRelease(steps, toAt));
    list.replaceChildren(...groups.map(groupElement));
    const [tone, text] = verdict(wanted[0], wanted[1], groups);
    say(tone, steps[toAt].y ? `${text} ${wanted[1]} is yanked.` : text);
  }

  for (const choice of [fromChoice, toChoice]) {
    for (const { v, y } of [...steps].reverse()) choice.add(new Option(y ? `${v} (yanked)` : v, v));
  }
  section.addEventListener('change', () => {
    const query = new URLSearchParams({ from: fromChoice.value, to: toChoice.value });
    history.pushState(null, '', `?${query}#compare`);
    show();
  });
  window.addEventListener('popstate', show);
  show();
})();
