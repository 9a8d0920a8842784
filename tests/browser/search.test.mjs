import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import {
  PHONE, SEEDS, assertSound, buildSite, fileUrl, folderWith, launch, openPage, serveSite,
} from './harness.mjs';

const site = buildSite(SEEDS);
const base = await serveSite(site);
const browser = await launch();
after(() => browser.close());

/** Types into the search box, from anywhere on the page, and opens the first result. */
async function go(page, typed) {
  await page.keyboard.press('/');
  await page.keyboard.type(typed);
  await page.locator('.search [role="option"]').first().waitFor();
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
  return page.url();
}

for (const [where, root] of [['over HTTP', base], ['from disk', fileUrl(site)]]) {
  test(`finds crates, torch releases, CUDA versions and GPUs ${where}`, async () => {
    const page = await openPage(browser, `${root}torch/2.4.0/index.html`);
    for (const [typed, address] of [
      ['cubecl', 'crates/burn-cubecl-fusion/index.html'],
      ['OXICUDA_train', 'crates/oxicuda-train/index.html'],
      ['torch==2.9', 'torch/2.9.1/index.html'],
      ['cu128', 'cuda/cu128/index.html'],
      ['cuda 13.0', 'cuda/cu130/index.html'],
      ['GeForce rtx5090', 'find/index.html?gpu=RTX%205090'],
    ]) {
      assert.equal((await go(page, typed)).replace('+', '%20'), root + address);
    }
    assert.deepEqual(page.faults, []);
  });
}

test('arrows, the mouse and Escape work, and a miss is said', async () => {
  const page = await openPage(browser, `${base}api/`, { viewport: PHONE });
  await page.getByRole('combobox').fill('torch 2.9');
  await page.getByRole('option', { name: 'torch 2.9.0' }).waitFor();
  await assertSound(page);
  await page.keyboard.press('ArrowDown');
  assert.match(await page.getByRole('option', { selected: true }).textContent(), /2\.9\.0/);
  await page.getByRole('combobox').fill('<img src=x>');
  await page.getByText('is called “<img src=x>”').waitFor();
  await page.keyboard.press('Escape');
  assert.equal(await page.getByRole('combobox').inputValue(), '');
  await page.getByRole('combobox').fill('windows');
  await page.getByRole('option').first().click();
  await page.waitForURL(`${base}platform/windows/index.html`);
});

test('with many crates the data is in parts, and any word of a name finds it', async () => {
  const names = [...Array(2100).keys()].map((n) => `${'abc'[n % 3]}${n}-part`).concat('Big_Zebra');
  const lines = names.map((name) => JSON.stringify({ name, vers: '1.0.0', deps: [], cksum: '0' }));
  const many = buildSite(folderWith({ index: lines.join('\n') }));
  assert.ok(fs.statSync(path.join(many, 'js/data/search.js')).size < 1000);
  const root = await serveSite(many);
  const page = await openPage(browser, root);
  assert.equal(await go(page, 'zeb'), `${root}crates/big_zebra/index.html`);
  assert.equal(await go(page, 'c2099'), `${root}crates/c2099-part/index.html`);
  assert.deepEqual(page.faults, []);
});
