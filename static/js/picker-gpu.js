// GPUs as people name them, by the rules of src/model/facts/gpu.c.
/* exported pickerGpu */
const pickerGpu = (() => {
  'use strict';

  /** @typedef {{name: string, generation: number}} Gpu */

  const NOISE = /^(gpu|laptop|mobile|generation|edition|with|max|q|design|pcie|nvl|oem|sxm.*|hbm.*|\d*gb|\d+g)$/;

  /** @param {string} name */
  function keyOf(name) {
    const words = name.toLowerCase().replace(/\([^)]*\)?/g, ' ').match(/[a-z0-9]+/g) ?? [];
    return words
      .filter((word, i) => !NOISE.test(word) && !(/^\d+$/.test(word) && words.at(i + 1) === 'gb'))
      .join('')
      .replace(/^(nvidia)?(geforce)?(tesla)?/, '');
  }

  /** @param {string} key */
  const unbranded = (key) => key.replace(/^(quadro)?(jetson)?(rtx)?(gtx)?(gt)?/, '');

  /** @param {PickerData} data */
  const modelsOf = (data) =>
    data.generations.flatMap(({ models }, generation) =>
      models.map((name) => ({ name, generation, key: keyOf(name) })));

  /**
   * "8.6" for any spelling of a compute capability.
   * @param {string} typed
   */
  function capabilityOf(typed) {
    const match = /^(?:(?:sm|compute)[-_ ]?)?(\d\d?)\.(\d)[af]?$/i.exec(typed)
      ?? /^(?:sm|compute)[-_ ]?(\d\d?)(\d)[af]?$/i.exec(typed);
    return match && `${Number(match[1])}.${match[2]}`;
  }

  /**
   * A shortened name is taken if all the models that it could mean share one capability.
   * @param {PickerData} data
   * @param {string} typed
   * @returns {Gpu | undefined}
   */
  function find(data, typed) {
    const capability = capabilityOf(typed);
    if (capability) {
      const generation = data.generations.findIndex((known) => known.capability === capability);
      return generation < 0 ? undefined : { name: `compute capability ${capability}`, generation };
    }
    const key = keyOf(typed);
    const short = unbranded(key);
    const models = modelsOf(data);
    const meant = models.filter((model) => {
      const rest = unbranded(model.key).slice(short.length);
      return short && unbranded(model.key).startsWith(short)
        && (!rest || (short.length >= 3 && /^[a-z]/.test(rest)));
    }).sort((a, b) => a.key.length - b.key.length);
    return models.find((model) => model.key === key)
      ?? (meant.every((model) => model.generation === meant[0].generation) ? meant[0] : undefined);
  }

  /**
   * The few names that hold what was typed, or as much of its start as any does.
   * @param {PickerData} data
   * @param {string} typed
   */
  function suggest(data, typed) {
    const models = modelsOf(data);
    for (let part = unbranded(keyOf(typed)).slice(0, 40); part; part = part.slice(0, -1)) {
      const near = models.filter(({ key }) => key.includes(part));
      if (near.length) return near.slice(0, 4).map(({ name }) => name);
    }
    return [];
  }

  return { find, suggest };
})();
