// What holds for every kind of page, and the parts of the site that belong to no one area.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import {
  PHONE, PROGRAM, ROOT, SEEDS, WIDE,
  assertSound, buildSite, fileUrl, folderWith, launch, openPage, serveSite,
} from './harness.mjs';

const data = folderWith({}, SEEDS);
fs.cpSync(path.join(ROOT, 'tests/data/extras'), data, { recursive: true });
fs.cpSync(path.join(ROOT, 'data/pages'), path.join(data, 'pages'), { recursive: true });
const site = buildSite(data);
const base = await serveSite(site);
const browser = await launch();
after(() => browser.close());

const PAGES = [
  '', 'torch/', 'torch/2.9.1/', 'cuda/', 'cuda/cu129/', 'python/3.13/', 'platform/windows/',
  'find/', 'gpu/', 'wheels/', 'wheels/demo-kernels/', 'crates/', 'crates/burn-cubecl-fusion/',
  'changes/', 'api/', 'reading-the-matrix/', 'data-sources/',
];

for (const address of PAGES) {
  test(`/${address} is sound: wide and light, then at phone width and dark`, async () => {
    for (const options of [{ viewport: WIDE }, { viewport: PHONE, colorScheme: 'dark' }]) {
      const page = await openPage(browser, base + address, options);
      await assertSound(page);
      await page.close();
    }
  });
}

test('the Nu checker accepts every page', () => {
  const published = buildSite(data, '--base-url', 'https://me.example/repo/');
  const jar = path.join(ROOT, 'node_modules/vnu-jar/build/dist/vnu.jar');
  const check = (...files) =>
    spawnSync('java', ['-jar', jar, '--errors-only', '--skip-non-html', ...files], { encoding: 'utf8' });
  const { status, stderr } = check(published, path.join(site, '404.html'));
  assert.deepEqual({ status, stderr: stderr.slice(0, 4000) }, { status: 0, stderr: '' });
  assert.equal(check(folderWith({ 'bad.html': '<p></div>' })).status, 1);
});

test('the 404 page leads home from any depth, with or without a base URL', async () => {
  const published = buildSite(data, '--base-url', 'https://me.example/sub/path/');
  for (const root of [base, await serveSite(published)]) {
    const page = await openPage(browser, `${root}no/such/page`);
    await page.locator('nav a[href^="/sub/path/crates/"]').waitFor();
    page.faults.length = 0; // the 404s themselves
    await assertSound(page);
    await page.getByRole('link', { name: 'Crates' }).click();
    await page.getByRole('link', { name: 'oxicuda-train' }).first().waitFor();
  }
});

test('from disk, folder links open their page even in a site built for the web', async () => {
  const published = fileUrl(buildSite(data, '--base-url', 'https://me.example/repo/'));
  const page = await openPage(browser, `${published}index.html`);
  await page.locator('.site-header').getByRole('link', { name: 'Crates' }).click();
  await page.waitForURL(`${published}crates/index.html`);
  assert.deepEqual(page.faults, []);
});

test('the first Tab offers to skip the header, and a button copies a command', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await openPage(browser, `${base}crates/burn-cubecl-fusion/`, { permissions });
  await page.keyboard.press('Tab');
  assert.equal(await page.locator(':focus').getAttribute('href'), '#main');
  await page.locator('.command', { hasText: 'cargo add' }).getByRole('button').first().click();
  await page.getByText('Copied').waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^cargo add burn-cubecl/);
});

test('serve reloads the page on a change, and shows a failed build there', async () => {
  const folder = folderWith({ 'pages/a.md': '# Before' }, SEEDS);
  const server = spawn(PROGRAM, ['serve', '--port', '0', '--data', folder]);
  try {
    let printed = '';
    while (!printed.includes('Ctrl-C')) printed += await once(server.stdout, 'data');
    const page = await openPage(browser, `${printed.match(/http:\S+/)[0]}a/`);
    for (const [text, heading] of [
      ['# After', 'After'],
      ['---\ntitle: open', 'The build failed'],
      ['# Mended', 'Mended'],
    ]) {
      fs.writeFileSync(path.join(folder, 'pages/a.md'), text);
      await page.getByRole('heading', { name: heading }).waitFor();
    }
    await page.close();
  } finally {
    server.kill();
  }
});
