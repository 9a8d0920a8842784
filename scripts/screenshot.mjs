#!/usr/bin/env node
// Takes pictures of a built site's pages, wide and at phone width, light and dark:
//   scripts/screenshot.mjs SITE_FOLDER PICTURE_FOLDER ADDRESS...
// HEIGHT sets the height of the window in pixels.
import path from 'node:path';

import { PHONE, WIDE, launch, openPage, serveSite } from '../tests/browser/harness.mjs';

const [site, pictures, ...addresses] = process.argv.slice(2);
const base = await serveSite(site);
const browser = await launch();
for (const address of addresses) {
  const page = await openPage(browser, base + address);
  const stem = address.replace(/[^\w.]+/g, '-').replace(/-$/, '') || 'index';
  for (const [size, { width, height }] of Object.entries({ wide: WIDE, phone: PHONE })) {
    await page.setViewportSize({ width, height: Number(process.env.HEIGHT ?? height) });
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: path.join(pictures, `${stem}.${size}.${colorScheme}.png`) });
    }
  }
  console.log(path.join(pictures, `${stem}.{wide,phone}.{light,dark}.png`), ...page.faults);
  await page.close();
}
await browser.close();
