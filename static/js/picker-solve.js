// Filters and ranks the builds for a question. Whether a build fits a GPU or a driver was decided
// when the site was built, and is only looked up here. It mirrors src/model/picker/trial.c.
/* global pickerQuestion */
/* exported pickerSolve */

/**
 * js/data/picker.js. A string of verdicts has a digit for each generation, or for each number of
 * `drivers` that a driver reaches.
 * @typedef {object} PickerData
 * @property {string} index
 * @property {{id: string, name: string, old?: boolean, ended?: boolean}[][]} axes
 * @property {string[][][]} coverage for each source, the values that it covers on each axis
 * @property {string[][]} channelless
 * @property {{capability: string, family: ?string, models: string[]}[]} generations
 * @property {string[]} drivers
 * @property {string[]} gpuFits
 * @property {string[]} driverFits
 * @property {{name: string, listed: boolean, runs: number[]}[]} addons
 * @property {[number, number, number, number, number, number, number, string?][]} builds best
 *   first: an index on each axis, tier, profile, whether it is unlabelled, its own address
 * @property {{verdicts: number, linux: boolean, glibc: ?string, notes: number[]}[]} profiles
 * @property {PickerNeeds[]} verdicts
 * @property {{text: string, source?: number}[]} notes
 * @property {{title: string, url: ?string, secondHand: boolean}[]} sources
 */
/**
 * @typedef {{cuda: boolean, gpu: string, driver: string, ptxDriver: string,
 *   driverFloor: ?string, fullDriver: ?string}} PickerNeeds
 * @typedef {{gpu: string, version?: string, url?: string, glibc?: string, doubt?: string,
 *   unlabelled?: boolean}} PickerWay
 * @typedef {{name: string, runs: number[][], ways: PickerWay[]}} PickerAddon a package's own data; a
 *   run is a number of builds, then the ways that each of them has
 * @typedef {{index: number, at: number[], ids: string[], tier: number, unlabelled: boolean,
 *   url?: string, profile: PickerData['profiles'][0], needs: PickerNeeds}} PickerOffer
 * @typedef {{data: PickerData, question: PickerQuestion, offers: PickerOffer[],
 *   wanted: boolean[][], addons: PickerWay[][][], step: number}} PickerTrial
 * @typedef {{offer: PickerOffer, failed: number, doubted: number, gpu: number, driver: number,
 *   ways: {way?: PickerWay, doubted: number}[]}} PickerVerdict
 */

