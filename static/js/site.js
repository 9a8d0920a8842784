// What every page needs. It runs before the page is drawn, so that controls which need scripts
// are there from the start and nothing jumps.
(() => {
  'use strict';

  document.documentElement.classList.add('js');

  /**
   * The clipboard API is missing on plain http, where the older command still works.
   * @param {Element} source
   * @returns {Promise<boolean>}
   */
  async function copyText(source) {
    try {
      await navigator.clipboard.writeText(source.textContent ?? '');
      return true;
    } catch {
      getSelection()?.selectAllChildren(source);
      return document.execCommand('copy');
    }
  }

  /**
   * A button with `data-copy` copies the code element beside it.
   * @param {HTMLElement} button
   */
  async function copyBeside(button) {
    const source = button.parentElement?.querySelector('code');
    if (!source) return;
    const label = (button.dataset.label ??= button.textContent ?? '');
    button.setAttribute('aria-live', 'polite');
    button.textContent = (await copyText(source)) ? 'Copied' : 'Selected';
    setTimeout(() => (button.textContent = label), 1500);
  }

  document.addEventListener('click', ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest('[data-copy]');
    if (button instanceof HTMLElement) copyBeside(button);
    // From disk, a folder's address shows a list of files and not its page.
    const link = target.closest('a');
    if (link?.protocol === 'file:' && link.pathname.endsWith('/')) link.pathname += 'index.html';
  });
})();
