use crate::scene::{Color, ShaderFeature, ShaderKey};

/// The attachments of the render pass that a [`Renderer`](super::Renderer) draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassFormat {
    /// The format of the one colour attachment.
    pub color: wgpu::TextureFormat,
    /// The format of the depth or stencil attachment, if there is one. It is neither tested nor written.
    pub depth_stencil: Option<wgpu::TextureFormat>,
    /// Samples to a pixel.
    pub sample_count: u32,
}

impl From<wgpu::TextureFormat> for PassFormat {
    fn from(color: wgpu::TextureFormat) -> Self {
        Self { color, depth_stencil: None, sample_count: 1 }
    }
}

impl PassFormat {
    /// sRGB formats encode what they are given, and float formats hold linear light by convention.
    pub(super) fn is_linear(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.color.has_srgb_suffix()
            || matches!(self.color, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
    }

    /// MSAA extrapolates texture coordinates, and only the filtered variants clamp them.
    pub(super) fn extend_shader_key(self, mut key: ShaderKey) -> ShaderKey {
        if self.sample_count > 1 {
            key.require_feature(ShaderFeature::Filtering);
        }
        key
    }

    pub(super) fn to_clear_color(self, color: Color) -> wgpu::Color {
        let [r, g, b, _] = color.to_array().map(|byte| {
            let srgb = f64::from(byte) / 255.0;
            match self.is_linear() {
                false => srgb,
                true if srgb <= 0.04045 => srgb / 12.92,
                true => ((srgb + 0.055) / 1.055).powf(2.4),
            }
        });
        let a = f64::from(color.opacity());
        wgpu::Color { r: r * a, g: g * a, b: b * a, a }
    }
}
