// Says what differs between two releases, in the words of src/render/crates/describe.c and by
// the rules of src/model/crates/changes.c. A browser test holds them together.
/* exported describeChanges */
'use strict';

/**
 * @typedef {{name: string, text: string, risky: boolean}} ChangeItem
 * @typedef {{label: string, style: string, items: ChangeItem[]}} ChangeGroup
 */

/** @type {(from: CrateRelease, to: CrateRelease) => ChangeGroup[]} */
const describeChanges = (() => {
  const KINDS = ['Dependencies', 'Build dependencies', 'Dev dependencies'];
  const DEV = 2;
  const FOLDED_NAMES = 40;

  /** @type {(a: string, b: string) => number} */
  const compareText = (a, b) => Number(a > b) - Number(a < b);

  /**
   * Orders dotted numbers of any size; missing parts are zero, and `*` is above all.
   * @type {(a: string, b: string) => number}
   */
  function compareNumbers(a, b) {
    /** @param {string} text */
    const padded = (text) =>
      [...text.split('.'), '0', '0']
        .slice(0, 3)
        .map((part) => (part === '*' ? '9' : part).padStart(21, part === '*' ? '9' : '0'))
        .join();
    return compareText(padded(a), padded(b));
  }

  /** @param {(string | false | null)[]} parts */
  const clauses = (...parts) => parts.filter(Boolean).join('; ');
  /** @type {(words: string, value: string | null) => string | false} */
  const valued = (words, value) => value !== null && words + value;
  /** @type {(words: string, names: string[]) => string | false} */
  const listed = (words, names) => names.length > 0 && words + names.join(', ');
  /** @type {(words: string, from: string | null, to: string | null, none: string) => string} */
  const moved = (words, from, to, none) =>
    from === to ? '' : `${words}${from ?? none} → ${to ?? none}`;

  /** @type {(a: string[], b: string[]) => string[]} */
  function minus(a, b) {
    const others = new Set(b);
    return a.filter((name) => !others.has(name));
  }

  /**
   * Pairs the items of two sorted lists. `addedAt` has the place of each addition in `older`.
   * @template Item
   * @param {Item[]} older
   * @param {Item[]} newer
   * @param {(a: Item, b: Item) => number} compare
   */
  function align(older, newer, compare) {
    /** @type {{added: Item[], addedAt: number[], removed: Item[], kept: [Item, Item][]}} */
    const result = { added: [], addedAt: [], removed: [], kept: [] };
    for (let i = 0, j = 0; i < older.length || j < newer.length; ) {
      const order = older[i] && newer[j] ? compare(older[i], newer[j]) : older[i] ? -1 : 1;
      if (order < 0) result.removed.push(older[i++]);
      else if (order === 0) result.kept.push([older[i++], newer[j++]]);
      else {
        result.added.push(newer[j++]);
        result.addedAt.push(i);
      }
    }
    return result;
  }

  /** @type {(dependency: CrateDependency) => ChangeItem} */
  const wholeDependency = ({ name, req, crate, registry, optional, defaults, features, target }) => ({
    name,
    risky: false,
    text: clauses(
      req,
      valued('crate ', crate),
      valued('registry ', registry),
      optional && 'optional',
      !defaults && 'no default features',
      listed('with ', features),
      valued('on ', target),
    ),
  });

  /** @type {(from: CrateDependency, to: CrateDependency) => string} */
  const changedOptions = (from, to) =>
    clauses(
      moved('crate ', from.crate, to.crate, to.name),
      moved('registry ', from.registry, to.registry, 'this one'),
      from.optional !== to.optional && (to.optional ? 'now optional' : 'no longer optional'),
      from.defaults !== to.defaults && `default features ${to.defaults ? 'on' : 'off'}`,
      listed('now with ', minus(to.features, from.features)),
      listed('no longer with ', minus(from.features, to.features)),
    );

  /** @type {(from: CrateDependency, to: CrateDependency) => boolean} */
  function dependencyIsRisky(from, to) {
    if (to.kind === DEV) return false;
    const apart =
      compareNumbers(from.series[0], to.series[1]) > 0 ||
      compareNumbers(to.series[0], from.series[1]) > 0;
    return from.crate !== to.crate || (from.req !== to.req && apart);
  }

  /**
   * A dependency that gets another target counts as added, and may change series in the same step.
   * @type {(older: CrateDependency[], at: number, added: CrateDependency) => boolean}
   */
  function additionIsRisky(older, at, added) {
    const namesakes = [older[at - 1], older[at]].filter((each) => each?.name === added.name);
    return namesakes.length > 0 && namesakes.every((each) => dependencyIsRisky(each, added));
  }

  /**
   * Dependencies that made the same move and nothing else share an item.
   * @param {[CrateDependency, CrateDependency][]} pairs
   */
  function changedDependencies(pairs) {
    /** @type {Map<unknown, {names: string[], text: string, risky: boolean}>} */
    const folds = new Map();
    for (const [from, to] of pairs) {
      const move = moved('', from.req, to.req, '');
      const options = changedOptions(from, to);
      if (!move && !options) continue;
      const text = clauses(move, options, valued('on ', to.target));
      const key = text === move ? move : to;
      const fold = folds.get(key) ?? { names: [], text, risky: dependencyIsRisky(from, to) };
      fold.names.push(to.name);
      folds.set(key, fold);
    }
    return [...folds.values()].flatMap(({ names, text, risky }) =>
      Array.from({ length: Math.ceil(names.length / FOLDED_NAMES) }, (_, part) => {
        const name = names.slice(part * FOLDED_NAMES, (part + 1) * FOLDED_NAMES).join(', ');
        return { name, text, risky };
      }),
    );
  }

  /** @type {(noun: string, items: Record<string, ChangeItem[]>) => ChangeGroup[]} */
  const groups = (noun, items) =>
    Object.entries(items).map(([style, items]) => ({ label: `${noun} ${style}`, style, items }));

  /** @type {(from: CrateRelease, to: CrateRelease, kind: number) => ChangeGroup[]} */
  function dependencyGroups(from, to, kind) {
    /** @param {CrateRelease} release */
    const ofKind = (release) => release.dependencies.filter((each) => each.kind === kind);
    const older = ofKind(from);
    const { added, addedAt, removed, kept } = align(
      older,
      ofKind(to),
      (a, b) => compareText(a.name, b.name) || compareText(a.target ?? '', b.target ?? ''),
    );
    return groups(KINDS[kind], {
      added: added.map((each, n) => ({
        ...wholeDependency(each),
        risky: additionIsRisky(older, addedAt[n], each),
      })),
      removed: removed.map(wholeDependency),
      changed: changedDependencies(kept),
    });
  }

  /** @type {(from: CrateRelease, to: CrateRelease) => ChangeGroup[]} */
  function featureGroups(from, to) {
    const { added, removed, kept } = align(from.features, to.features, (a, b) =>
      compareText(a.name, b.name),
    );
    const changed = kept.map(([before, { name, enables }]) => ({
      name,
      risky: name === 'default',
      text: clauses(
        listed('now enables ', minus(enables, before.enables)),
        listed('no longer enables ', minus(before.enables, enables)),
      ),
    }));
    return groups('Features', {
      added: added.map(({ name, enables, implicit }) => ({
        name,
        risky: name === 'default' && enables.length > 0,
        text: implicit ? 'optional dependency' : clauses(listed('enables ', enables)),
      })),
      removed: removed.map(({ name }) => ({ name, text: '', risky: true })),
      changed: changed.filter(({ text }) => text),
    });
  }

  /** @type {(from: CrateRelease, to: CrateRelease) => ChangeGroup[]} */
  function buildGroups(from, to) {
    const order = from.rust && to.rust ? compareNumbers(from.rust, to.rust) : undefined;
    const rust = order === 0 ? '' : moved('', from.rust, to.rust, 'unknown');
    const changed = [
      { name: 'Minimum Rust', text: rust, risky: order === -1 },
      { name: 'Links', text: moved('', from.links, to.links, 'nothing'), risky: false },
    ];
    return groups('Build', { changed: changed.filter(({ text }) => text) });
  }

  return (from, to) =>
    [
      ...buildGroups(from, to),
      ...dependencyGroups(from, to, 0),
      ...dependencyGroups(from, to, 1),
      ...featureGroups(from, to),
      ...dependencyGroups(from, to, DEV),
    ].filter(({ items }) => items.length > 0);
})();
