// The browser and the terminal give the same answer to the same question.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import {
  PROGRAM, ROOT, SEEDS, buildSite, fileUrl, folderWith, launch, openPage, unpackReal, withoutShared,
} from './harness.mjs';

const browser = await launch();
after(() => browser.close());

/** Questions as lists of [key, value]: mostly values that the data has, and some that it lacks. */
function seededQuestions(data, count, packages) {
  let seed = 20260801;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const [torch, cuda, python, platform] = data.axes.map((values) => values.map(({ id }) => id));
  const choices = {
    torch: [...torch.slice(-16), '2.9', '2.1', '2.10', '2.0.0', '2.14.0', '2.15.0.dev20260901'],
    cuda: [...cuda, '12.8', 'cu128', 'cu126', 'cu127', 'rocm9.1'],
    python: [...python, 'cp312', '3.12', '3.11', '3.8', '3.14t'],
    platform: [...platform, 'linux', 'win_amd64', 'macos_x86_64'],
    gpu: [...data.generations.flatMap(({ capability, models }) => [capability, models.at(-1)]),
      'rtx5090', 'NVIDIA A100-SXM4-80GB', 'sm_86', 'T4', '4090'],
    driver: [...data.drivers, '470', '525', '525.60.11', '535.104.05', '570', '580', '610.1'],
    glibc: ['2.12', '2.17', '2.28', '2.31', '2.34', '2.39'],
  };
  return Array.from({ length: count }, () => [
    ...Object.entries(choices).filter(() => below(5) < 2)
      .map(([key, values]) => [key, values[below(values.length)]]),
    ...packages.filter(() => below(8) === 0).map((name) => ['with', name]),
  ]);
}

function terminalAnswer(folder, question) {
  const options = question.map(([key, value]) => `--${key}=${value}`);
  const { stdout, stderr, status } = spawnSync(PROGRAM,
    ['query', '--data', folder, '--format', 'json', ...options], { encoding: 'utf8', maxBuffer: 1e8 });
  assert.ok(status === 0 || status === 1, stderr);
  const { state, explanation, matches, unverified, changes } = JSON.parse(stdout);
  assert.equal(status, state === 'yes' ? 0 : 1);
  const line = (build) =>
    [build.torch, build.cuda, build.python, build.platform, build.install, ...build.doubts ?? []].join(' ');
  return {
    state,
    explanation: explanation ?? '',
    matches: matches.map(line),
    unverified: unverified.map(line),
    changes: changes.map(({ text, set, without }) => [text, ...Object.values(set), ...without]),
  };
}

/* global pickerExplain, pickerInstall, pickerQuestion, pickerSolve */
function pageAnswer(pairs) {
  const question = pickerQuestion.read(window.pickerData, new URLSearchParams(pairs));
  const trial = pickerSolve.open(window.pickerData, window.pickerAddons, question);
  const { state, problem, remedy, matches, unverified, changes } = pickerExplain.answer(trial);
  const line = (verdict) => [...verdict.offer.ids, pickerInstall.command('pip', trial, verdict),
    ...pickerSolve.doubts(trial, verdict)].join(' ');
  return JSON.stringify({
    state,
    explanation: `${problem} ${remedy}`.trim(),
    matches: matches.map(line),
    unverified: unverified.map(line),
    changes: changes.map(({ text, verdict }) => [text, ...pickerExplain.partsIn(trial, verdict.failed)
      .map((part) => pickerExplain.changeValue(verdict, part) || question.parts[part])]),
  });
}

/** Returns the answers, once each has been found equal. */
async function compare(folder, count, packages) {
  const all = new URLSearchParams(packages.map((name) => ['with', name]));
  const page = await openPage(browser, `${fileUrl(buildSite(folder))}find/index.html?${all}`);
  await page.waitForSelector('#answer[aria-busy="false"]');
  const answers = [];
  for (const question of seededQuestions(await page.evaluate('pickerData'), count, packages)) {
    const asked = String(new URLSearchParams(question));
    const answer = JSON.parse(await page.evaluate(pageAnswer, question));
    assert.deepEqual({ asked, ...answer }, { asked, ...terminalAnswer(folder, question) });
    answers.push({ asked, ...answer });
  }
  assert.deepEqual(page.faults, []);
  return answers;
}

test('600 seeded questions get equal answers in the browser and the terminal', async () => {
  const folder = folderWith({}, path.join(ROOT, 'tests/data/picker'));
  fs.copyFileSync(path.join(SEEDS, 'torch-matrix.json'), path.join(folder, 'matrix.json'));
  const answers = await compare(folder, 600,
    ['flash-attn', 'torchvision', 'torchaudio', 'xformers', 'unhosted', 'never-heard-of']);
  for (const state of ['yes', 'no', 'unknown']) {
    const reached = answers.filter((answer) => answer.state === state);
    assert.ok(reached.length >= 40, `only ${reached.length} answers are "${state}"`);
    assert.ok(reached.some(({ asked }) => asked.includes('with=')), `no "${state}" has a package`);
  }
});

test('so do questions on the real index and wheel lists', { skip: withoutShared }, async () => {
  const folder = folderWith({}, path.join(unpackReal('wheel-index'), '2026-05/all'));
  fs.copyFileSync(path.join(unpackReal('companions'), 'flash-attention-urls.txt'), path.join(folder, 'flash.txt'));
  await compare(folder, 40, ['flash-attn', 'torchvision', 'xformers']);
});
