// A question, as read from the page's address. Its parts are those of src/model/picker/question.h.
/* global pickerGpu */
/* exported pickerQuestion */

/**
 * @typedef {object} PickerQuestion
 * @property {string[]} parts torch, CUDA, Python, platform, GPU, driver and glibc, each '' if it
 *   is not given; then the packages
 * @property {number} generation the GPU's index in the data's generations
 * @property {Map<string, string>} unread by key, what was typed but could not be read
 */

const pickerQuestion = (() => {
  'use strict';

  const KEYS = ['torch', 'cuda', 'python', 'platform', 'gpu', 'driver', 'glibc'];
  const PART = { TORCH: 0, CUDA: 1, PYTHON: 2, PLATFORM: 3, GPU: 4, DRIVER: 5, GLIBC: 6, ADDON: 7 };
  const MAX_ADDONS = 16;

  // Names for values that a question may hold although no build has them.
  const PLATFORMS = new Map([
    ['linux_x86_64', 'Linux x86-64'], ['linux_aarch64', 'Linux ARM64'],
    ['windows', 'Windows'], ['windows_arm64', 'Windows ARM64'],
    ['macos_arm64', 'macOS ARM64'], ['macos_x86_64', 'macOS x86-64'],
  ]);

  /** @type {((typed: string) => string)[]} */
  const SPELLINGS = [
    (torch) => torch.replace(/^v|\.[x*]$/g, ''),
    (cuda) => cuda.replace(/^(?:cuda ?)?(\d+)\.(\d)$/, 'cu$1$2'),
    (python) => python.replace(/^(?:cp|py)(\d)\.?(\d+t?)$/, '$1.$2'),
    (platform) => platform.replace(/^win_amd64$/, 'windows').replace(/^linux$/, 'linux_x86_64'),
  ];

  /**
   * @param {PickerData} data
   * @param {URLSearchParams} address
   * @returns {PickerQuestion}
   */
  function read(data, address) {
    const typed = KEYS.map((key) => address.get(key)?.trim() ?? '');
    const gpu = typed[PART.GPU] ? pickerGpu.find(data, typed[PART.GPU]) : undefined;
    const parts = [
      ...SPELLINGS.map((spell, axis) => spell(typed[axis].toLowerCase())),
      gpu?.name ?? '',
      /^[rv]?([1-9]\d{2,5}(\.\d{1,6}){0,3})$/i.exec(typed[PART.DRIVER])?.[1] ?? '',
      /^(?:glibc[-_ ]*)?(\d{1,6}(\.\d{1,6}){1,3})$/i.exec(typed[PART.GLIBC])?.[1] ?? '',
    ];
    const addons = address.getAll('with')
      .map((name) => name.trim().toLowerCase().replace(/[-_.]+/g, '-'))
      .filter((name) => name && name !== 'torch');
    return {
      parts: [...parts, ...[...new Set(addons)].slice(0, MAX_ADDONS)],
      generation: gpu?.generation ?? -1,
      unread: new Map(KEYS.flatMap((key, part) => (typed[part] && !parts[part] ? [[key, typed[part]]] : []))),
    };
  }

  /**
   * "CUDA 12.8", "driver 535", "flash-attn".
   * @param {PickerData} data
   * @param {number} part
   * @param {string} value
   */
  function nameOf(data, part, value) {
    const known = data.axes.at(part)?.find(({ id }) => id === value);
    if (known) return known.name;
    switch (part) {
      case PART.TORCH: case PART.DRIVER: case PART.GLIBC:
        return `${KEYS[part]} ${value}`;
      case PART.CUDA:
        return value.replace(/^cu(\d+)(\d)$/, 'CUDA $1.$2').replace(/^rocm/, 'ROCm ')
          .replace(/^[cx]pu$/, (name) => name.toUpperCase());
      case PART.PYTHON:
        return `Python ${value.replace(/t$/, ' free-threaded')}`;
      case PART.PLATFORM:
        return PLATFORMS.get(value) ?? value;
      default:
        return value;
    }
  }

  /**
   * Whether the question takes this value of an axis. A torch such as "2.9" is a whole series.
   * @param {PickerQuestion} question
   * @param {number} axis
   * @param {string} id
   */
  function takes({ parts }, axis, id) {
    const asked = parts[axis];
    return !asked || id === asked
      || (axis === PART.TORCH && /^\d+(\.\d+)?$/.test(asked) && id.startsWith(`${asked}.`));
  }

  /**
   * The parts that were given, a bit for each.
   * @param {PickerQuestion} question
   */
  const given = ({ parts }) => parts.reduce((set, value, part) => set | (value ? 1 << part : 0), 0);

  /**
   * "a, b and c".
   * @param {string[]} items
   */
  const list = (items) =>
    [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(' and ');

  /**
   * The names of those parts, as a list after `lead`; '' for none.
   * @param {PickerData} data
   * @param {PickerQuestion} question
   * @param {string} lead
   * @param {number} set
   */
  function named(data, { parts }, lead, set) {
    const names = parts.flatMap((value, part) =>
      value && set & (1 << part) ? [nameOf(data, part, value)] : []);
    return names.length ? lead + list(names) : '';
  }

  return { KEYS, PART, MAX_ADDONS, read, nameOf, takes, given, list, named };
})();
