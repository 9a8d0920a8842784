// Shows the picker's answer: the best build and its command, or what is wrong, and the other fits.
/* global pickerDom, pickerExplain, pickerInstall, pickerQuestion, pickerSolve */
/* exported pickerAnswer */
const pickerAnswer = (() => {
  'use strict';

  const { find, clone } = pickerDom;
  const { KEYS, PART } = pickerQuestion;
  const { GPU } = pickerSolve;
  const SHOWN_ROWS = 6;
  const GPU_TONES = ['yes', 'warn', 'unknown', 'warn'];
  const DRIVER_TONES = ['yes', 'yes', 'warn', 'unknown'];

  /** @type {(data: PickerData, offer: PickerOffer) => string[]} */
  const namesOf = (data, { at }) => at.map((value, axis) => data.axes[axis][value].name);

  /**
   * Makes a link lead to this question with some parts changed.
   * @param {HTMLElement} link
   * @param {PickerTrial} trial
   * @param {PickerVerdict} verdict
   * @param {number[]} parts
   */
  function leadTo(link, { question }, verdict, parts) {
    const address = new URLSearchParams(location.search);
    address.delete('with');
    for (const part of parts.filter((changed) => changed < PART.ADDON)) {
      address.set(KEYS[part], pickerExplain.changeValue(verdict, part));
    }
    question.parts.forEach((name, part) => {
      if (part >= PART.ADDON && !parts.includes(part)) address.append('with', name);
    });
    link.setAttribute('href', `?${address}`);
    link.dataset.question = '';
    return link;
  }

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict} verdict
   * @returns {{subject: string, text: string, tone: string}[]}
   */
  function fitsOf({ data, question: { parts } }, { offer, gpu, driver, ways }) {
    const fits = ways.map(({ way, doubted }, addon) => ({
      subject: parts[PART.ADDON + addon],
      text: way?.version ? way.version + (doubted ? ', unverified' : '') : 'unknown',
      tone: doubted ? 'unknown' : 'yes',
    }));
    if (parts[PART.DRIVER] && offer.needs.cuda) {
      fits.unshift({ subject: 'Driver', text: data.driverFits[driver], tone: DRIVER_TONES[driver] });
    }
    if (parts[PART.GPU]) fits.unshift({ subject: 'GPU', text: data.gpuFits[gpu], tone: GPU_TONES[gpu] });
    return fits;
  }

  /**
   * @param {PickerData} data
   * @param {number} index
   */
  function noteItem({ notes, sources }, index) {
    const { text, source } = notes[index];
    const item = clone('line', `${text} `);
    if (source === undefined) return item;
    const { title, url, secondHand } = sources[source];
    const label = secondHand ? 'second-hand source' : 'source';
    const link = item.appendChild(clone('source', url ? label : `${label}: ${title}`));
    link.title = title;
    if (url) link.setAttribute('href', url);
    return item;
  }

  /**
   * @param {string} text
   * @param {string} folder
   */
  function pageLink(text, folder) {
    const link = clone('link', text);
    link.setAttribute('href', `${document.body.dataset.root}${folder}/${document.body.dataset.index}`);
    return link;
  }

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict} best
   */
  function showBest(trial, best) {
    const { data, question: { parts } } = trial;
    const names = namesOf(data, best.offer);
    const form = /** @type {HTMLInputElement} */ (find('#forms :checked')).value;
    find('#command').textContent = pickerInstall.command(form, trial, best);
    find('#fits').replaceChildren(...fitsOf(trial, best).map(({ subject, text, tone }) => {
      const tag = clone('fit', `${subject}: ${text}`);
      tag.classList.add(tone);
      return tag;
    }));
    const downloads = best.ways.flatMap(({ way }, addon) => (way?.url?.startsWith('./')
      ? [`The list of ${parts[PART.ADDON + addon]} gives no address: download its wheel first.`] : []));
    const unread = [...trial.question.unread].map(([key, typed]) =>
      `This answer does not allow for the ${key.replace('gpu', 'GPU')} “${typed}”, which is not known here.`);
    find('#doubts').replaceChildren(
      ...[...unread, ...pickerSolve.doubts(trial, best), ...downloads].map((text) => clone('line', text)));
    const assumed = [PART.PYTHON, PART.PLATFORM].filter((axis) => !parts[axis]).map((axis) => names[axis]);
    find('#assumed').textContent = assumed.length
      ? `This assumes ${pickerQuestion.list(assumed)}. Choose yours to be sure.` : '';
    find('#notes').replaceChildren(...best.offer.profile.notes.map((note) => noteItem(data, note)));
    find('#links').replaceChildren(
      pageLink(`All of ${names[PART.TORCH]}`, `torch/${best.offer.ids[PART.TORCH]}`),
      pageLink('GPUs and drivers', 'gpu'),
      ...data.addons.filter(({ name, listed }) => listed && parts.includes(name, PART.ADDON))
        .map(({ name }) => pageLink(`All ${name} wheels`, `wheels/${name}`)));
  }

  /**
   * Builds that differ only in their Python share a row.
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} verdicts
   */
  function groupRows(trial, verdicts) {
    /** @type {Map<string, {cells: string[], builds: PickerVerdict[]}>} */
    const rows = new Map();
    for (const verdict of verdicts) {
      const [, cuda, , platform] = namesOf(trial.data, verdict.offer);
      const cells = [
        verdict.offer.ids[PART.TORCH],
        trial.question.parts[PART.PLATFORM] ? cuda : `${cuda}, ${platform}`,
        '',
        fitsOf(trial, verdict).filter(({ subject, tone }) => tone !== 'yes' || !/^(GPU|Driver)$/.test(subject))
          .map(({ subject, text }) => `${subject}: ${text}`).join('; '),
      ];
      const row = rows.get(cells.join()) ?? { cells, builds: [] };
      row.builds.push(verdict);
      rows.set(cells.join(), row);
    }
    return [...rows.values()];
  }

  /**
   * @param {PickerTrial} trial
   * @param {{cells: string[], builds: PickerVerdict[]}} row
   */
  function rowElement(trial, { cells, builds }) {
    const element = clone('row');
    cells.forEach((text, column) => (element.children[column].textContent = text));
    builds.sort((a, b) => a.offer.at[PART.PYTHON] - b.offer.at[PART.PYTHON]);
    find('.pythons', element).append(...builds.map((verdict) => {
      const link = leadTo(clone('link', verdict.offer.ids[PART.PYTHON]), trial, verdict, [0, 1, 2, 3]);
      link.title = namesOf(trial.data, verdict.offer).join(', ');
      return link;
    }));
    return element;
  }

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} verdicts
   * @param {string} title
   */
  function listElements(trial, verdicts, title) {
    if (!verdicts.length) return [];
    const list = clone('list');
    const rows = groupRows(trial, verdicts);
    const body = find('tbody', list);
    const more = find('button', list);
    find('h2', list).textContent = `${title} (${verdicts.length.toLocaleString('en')})`;
    find('.scroll', list).setAttribute('aria-label', title);
    list.classList.toggle('no-fit-column', rows.every(({ cells }) => !cells.at(-1)));
    body.append(...rows.slice(0, SHOWN_ROWS).map((row) => rowElement(trial, row)));
    more.hidden = rows.length <= SHOWN_ROWS;
    more.textContent = 'Show all';
    more.addEventListener('click', () => {
      for (const row of rows.slice(SHOWN_ROWS)) body.append(rowElement(trial, row));
      find('a', body.children[SHOWN_ROWS]).focus();
      more.remove();
    });
    return [list];
  }

  /**
   * @param {PickerAnswer} answer
   * @param {PickerVerdict | undefined} best
   */
  function showVerdict({ trial, state: found, problem, remedy, changes }, best) {
    const state = found === 'yes' && trial.question.unread.size ? 'unknown' : found;
    const [torch, cuda, python, platform] = best ? namesOf(trial.data, best.offer) : [];
    const headline = best ? `${torch} with ${cuda}` : problem;
    const label = { yes: '✓ Best fit', no: '✕ No fit' }[state] ?? (best ? '? Unverified' : '? Unknown');
    find('#verdict').dataset.state = state;
    find('#verdict').dataset.build = best?.offer.ids.join(' ') ?? '';
    Object.assign(find('#state'), { className: `tag ${state}`, textContent: label });
    find('#headline').textContent = headline;
    find('#jump').textContent = best && state !== 'yes' ? `${headline}, unverified` : headline;
    find('#explanation').textContent = best
      ? `For ${python} on ${platform}.${changes.length ? ' For a build that is known to fit:' : ''}`
      : remedy;
    find('#changes').replaceChildren(...changes.map(({ verdict, text }) => {
      const item = clone('change');
      const link = leadTo(find('a', item), trial, verdict, pickerExplain.partsIn(trial, verdict.failed));
      link.textContent = text.startsWith('leaving') ? text.replace('leaving', 'Leave') : `Use ${text}`;
      return item;
    }));
  }

  /** @param {PickerAnswer} answer */
  function show(answer) {
    const { trial, matches, unverified } = answer;
    const best = matches.at(0) ?? unverified.find(({ gpu }) => gpu !== GPU.DOUBTFUL);
    showVerdict(answer, best);
    find('#best').hidden = !best;
    if (best) showBest(trial, best);
    find('#others').replaceChildren(
      ...listElements(trial, matches.slice(1), 'Other fits'),
      ...listElements(trial, unverified.filter((verdict) => verdict !== best), 'Unverified builds'));
  }

  return { show };
})();
