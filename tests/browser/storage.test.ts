import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { BrowserContext } from "playwright-core";
import {
  listGames,
  readDesktopFile,
  type Report,
  runDesktop,
  verifyOnDesktop,
  writeDesktopFile,
} from "./desktop.ts";
import { createProfile, Tab, waitUntil } from "./tab.ts";

const SCORES_KEY = "quadcade/scores.json";
const OPEN_SETTINGS_KEYS = ["Escape", "Enter"];
const MARKUP = "<img src=x onerror=alert(1)>";

/** Avoider's score is the time survived, and 70 ticks end the run at any frame rate. */
async function playRun(
  profile: BrowserContext,
  seed: number,
): Promise<{ tab: Tab; report: Report }> {
  const tab = await Tab.open(profile, `game=avoider&seed=${seed}&ticks=70`);
  const report: Report = JSON.parse(await tab.waitForReportLine());
  assert.ok(report.score > 0);
  return { tab, report };
}

async function listStoredSeeds(tab: Tab): Promise<number[]> {
  const { scores }: { scores: { seed: number }[] } = JSON.parse(
    await tab.waitForStoredText(SCORES_KEY),
  );
  return scores.map(({ seed }) => seed).toSorted((a, b) => a - b);
}

async function downloadReplay(tab: Tab): Promise<string> {
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.click("#download-replay"),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("scores_of_two_tabs_and_last_replay_survive_in_desktop_format", async (context) => {
  const profile = await createProfile(context);
  await Promise.all([playRun(profile, 1), playRun(profile, 2)]);
  const { report } = await playRun(profile, 3);
  const tab = await Tab.open(profile, "");
  assert.deepEqual(await listStoredSeeds(tab), [1, 2, 3]);
  assert.deepEqual(verifyOnDesktop(await downloadReplay(tab)), report);
  writeDesktopFile(SCORES_KEY, await tab.waitForStoredText(SCORES_KEY));
  assert.match(runDesktop("scores --json"), /"seed": ?3/);
});

test("score_is_restored_after_concurrent_write_by_other_tab", async (context) => {
  const profile = await createProfile(context);
  const otherTab = await Tab.open(profile, "game=slugger");
  const { tab } = await playRun(profile, 1);
  const overwritten = (await otherTab.waitForStoredText(SCORES_KEY)).replace(
    '"seed": 1',
    '"seed": 2',
  );
  await otherTab.page.evaluate(({ key, text }) => localStorage.setItem(key, text), {
    key: SCORES_KEY,
    text: overwritten,
  });
  await waitUntil("both scores are stored", async () => (await listStoredSeeds(tab)).length === 2);
});

test("setting_survives_reload", async (context) => {
  const tab = await Tab.open(await createProfile(context), "");
  const lowerVolume = async () => {
    for (const key of OPEN_SETTINGS_KEYS) await tab.page.keyboard.press(key);
    await tab.page.keyboard.press("ArrowLeft");
  };
  const waitForVolume = (volume: number) =>
    waitUntil(`the volume is ${volume}`, async () =>
      (await tab.waitForStoredText("quadcade/config.toml")).includes(`volume = ${volume}`),
    );
  await lowerVolume();
  await waitForVolume(70);
  await tab.reload();
  await lowerVolume();
  await waitForVolume(60);
  writeDesktopFile("browser.toml", await tab.waitForStoredText("quadcade/config.toml"));
  assert.match(runDesktop("config --config browser.toml"), /^volume = 60$/m);
});

test("full_storage_is_reported_and_run_finishes", async (context) => {
  const profile = await createProfile(context);
  await profile.addInitScript(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  const { tab } = await playRun(profile, 1);
  assert.match(await tab.waitForMessage("exit"), /not saved: .* storage for this site is full/);
});

test("denied_storage_is_reported_and_run_finishes", async (context) => {
  const profile = await createProfile(context);
  await profile.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  const { tab } = await playRun(profile, 1);
  assert.match(await tab.waitForMessage("exit"), /denies this site storage/);
});

test("dropped_desktop_replay_verifies_and_downloads_unchanged_for_every_game", async (context) => {
  const tab = await Tab.open(await createProfile(context), "game=slugger");
  const watchToEnd = async (replay: string) => {
    tab.consoleLines.length = 0;
    await tab.dropFile("desktop.json", replay);
    // Each press seeks forward.
    return waitUntil("the replay ends", async () => {
      await tab.page.keyboard.press("ArrowRight");
      return tab.consoleLines.find((line) => line.startsWith("{"));
    });
  };
  for (const game of listGames()) {
    const expected = runDesktop(
      `${game} --seed 3 --autopilot --ticks 1800 --headless --record desktop.json`,
    );
    const replay = readDesktopFile("desktop.json").toString();
    assert.equal(await watchToEnd(replay), expected);
    assert.equal(await downloadReplay(tab), replay);
    assert.ok(!tab.consoleLines.some((line) => line.includes("diverges")), game);
  }
  await watchToEnd(readDesktopFile("desktop.json").toString().replace('"seed":3', '"seed":4'));
  await tab.waitForConsoleLine(/diverges/);
});

test("invalid_file_and_url_parameter_are_shown_as_text", async (context) => {
  const profile = await createProfile(context);
  const tab = await Tab.open(profile, `game=slugger&${encodeURIComponent(MARKUP)}`);
  assert.ok((await tab.waitForMessage("notice")).includes(`unknown URL parameter "${MARKUP}"`));
  await tab.dropFile(`${MARKUP}.json`, "not JSON");
  await tab.waitForConsoleLine(/Cannot open the replay/);
  assert.ok(
    (await tab.waitForMessage("notice")).includes(`${MARKUP}.json: not in quadcade's JSON format`),
  );
  assert.equal(await tab.page.locator("img").count(), 0);

  const invalidQueries: [string, RegExp][] = [
    [`game=${encodeURIComponent(MARKUP)}`, /parameter game="<img src=x/],
    ["seed=-1", /seed="-1": must be a whole number/],
    ["backend=metal", /must be webgl or webgpu/],
    ["game=slugger&stress", /slugger has no hazards/],
  ];
  for (const [query, expected] of invalidQueries) {
    assert.match(await (await Tab.navigate(profile, query)).waitForMessage("error"), expected);
  }
});
