// The install command in each form. The pip form is the one that src/model/picker/install.c
// writes. Every word comes from the site's data, where it is already safe within double quotes;
// nothing from the page's address gets here.
/* global pickerQuestion */
/* exported pickerInstall */
const pickerInstall = (() => {
  'use strict';

  /**
   * @typedef {object} Stack
   * @property {string} index
   * @property {string} source a name for the index
   * @property {string} python
   * @property {boolean} helpers whether torch needs other packages that only the index has
   * @property {{name: string, text: string}[]} pins from the index
   * @property {{name: string, text: string}[]} addresses from elsewhere
   * @property {boolean} unlabelled whether pip could prefer PyPI's wheel of a pinned version
   */

  const PYPI = 'https://pypi.org/simple';

  /** @param {string} text */
  const word = (text) => (/^[\w./:=+-]+$/.test(text) ? text : `"${text}"`);
  /** @param {{text: string}[]} items */
  const words = (items) => items.map(({ text }) => ` ${word(text)}`).join('');

  /**
   * @param {PickerTrial} trial
   * @param {PickerVerdict} verdict
   * @returns {Stack}
   */
  function stackOf({ data, question }, { offer, ways }) {
    const [torch, channel, python] = offer.ids;
    const wheels = [
      { name: 'torch', version: torch, url: offer.url, unlabelled: offer.unlabelled },
      ...ways.map(({ way }, addon) => ({ ...way, name: question.parts[pickerQuestion.PART.ADDON + addon] })),
    ];
    return {
      index: data.index + channel,
      source: `pytorch-${channel.replaceAll('.', '-')}`,
      python: python.replace('t', ''),
      helpers: !offer.needs.cuda && channel !== 'cpu',
      pins: wheels.flatMap(({ name, version, url }) =>
        (version && !url ? [{ name, text: `${name}==${version}` }] : [])),
      addresses: wheels.flatMap(({ name, url }) => (url ? [{ name, text: url }] : [])),
      unlabelled: wheels.some(({ unlabelled }) => unlabelled),
    };
  }

  /**
   * Wheels from elsewhere need PyPI for their dependencies. Where pip might then take PyPI's torch
   * too, the index's wheels are installed first.
   * @param {Stack} stack
   * @param {string} [install]
   */
  function pip({ index, pins, addresses, unlabelled }, install = 'pip install') {
    const from = ` --index-url ${word(index)}`;
    if (!pins.length) return install + words(addresses);
    if (!addresses.length) return install + words(pins) + from;
    if (unlabelled) return `${install}${words(pins)}${from} && ${install}${words(addresses)}`;
    return `${install}${words([...pins, ...addresses])}${from} --extra-index-url ${PYPI}`;
  }

  /**
   * uv takes each package from the first index that has it, and tries PyPI last.
   * @param {Stack} stack
   */
  function uv({ index, pins, addresses }) {
    const from = pins.length ? ` ${addresses.length ? '--index' : '--index-url'} ${word(index)}` : '';
    return `uv pip install${words([...pins, ...addresses])}${from}`;
  }

  /** @param {Stack} stack */
  function pyproject({ index, source, python, helpers, pins, addresses }) {
    const table = ['', '[[tool.uv.index]]', `name = "${source}"`, `url = "${index}"`];
    return [
      '[project]', 'name = "my-project"', 'version = "0.1.0"', `requires-python = "==${python}.*"`,
      'dependencies = [',
      ...pins.map(({ text }) => `  "${text}",`),
      ...addresses.map(({ name }) => `  "${name}",`),
      ']', '', '[tool.uv.sources]',
      ...pins.map(({ name }) => `${name} = { index = "${source}" }`),
      ...addresses.map(({ name, text }) =>
        `${name} = { ${text.startsWith('./') ? 'path' : 'url'} = "${text}" }`),
      ...(pins.length ? table : []),
      ...(pins.length && !helpers ? ['explicit = true'] : []),
    ].join('\n');
  }

  /** @param {Stack} stack */
  function poetry({ index, source, helpers, pins, addresses }) {
    const fromIndex = [
      `poetry source add --priority=${helpers ? 'supplemental' : 'explicit'} ${source} ${word(index)}`,
      `poetry add --source ${source}${words(pins)}`,
    ];
    const unhashed = addresses.map(({ text }) => ({ text: text.replace(/#.*/, '') }));
    return [...(pins.length ? fromIndex : []), ...(unhashed.length ? [`poetry add${words(unhashed)}`] : [])]
      .join('\n');
  }

  /**
   * One file cannot hold pip's two steps, so the second is then left as a comment.
   * @param {Stack} stack
   */
  function requirements({ index, pins, addresses, unlabelled }) {
    const [pinned, direct] = [pins, addresses].map((items) => items.map(({ text }) => text));
    const head = `--index-url ${index}`;
    if (!pins.length) return direct.join('\n');
    if (!addresses.length) return [head, ...pinned].join('\n');
    if (unlabelled) return [head, ...pinned, `# Afterwards: pip install${words(addresses)}`].join('\n');
    return [head, `--extra-index-url ${PYPI}`, ...pinned, ...direct].join('\n');
  }

  /** @type {Record<string, (stack: Stack) => string>} */
  const FORMS = {
    pip, uv, pyproject, poetry, requirements,
    dockerfile: (stack) => `RUN ${pip(stack, 'pip install --no-cache-dir')}`,
  };

  /** @type {(form: string, trial: PickerTrial, verdict: PickerVerdict) => string} */
  const command = (form, trial, verdict) => FORMS[form](stackOf(trial, verdict));

  return { command };
})();
