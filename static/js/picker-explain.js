// Turns ranked builds into an answer: its state, the clash, and the smallest changes that work.
// It mirrors answer.c, changes.c and explain.c in src/model/picker/.
/* global pickerQuestion, pickerSolve */
/* exported pickerExplain */

/**
 * @typedef {{verdict: PickerVerdict, distance: number, cost: number}} PickerChangeWay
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
    /** @param {number} i */
    const steps = (i) => (i < from ? 2 * (from - i) + 1 : 2 * Math.max(i - to + 1, 0));
    return ids.map((id, i) =>
      (axis === PART.PYTHON && asked === `${id}t` ? 0 : steps(i)) + (kind(id) === kind(asked) ? 0 : OTHER_KIND));
  }

  /**
   * Of two ways that change the same parts; a tie goes to the earlier.
   * @param {PickerChangeWay} way
   * @param {PickerChangeWay} earlier
   */
  function isBetter({ verdict, distance }, earlier) {
    if (!verdict.doubted !== !earlier.verdict.doubted) return !verdict.doubted;
    /** @param {number} part */
    const floorOrder = (part) => verdict.failed & (1 << part)
      && changeValue(verdict, part).localeCompare(changeValue(earlier.verdict, part), 'en', { numeric: true });
    const order = distance - earlier.distance || floorOrder(PART.DRIVER) || floorOrder(PART.GLIBC);
    return verdict.gpu === earlier.verdict.gpu && order < 0;
  }

  /**
   * The best build for each set of parts that would have to change, cheapest set first.
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} ranked
   * @param {number} clash
   * @param {boolean} sure
   */
  function bestWays(trial, ranked, clash, sure) {
    const distances = trial.wanted.map((_, axis) => distancesOn(trial, axis));
    /** @type {Map<number, PickerChangeWay>} */
    const ways = new Map();
    for (const verdict of ranked) {
      const parts = partsIn(trial, verdict.failed);
      if (!parts.length || verdict.gpu >= GPU.DOUBTFUL
        || (!clash && verdict.failed & PLATFORM)
        || (sure && (verdict.doubted || verdict.failed & ADDONS))
        || parts.some((part) => part < PART.ADDON && !changeValue(verdict, part))) continue;
      const cost = parts.reduce((sum, part) => sum + COSTS[Math.min(part, PART.ADDON)],
        verdict.doubted ? DOUBT_COST : 0);
      const distance = parts.reduce((sum, part) =>
        sum + (distances.at(part)?.[verdict.offer.at[part]] ?? 0), 0);
      const earlier = ways.get(verdict.failed);
      const way = { verdict, distance, cost };
      if (!earlier || isBetter(way, earlier)) ways.set(verdict.failed, way);
    }
    return [...ways.values()].sort((a, b) => a.cost - b.cost || a.verdict.failed - b.verdict.failed);
  }

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict[]} ranked
   * @param {number} clash
   * @param {boolean} sure
   */
  function findChanges(trial, ranked, clash, sure) {
    /** @type {PickerChange[]} */
    const changes = [];
    for (const { verdict } of bestWays(trial, ranked, clash, sure)) {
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
   * Whether one source covers these parts, for each torch that the question takes.
   * @param {PickerTrial} trial
   * @param {number} asked
   */
  function isCovered({ data, question }, asked) {
    /** @param {string} torch */
    const covers = (torch) => data.coverage.some((source) => source.every((values, axis) =>
      !(asked & (1 << axis)) || values.includes(axis === PART.TORCH ? torch : question.parts[axis])));
    const releases = asked & TORCH
      ? data.coverage.flatMap(([torch]) => torch).filter((id) => takes(question, PART.TORCH, id))
      : [''];
    return releases.length > 0 && releases.every(covers);
  }

  /** @type {(trial: PickerTrial) => boolean} */
  const channellessMayFit = ({ data, question }) =>
    !!(question.parts[PART.TORCH] || !question.parts[PART.CUDA]) && data.channelless.some((combo) =>
      combo.every((id, axis) => axis === PART.CUDA || takes(question, axis, id)));

  /**
   * Of parts that fail a test together, some that still do and of which none can be spared.
   * @type {(trial: PickerTrial, parts: number, passes: typeof anyFits) => number}
   */
  const narrow = (trial, parts, passes) => partsIn(trial, parts).reduceRight((kept, part) =>
    (passes(trial, kept & ~(1 << part)) ? kept : kept & ~(1 << part)), parts);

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
      const machine = named(trial, ' ', doubted | MACHINE);
      return unknown(`No build${named(trial, ' for ', AXES)} is known to work with${machine}, ${outlook}.`);
    }
    if (!trial.offers.length || /(dev|a|b|rc)\d/.test(trial.question.parts[PART.TORCH])) {
      return unknown('Development builds are never recommended, and this data has no release that fits.');
    }
    const asked = pickerQuestion.given(trial.question);
    if (!isCovered(trial, asked)) {
      const silent = named(trial, ' ', narrow(trial, asked & AXES, isCovered)) || ' the question';
      return unknown(`This data does not cover${silent}, so such a wheel may still exist.`);
    }
    if (!anyFits(trial, asked & AXES) && channellessMayFit(trial)) {
      return unknown('A wheel that names no channel may be this build, so it may still exist.');
    }
    const clash = narrow(trial, asked, anyFits);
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
    const changes = findChanges(trial, ranked, clash, unverified.length > 0);
    return { ...found, state: clash ? 'no' : 'unknown', changes, problem, remedy: remedyText(clash, changes) };
  }

  return { answer, changeValue, partsIn };
})();
