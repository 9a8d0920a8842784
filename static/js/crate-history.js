// Rebuilds any release of a crate from the edit scripts that its page carries. Their form is in
// docs/api-crates.md.
/* exported rebuildRelease */
'use strict';

/**
 * @typedef {[string, string, number?, string[]?, (string | null)?, (string | null)?, string?]}
 *   PackedDependency name, requirement and series, flags, features, target, package, registry
 * @typedef {{'+': string[], '-': string[]}} FeatureEdit
 *
 * @typedef {object} CrateStep
 * @property {string} v the version
 * @property {number} [y] set if it is yanked
 * @property {string | null} [r] the minimum Rust, where it changes
 * @property {string | null} [l] `links`, where it changes
 * @property {(number | string | PackedDependency)[]} [d]
 * @property {(number | string | string[] | FeatureEdit)[]} [f]
 *
 * @typedef {object} CrateDependency
 * @property {string} name
 * @property {string} req
 * @property {string[]} series the lowest and the highest compatible series that `req` admits
 * @property {number} kind 0 for normal, 1 for build, 2 for dev
 * @property {boolean} optional
 * @property {boolean} defaults
 * @property {string[]} features
 * @property {string | null} target
 * @property {string | null} crate the real name, if it is renamed
 * @property {string | null} registry
 *
 * @typedef {{name: string, enables: string[], implicit: boolean}} CrateFeature
 *
 * @typedef {object} CrateRelease
 * @property {string} version
 * @property {string | null} rust
 * @property {string | null} links
 * @property {CrateDependency[]} dependencies
 * @property {CrateFeature[]} features
 */

/** @type {(steps: CrateStep[], index: number) => CrateRelease} */
const rebuildRelease = (() => {
  /**
   * @template Item, Edit
   * @param {Item[]} items
   * @param {(number | Edit)[] | undefined} script
   * @param {(edit: Edit, take: () => Item) => Item} make `take` consumes the next old item
   */
  function applyScript(items, script, make) {
    if (!script) return items;
    const result = [];
    let next = 0;
    const take = () => items[next++];
    for (const edit of script) {
      if (typeof edit !== 'number') result.push(make(edit, take));
      else if (edit < 0) take();
      else for (let kept = 0; kept < edit; kept++) result.push(take());
    }
    return result.concat(items.slice(next));
  }

  /** @param {string} packed */
  function unpackRequirement(packed) {
    const bar = packed.lastIndexOf('|');
    if (bar < 0) {
      const series = /[0.]*\d+/.exec(packed)?.[0] ?? '';
      return { req: packed, series: [series, series] };
    }
    const [low, high = low] = packed.slice(bar + 1).split(' ');
    return { req: packed.slice(0, bar), series: [low, high] };
  }

  /**
   * @param {string | PackedDependency} edit
   * @param {() => CrateDependency} take
   * @returns {CrateDependency}
   */
  function makeDependency(edit, take) {
    if (typeof edit === 'string') return { ...take(), ...unpackRequirement(edit) };
    const [name, req, flags = 0, features = [], target = null, crate = null, registry = null] = edit;
    const options = { kind: flags & 3, optional: Boolean(flags & 4), defaults: !(flags & 8) };
    return { name, ...unpackRequirement(req), ...options, features, target, crate, registry };
  }

  /**
   * @param {string | string[] | FeatureEdit} edit
   * @param {() => CrateFeature} take
   * @returns {CrateFeature}
   */
  function makeFeature(edit, take) {
    if (typeof edit === 'string') return { name: edit, enables: [`dep:${edit}`], implicit: true };
    if (Array.isArray(edit)) return { name: edit[0], enables: edit.slice(1), implicit: false };
    const { name, enables } = take();
    const dropped = new Set(edit['-']);
    const kept = enables.filter((value) => !dropped.has(value));
    return { name, enables: kept.concat(edit['+']).sort(), implicit: false };
  }

  return (steps, index) => {
    /** @type {CrateRelease} */
    const release = { version: '', rust: null, links: null, dependencies: [], features: [] };
    for (const step of steps.slice(0, index + 1)) {
      release.version = step.v;
      if (step.r !== undefined) release.rust = step.r;
      if (step.l !== undefined) release.links = step.l;
      release.dependencies = applyScript(release.dependencies, step.d, makeDependency);
      release.features = applyScript(release.features, step.f, makeFeature);
    }
    return release;
  };
})();
