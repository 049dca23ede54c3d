//! A survivors-like game with 20,000 enemies: `cargo run --release --features sound --example survivors`.
//!
//! WASD moves, Space releases a nova, the wheel zooms and Esc opens the menu. Firing is automatic.

use std::f32::consts::FRAC_PI_2;

use quadcade::bytemuck;
use quadcade::glam::FloatExt;
use quadcade::prelude::*;

const ARENA: Rect = Rect::sized(Vec2::new(960.0, 540.0));
const FIELD: Rect = Rect::sized(Vec2::splat(6144.0));
const NAME_FIELD: Rect = Rect::new(Vec2::new(330.0, 150.0), Vec2::new(300.0, 34.0));
const SCORE_LIST: Rect = Rect::new(Vec2::new(330.0, 230.0), Vec2::new(300.0, 190.0));
const ROW_HEIGHT: f32 = 26.0;
const NOVA_PERIOD: f32 = 5.0;
const CYAN: Color = Color::hex(0x4FD6FF);
const PANEL: Color = Color::hex(0x10142A);
const GOLD: Color = Color::hex(0xFFD166);
const SPARKS: Burst = Burst { count: 3, color: GOLD, speed: 120.0, size: 4.0, seconds: 0.4 };

/// An enemy or a bullet. A bullet's `health` is the number of hits that it has left.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[bytemuck(crate = "quadcade::bytemuck")]
#[repr(C)]
struct Body {
    position: Vec2,
    velocity: Vec2,
    health: f32,
    kind: u32,
}

#[derive(Default)]
struct World {
    player: Vec2,
    velocity: Vec2,
    aim: Vec2,
    damage: f32,
    seconds: f32,
    nova_seconds: f32,
    score: u32,
    gem_count: u32,
    enemies: Crowd<Body>,
    grid: SpatialGrid,
    bullets: Vec<Body>,
    gems: Vec<Vec2>,
    sparks: Particles,
}

struct Resources {
    floor: TileMap,
    ship: Strip,
    enemies: Strip,
    glow: Sprite,
    font: Font,
    gem_sound: AudioClip,
}

#[derive(Default)]
pub struct Survivors {
    resources: Option<Resources>,
    world: World,
    is_playing: bool,
    zoom: f32,
    target_zoom: f32,
    name: String,
    preedit: String,
    scores: Vec<(u32, String)>,
    scroll_offset: f32,
}

impl World {
    fn new(rng: &mut SeededRng) -> Self {
        let mut world =
            Self { player: FIELD.center(), nova_seconds: NOVA_PERIOD, ..Self::default() };
        world.spawn_enemies(rng, 260.0);
        world
    }

    fn get_level(&self) -> u32 {
        1 + (self.gem_count / 6).isqrt()
    }

    fn spawn_enemies(&mut self, rng: &mut SeededRng, min_distance: f32) {
        while self.enemies.len() < 20_000 {
            let distance = min_distance.lerp(3000.0, rng.sample_unit_f32().sqrt());
            let (position, kind) =
                (self.player + rng.sample_direction() * distance, rng.sample_index(3));
            let health = 1.0 + (1 + kind) as f32 * self.seconds / 25.0;
            self.enemies.push(Body { position, velocity: Vec2::ZERO, health, kind });
        }
    }

