// The built page's weight, its answer to a key, and its cost when idle. Run `npm run build` first.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser, KeyInput, Page } from 'puppeteer-core';
import { findChromium } from '../test/support/needs.ts';
import { serveSite, startChromium } from '../test/support/site.ts';

const TARGET = { kilobytes: 400, frames: 1, percentOfCore: 2 } as const;
const FRAME_MS = 1000 / 60;
const KEY_PRESSES = 40;
const IDLE_SECONDS = 10;
/** A browser that has just started is still busy with itself. */
const START_UP_MS = 10_000;

/** The keys that reach a game in progress, and keys that each change its picture. */
const GAMES: Readonly<Record<string, { start: string; keys: readonly KeyInput[] }>> = {
  scramble: { start: '2\n', keys: ['ArrowLeft', 'ArrowRight'] },
  gramarcy: { start: '1Ann\n9\n ', keys: ['a', 'Backspace'] },
  bag: { start: '', keys: ['Y', 'Backspace'] },
};

function report(name: string, figure: string, isMet: boolean, target: string): void {
  console.log(`${name.padEnd(26)}${figure.padEnd(58)}${isMet ? 'meets' : 'MISSES'} the target of ${target}`);
}

/** Each response is compressed by itself with gzip, as a static host would. The offline copy comes later. */
async function openAndWeigh(page: Page, url: string): Promise<number> {
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().startsWith('http') && bodies.push(response.buffer()));
  await page.goto(url, { waitUntil: 'networkidle0' });
  await page.waitForSelector('#port canvas');
  page.removeAllListeners('response');
  return (await Promise.all(bodies)).reduce((total, body) => total + gzipSync(body).length, 0);
}

/** Milliseconds from the time stamp of each key event until the canvas has been drawn on. */
async function timeKeys(page: Page, keys: readonly KeyInput[]): Promise<number[]> {
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    let pressedAt: number | undefined;
    addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), true);
    const context = document.querySelector<HTMLCanvasElement>('#port canvas')?.getContext('2d');
    if (context) {
      context.drawImage = new Proxy(context.drawImage, {
        apply(draw, self, values) {
          Reflect.apply(draw, self, values);
          if (pressedAt !== undefined) times.push(performance.now() - pressedAt);
          pressedAt = undefined;
        },
      });
    }
    return times;
  });
  for (let press = 0; press < KEY_PRESSES; press++) {
    await page.keyboard.press(keys[press % keys.length]);
    await sleep(100);
  }
  const sorted = (await times.jsonValue()).sort((a, b) => a - b);
  if (sorted.length !== KEY_PRESSES) throw new Error(`only ${sorted.length} of ${KEY_PRESSES} keys were drawn`);
  return sorted;
}

/** The processor time of all of Chromium's processes, as a percentage of the time that passes. */
async function idleLoad(browser: Browser): Promise<number> {
  const system = await browser.target().createCDPSession();
  const sample = async (): Promise<Map<number, number>> =>
    new Map((await system.send('SystemInfo.getProcessInfo')).processInfo.map(({ id, cpuTime }) => [id, cpuTime]));
  const before = await sample();
  await sleep(1000 * IDLE_SECONDS);
  const used = [...(await sample())].reduce((total, [id, seconds]) => total + seconds - (before.get(id) ?? 0), 0);
  return (100 * used) / IDLE_SECONDS;
}

async function benchGame(browser: Browser, url: string, program: string, blankLoad: number): Promise<void> {
  const profile = await browser.createBrowserContext();
  const page = await profile.newPage();
  const kilobytes = (await openAndWeigh(page, `${url}#${program}`)) / 1000;
  report(
    `${program} first screen`,
    `${kilobytes.toFixed(0)} KB`,
    kilobytes < TARGET.kilobytes,
    `${TARGET.kilobytes} KB`,
  );

  await page.select('select[aria-label=Speed]', '1000');
  await page.focus('#port canvas');
  await sleep(2000);
  await page.keyboard.type(GAMES[program].start, { delay: 100 });
  await sleep(2000);
  const frames = (await timeKeys(page, GAMES[program].keys)).map((time) => time / FRAME_MS);
  const [median, slow] = [0.5, 0.95].map((share) => frames[Math.ceil(share * frames.length) - 1]);
  const delay = `${median.toFixed(2)} of a 60 Hz frame (95th percentile ${slow.toFixed(2)})`;
  report(`${program} key to picture`, delay, median < TARGET.frames, `${TARGET.frames} frame`);

  // A cursor blinks for the first of these and then rests.
  for (const from of [0, IDLE_SECONDS]) {
    const load = (await idleLoad(browser)) - blankLoad;
    const share = `${load.toFixed(1)}% of a core over a blank page's ${blankLoad.toFixed(1)}%`;
    const name = `${program} idle, ${from}-${from + IDLE_SECONDS} s`;
    report(name, share, load < TARGET.percentOfCore, `${TARGET.percentOfCore}%`);
  }
  await profile.close();
}

export async function benchPage(): Promise<void> {
  const chromium = findChromium();
  if (!chromium) return console.log('The page is not measured: install Chromium, or set CROSSCHECK_CHROMIUM.');
  const browser = await startChromium(chromium);
  const site = await serveSite();
  try {
    await sleep(START_UP_MS);
    const blankLoad = await idleLoad(browser);
    for (const program of Object.keys(GAMES)) await benchGame(browser, site.url, program, blankLoad);
  } finally {
    site.stop();
    await browser.close();
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) await benchPage();
