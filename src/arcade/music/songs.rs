//! The compositions. Each is in a natural minor key, and pitches are degrees of that scale from 0.

use crate::games::GameId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Menu,
    Game(GameId),
}

/// In a melody, an eighth that prolongs the previous note, and a silent one.
pub(super) const HOLD: i8 = i8::MAX;
pub(super) const REST: i8 = i8::MIN;

/// Four bars.
#[derive(Clone, Copy)]
pub(super) struct Section {
    /// The root of each bar's triad.
    pub chords: [i8; 4],
    pub melody: [[i8; 8]; 4],
}

/// Patterns have a bit for each sixteenth of a bar, the highest first.
#[derive(Clone, Copy)]
pub(super) struct Song {
    pub beats_per_minute: f32,
    /// The MIDI note of the melody's degree 0.
    pub tonic: i8,
    pub kick_pattern: u16,
    pub bass_pattern: u16,
    pub arpeggio_pattern: u16,
    pub verse: Section,
    pub chorus: Section,
}

const FOUR_ON_THE_FLOOR: u16 = 0b1000_1000_1000_1000;

#[rustfmt::skip]
const SWARM: Song = Song {
    beats_per_minute: 138.0, tonic: 62, kick_pattern: FOUR_ON_THE_FLOOR,
    bass_pattern: 0b0111_0111_0111_0111, arpeggio_pattern: 0b1111_1111_1111_1111,
    verse: Section { chords: [0, 0, -2, -1], melody: [
        [4, HOLD, HOLD, 3, HOLD, HOLD, 2, HOLD], [4, HOLD, HOLD, 7, HOLD, 6, 4, HOLD],
        [5, HOLD, HOLD, 4, HOLD, HOLD, 2, HOLD], [3, HOLD, HOLD, 1, HOLD, HOLD, -1, 1],
    ] },
    chorus: Section { chords: [-2, -1, 0, -3], melody: [
        [7, HOLD, 9, HOLD, 7, 5, HOLD, 7], [8, HOLD, 10, HOLD, 8, 6, HOLD, 8],
        [9, HOLD, HOLD, 11, HOLD, 9, 7, HOLD], [8, HOLD, HOLD, 6, 4, HOLD, HOLD, REST],
    ] },
};

#[rustfmt::skip]
const MENU: Song = Song {
    beats_per_minute: 100.0, tonic: 69, kick_pattern: 0b1000_0000_1010_0000,
    bass_pattern: 0b1010_1010_1010_1010, arpeggio_pattern: 0b1011_0110_1011_0110,
    verse: Section { chords: [0, -2, -5, -1], melody: [
        [REST, REST, 0, 2, 4, HOLD, HOLD, HOLD], [2, HOLD, HOLD, 0, -2, HOLD, HOLD, REST],
        [REST, REST, -1, 2, 4, HOLD, 6, HOLD], [3, HOLD, HOLD, HOLD, 1, HOLD, HOLD, REST],
    ] },
    chorus: Section { chords: [-4, -2, 0, -3], melody: [
        [5, HOLD, HOLD, 3, 0, HOLD, 3, HOLD], [5, HOLD, HOLD, 7, 5, HOLD, 2, HOLD],
        [4, HOLD, HOLD, HOLD, 2, HOLD, 0, HOLD], [1, HOLD, HOLD, HOLD, HOLD, HOLD, REST, REST],
    ] },
};

#[rustfmt::skip]
const CHASE: Song = Song {
    beats_per_minute: 126.0, tonic: 64, kick_pattern: FOUR_ON_THE_FLOOR,
    bass_pattern: 0b1001_0010_1001_0110, arpeggio_pattern: 0b0110_1101_0110_1101,
    verse: Section { chords: [0, -5, -4, -2], melody: [
        [0, REST, 0, 2, REST, 4, REST, 2], [2, REST, 2, 4, REST, 6, 4, HOLD],
        [3, REST, 3, 5, REST, 7, REST, 5], [5, HOLD, 4, HOLD, 2, HOLD, 0, REST],
    ] },
    chorus: Section { chords: [-2, -3, -4, -1], melody: [
        [7, HOLD, HOLD, 5, 7, HOLD, 9, HOLD], [8, HOLD, HOLD, 6, 4, HOLD, HOLD, REST],
        [7, HOLD, HOLD, 5, 3, HOLD, 5, HOLD], [6, HOLD, 8, HOLD, 6, 3, 1, REST],
    ] },
};

#[rustfmt::skip]
const MARCH: Song = Song {
    beats_per_minute: 148.0, tonic: 60, kick_pattern: 0b1000_0010_1000_0010,
    bass_pattern: 0b1011_1011_1011_1011, arpeggio_pattern: 0b1010_1110_1010_1110,
    verse: Section { chords: [0, -1, -2, -3], melody: [
        [7, HOLD, 4, 4, 7, HOLD, 9, 7], [6, HOLD, 3, 3, 6, HOLD, 8, 6],
        [5, HOLD, 2, 2, 5, HOLD, 7, 9], [8, HOLD, HOLD, 6, 4, HOLD, REST, REST],
    ] },
    chorus: Section { chords: [-4, 0, -2, -1], melody: [
        [10, HOLD, HOLD, 9, 7, HOLD, 5, 7], [9, HOLD, HOLD, 7, 4, HOLD, HOLD, REST],
        [5, 7, 9, HOLD, 12, HOLD, 9, HOLD], [10, HOLD, 8, HOLD, 6, HOLD, 8, HOLD],
    ] },
};

impl Track {
    pub(super) fn get_song(self) -> Song {
        match self {
            Self::Menu => MENU,
            Self::Game(GameId::Swarm) => SWARM,
            Self::Game(GameId::Avoider) => CHASE,
            Self::Game(GameId::Dodger) => {
                Song { beats_per_minute: 140.0, tonic: 67, verse: MARCH.verse, ..CHASE }
            }
            Self::Game(GameId::Invaders) => MARCH,
            Self::Game(GameId::Slugger) => {
                Song { beats_per_minute: 112.0, tonic: 65, chorus: MENU.chorus, ..CHASE }
            }
            Self::Game(GameId::Space) => {
                Song { beats_per_minute: 88.0, tonic: 66, chorus: SWARM.chorus, ..MENU }
            }
        }
    }
}