    fn step(&mut self, context: &mut Context, resources: &Resources) {
        (self.seconds, self.nova_seconds) = (self.seconds + TICK, self.nova_seconds + TICK);
        self.velocity = self.velocity.lerp(context.input.direction() * 150.0, 0.2);
        self.player = FIELD.hold(self.player + self.velocity * TICK, Vec2::splat(20.0));
        let (player, level, speed) = (self.player, self.get_level(), 34.0 + 0.5 * self.seconds);
        if context.input.pressed(Button::Action) && self.nova_seconds >= NOVA_PERIOD {
            self.nova_seconds = 0.0;
            context.events.push(Event::new(EventKind::Hit, player));
        }
        let nova_radius = if self.nova_seconds < 0.5 { 600.0 * self.nova_seconds } else { 0.0 };
        self.grid.rebuild_from_crowd(&self.enemies, |enemy| {
            Rect::centered(enemy.position, Vec2::splat(14.0))
        });
        self.fire_bullets(context);
        self.damage += 0.008 * self.grid.query_radius(player, 6.0).take(4).count() as f32;
        let mut deaths = Vec::new();
        self.enemies.step_with_events(&mut deaths, |_, enemy| {
            let offset = player - enemy.position;
            let neighbors = self.grid.query_radius(enemy.position, 9.0).take(6);
            let separation: Vec2 =
                neighbors.map(|other| enemy.position - other.rect.center()).sum();
            let pursuit = offset.normalize_or_zero() * speed * (1.4 - 0.3 * enemy.kind as f32);
            enemy.velocity = enemy.velocity.lerp(pursuit + 2.5 * separation, 0.1);
            enemy.position += enemy.velocity * TICK;
            let is_alive = enemy.health > 0.0 && offset.length() >= nova_radius;
            if is_alive { StepAction::Keep } else { StepAction::Remove }
        });
        for position in deaths.iter().map(|death| death.member.position) {
            self.score += 1;
            self.sparks.emit(position, SPARKS);
            self.gems.extend(self.score.is_multiple_of(5).then_some(position));
        }
        self.gems.drain(..self.gems.len().saturating_sub(300));
        for gem in self.gems.iter_mut().filter(|gem| gem.distance(player) < 130.0) {
            *gem = gem.move_towards(player, 320.0 * TICK);
        }
        let collected_count = self.gems.extract_if(.., |gem| gem.distance(player) < 8.0).count();
        if collected_count > 0 {
            self.gem_count += collected_count as u32;
            let pitch = 1.0 + (self.gem_count % 8) as f32 / 8.0;
            context.audio.play_with(&resources.gem_sound, VoiceOptions::default().pitch(pitch));
        }
        if self.get_level() > level {
            self.damage = (self.damage - 0.1).max(0.0);
            context.events.push(Event::new(EventKind::Advanced, player));
        }
        self.sparks.step();
        self.spawn_enemies(context.rng, 1700.0);
    }

    fn fire_bullets(&mut self, context: &Context) {
        let target = self.grid.find_nearest(self.player, 400.0);
        if let Some(target) = target.filter(|_| context.tick.is_multiple_of(6)) {
            self.aim = (target.rect.center() - self.player).normalize_or(Vec2::X);
            let count = self.get_level() + 1;
            self.bullets.extend((0..count).map(|index| {
                let spread = Vec2::from_angle(0.13 * (index as f32 - 0.5 * (count - 1) as f32));
                Body {
                    position: self.player,
                    velocity: spread.rotate(self.aim) * 480.0,
                    health: 3.0,
                    kind: 0,
                }
            }));
        }
        self.bullets.retain_mut(|bullet| {
            bullet.position += bullet.velocity * TICK;
            if let Some(hit) = self.grid.query_radius(bullet.position, 3.0).next() {
                self.enemies.update(hit.index, |enemy| {
                    enemy.health -= 1.0;
                    enemy.velocity += 0.2 * bullet.velocity;
                });
                bullet.health -= 1.0;
            }
            bullet.health > 0.0 && bullet.position.distance(self.player) < 600.0
        });
    }

