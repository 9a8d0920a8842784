// Warns of sources that have gone unconfirmed for too long. It judges by the reader's clock,
// since a nightly job that has died cannot say so itself.
(function () {
  'use strict';

  /**
   * @typedef {object} Freshness
   * @property {number} staleAfterDays
   * @property {{label: string, from: string}[]} groups
   */

  const DAY = 24 * 60 * 60 * 1000;
  const MOST_NAMED = 4;
  const freshness = /** @type {Window & {sourceFreshness?: Freshness}} */ (window).sourceFreshness;
  if (!freshness) return;

  /** @param {string} from */
  const ageInDays = (from) => (Date.now() - Date.parse(from)) / DAY;
  /** @param {string} from */
  const isStale = (from) => ageInDays(from) > freshness.staleAfterDays;

  for (const row of document.querySelectorAll('[data-fresh-from]')) {
    const stale = isStale(row.getAttribute('data-fresh-from') || '');
    row.querySelector('[data-stale-mark]')?.toggleAttribute('hidden', !stale);
  }

  const groups = freshness.groups.filter((group) => isStale(group.from));
  if (groups.length === 0) return;

  const ages = groups.map((group) => Math.floor(ageInDays(group.from)));
  const least = Math.min(...ages);
  const age = `${least} ${least === 1 ? 'day' : 'days'}${Math.max(...ages) > least ? ' or more' : ''}`;
  const labels = groups.slice(0, MOST_NAMED).map((group) => group.label);
  if (groups.length > MOST_NAMED) labels.push('others');

  const { root = '', index = '' } = document.body.dataset;
  const warning = document.createElement('p');
  warning.id = 'stale';
  warning.className = 'notice warn';
  warning.style.cssText = 'margin-top: 0; overflow-wrap: anywhere';
  warning.append(
    Object.assign(document.createElement('strong'), { textContent: 'This data may be out of date.' }),
    ` Not confirmed for ${age}: ${labels.join('; ')}. `,
    Object.assign(document.createElement('a'), {
      href: `${root}changes/${index}#sources`,
      textContent: 'See the sources',
    }),
  );
  document.getElementById('main')?.prepend(warning);
})();
