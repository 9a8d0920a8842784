// The picker and the GPU page, as a reader uses them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import {
  PHONE, ROOT, SEEDS, WIDE, assertSound, buildSite, fileUrl, folderWith, launch, openPage, serveSite,
} from './harness.mjs';

const browser = await launch();
after(() => browser.close());

const MATRIX = { 'matrix.json': fs.readFileSync(path.join(SEEDS, 'torch-matrix.json')) };
const seedSite = buildSite(folderWith(MATRIX));
const stackSite = buildSite(folderWith(MATRIX, path.join(ROOT, 'tests/data/picker')));
const served = await serveSite(seedSite);
const INDEX = 'https://download.pytorch.org/whl';

async function openPicker(base, search = '', options = {}) {
  const page = await openPage(browser, `${base}find/index.html${search}`, options);
  await page.waitForSelector('#answer[aria-busy="false"]');
  return page;
}

const shows = (page, build) => page.waitForSelector(`[aria-busy="false"] [data-build="${build}"]`);
const choose = (page, key, value) => page.click(`input[name="${key}"][value="${value}"]`);
const deadEnds = (page, key) =>
  page.$$eval(`.dead input[name="${key}"]`, (inputs) => inputs.map(({ value }) => value));
const address = (page) => Object.fromEntries(new URL(page.url()).searchParams);

