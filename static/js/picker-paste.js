// Reads a machine from the output of nvidia-smi or python -m torch.utils.collect_env.
/* exported pickerPaste */
const pickerPaste = (() => {
  'use strict';

  const LONGEST_LINE = 300;

  /**
   * nvidia-smi cuts long names short, and a cut word could pass for another model's.
   * @param {string} text
   */
  function gpusIn(text) {
    const inTable = /^\| +\d+ +(\S.*?) +(?:On|Off|WDDM|TCC|MCDM|N\/A) *\|/gm;
    const inList = /GPU \d+: +([^\n]+)|^ *Product Name *: +([^\n]+)/gm;
    const names = [...text.matchAll(inTable), ...text.matchAll(inList)].map((match) =>
      (match[1] || match[2]).replace(/\(UUID.*|[A-Za-z0-9]*\.\.\.$/, '').replace(/[- ]+$/, ''));
    return [...new Set(names)];
  }

  /**
   * nvidia-smi does not name the processor, but NVIDIA's own superchips are ARM.
   * @param {string} text
   * @param {string} gpu
   */
  function platformIn(text, gpu) {
    const system = /^Python platform: *(.*)/m.exec(text)?.[1] ?? /^OS: *(.*)/m.exec(text)?.[1] ?? '';
    const arm = /aarch64|arm64/i.test(system);
    if (/^mac/i.test(system)) return arm ? 'macos_arm64' : 'macos_x86_64';
    if (/^(Microsoft )?Windows/i.test(system) || /WDDM|Driver-Model/.test(text)) {
      return /\(ARM64\)/.test(text) ? 'windows_arm64' : 'windows';
    }
    if (arm || (/Persistence-M/.test(text) && /\b(G[HB]\d+|Orin|Thor)\b/.test(gpu))) return 'linux_aarch64';
    return /x86_64/.test(system) || /Persistence-M/.test(text) ? 'linux_x86_64' : '';
  }

  /**
   * The values to set, by key, and remarks on what was passed over.
   * @param {string} pasted
   */
  function read(pasted) {
    const text = pasted.split(/\r?\n/).map((line) => line.trim().slice(0, LONGEST_LINE)).join('\n');
    const [gpu = '', ...otherGpus] = gpusIn(text);
    const python = /^Python version: *(\d+\.\d+)(.*)/m.exec(text);
    const values = {
      gpu,
      driver: /(?:driver|KMD) version *: *(\d+(?:\.\d+)+)/i.exec(text)?.[1] ?? '',
      platform: platformIn(text, gpu),
      python: python ? python[1] + (python[2].includes('free-threading') ? 't' : '') : '',
      glibc: /glibc-?(\d+\.\d+)/.exec(text)?.[1] ?? '',
    };
    const ceiling = /CUDA (?:UMD )?Version *: *(\d+\.\d+)/.exec(text)?.[1];
    const installed = /^PyTorch version: *(\d\S*)/m.exec(text)?.[1];
    const remarks = [
      otherGpus.length ? `Only the first GPU is used, not ${otherGpus.join(' or ')}.` : '',
      ceiling ? `“CUDA Version: ${ceiling}” is your driver's ceiling, not a toolkit to match, so CUDA is left open.` : '',
      installed ? `You have torch ${installed} now; it is left open so that you see the best.` : '',
    ];
    return { values: Object.entries(values).filter(([, value]) => value), remarks: remarks.filter(Boolean) };
  }

  return { read };
})();
