// What the picker's form and answer both do to the page.
/* exported pickerDom */
const pickerDom = (() => {
  'use strict';

  /**
   * An element that the page is known to have.
   * @template {Element} [T=HTMLElement]
   * @param {string} selector
   * @param {ParentNode} [within]
   */
  const find = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

  /**
   * A copy of the element in a template, holding `text` if that is given.
   * @param {string} id
   * @param {string} [text]
   */
  function clone(id, text) {
    const template = /** @type {HTMLTemplateElement} */ (find(`template#${id}`));
    const copy = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    if (text !== undefined) copy.textContent = text;
    return copy;
  }

  /**
   * A value's name without the word that its row or column already says.
   * @param {string} name
   */
  const brief = (name) => name.replace(/^(torch|CUDA|Python) /, '').replace(' free-threaded', 't');

  return { find, clone, brief };
})();
