import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
  PHONE, SEEDS, WIDE, assertSound, buildSite, fileUrl, folderWith, launch, openPage, serveSite,
} from './harness.mjs';

const seen = '2026-09-02T04:00:00Z';
const history = [
  { compatdash_history: 1 },
  { seen, kind: 'torch', name: 'torch', version: '2.13.0', event: 'added', items: ['cu130 3.12 windows'] },
  { seen, kind: 'wheels', name: 'x', version: '<img src=x onerror=alert(1)>', event: 'removed', items: ['w'.repeat(200)] },
  { seen, kind: 'crate', name: 'oxicuda-train', version: '0.1.0', event: 'yanked' },
  { seen, kind: 'crate', name: 'oxicuda-train', version: '0.1.1', event: 'unyanked' },
];
const state = {
  compatdash_fetch_state: 1,
  fetched: '2026-09-10T04:00:00Z',
  states: [
    { kind: 'torch', name: 'torch', since: seen, confirmed: '2026-09-08T04:00:00Z', problem: 'HTTP 500' },
    { kind: 'crate', name: '<b>demo', since: seen },
  ],
};
const site = buildSite(folderWith({
  'history.jsonl': history.map((line) => JSON.stringify(line)).join('\n'),
  'fetch-state.json': JSON.stringify(state),
}, SEEDS));
const served = await serveSite(site);
const browser = await launch();
after(() => browser.close());

async function openAt(time, url, options) {
  const page = await openPage(browser, 'about:blank', options);
  await page.clock.setFixedTime(new Date(time));
  await page.goto(url);
  return page;
}

const staleRows = (page) => page.locator('#sources li:has([data-stale-mark]:visible)').allInnerTexts();

test('fresh data carries no warning', async () => {
  const page = await openAt('2026-09-11T03:00:00Z', `${served}changes/`);
  assert.equal(await page.locator('#stale').count(), 0);
  assert.deepEqual(await staleRows(page), []);
});

test('the reader’s clock marks the one source that has gone stale', async () => {
  const page = await openAt('2026-09-11T05:00:00Z', `${served}changes/`);
  assert.match(await page.innerText('#stale'), /Not confirmed for 3 days: torch builds\. /);
  assert.deepEqual(await staleRows(page), ['torch builds:\nconfirmed 2026-09-08, last fetch failed (stale)']);
});

for (const [where, root] of [['over HTTP', served], ['from disk', fileUrl(site)]]) {
  test(`a dead nightly job shows on any page, ${where}`, async () => {
    const page = await openAt('2026-10-10T05:00:00Z', `${root}changes/2026/index.html`);
    assert.match(await page.innerText('#stale'), /30 days or more: torch builds; <b>demo\./);
    await page.click('#stale a');
    await page.waitForURL(/changes\/index.html#sources$/);
    await page.waitForSelector('#stale');
    assert.equal((await staleRows(page)).length, 2);
    assert.deepEqual(page.faults, []);
  });
}

for (const [viewport, colorScheme] of [[WIDE, 'light'], [PHONE, 'dark']]) {
  test(`the stories open by keyboard, and the page is sound at ${viewport.width} px`, async () => {
    const page = await openAt('2026-10-10T05:00:00Z', `${served}changes/`, { viewport, colorScheme });
    for (const summary of await page.locator('.story summary').all()) await summary.press('Enter');
    assert.match(await page.innerText('.story'), /torch 2.13.0: 1 new build[^]*CUDA 13.0 on Windows.*: Python 3.12/);
    await assertSound(page);
  });
}
