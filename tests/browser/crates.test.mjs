// The crate pages in a browser: the comparison, the timeline's labels, and accessibility.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import * as harness from './harness.mjs';

const { PHONE, ROOT, SEEDS, assertSound, buildSite, fileUrl, folderWith, openPage } = harness;
const browser = await harness.launch();
after(() => browser.close());

const EVIL = '</script><img src=x onerror=alert(1)>';
const line = (name, vers, more = {}) => `${JSON.stringify({ name, vers, deps: [], cksum: '', ...more })}\n`;
const day = (number) => new Date(Date.UTC(2025, 0, 1 + number)).toISOString();
const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));

const randomHistories = execFileSync(
  'python3',
  ['-Bc', `import crates_support as s
for seed in range(3): print(s.lines(s.random_history(f"random{seed}", seed, 50)))`],
  { env: { ...process.env, PYTHONPATH: `${ROOT}tests:${ROOT}tests/site` } },
);

const site = buildSite(
  folderWith(
    {
      random: randomHistories,
      daily: many(90, (n) =>
        line('daily', `${n >> 5}.${1 + (n % 3 > 1)}.${n}${n % 4 ? '' : '-a-very-long-pre-release.1'}`, {
          pubtime: day(n + (n >> 4) * 200),
          yanked: n % 7 === 0,
        }),
      ).join(''),
      large:
        line('large', '1.0.0', { rust_version: '1.60' }) +
        line('large', '1.0.1+b', {
          rust_version: '1.70',
          features: Object.fromEntries(many(6000, (n) => [`feature-${n}`, []])),
        }),
      evil:
        line('evil', '1.0.0') +
        line('evil', '1.0.1', { deps: [{ name: EVIL, req: EVIL }], features: { [EVIL]: [EVIL] } }),
      kit: many(3, (n) =>
        line('kit', `${n}.1.0`, { deps: [{ name: 'kit-sys', req: `=${n}.0.0` }], rust_version: `1.${n}` }) +
        line('kit-sys', `${n}.0.0`),
      ).join(''),
    },
    SEEDS,
  ),
);
const served = await harness.serveSite(site);

/** For each release on the page but the lowest, what the program wrote and what the form shows. */
function bothAccounts() {
  const read = (list) =>
    [...(list?.querySelectorAll('div:not(.warning)') ?? [])].map((group) =>
      [group.className, ...[...group.children].map((item) => item.textContent.trim().replace(/\s+/g, ' '))],
    );
  const [from, to] = document.querySelectorAll('#compare select');
  const entries = [...document.querySelectorAll('.releases > li')];
  return entries.slice(0, -1).map((entry, index) => {
    to.value = entry.querySelector('h3').textContent;
    from.value = entries[index + 1].querySelector('h3').textContent;
    to.dispatchEvent(new Event('change', { bubbles: true }));
    const status = document.querySelector('#compare [role="status"]').textContent;
    const tags = entry.querySelector('header').textContent;
    return {
      version: to.value,
      program: [
        read(entry.querySelector(':scope > dl, :scope > details:not(.since) > dl')),
        tags.includes('may break'),
        tags.includes('may break within'),
      ],
      browser: [
        read(document.querySelector('#compare dl')),
        status.includes('may break'),
        status.includes('although both'),
      ],
    };
  });
}

async function assertEqualAccounts(folder, names) {
  const page = await openPage(browser, 'about:blank');
  for (const name of names) {
    await page.goto(`${fileUrl(folder)}crates/${name}/index.html`);
    const accounts = await page.evaluate(bothAccounts);
    assert.ok(accounts.some(({ program }) => program[0].length > 0));
    for (const { version, program, browser } of accounts)
      assert.deepEqual([name, version, browser], [name, version, program]);
  }
  assert.deepEqual(page.faults, []);
  await page.close();
}

test('the comparison of neighbouring releases equals the program’s', () =>
  assertEqualAccounts(site, ['burn-cubecl-fusion', 'oxicuda-train', 'random0', 'random1', 'random2', 'evil']));

test('the same holds for real crates', { skip: harness.withoutShared }, () => {
  const index = harness.unpackReal('crates-chosen');
  const paths = ['bu/rn/burn', 'cu/be/cubecl', 'cu/da/cudarc', '3/t/tch', 'to/ki/tokio', 'ra/ft/raft'];
  const files = paths.map((file) => [path.basename(file), fs.readFileSync(path.join(index, file))]);
  return assertEqualAccounts(buildSite(folderWith(Object.fromEntries(files))), files.map(([name]) => name));
});

test('a comparison has an address, and Back works', async () => {
  const page = await openPage(browser, `${served}crates/burn-cubecl-fusion/`);
  await page.selectOption('#compare [name="from"]', '0.19.1');
  assert.ok(page.url().endsWith('/?from=0.19.1&to=0.20.1#compare'));
  await page.reload();
  assert.match(await page.textContent('#compare dl'), /Dependencies added.*burn-backend \^0\.20\.1/s);
  await assertSound(page);
  await page.focus('#compare [name="from"]');
  await page.keyboard.press('ArrowDown');
  assert.match(await page.textContent('#compare [role="status"]'), /from 0\.19\.0 to 0\.20\.1 may break/);
  await page.goBack();
  await page.getByText('from 0.19.1 to 0.20.1').waitFor();
  await page.goto(`${served}crates/burn-cubecl-fusion/?from=9.9.9`);
  assert.equal(await page.textContent('#compare [role="status"]'), '9.9.9 is not in this data.');
  await page.close();
});

test('a large crate compares from a script beside its page, also from disk', async () => {
  assert.ok(fs.existsSync(path.join(site, 'crates/large/history.js')));
  const page = await openPage(browser, `${fileUrl(site)}crates/large/index.html?from=1.0.0&to=1.0.1+b`);
  assert.equal(await page.locator('#compare .added dd').count(), 6000);
  assert.match(await page.textContent('#compare [role="status"]'), /both are 1\.x/);
  await page.close();
});

test('no two labels of a timeline collide, and none leaves the picture', async () => {
  const page = await openPage(browser, 'about:blank');
  for (const address of ['', 'burn-cubecl-fusion/', 'oxicuda-train/', 'daily/', 'random0/']) {
    await page.goto(`${served}crates/${address}`);
    const [frame, ...boxes] = await page.$$eval('.timeline svg, .timeline text', (elements) =>
      elements.map((element) => element.getBoundingClientRect().toJSON()),
    );
    assert.ok(boxes.length > 5);
    for (const [index, a] of boxes.entries()) {
      assert.ok(a.left >= frame.left && a.right <= frame.right, address);
      const touches = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.equal(boxes.slice(0, index).find(touches), undefined, address);
    }
  }
  await page.close();
});

for (const [name, options] of Object.entries({ wide: {}, phone: { viewport: PHONE, colorScheme: 'dark' } })) {
  test(`the pages are sound: ${name}`, async () => {
    const page = await openPage(browser, 'about:blank', options);
    for (const address of ['', 'oxicuda-train/', 'kit/', 'kit-sys/', 'kit/family/', 'evil/?from=1.0.0']) {
      await page.goto(`${served}crates/${address}`);
      await assertSound(page);
    }
    await page.close();
  });
}
