//! The colours that the games and the menu share. The pixel art uses the same ones.

use crate::Color;

/// The background of the neon look.
pub const VOID: Color = Color::hex(0x04050C);
pub const NIGHT: Color = Color::hex(0x0B0D17);
pub const PANEL: Color = Color::hex(0x171B2E);
pub const SLATE: Color = Color::hex(0x39415F);
pub const MIST: Color = Color::hex(0x9AA5C7);
pub const CYAN: Color = Color::hex(0x4FD6FF);
pub const GREEN: Color = Color::hex(0x6BEB7A);
pub const GOLD: Color = Color::hex(0xFFD24A);
pub const ORANGE: Color = Color::hex(0xFF8A3D);
pub const RED: Color = Color::hex(0xFF3B4E);
pub const VIOLET: Color = Color::hex(0xC77DFF);
pub const MAGENTA: Color = Color::hex(0xFF3DAE);
pub const BLUE: Color = Color::hex(0x3D6BFF);
