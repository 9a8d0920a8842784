// Turns ranked builds into an answer: its state, the clash, and the smallest changes that work.
// It mirrors answer.c, changes.c and explain.c in src/model/picker/.
/* global pickerQuestion, pickerSolve */
/* exported pickerExplain */

/**
 * @typedef {{verdict: PickerVerdict, text: string}} PickerChange
 * @typedef {{trial: PickerTrial, state: string, matches: PickerVerdict[],
 *   unverified: PickerVerdict[], changes: PickerChange[], problem: string,
 *   remedy: string}} PickerAnswer
 */

const pickerExplain = (() => {
  'use strict';

  const { PART, takes } = pickerQuestion;
  const { GPU } = pickerSolve;
  const [TORCH, CUDA, PYTHON, PLATFORM] = [1, 2, 4, 8];
  const AXES = TORCH | CUDA | PYTHON | PLATFORM;
  const ADDONS = -1 << PART.ADDON;
  const MACHINE = ~AXES & ~ADDONS;
  const COSTS = [3, 2, 4, 200, 0, 21, 22, 20];
  const DOUBT_COST = 8;
  const MAX_CHANGES = 4;
  const OTHER_KIND = 100000;

  /** @type {(trial: PickerTrial, set: number) => number[]} */
  const partsIn = ({ question }, set) => [...question.parts.keys()].filter((part) => set & (1 << part));

  /** @type {(trial: PickerTrial, lead: string, set: number) => string} */
  const named = ({ data, question }, lead, set) => pickerQuestion.named(data, question, lead, set);

  /**
   * What a failed part must become for the verdict's build; '' for a package, which is left out.
   * @param {PickerVerdict} verdict
   * @param {number} part
   */
  function changeValue({ offer, gpu }, part) {
    if (part === PART.GLIBC) return offer.profile.glibc ?? '';
    if (part !== PART.DRIVER) return offer.ids.at(part) ?? '';
    return (gpu === GPU.PTX ? offer.needs.fullDriver : null) ?? offer.needs.driverFloor ?? '';
  }

  /**
   * For each value of an axis, how far it is from what was asked for.
   * @param {PickerTrial} trial
   * @param {number} axis
   */
  function distancesOn({ data, question, wanted }, axis) {
    const asked = question.parts[axis];
    const ids = data.axes[axis].map(({ id }) => id);
    let from = wanted[axis].indexOf(true);
    let to = wanted[axis].lastIndexOf(true) + 1;
    if (from < 0) {
      const above = ids.findIndex((id) => id.localeCompare(asked, 'en', { numeric: true }) >= 0);
      from = to = above < 0 ? ids.length : above;
    }
    /** @param {string} id */
    const kind = (id) => (axis === PART.TORCH ? '' : id.replace(/[\d.]/g, ''));
    return ids.map((id, i) =>
      (i < from ? 2 * (from - i) + 1 : 2 * Math.max(i - to + 1, 0)) + (kind(id) === kind(asked) ? 0 : OTHER_KIND));
  }

  /**
   * The best build for each set of parts that would have to change, cheapest set first.
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} ranked
   * @param {boolean} sure
   */
  function bestWays(trial, ranked, sure) {
    const distances = trial.wanted.map((_, axis) => distancesOn(trial, axis));
    /** @type {Map<number, {verdict: PickerVerdict, distance: number, cost: number}>} */
    const ways = new Map();
    for (const verdict of ranked) {
      const parts = partsIn(trial, verdict.failed);
      if (!parts.length || verdict.gpu >= GPU.DOUBTFUL
        || (sure && (verdict.doubted || verdict.failed & (PLATFORM | ADDONS)))
        || parts.some((part) => part < PART.ADDON && !changeValue(verdict, part))) continue;
      const cost = parts.reduce((sum, part) => sum + COSTS[Math.min(part, PART.ADDON)],
        verdict.doubted ? DOUBT_COST : 0);
      const distance = parts.reduce((sum, part) =>
        sum + (distances.at(part)?.[verdict.offer.at[part]] ?? 0), 0);
      const earlier = ways.get(verdict.failed);
      const better = !earlier || (!verdict.doubted === !earlier.verdict.doubted
        ? verdict.gpu === earlier.verdict.gpu && distance < earlier.distance
        : !verdict.doubted);
      if (better) ways.set(verdict.failed, { verdict, distance, cost });
    }
    return [...ways.values()].sort((a, b) => a.cost - b.cost || a.verdict.failed - b.verdict.failed);
  }

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} ranked
   * @param {boolean} sure
   */
  function findChanges(trial, ranked, sure) {
    /** @type {PickerChange[]} */
    const changes = [];
    for (const { verdict } of bestWays(trial, ranked, sure)) {
      const needless = changes.some(({ verdict: found }) =>
        (!(found.failed & ~verdict.failed) && (!found.doubted || verdict.doubted))
        || (verdict.doubted && !found.doubted && !(found.failed & ~AXES))
        || verdict.failed & ~found.failed & PLATFORM);
      if (needless) continue;
      const names = partsIn(trial, verdict.failed).map((part) => part >= PART.ADDON
        ? `leaving out ${trial.question.parts[part]}`
        : pickerQuestion.nameOf(trial.data, part, changeValue(verdict, part)));
      changes.push({ verdict, text: pickerQuestion.list(names) + (verdict.doubted ? ' (unverified)' : '') });
    }
    return changes.slice(0, MAX_CHANGES);
  }

  /** @type {(trial: PickerTrial, asked: number) => boolean} */
  const anyFits = (trial, asked) =>
    trial.offers.some((offer) => !pickerSolve.judge(trial, offer, asked).failed);

  /**
   * Whether a missing wheel is known to be missing.
   * @param {PickerTrial} trial
   */
  function isCovered(trial) {
    const { data, question } = trial;
    const { parts } = question;
    /** @param {string} torch */
    const covers = (torch) => data.coverage.some((source) => source.every((values, axis) => {
      const value = axis === PART.TORCH ? torch : parts[axis];
      return !value || values.includes(value);
    }));
    const releases = parts[PART.TORCH]
      ? data.coverage.flatMap(([torch]) => torch).filter((id) => takes(question, PART.TORCH, id))
      : [''];
    const channelless = (parts[PART.TORCH] || !parts[PART.CUDA]) && data.channelless.some((combo) =>
      combo.every((id, axis) => axis === PART.CUDA || takes(question, axis, id)));
    return releases.length > 0 && releases.every(covers)
      && (!channelless || anyFits(trial, pickerQuestion.given(question) & AXES));
  }

  /**
   * Parts that no build meets together, none of which can be spared.
   * @param {PickerTrial} trial
   */
  function findClash(trial) {
    const asked = pickerQuestion.given(trial.question);
    return partsIn(trial, asked).reduceRight((clash, part) =>
      (anyFits(trial, clash & ~(1 << part)) ? clash : clash & ~(1 << part)), asked);
  }

  /**
   * @param {PickerTrial} trial
   * @param {number} clash
   */
  function clashText(trial, clash) {
    /** @type {(lead: string, set: number) => string} */
    const say = (lead, set) => named(trial, lead, clash & set);
    const machine = say(' that runs on ', MACHINE);
    if (clash & ADDONS) {
      const verb = partsIn(trial, clash & ADDONS).length > 1 ? 'have no matching' : 'has no';
      return `${say('', ADDONS)} ${verb}${say(' ', PLATFORM)} wheel${say(' for ', AXES & ~PLATFORM)}${machine}.`;
    }
    const kind = clash & PLATFORM ? PLATFORM : CUDA;
    const subject = say('', TORCH) || (clash & CUDA ? 'torch' : 'In this data, torch');
    return `${subject}${say(' with ', CUDA & ~kind)} has no${say(' ', kind)} wheel${say(' for ', PYTHON)}${machine}.`;
  }

  /**
   * @param {number} clash
   * @param {PickerChange[]} changes
   */
  function remedyText(clash, changes) {
    const [first, ...rest] = changes.map(({ text }) => text);
    if (!first) return '';
    const plain = clash && !(clash & ~AXES) && changes.every(({ verdict: { failed, doubted } }) =>
      !doubted && !(failed & ~AXES) && !(failed & (failed - 1)));
    if (!plain) return `Try ${[first, ...rest].join('; or ')}.`;
    const others = rest.length ? `, and so ${rest.length > 1 ? 'have' : 'has'} ${rest.join(' and ')}` : '';
    return `${first} has one${others}.`;
  }

  /**
   * What is wrong when no build matches. There is a clash only if the answer is "no".
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} unverified
   */
  function diagnose(trial, unverified) {
    /** @param {string} problem */
    const unknown = (problem) => ({ problem, clash: 0 });
    if (unverified.length) {
      const [{ gpu, doubted }] = unverified;
      const outlook = gpu === GPU.DOUBTFUL ? 'and none is likely to' : 'but some may';
      return unknown(`No build is known to work with${named(trial, ' ', doubted | MACHINE)}, ${outlook}.`);
    }
    if (!trial.offers.length || /(dev|a|b|rc)\d/.test(trial.question.parts[PART.TORCH])) {
      return unknown('Development builds are never recommended, and this data has no release that fits.');
    }
    if (!isCovered(trial)) {
      return unknown(`This data does not cover${named(trial, ' ', AXES)}, so such a wheel may still exist.`);
    }
    const clash = findClash(trial);
    return { problem: clashText(trial, clash), clash };
  }

  /**
   * @param {PickerTrial} trial
   * @returns {PickerAnswer}
   */
  function answer(trial) {
    const ranked = pickerSolve.rank(trial);
    const matches = ranked.filter(({ failed, doubted }) => !failed && !doubted);
    const unverified = ranked.filter(({ failed, doubted }) => !failed && doubted);
    const found = { trial, matches, unverified };
    if (matches.length) return { ...found, state: 'yes', changes: [], problem: '', remedy: '' };
    const { problem, clash } = diagnose(trial, unverified);
    const changes = findChanges(trial, ranked, unverified.length > 0);
    return { ...found, state: clash ? 'no' : 'unknown', changes, problem, remedy: remedyText(clash, changes) };
  }

  return { answer, changeValue, partsIn };
})();
