import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { BACKENDS } from "../../web/chromium.ts";
import { createProfile, getPixel, Tab, waitUntil } from "./tab.ts";

async function waitForStripes(tab: Tab, expected: number[]): Promise<void> {
  await waitUntil(`the stripes are ${expected}`, async () => {
    const image = await tab.captureImage();
    return isDeepStrictEqual(
      [140, 320, 500].map((x) => getPixel(image, x, 180)),
      expected,
    );
  });
}

for (const backend of BACKENDS) {
  test(`game_fetches_renders_off_screen_saves_and_reports_panic_on_${backend}`, async (context) => {
    const profile = await createProfile(context);
    await profile.route("**/browser_fixture/assets/a%20color.json", (route) =>
      route.fulfill({ json: 0x12c456 }),
    );
    const tab = await Tab.open(profile, `backend=${backend}`, "browser_fixture");
    assert.equal(await tab.page.title(), "Fixture");
    await waitForStripes(tab, [0x12c456, 0xff8000, 100]);
    await tab.reload();
    await waitForStripes(tab, [0x12c456, 0xff8000, 200]);

    await tab.page.keyboard.press("Space");
    assert.match(
      await tab.waitForMessage("error"),
      /panicked at .*<b>the action<\/b> was pressed/s,
    );
  });
}

test("missing_asset_is_shown_in_page", async (context) => {
  const tab = await Tab.navigate(await createProfile(context), "", "browser_fixture");
  assert.match(
    await tab.waitForMessage("error"),
    /cannot load the asset "assets\/a color.json".* 404/,
  );
});

test("loading_indicator_is_shown_until_download_fails", async (context) => {
  const profile = await createProfile(context);
  const download = Promise.withResolvers<void>();
  await profile.route("**/*.wasm", (route) => download.promise.then(() => route.abort()));
  const tab = await Tab.navigate(profile, "", "browser_fixture");
  await tab.page.getByRole("progressbar").waitFor();
  download.resolve();
  assert.match(await tab.waitForMessage("error"), /cannot be loaded/);
});
