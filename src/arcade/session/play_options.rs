use super::{InputSource, Session};
use crate::games::{LeaderboardId, Mode, Rules};

#[derive(Clone, Debug)]
pub struct PlayOptions {
    pub rules: Rules,
    pub mode: Mode,
    /// With `None`, each session gets a random seed.
    pub seed: Option<u64>,
    pub autopilot: bool,
    /// Quit after this many ticks, or when the game ends.
    pub ticks: Option<u32>,
}

impl PlayOptions {
    pub fn new(rules: Rules, mode: Mode) -> Self {
        Self { rules, mode, seed: None, autopilot: false, ticks: None }
    }

    pub fn create_session(&self) -> Session {
        // At most nine digits, so that it is easy to copy from the leaderboard.
        let seed = self.seed.unwrap_or_else(|| rand::random_range(0..1_000_000_000));
        let input_source =
            if self.autopilot { InputSource::Autopilot } else { InputSource::Player };
        Session::new(self.rules.clone(), seed, input_source)
    }

    /// Whether the run has a title card, and pauses on focus loss or a stall.
    pub fn is_interactive(&self) -> bool {
        self.is_player_run() && self.ticks.is_none()
    }

    /// Whether the user controls the run, outside stress mode.
    pub fn is_player_run(&self) -> bool {
        !self.autopilot && self.mode != Mode::Stress
    }

    /// `None` if runs with these options are unranked.
    pub fn leaderboard(&self) -> Option<LeaderboardId> {
        let leaderboard = LeaderboardId { game: self.rules.game(), mode: self.mode };
        let has_standard_rules =
            Rules::standard(leaderboard.game, leaderboard.mode).as_ref() == Some(&self.rules);
        (self.is_player_run() && has_standard_rules).then_some(leaderboard)
    }
}
