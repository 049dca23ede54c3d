use super::Session;
use super::effects::Effects;
use crate::Audio;
use crate::games::{Framing, Glow, Phase, palette};
use crate::host::Sound;
use crate::{Atlas, Color, Rect, Scene, Vec2, View};

/// A narrower preview omits the HUD, whose labels would overlap at the font's least size.
const MIN_HUD_WIDTH: f32 = 280.0;
/// With flashes off, a game's own lights keep this much opacity, since they show a weapon's range.
const DIMMED_FLASH_INTENSITY: f32 = 0.15;

/// The effects that a player may turn off.
#[derive(Clone, Copy, Debug)]
pub struct EffectSettings {
    pub shake: bool,
    pub flashes: bool,
}

/// A session with its visual effects, framed in a part of the target.
pub struct SessionView {
    pub session: Session,
    effects: Effects,
}

impl SessionView {
    pub fn new(session: Session, atlas: &mut Atlas) -> Self {
        let mut session_view = Self::without_sprites(session);
        session_view.load_sprites(atlas);
        session_view
    }

    /// Adds the sprites of the game and its effects to `atlas`. A view draws with the last atlas
    /// given.
    pub fn load_sprites(&mut self, atlas: &mut Atlas) {
        let glow = self.session.load(atlas).and_then(|()| Glow::load(atlas));
        self.effects.glow = glow.expect("the built-in games' sprites fit in an atlas");
    }

    /// A view that loads no sprites, for a session that is not rendered.
    pub fn without_sprites(session: Session) -> Self {
        let mut effects = Effects::new();
        effects.step(session.world());
        Self { session, effects }
    }

    /// Advances one tick. After the session has finished, only the effects advance.
    pub fn step(&mut self) {
        let was_finished = self.session.is_finished();
        self.session.step();
        self.effects.step(self.session.world());
        if !was_finished {
            self.effects.emit_effects(self.session.world(), self.session.events());
        }
    }

    /// Plays the sounds for the events of the last step.
    pub fn play_sounds(&self, audio: &mut Audio) {
        for event in self.session.events() {
            audio.push_command(Sound::Event(event.kind).to_command());
        }
    }

    pub fn is_stress(&self) -> bool {
        self.session.world().is_stress()
    }

    /// Whether the session and all of its effects have finished.
    pub fn is_idle(&self) -> bool {
        self.session.is_finished() && self.effects.is_idle()
    }

    /// The view that fits the arena into `pixels`. Its inverse maps the pointer to arena units.
    pub fn fit_arena(&self, pixels: Rect) -> View {
        let world = self.session.world();
        let arena = world.arena();
        match world.framing() {
            Framing::Letterbox => View::fit(arena, pixels),
            Framing::Expand => View::expand(arena, pixels),
            Framing::Cover if world.camera(1.0).is_some() => View::cover(arena, pixels),
            Framing::Cover => {
                let view = View::cover(arena, pixels);
                view.shifted(
                    arena.center() - arena.hold(world.player_position(), view.visible().size()),
                )
            }
        }
    }

    /// The pixel at which the game was lost, when it is drawn into `pixels`. `None` also for the
    /// originals' look, which has its heading in the centre.
    pub fn locate_collision(&self, pixels: Rect) -> Option<Vec2> {
        let (world, view) = (self.session.world(), self.fit_arena(pixels));
        let view = world.camera(1.0).map_or(view, |camera| view.through(camera));
        let status = world.status();
        let collision = status.collider_bounds.map_or(world.player_position(), Rect::center);
        (status.phase == Phase::Lost && world.theme().is_some()).then(|| view.to_pixels(collision))
    }

    /// Draws into `pixels`, and covers the rest of the target.
    pub fn draw(
        &self,
        scene: &mut Scene,
        pixels: Rect,
        interpolation_factor: f32,
        effect_settings: EffectSettings,
    ) {
        let (world, view) = (self.session.world(), self.fit_arena(pixels));
        let world_interpolation_factor =
            if self.session.is_finished() { 1.0 } else { interpolation_factor };
        let shaken_view = view.shifted(if effect_settings.shake {
            self.effects.compute_shake_offset(world.arena().size().y)
        } else {
            Vec2::ZERO
        });
        let world_view = world
            .camera(world_interpolation_factor)
            .map_or(shaken_view, |camera| shaken_view.through(camera));

        if let Some(theme) = world.theme() {
            scene.set_background(palette::VOID);
            scene.with_view(world_view, |scene| {
                self.effects.draw_floor(scene, theme, interpolation_factor)
            });
        }
        scene.with_view(shaken_view, |scene| world.draw(scene, world_interpolation_factor));
        scene.with_view(world_view, |scene| {
            let intensity = if effect_settings.flashes { 1.0 } else { DIMMED_FLASH_INTENSITY };
            world.draw_flashes(scene, world_interpolation_factor, intensity);
            self.effects.draw(scene, interpolation_factor, effect_settings.flashes);
            world.draw_foreground(scene, world_interpolation_factor);
        });
        if effect_settings.flashes {
            scene.with_view(View::pixels(pixels.max), |scene| {
                self.effects.draw_flash(scene, view.viewport())
            });
        }
        let is_cropped = world.framing() == Framing::Cover;
        let hud_view = if is_cropped { View::expand(world.arena(), pixels) } else { view };
        scene.with_view(hud_view, |scene| {
            if pixels.size().x >= MIN_HUD_WIDTH.min(scene.pixels().size().x) {
                world.draw_hud(scene, world_interpolation_factor);
            }
            scene.letterbox(if world.theme().is_some() { palette::VOID } else { palette::NIGHT });
        });
        if let Some(theme) = world.theme() {
            // It is additive, so it can come last and also light the bars.
            scene.with_view(View::expand(world.arena(), pixels), |scene| {
                self.effects.draw_nebula(scene, theme)
            });
        }
        if world.status().is_over() {
            scene.with_view(View::pixels(pixels.max), |scene| {
                scene.fill(pixels, Color::BLACK.alpha(0.5))
            });
        }
        if let Some(collider_bounds) = world.status().collider_bounds {
            scene.with_view(world_view, |scene| {
                scene.outline(collider_bounds.grown(4.0), 2.0, palette::GOLD)
            });
        }
    }
}