    fn draw(&self, scene: &mut Scene, resources: &Resources, zoom: f32, blend: f32) {
        let lag = (1.0 - blend) * TICK;
        let player = self.player - self.velocity * lag;
        let create_glow = |center, size, color| {
            Quad::new(center, Vec2::splat(size)).sprite(resources.glow).color(color).additive()
        };
        scene.with_camera(Camera { center: player, zoom }, |scene| {
            resources.floor.draw(scene, 0.0);
            scene.push(create_glow(player, 300.0, CYAN.alpha(0.35)));
            for &gem in &self.gems {
                scene.push(create_glow(gem, 26.0, CYAN));
                scene.push(Quad::new(gem, Vec2::splat(4.0)).rotation(3.0 * self.seconds));
            }
            self.enemies.draw(scene, |enemy| {
                let frame = (4.0 * self.seconds + enemy.position.x / 24.0) as u32 % 2;
                Quad::new(enemy.position - enemy.velocity * lag, vec2(22.0, 11.0))
                    .sprite(resources.enemies.frame(2 * enemy.kind + frame))
            });
            for bullet in &self.bullets {
                let center = bullet.position - bullet.velocity * lag;
                scene.push(create_glow(center, 34.0, Color::hex(0xFF8A3D)));
                scene.push(Quad::new(center, vec2(9.0, 2.0)).rotation(bullet.velocity.to_angle()));
            }
            self.sparks.draw(scene, blend);
            let nova_paint = Paint::additive(CYAN.alpha(1.0 - 1.6 * self.nova_seconds));
            scene.ring(player, 600.0 * self.nova_seconds.min(0.7), 16.0, nova_paint);
            let ship = Quad::new(player, vec2(21.0, 16.0)).sprite(resources.ship.at(self.seconds));
            scene.push(ship.rotation(self.aim.to_angle() + FRAC_PI_2));
        });
        let meters =
            [(1.0 - self.damage, Color::hex(0xFF5470)), (self.nova_seconds / NOVA_PERIOD, CYAN)];
        scene.rounded_rect(Rect::new(vec2(10.0, 10.0), vec2(280.0, 70.0)), 8.0, PANEL.alpha(0.8));
        for (y, (fraction, color)) in [48.0, 62.0].into_iter().zip(meters) {
            scene
                .fill(Rect::new(vec2(20.0, y), vec2(260.0 * fraction.clamp(0.0, 1.0), 8.0)), color);
        }
        let status = format_args!(
            "{} kills   Level {}   {:.0} s",
            self.score,
            self.get_level(),
            self.seconds
        );
        scene.font_text(&resources.font, vec2(20.0, 29.0), status, TextStyle::left());
    }
}

impl Survivors {
    fn save_score(&mut self, context: &mut Context) {
        context.storage.save("name", &self.name);
        self.scores = context.storage.update("scores", |scores: &mut Vec<(u32, String)>| {
            scores.extend((self.world.score > 0).then(|| (self.world.score, self.name.clone())));
            scores.sort_by(|first, second| second.cmp(first));
            scores.truncate(100);
        });
    }

    fn update_menu(&mut self, context: &mut Context) {
        let input = context.input;
        input.edit_text(&mut self.name, 12);
        self.preedit = input.preedit().into();
        let max_offset = (self.scores.len() as f32 * ROW_HEIGHT - SCORE_LIST.size().y).max(0.0);
        self.scroll_offset = (self.scroll_offset - 20.0 * input.wheel().y).clamp(0.0, max_offset);
        self.is_playing = input.pressed(Button::Action);
        if input.pressed(NamedKey::Escape) {
            context.quit();
        } else if self.is_playing && self.world.damage >= 1.0 {
            self.world = World::new(context.rng);
        }
    }

    fn draw_menu(&self, scene: &mut Scene, font: &Font) {
        scene.rounded_rect(Rect::centered(ARENA.center(), vec2(360.0, 440.0)), 14.0, PANEL);
        let (title, style) =
            (if self.world.damage >= 1.0 { "OVERRUN" } else { "SURVIVORS" }, TextStyle::centered());
        scene.font_text(font, vec2(480.0, 100.0), title, style.size(44.0).color(GOLD));
        scene.rounded_outline(NAME_FIELD, 6.0, 1.5, CYAN);
        let name = format_args!("Name: {}{}_", self.name, self.preedit);
        scene.font_text(font, NAME_FIELD.center(), name, style);
        scene.font_text(font, vec2(480.0, 212.0), "High scores", style.color(CYAN));
        scene.with_clip(SCORE_LIST, |scene| {
            scene.fill(SCORE_LIST, Color::BLACK.alpha(0.4));
            for (rank, (score, name)) in (1_u8..).zip(self.scores.iter().take(100)) {
                let y =
                    SCORE_LIST.min.y + (f32::from(rank) - 0.5) * ROW_HEIGHT - self.scroll_offset;
                scene.font_text(font, vec2(340.0, y), format!("{rank}. {name}"), TextStyle::left());
                scene.font_text(font, vec2(620.0, y), score, TextStyle::right().color(GOLD));
            }
        });
        let help = "Enter plays, Esc quits\nWASD moves, Space is a nova, the wheel zooms";
        scene.font_text(font, vec2(480.0, 446.0), help, style.size(13.0));
    }
}

