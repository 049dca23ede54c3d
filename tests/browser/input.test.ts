import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS } from "../../web/chromium.ts";
import { verifyOnDesktop } from "./desktop.ts";
import { createProfile, LAST_REPLAY_KEY, NO_TITLE_CARD, Tab, waitUntil } from "./tab.ts";

const INVADERS = `game=invaders&seed=1&${NO_TITLE_CARD}`;

for (const [index, backend] of BACKENDS.entries()) {
  test(`keyboard_run_verifies_on_desktop_on_${backend}`, async (context) => {
    const tab = await Tab.open(await createProfile(context), `${INVADERS}&backend=${backend}`);
    await tab.page.keyboard.down("ArrowLeft");
    await tab.page.keyboard.press("Space");
    await tab.waitForFrames(10);
    const report = await tab.finishRun();
    assert.deepEqual(await tab.listRecordedPresses(), ["left", "action"]);
    assert.deepEqual(verifyOnDesktop(await tab.waitForStoredText(LAST_REPLAY_KEY)), report);
  });

  const viewport = index === 0 ? { width: 390, height: 844 } : { width: 844, height: 390 };
  test(`touch_controls_move_and_fire_at_${viewport.width}x${viewport.height}_on_${backend}`, async (context) => {
    const profile = await createProfile(context, {
      viewport,
      hasTouch: true,
      isMobile: true,
      deviceScaleFactor: 1.5,
    });
    const tab = await Tab.open(profile, `${INVADERS}&backend=${backend}`);
    await tab.page.touchscreen.tap(viewport.width / 2, viewport.height / 2);
    await tab.waitForFrames(3);
    const y = viewport.height - 92;
    const [padRight, actionButton] = [
      { id: 1, x: 150, y },
      { id: 2, x: viewport.width - 62, y },
    ];
    const session = await profile.newCDPSession(tab.page);
    for (const touchPoints of [[padRight], [padRight, actionButton]]) {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await tab.waitForFrames(5);
    }
    await tab.finishRun();
    assert.deepEqual(await tab.listRecordedPresses(), ["click", "right", "action"]);
  });
}

test("gamepad_stick_and_button_drive_game", async (context) => {
  const tab = await Tab.open(await createProfile(context), INVADERS);
  await tab.page.evaluate(() => {
    const pad = { axes: [-1, 0.05, 0, 0], buttons: [{ pressed: true, value: 1 }] };
    navigator.getGamepads = () => [null, pad as unknown as Gamepad];
  });
  await tab.waitForFrames(10);
  await tab.finishRun();
  assert.deepEqual(await tab.listRecordedPresses(), ["left", "action"]);
});

test("game_keys_are_prevented_and_browser_shortcuts_are_not", async (context) => {
  const tab = await Tab.open(await createProfile(context), "game=invaders");
  const isPrevented = (options: { key: string }) =>
    tab.page.evaluate(
      (init) =>
        !document.activeElement?.dispatchEvent(
          new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }),
        ),
      options,
    );
  for (const key of ["ArrowDown", " ", "F3"]) assert.ok(await isPrevented({ key }), key);
  const shortcuts = [
    { key: "F5" },
    { key: "F11" },
    { key: "F12" },
    { key: "r", ctrlKey: true },
    { key: "l", metaKey: true },
    { key: "ArrowLeft", altKey: true },
  ];
  for (const shortcut of shortcuts) assert.ok(!(await isPrevented(shortcut)), shortcut.key);
});

test("hidden_tab_draws_nothing_until_visible", async (context) => {
  const tab = await Tab.open(await createProfile(context), "game=dodger&autopilot");
  const countDraws = (visibilityState: string) =>
    tab.page.evaluate(async (value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      // A frame that was already requested may still be drawn.
      await new Promise(requestAnimationFrame);
      const previousCount = drawCount;
      for (let index = 0; index < 20; index++) await new Promise(requestAnimationFrame);
      return drawCount - previousCount;
    }, visibilityState);
  assert.equal(await countDraws("hidden"), 0);
  assert.ok((await countDraws("visible")) > 0);
});

test("sound_starts_after_first_gesture", async (context) => {
  const profile = await createProfile(context);
  await profile.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01))
        console.log("audible");
      start.call(this, time);
    };
  });
  const tab = await Tab.open(profile, "game=invaders&autopilot");
  await tab.waitForFrames(30);
  assert.ok(!tab.consoleLines.includes("audible"));
  await tab.page.keyboard.press("KeyX");
  await waitUntil("sound is played", () => tab.consoleLines.includes("audible"));
});
