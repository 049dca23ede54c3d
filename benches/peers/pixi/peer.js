// The shared workload in one ParticleContainer. Only position (and rotation, in `blend`) is
// uploaded per frame; size and colour are uploaded once.
import { autoDetectRenderer, ParticleContainer, Texture } from "pixi.js";

const WIDTH = 1280;
const HEIGHT = 720;
const { fround } = Math;
const DT = fround(1 / 60);
const SCENES = {
  tiny: { minSize: 2, maxSize: 4, alpha: 255, isRotated: false },
  boxes: { minSize: 10, maxSize: 20, alpha: 255, isRotated: false },
  blend: { minSize: 10, maxSize: 20, alpha: 128, isRotated: true },
};

let randomState = 1n;

/** The top 24 bits of the next splitmix64 output, in [0, 1). */
function nextUnit() {
  let bits = (randomState = BigInt.asUintN(64, randomState + 0x9e3779b97f4a7c15n));
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return Number((bits ^ (bits >> 31n)) >> 40n) / 2 ** 24;
}

/** Simulation state is kept in a Float32Array, since V8 boxes each floating-point object field. */
const FIELD_COUNT = 7;

/**
 * @param {typeof SCENES.boxes} scene
 * @param {number} count
 */
function createBodies({ minSize, maxSize, alpha, isRotated }, count) {
  const bodies = new Float32Array(count * FIELD_COUNT);
  const particles = [];
  const nextChannel = () => 64 + Math.floor(fround(nextUnit() * 192));
  const anchor = isRotated ? 0.5 : 0;
  for (let index = 0; index < count; index++) {
    // The order of the random draws is part of the workload.
    const size = fround(minSize + fround((maxSize - minSize) * nextUnit()));
    const x = nextUnit() * fround(WIDTH - size);
    const y = nextUnit() * fround(HEIGHT - size);
    const velocityX = (nextUnit() * 2 - 1) * 240;
    const velocityY = (nextUnit() * 2 - 1) * 240;
    const color = nextChannel() | (nextChannel() << 8) | (nextChannel() << 16) | (alpha << 24);
    const angle = nextUnit() * fround(2 * Math.PI);
    const spin = (nextUnit() * 2 - 1) * 3;
    bodies.set([size, x, y, velocityX, velocityY, angle, spin], index * FIELD_COUNT);
    // Pixi's `IParticle` interface. `Texture.WHITE` is 1x1, so the scale is the size in pixels.
    particles.push({
      x,
      y,
      rotation: isRotated ? angle : 0,
      scaleX: size,
      scaleY: size,
      anchorX: anchor,
      anchorY: anchor,
      color,
      texture: Texture.WHITE,
    });
  }
  return { bodies, particles };
}

/**
 * Advances every body by DT in f32 arithmetic and copies the result to its particle.
 * @param {Float32Array} bodies
 * @param {import("pixi.js").IParticle[]} particles
 * @param {boolean} isRotated
 */
function stepBodies(bodies, particles, isRotated) {
  for (let index = 0, offset = 0; index < particles.length; index++, offset += FIELD_COUNT) {
    const size = bodies[offset];
    const maxX = fround(WIDTH - size);
    const maxY = fround(HEIGHT - size);
    let x = fround(bodies[offset + 1] + fround(bodies[offset + 3] * DT));
    let y = fround(bodies[offset + 2] + fround(bodies[offset + 4] * DT));
    if (x < 0 || x > maxX) {
      x = x < 0 ? 0 : maxX;
      bodies[offset + 3] = -bodies[offset + 3];
    }
    if (y < 0 || y > maxY) {
      y = y < 0 ? 0 : maxY;
      bodies[offset + 4] = -bodies[offset + 4];
    }
    bodies[offset + 1] = x;
    bodies[offset + 2] = y;
    const particle = particles[index];
    if (isRotated) {
      particle.rotation = bodies[offset + 5] = fround(
        bodies[offset + 5] + fround(bodies[offset + 6] * DT),
      );
      x += size / 2;
      y += size / 2;
    }
    particle.x = x;
    particle.y = y;
  }
}

// The parameters are those of quadcade's page.
const parameters = new URLSearchParams(location.search);
const scene = SCENES[/** @type {keyof typeof SCENES} */ (parameters.get("bench") ?? "boxes")];
const renderer = await autoDetectRenderer({
  preference: parameters.get("backend") === "webgpu" ? "webgpu" : "webgl",
  canvas: document.querySelector("canvas") ?? undefined,
  width: WIDTH,
  height: HEIGHT,
  antialias: false,
});
const { bodies, particles } = createBodies(scene, Number(parameters.get("count") ?? 10_000));
const container = new ParticleContainer({
  texture: Texture.WHITE,
  particles,
  dynamicProperties: { position: true, rotation: scene.isRotated },
});
container.update();
requestAnimationFrame(function renderFrame() {
  stepBodies(bodies, particles, scene.isRotated);
  renderer.render(container);
  requestAnimationFrame(renderFrame);
});
