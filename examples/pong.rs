//! A whole game: Pong against the computer, first to five. Up and Down, or the mouse, move the paddle.

use quadcade::prelude::*;

const COURT: Rect = Rect::sized(Vec2::new(640.0, 360.0));
const PADDLE_SIZE: Vec2 = Vec2::new(10.0, 60.0);
const BALL_SIZE: Vec2 = Vec2::splat(10.0);
const SERVE_SPEED: f32 = 260.0;
const MAX_SPEED: f32 = 720.0;
const WINNING_SCORE: u32 = 5;

#[derive(Clone, Copy)]
struct Paddle {
    position: Vec2,
    previous_position: Vec2,
    score: u32,
    color: Color,
}

impl Paddle {
    fn new(x: f32, color: Color) -> Self {
        let position = COURT.center().with_x(x);
        Self { position, previous_position: position, score: 0, color }
    }

    fn move_to(&mut self, y: f32) {
        self.previous_position = self.position;
        self.position = COURT.hold(self.position.with_y(y), PADDLE_SIZE);
    }
}

struct Pong {
    player: Paddle,
    computer: Paddle,
    ball: Vec2,
    /// Zero until the ball is served.
    velocity: Vec2,
    particles: Particles,
}

impl Pong {
    fn new() -> Self {
        Self {
            player: Paddle::new(24.0, Color::hex(0x4FD6FF)),
            computer: Paddle::new(616.0, Color::hex(0xFF8A3D)),
            ball: COURT.center(),
            velocity: Vec2::ZERO,
            particles: Particles::default(),
        }
    }

    fn is_over(&self) -> bool {
        self.player.score.max(self.computer.score) == WINNING_SCORE
    }

    fn move_ball(&mut self, events: &mut Vec<Event>) {
        self.ball += self.velocity * TICK;
        if COURT.hold(self.ball, BALL_SIZE).y != self.ball.y {
            self.velocity.y = self.velocity.y.copysign(COURT.center().y - self.ball.y);
        }
        for Paddle { position, color, .. } in [self.player, self.computer] {
            let inward = (COURT.center().x - position.x).signum();
            let is_touching = Rect::centered(position, PADDLE_SIZE)
                .overlaps(Rect::centered(self.ball, BALL_SIZE));
            if is_touching && self.velocity.x * inward < 0.0 {
                // The further from the paddle's middle, the steeper the return.
                let heading = vec2(inward, (self.ball.y - position.y) / 35.0).normalize();
                self.velocity = heading * MAX_SPEED.min(self.velocity.length() * 1.08);
                let burst = Burst { count: 14, color, speed: 220.0, size: 4.0, seconds: 0.5 };
                self.particles.emit(self.ball, burst);
                events.push(Event::new(EventKind::NearMiss, self.ball));
            }
        }
        if !COURT.grown(20.0).contains(self.ball) {
            let scorer = if self.ball.x > 0.0 { &mut self.player } else { &mut self.computer };
            scorer.score += 1;
            events.push(Event::new(EventKind::Advanced, self.ball));
            (self.ball, self.velocity) = (COURT.center(), Vec2::ZERO);
        }
    }
}

impl Game for Pong {
    fn arena(&self) -> Rect {
        COURT
    }

    fn step(&mut self, input: &Input, events: &mut Vec<Event>) {
        let keyboard_y = self.player.position.y + input.direction().y * 340.0 * TICK;
        self.player.move_to(input.pointer_move().map_or(keyboard_y, |pointer| pointer.y));
        let computer_step = (self.ball.y - self.computer.position.y).clamp(-3.5, 3.5);
        self.computer.move_to(self.computer.position.y + computer_step);

        let is_serve_pressed = input.pressed(Button::Action) || input.pressed(Button::Click);
        if is_serve_pressed && self.is_over() {
            *self = Self::new();
        } else if is_serve_pressed && self.velocity == Vec2::ZERO {
            self.velocity = vec2(-1.0, 0.4).normalize() * SERVE_SPEED;
        }
        self.move_ball(events);
        self.particles.step();
    }

    fn draw(&self, scene: &mut Scene, blend: f32) {
        let center = COURT.center();
        scene.line(center.with_y(0.0), center.with_y(COURT.max.y), 2.0, Color::WHITE.alpha(0.2));
        for paddle in [self.player, self.computer] {
            scene.push(
                Quad::new(paddle.previous_position.lerp(paddle.position, blend), PADDLE_SIZE)
                    .color(paddle.color),
            );
            let style = TextStyle::centered().size(32.0).color(paddle.color);
            scene.text(vec2(paddle.position.x.midpoint(center.x), 40.0), paddle.score, style);
        }
        scene.disc(
            self.ball - self.velocity * TICK * (1.0 - blend),
            BALL_SIZE.x / 2.0,
            Color::WHITE,
        );
        self.particles.draw(scene, blend);

        let prompt = match (self.is_over(), self.player.score) {
            (true, WINNING_SCORE) => "You win! Space plays again",
            (true, _) => "You lose. Space plays again",
            (false, _) if self.velocity == Vec2::ZERO => "Space serves",
            (false, _) => "",
        };
        scene.text(vec2(center.x, 300.0), prompt, TextStyle::centered().shadow());
    }
}

fn main() -> Result<(), quadcade::Error> {
    quadcade::run("Pong", Pong::new())
}