impl Game for Survivors {
    fn arena(&self) -> Rect {
        ARENA
    }

    fn start(&mut self, context: &mut Context) -> GameResult {
        let ship = Image::decode(&context.assets.load("assets/hero.png")?)?;
        let enemies = Image::decode(&context.assets.load("assets/enemies.png")?)?;
        let glow = Image::from_fn(UVec2::splat(64), |texel| {
            let falloff = (1.0 - texel.as_vec2().distance(Vec2::splat(31.5)) / 32.0).max(0.0);
            Color::WHITE.alpha(falloff * falloff)
        });
        let tile_images = [0x161B33, 0x191F3A, 0x1C2240].map(|rgb| {
            Image::from_fn(UVec2::splat(16), |texel| {
                Color::hex(if texel.min_element() == 0 { 0x0E1124 } else { rgb })
            })
        });
        let tiles = context.atlas.add_frames(&tile_images)?;
        self.resources = Some(Resources {
            floor: TileMap::from_fn(UVec2::splat(128), FIELD.size() / 128.0, |_| {
                tiles.frame(context.rng.sample_index(3))
            }),
            ship: context.atlas.add_strip(&ship, Layout::Horizontal(2))?.rate(12.0),
            enemies: context.atlas.add_strip(&enemies, Layout::Vertical(6))?,
            glow: context.atlas.add(&glow.with_filter(Filter::Linear))?,
            font: Font::dejavu_sans(),
            gem_sound: SynthPatch::glide(Waveform::Sine, 0.12, 700.0, 1100.0, 0.05).to_clip(),
        });
        let bass_line = [110.0, 110.0, 165.0, 110.0, 131.0, 110.0, 147.0, 98.0];
        context
            .audio
            .play_looping(&SynthPatch::melody(Waveform::Triangle, 0.2, &bass_line, 0.22).to_clip());
        self.name = context.storage.load("name").unwrap_or_default();
        self.scores = context.storage.load("scores").unwrap_or_default();
        (self.world, self.zoom, self.target_zoom) = (World::new(context.rng), 1.0, 1.0);
        context.window.text_field = Some(NAME_FIELD);
        Ok(())
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(resources) = self.resources.as_ref().filter(|_| self.is_playing) {
            let wheel_factor = 1.0 + 0.15 * context.input.wheel().y;
            self.target_zoom = (self.target_zoom * wheel_factor).clamp(0.25, 3.0);
            self.zoom = self.zoom.lerp(self.target_zoom, 0.15);
            self.world.step(context, resources);
            self.is_playing = self.world.damage < 1.0 && !context.input.pressed(NamedKey::Escape);
            if self.world.damage >= 1.0 {
                context.events.push(Event::new(EventKind::Lost, self.world.player));
                self.save_score(context);
            }
        } else {
            self.update_menu(context);
        }
        context.window.text_field = (!self.is_playing).then_some(NAME_FIELD);
    }

    fn draw(&self, scene: &mut Scene, blend: f32) {
        let Some(resources) = &self.resources else { return };
        self.world.draw(scene, resources, self.zoom, blend);
        if !self.is_playing {
            self.draw_menu(scene, &resources.font);
        }
    }

    fn is_idle(&self) -> bool {
        !self.is_playing
    }

    fn exit(&mut self, context: &mut Context) {
        if self.world.damage < 1.0 {
            self.save_score(context);
        }
    }
}

fn main() -> Result<(), quadcade::Error> {
    let options = RunOptions::new("Survivors").scaling(Scaling::Fill).quit_key(false);
    quadcade::run_with(options, Survivors::default())
}