const pickerSolve = (() => {
  'use strict';

  const { PART } = pickerQuestion;
  const GPU = { NATIVE: 0, PTX: 1, UNKNOWN: 2, DOUBTFUL: 3, NO: 4 };
  const DRIVER = { SUFFICIENT: 0, UNKNOWN: 3, NO: 4 };

  /**
   * A bare branch ("535") stands for its latest release.
   * @param {string} have
   * @param {string} floor
   */
  function reaches(have, floor) {
    const [ours, theirs] = [have, floor].map((text) => text.split('.').map(Number));
    const count = ours.length === 1 ? 1 : Math.max(ours.length, theirs.length);
    for (let i = 0; i < count; i++) {
      const lead = (ours.at(i) ?? 0) - (theirs.at(i) ?? 0);
      if (lead) return lead > 0;
    }
    return true;
  }

  /**
   * For each build, the ways to get a package.
   * @param {PickerData} data
   * @param {PickerAddon[]} loaded
   * @param {string} name
   * @returns {PickerWay[][]}
   */
  function waysOf(data, loaded, name) {
    const doubt = `This data says nothing of ${name} for this build, so the command leaves it out.`;
    const { runs, ways } = loaded.find((addon) => addon.name === name)
      ?? { runs: [[data.builds.length, 0]], ways: [{ gpu: '', doubt }] };
    return runs.flatMap(([length, ...chosen]) => Array(length).fill(chosen.map((way) => ways[way])));
  }

  /**
   * @param {PickerData} data
   * @param {PickerAddon[]} loaded
   * @param {PickerQuestion} question
   * @returns {PickerTrial}
   */
  function open(data, loaded, question) {
    const offers = data.builds.map(([torch, cuda, python, platform, tier, at, bare, url], index) => {
      const place = [torch, cuda, python, platform];
      const profile = data.profiles[at];
      const ids = place.map((value, axis) => data.axes[axis][value].id);
      const needs = data.verdicts[profile.verdicts];
      return { index, at: place, ids, tier, unlabelled: bare > 0, url, profile, needs };
    });
    return {
      data, question, offers,
      wanted: data.axes.map((values, axis) =>
        values.map(({ id }) => pickerQuestion.takes(question, axis, id))),
      addons: question.parts.slice(PART.ADDON).map((name) => waysOf(data, loaded, name)),
      step: data.drivers.filter((step) => reaches(question.parts[PART.DRIVER], step)).length,
    };
  }

  /**
   * @param {{failed: number, doubted: number}} verdict
   * @param {number} part
   * @param {boolean} failed
   * @param {boolean} [doubted]
   */
  function mark(verdict, part, failed, doubted) {
    if (failed) verdict.failed |= 1 << part;
    else if (doubted) verdict.doubted |= 1 << part;
  }

  /**
   * @param {PickerTrial} trial
   * @param {string | null | undefined} floor
   * @param {{failed: number, doubted: number}} verdict
   */
  function judgeGlibc({ question }, floor, verdict) {
    mark(verdict, PART.GLIBC, !!floor && !reaches(question.parts[PART.GLIBC], floor), !floor);
  }

  /**
   * The first way without a doubt, or else the first with one.
   * @param {PickerTrial} trial
   * @param {PickerOffer} offer
   * @param {number} addon
   * @param {number} asked
   */
  function chooseWay(trial, offer, addon, asked) {
    const fitting = trial.addons[addon][offer.index].map((way) => {
      const verdict = { way, failed: 0, doubted: 0 };
      mark(verdict, PART.ADDON, false, !!way.doubt);
      if (asked & (1 << PART.GPU)) {
        const fit = Number(way.gpu.at(trial.question.generation) ?? GPU.UNKNOWN);
        mark(verdict, PART.GPU, fit === GPU.NO, fit === GPU.UNKNOWN);
      }
      if (asked & (1 << PART.GLIBC) && offer.profile.linux) judgeGlibc(trial, way.glibc, verdict);
      return verdict;
    }).filter(({ failed }) => !failed);
    return fitting.find(({ doubted }) => !doubted) ?? fitting.at(0) ?? { way: undefined, doubted: 0 };
  }

  /**
   * A driver implies CUDA and a glibc implies Linux, unless the channel or platform is given.
   * @param {PickerTrial} trial
   * @param {number} asked
   * @param {PickerVerdict} verdict
   */
  function judgeMachine(trial, asked, verdict) {
    const { needs, profile } = verdict.offer;
    const met = asked & ~verdict.failed;
    if (asked & (1 << PART.GPU)) {
      verdict.gpu = Number(needs.gpu[trial.question.generation]);
      mark(verdict, PART.GPU, verdict.gpu === GPU.NO, verdict.gpu >= GPU.UNKNOWN);
    }
    if (asked & (1 << PART.DRIVER) && (needs.cuda || !(met & (1 << PART.CUDA)))) {
      verdict.driver = Number((verdict.gpu === GPU.PTX ? needs.ptxDriver : needs.driver)[trial.step]);
      mark(verdict, PART.DRIVER, verdict.driver === DRIVER.NO, verdict.driver === DRIVER.UNKNOWN);
    }
    if (!(asked & (1 << PART.GLIBC))) return;
    if (profile.linux) judgeGlibc(trial, profile.glibc, verdict);
    else mark(verdict, PART.GLIBC, !(met & (1 << PART.PLATFORM)));
  }

  /**
   * Judges by the parts in `asked` only.
   * @param {PickerTrial} trial
   * @param {PickerOffer} offer
   * @param {number} asked
   */
  function judge(trial, offer, asked) {
    /** @type {PickerVerdict} */
    const verdict = { offer, failed: 0, doubted: 0, gpu: GPU.NATIVE, driver: DRIVER.SUFFICIENT, ways: [] };
    offer.at.forEach((value, axis) => {
      if (asked & (1 << axis)) mark(verdict, axis, !trial.wanted[axis][value]);
    });
    judgeMachine(trial, asked, verdict);
    trial.addons.forEach((_, addon) => {
      if (!(asked & (1 << (PART.ADDON + addon)))) return;
      const chosen = chooseWay(trial, offer, addon, asked);
      verdict.ways.push(chosen);
      mark(verdict, PART.ADDON + addon, !chosen.way, chosen.doubted > 0);
    });
    return verdict;
  }

  /**
   * A verdict for every build, best first.
   * @param {PickerTrial} trial
   */
  function rank(trial) {
    const asked = pickerQuestion.given(trial.question);
    /** @param {PickerVerdict} verdict */
    const guesses = ({ ways }) =>
      ways.reduce((sum, { way }) => sum + (way?.doubt ? (way.version ? 1 : 2) : 0), 0);
    return trial.offers.map((offer) => judge(trial, offer, asked)).sort((a, b) =>
      a.gpu - b.gpu || guesses(a) - guesses(b) || a.offer.tier - b.offer.tier
      || a.driver - b.driver || a.offer.index - b.offer.index);
  }

  /**
   * Why a verdict is in doubt, in sentences.
   * @param {PickerTrial} trial
   * @param {PickerVerdict} verdict
   */
  function doubts({ data, question }, verdict) {
    const machine = (1 << PART.GPU) | (1 << PART.DRIVER) | (1 << PART.GLIBC);
    /** @type {(name: string, doubted: number) => string} */
    const unknown = (name, doubted) => doubted & machine
      ? `Whether ${name} runs on ${pickerQuestion.named(data, question, '', doubted & machine)} is unknown.`
      : '';
    return [
      unknown('this build', verdict.doubted),
      verdict.gpu === GPU.DOUBTFUL ? 'The most similar known build does not run on it.' : '',
      ...verdict.ways.map(({ way, doubted }, addon) =>
        way?.doubt ?? unknown(question.parts[PART.ADDON + addon], doubted)),
    ].filter(Boolean);
  }

  return { GPU, DRIVER, open, judge, rank, doubts };
})();
