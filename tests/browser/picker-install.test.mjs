// Runs the commands that the picker shows, against a loopback index of stand-in wheels.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';

import { ROOT, buildSite, fileUrl, folderWith, launch, openPage, serveSite } from './harness.mjs';

const PYTHON = '/usr/bin/python3';
const browser = await launch();
after(() => browser.close());

const server = folderWith({ '404.html': 'not found' });
const base = await serveSite(server, '/');
const data = folderWith({ 'site.json': JSON.stringify({ sources: { torch_index: `${base}whl/` } }) });
const { python, platform, tag } = JSON.parse(
  execFileSync(PYTHON, [path.join(ROOT, 'tests/browser/stand_in_index.py'), server, base, data]));
const site = fileUrl(buildSite(data));

/** The command in this form, with PyPI's address replaced by its stand-in's. */
async function shownCommand(search, form, build) {
  const page = await openPage(browser, `${site}find/index.html?python=${python}&platform=${platform}&${search}`);
  await page.waitForSelector(`[data-build="${build} ${python} ${platform}"]`);
  await page.click(`[name="form"][value="${form}"]`);
  const command = (await page.textContent('#command')).replaceAll('https://pypi.org/simple', `${base}pypi`);
  await page.close();
  assert.doesNotMatch(command, /https:/);
  return command;
}

/** Runs a shell script in which pip and uv know only the loopback server; says what it installed. */
async function installed(script, files) {
  const folder = folderWith(files);
  const target = path.join(folder, '.venv');
  const env = {
    PATH: process.env.PATH, HOME: folder, NO_PROXY: '*',
    PIP_CONFIG_FILE: '/dev/null', PIP_INDEX_URL: `${base}pypi`, PIP_NO_CACHE_DIR: '1',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    UV_DEFAULT_INDEX: script.includes('--index-url') ? undefined : `${base}pypi`,
    UV_NO_SYSTEM_CONFIG: '1', UV_NO_CACHE: '1', UV_PYTHON_DOWNLOADS: 'never', VIRTUAL_ENV: target,
  };
  await promisify(execFile)('sh', ['-ec', `
    ${PYTHON} -m venv --without-pip .venv
    pip() { ${PYTHON} -m pip --python .venv/bin/python "$@"; }
    ${script}`], { cwd: folder, env });
  const marks = path.join(target, `lib/python${python}/site-packages/installed`);
  return fs.readdirSync(marks).map((name) => fs.readFileSync(path.join(marks, name), 'utf8')).sort();
}

const RUNNERS = {
  pip: (command) => installed(command),
  uv: (command) => installed(command),
  requirements: (text) => installed(
    `pip install -r requirements.txt\n${text.split('# Afterwards: ')[1] ?? ''}`, { 'requirements.txt': text }),
  pyproject: (text) => installed('uv sync', { 'pyproject.toml': text }),
};

const STACKS = [
  ['a CUDA build', 'torch=2.9.1&cuda=cu126', '2.9.1 cu126', ['whl/cu126/torch-2.9.1+cu126']],
  ['a ROCm build with its helper', 'cuda=rocm6.4', '2.9.1 rocm6.4',
    ['whl/rocm6.4/torch-2.9.1+rocm6.4', 'whl/rocm6.4/triton_rocm-3.5.0']],
  ['a whole stack', 'with=torchvision&with=flash-attn&cuda=cu128', '2.9.1 cu128',
    ['odd $HOME\'s (wheels)/flash_attn-2.8.3+cu128torch2.9', 'pypi/einops-0.8.0',
      'whl/cu128/torch-2.9.1+cu128', 'whl/cu128/torchvision-0.24.1+cu128']],
  ['a wheel without a local version', 'torch=2.5.1&with=flash-attn', '2.5.1 cu124',
    ['odd $HOME\'s (wheels)/flash_attn-2.8.3+cu124torch2.5', 'pypi/einops-0.8.0', 'whl/cu124/torch-2.5.1']],
];

for (const [name, search, build, wheels] of STACKS) {
  for (const [form, run] of Object.entries(RUNNERS)) {
    const skip = /uv|pyproject/.test(form) && spawnSync('uv', ['--version']).error && 'uv is not on PATH';
    test(`the ${form} form installs ${name}`, { skip }, async () => {
      assert.deepEqual(await run(await shownCommand(search, form, build)), wheels.map((wheel) => `${wheel}-${tag}`));
    });
  }
}