async function tabTo(page, selector) {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

for (const [where, base] of [['over HTTP', served], ['from file://', fileUrl(seedSite)]]) {
  test(`by mouse, ${where}: a dead end is marked, explained, mended and undone`, async () => {
    const page = await openPicker(base);
    await shows(page, '2.13.0 cu130 3.14 linux_x86_64');
    await choose(page, 'torch', '2.8.0');
    await choose(page, 'cuda', 'cu128');
    assert.deepEqual(await deadEnds(page, 'platform'), ['linux_aarch64']);
    await choose(page, 'platform', 'linux_aarch64');
    await shows(page, '');
    assert.equal(await page.textContent('#headline'), 'torch 2.8.0 with CUDA 12.8 has no Linux ARM64 wheel.');
    assert.equal(await page.textContent('#explanation'), 'CUDA 12.9 has one, and so has torch 2.9.0.');
    assert.equal(await page.isVisible('#command'), false);
    await assertSound(page);

    await page.click('text=Use CUDA 12.9');
    await shows(page, '2.8.0 cu129 3.13 linux_aarch64');
    await choose(page, 'with', 'torchvision');
    await page.waitForSelector('#doubts li');
    assert.equal(await page.textContent('#command'),
      `pip install torch==2.8.0 torchvision==0.23.0 --index-url ${INDEX}/cu129`);
    await page.reload();
    await shows(page, '2.8.0 cu129 3.13 linux_aarch64');
    await page.goBack();
    await page.goBack();
    await shows(page, '');
    assert.ok(await page.isChecked('[name="cuda"][value="cu128"]'));
    await page.click('text=Start again');
    await shows(page, '2.13.0 cu130 3.14 linux_x86_64');
    assert.deepEqual([address(page), page.faults], [{}, []]);
  });

  test(`by keyboard, ${where}: from a GPU's name to a copied command`, async () => {
    const page = await openPicker(base);
    await tabTo(page, '#gpu');
    await page.keyboard.type('geforce gtx 1050');
    await tabTo(page, '[name="platform"]');
    await page.keyboard.press('ArrowRight');
    await tabTo(page, '[name="python"]');
    for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowRight');
    await shows(page, '2.13.0 cu126 3.12 linux_x86_64');
    assert.deepEqual(address(page), { python: '3.12', platform: 'linux_x86_64', gpu: 'geforce gtx 1050' });
    assert.deepEqual(await deadEnds(page, 'cuda'), ['cu128', 'cu129', 'cu130', 'cu132']);
    await tabTo(page, '[name="form"]');
    await page.keyboard.press('ArrowRight');
    await tabTo(page, '[data-copy]');
    await page.keyboard.press('Enter');
    await page.waitForSelector('text=Copied');
    await page.click('#paste-box summary');
    await page.focus('#paste');
    await page.keyboard.press('Control+V');
    assert.equal(await page.inputValue('#paste'), `uv pip install torch==2.13.0 --index-url ${INDEX}/cu126`);
    assert.deepEqual(page.faults, []);
  });
}

const smi = (header, row) => `
| NVIDIA-SMI 535.104.05             Driver Version: 535.104.05   CUDA Version: 12.2     |
| GPU  Name                 ${header} | Bus-Id        Disp.A | Volatile Uncorr. ECC |
|   0  ${row} | 00000000:01:00.0 Off |                  N/A |
|  0%   38C    P8              21W / 350W |      3MiB / 24576MiB |      0%      Default |
|    0   N/A  N/A      1234      G   /usr/lib/xorg/Xorg                            4MiB |`;
const COLLECT_ENV = `PyTorch version: 2.5.1+cu124\r
OS: Ubuntu 22.04.4 LTS (aarch64)\r
Libc version: glibc-2.35\r
Python version: 3.11.9 (main, Apr 19 2024, 16:48:06) [GCC 11.2.0] (64-bit runtime)\r
Python platform: Linux-6.5.0-aarch64-with-glibc2.35\r
GPU models and configuration: GPU 0: NVIDIA GH200 480GB\r
Nvidia driver version: 580.65.06\r`;

test('pasted output fills the form, and its CUDA version is not taken as a wish', async () => {
  const driver = '535.104.05';
  const page = await openPicker(served);
  await page.click('#paste-box summary');
  for (const [text, expected] of [
    [COLLECT_ENV, { gpu: 'GH200 (Grace Hopper)', driver: '580.65.06', platform: 'linux_aarch64', python: '3.11', glibc: '2.35' }],
    ['nothing of the kind', {}],
    [smi('TCC/WDDM', 'NVIDIA GeForce RTX 4070 ...  WDDM '), { gpu: 'RTX 4070', driver, platform: 'windows' }],
    [smi('Persistence-M', 'Tesla V100-SXM2...  On  '), { gpu: 'Tesla V100', driver, platform: 'linux_x86_64' }],
    [smi('Persistence-M', 'NVIDIA GeForce RTX 3090        Off'), { gpu: 'RTX 3090', driver, platform: 'linux_x86_64' }],
  ]) {
    await page.click('text=Start again');
    await page.fill('#paste', text);
    assert.deepEqual(address(page), expected);
  }
  await shows(page, '2.13.0 cu126 3.14 linux_x86_64');
  assert.match(await page.textContent('#paste-result'), /12\.2” is your driver's ceiling/);
  assert.match(await page.textContent('#fits'), /runs natively.*minor-version compatibility only/);
});

test('an unknown GPU is offered near names, and its answer is never called a fit', async () => {
  const page = await openPicker(served, '?gpu=RTX+5099&driver=12.8');
  assert.match(await page.textContent('#driver-hint'), /not its “CUDA Version”/);
  assert.match(await page.textContent('#doubts'), /GPU “RTX 5099”.*driver “12.8”/);
  assert.equal(await page.getAttribute('#verdict', 'data-state'), 'unknown');
  await page.click('#gpu-hint button:text-is("RTX 5090")');
  await page.waitForSelector('#gpu-hint:has-text("Blackwell")');
});

test('each form installs the whole stack', async () => {
  const page = await openPicker(fileUrl(stackSite), '?with=torchvision&with=flash-attn&cuda=cu128');
  const flash = 'https://wheels.example/flash/flash_attn-2.8.3+cu128torch2.9-cp312-cp312-manylinux_2_34_x86_64.whl';
  const [pins, index, pypi] = ['torch==2.9.1 torchvision==0.24.1', `${INDEX}/cu128`, 'https://pypi.org/simple'];
  const expected = {
    uv: `uv pip install ${pins} ${flash} --index ${index}`,
    poetry: `poetry source add --priority=explicit pytorch-cu128 ${index}\n`
      + `poetry add --source pytorch-cu128 ${pins}\npoetry add ${flash}`,
    requirements: `--index-url ${index}\n--extra-index-url ${pypi}\n${pins.replace(' ', '\n')}\n${flash}`,
    dockerfile: `RUN pip install --no-cache-dir ${pins} ${flash} --index-url ${index} --extra-index-url ${pypi}`,
  };
  for (const [form, command] of Object.entries(expected)) {
    await choose(page, 'form', form);
    assert.equal(await page.textContent('#command'), command);
  }
  await page.fill('#glibc', '2.31');
  await page.waitForSelector('#fits:has-text("flash-attn: 2.7.4")');
});

test('a matrix mark leads to its answer', async () => {
  const page = await openPage(browser, `${served}torch/2.9.1/index.html`);
  await page.click('[data-combo="2.9.1 cu128 3.12 windows"]');
  await shows(page, '2.9.1 cu128 3.12 windows');
  assert.match(await page.textContent('#notes'), /pip installs a CPU-only build/);
});

test('markup in the address or the facts stays text', async () => {
  const markup = '<img src=x onerror=alert(1)></script>';
  const facts = {
    facts: 1,
    references: { odd: { title: markup, url: 'javascript:alert(1)' } },
    gpus: [{ capability: '8.6', family: markup, models: [`Odd ${markup}`], source: 'odd' }],
    glibc: [{ torch: '2.13', floor: '2.28', source: 'odd' }],
  };
  const base = fileUrl(buildSite(folderWith({ ...MATRIX, 'more.json': JSON.stringify(facts) })));
  const page = await openPicker(base, `?${new URLSearchParams({ gpu: `Odd ${markup}`, with: '$(id)' })}`);
  assert.ok((await page.textContent('#gpu-hint')).includes(markup));
  assert.ok((await page.textContent('#notes')).includes(markup));
  assert.equal(await page.textContent('#command'), `pip install torch==2.13.0 --index-url ${INDEX}/cu130`);
  const everywhere = ['torch', 'cuda', 'python', 'platform', 'with'].map((key) => [key, markup]);
  for (const target of [page.url(), `${base}find/index.html?${new URLSearchParams(everywhere)}`, `${base}gpu/index.html`]) {
    await page.goto(target);
    await page.waitForSelector('#answer[aria-busy="false"], #drivers');
    assert.equal(await page.locator('img, [href^="javascript"]').count(), 0);
  }
  assert.deepEqual(page.faults, []);
});

test('with only development builds, nothing is recommended', async () => {
  const nightly = `${INDEX}/nightly/cu130/torch-2.15.0.dev20260901%2Bcu130-cp312-cp312-win_amd64.whl\n`;
  const page = await openPicker(fileUrl(buildSite(folderWith({ 'list.txt': nightly }))));
  assert.match(await page.textContent('#headline'), /never recommended/);
  await assertSound(page);
});

test('the picker and the GPU page are sound, wide and light or narrow and dark', async () => {
  for (const options of [{ viewport: WIDE }, { viewport: PHONE, colorScheme: 'dark' }]) {
    const page = await openPicker(fileUrl(stackSite), '?gpu=A100&driver=535&with=flash-attn', options);
    await assertSound(page);
    await page.goto(`${fileUrl(stackSite)}gpu/index.html`);
    await assertSound(page);
  }
});

test('the GPU page gives the last torch for each generation, without scripts', async () => {
  const page = await openPage(browser, `${served}gpu/`, { javaScriptEnabled: false });
  const row = async (platform, capability) =>
    page.locator(`[data-platform="${platform}"] [data-capability="${capability}"] td`).allTextContents();
  assert.deepEqual(await row('linux_x86_64', '7.0'),
    ['2.13.0 CUDA 12.6', 'none', 'none', '2.8.0 – 2.10.0', '2.8.0 – 2.10.0', '2.6.0 – 2.13.0', '2.4.0 – 2.6.0']);
  assert.equal((await row('linux_x86_64', '3.7'))[0], 'none');
  assert.equal((await row('windows', '6.1')).at(-1), '2.4.0 – 2.5.1 later: unknown');
});
