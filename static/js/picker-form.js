// Shows a question in the picker's form, and marks the choices that lead nowhere.
/* global pickerDom, pickerGpu, pickerQuestion, pickerSolve */
/* exported pickerForm */
const pickerForm = (() => {
  'use strict';

  const { find, clone, brief } = pickerDom;
  const { KEYS, PART } = pickerQuestion;
  const MOST_UNFOLDED = 12;
  const PROBLEMS = new Map([
    ['gpu', 'That GPU is not known here, so it is left out. Its compute capability, such as 8.6, works too.'],
    ['driver', 'Give nvidia-smi\'s “Driver Version”, such as 570.86, not its “CUDA Version”.'],
    ['glibc', 'Give a version such as 2.35, as “ldd --version” shows it.'],
  ]);

  /** @typedef {{id: string, label: string, chosen: boolean, dead: boolean, old: boolean}} Choice */

  /** @param {PickerVerdict} verdict */
  const isLikely = ({ failed, gpu }) => !failed && gpu !== pickerSolve.GPU.DOUBTFUL;

  /**
   * Each value is tried as if it were chosen, so a given platform or channel counts as met.
   * @param {PickerTrial} trial
   * @param {number} axis
   * @returns {Choice[]}
   */
  function axisChoices(trial, axis) {
    const { data, question } = trial;
    const asked = question.parts[axis];
    const open = { ...trial, wanted: trial.wanted.map((all, i) => (i === axis ? all.map(() => true) : all)) };
    const parts = pickerQuestion.given(question) | (1 << axis);
    const live = new Set(trial.offers.map((offer) => pickerSolve.judge(open, offer, parts))
      .filter(isLikely).map(({ offer }) => offer.ids[axis]));
    const choices = data.axes[axis].map(({ id, name, old = false, ended }) => ({
      id, label: brief(name) + (ended ? ' (end of life)' : ''), chosen: id === asked, dead: !live.has(id), old,
    }));
    if (axis === PART.TORCH) choices.reverse();
    if (asked && !choices.some(({ chosen }) => chosen)) {
      const dead = ![...live].some((id) => pickerQuestion.takes(question, axis, id));
      choices.push({ id: asked, label: brief(pickerQuestion.nameOf(data, axis, asked)), chosen: true, dead, old: false });
    }
    return [{ id: '', label: 'Any', chosen: !asked, dead: false, old: false }, ...choices];
  }

  /**
   * @param {PickerAnswer} answer
   * @returns {Choice[]}
   */
  function addonChoices({ trial: { data, question }, matches, unverified }) {
    const chosen = question.parts.slice(PART.ADDON);
    const fitting = [...matches, ...unverified].filter(isLikely).map(({ offer }) => offer.index);
    const strange = chosen.filter((name) => !data.addons.some((addon) => addon.name === name));
    return [
      ...data.addons.map(({ name, runs }) => {
        const present = runs.flatMap((length, i) => Array(length).fill(i % 2 === 0));
        const dead = !fitting.some((index) => present[index]);
        const old = !/^(torchvision|torchaudio|flash-attn|xformers)$/.test(name);
        return { id: name, label: name, chosen: chosen.includes(name), dead, old };
      }),
      ...strange.map((id) => ({ id, label: id, chosen: true, dead: false, old: false })),
    ];
  }

  /**
   * @param {string} key
   * @param {string} id
   */
  function newChoice(key, id) {
    const label = clone('choice');
    Object.assign(find('input', label), { type: key === 'with' ? 'checkbox' : 'radio', name: key, value: id });
    return label;
  }

  /**
   * Inputs that are already there stay, so that the keyboard's focus does.
   * @param {string} key
   * @param {Choice[]} choices
   */
  function showChoices(key, choices) {
    const box = find(`[data-key="${key}"] .choices`);
    const labels = new Map([...box.querySelectorAll('input')].map((input) => [input.value, input.parentElement]));
    const folded = choices.length > MOST_UNFOLDED + 1 && !box.dataset.unfolded;
    box.querySelector('.more')?.remove();
    for (const { id, label, chosen, dead, old } of choices) {
      const element = labels.get(id) ?? box.appendChild(newChoice(key, id));
      labels.delete(id);
      element.hidden = folded && old && !chosen && !element.contains(document.activeElement);
      element.classList.toggle('dead', dead);
      element.children[1].textContent = label;
      element.children[2].textContent = dead ? ' (no fit)' : '';
      /** @type {HTMLInputElement} */ (element.children[0]).checked = chosen;
    }
    labels.forEach((stale) => stale?.remove());
    const hidden = [...box.querySelectorAll('label')].filter((label) => label.hidden);
    if (!hidden.length) return;
    const more = box.appendChild(clone('more', `${hidden.length} more`));
    more.addEventListener('click', () => {
      box.dataset.unfolded = 'yes';
      showChoices(key, choices);
      find('input', hidden[0]).focus();
    });
  }

  /**
   * @param {PickerTrial} trial
   * @param {URLSearchParams} address
   */
  function showMachine({ data, question }, address) {
    for (const [key, problem] of PROBLEMS) {
      const input = /** @type {HTMLInputElement} */ (find(`#${key}`));
      const typed = address.get(key) ?? '';
      if (input.value.trim() !== typed) input.value = typed;
      input.setAttribute('aria-invalid', String(question.unread.has(key)));
      find(`#${key}-hint`).textContent = question.unread.has(key) ? problem : '';
    }
    const hint = find('#gpu-hint');
    if (question.parts[PART.GPU]) {
      const { capability, family } = data.generations[question.generation];
      const names = new Set([question.parts[PART.GPU], family, `compute capability ${capability}`]);
      hint.textContent = [...names].filter(Boolean).join(' · ');
    } else if (question.unread.has('gpu')) {
      for (const name of pickerGpu.suggest(data, address.get('gpu') ?? '')) {
        hint.appendChild(clone('more', name)).dataset.gpu = name;
      }
    }
  }

  /**
   * @param {PickerAnswer} answer
   * @param {URLSearchParams} address
   */
  function show(answer, address) {
    showMachine(answer.trial, address);
    answer.trial.data.axes.forEach((_, axis) => showChoices(KEYS[axis], axisChoices(answer.trial, axis)));
    showChoices('with', addonChoices(answer));
  }

  return { show };
})();
