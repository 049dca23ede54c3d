//! What a scene needs of the shader, so that a frame pays only for what it uses.

/// A pair of entry points. Each draws everything that the earlier ones do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShaderVariant {
    /// Boxes and pixel art.
    Basic,
    /// Adds ranges.
    Ranged,
    /// Adds every other feature, each behind its override constant.
    Filtered,
}

/// Each is the override constant of the same name in `shaders/`.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "HAS_")]
pub(crate) enum ShaderFeature {
    /// Clips, and transforms on the GPU.
    Ranges,
    /// Sampling that is not nearest, or must be clamped to its region, and anti-aliased quad edges.
    Filtering,
    MipLevels,
    CompactShapes,
    Gradients,
    RoundedBoxes,
    Polygons,
    Segments,
    RotatedClips,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShaderKey {
    feature_bits: u16,
}

impl ShaderKey {
    /// Draws any scene.
    pub(crate) const GENERAL: Self =
        Self { feature_bits: (1 << <ShaderFeature as strum::VariantArray>::VARIANTS.len()) - 1 };

    #[inline]
    pub(crate) fn require_feature(&mut self, feature: ShaderFeature) {
        self.feature_bits |= 1 << feature as u8;
    }

    /// Adds the features that scenes commonly start and stop using, so that they share a pipeline.
    pub(crate) fn add_common_features(&mut self) {
        use ShaderFeature::{MipLevels, Polygons, RotatedClips};
        let rare_bits = 1 << MipLevels as u8 | 1 << Polygons as u8 | 1 << RotatedClips as u8;
        if self.variant() == ShaderVariant::Filtered {
            self.feature_bits |= Self::GENERAL.feature_bits & !rare_bits;
        }
    }

    pub(crate) fn has_feature(self, feature: ShaderFeature) -> bool {
        self.feature_bits >> feature as u8 & 1 == 1
    }

    pub(crate) fn variant(self) -> ShaderVariant {
        match self.feature_bits {
            0 => ShaderVariant::Basic,
            bits if bits == 1 << ShaderFeature::Ranges as u8 => ShaderVariant::Ranged,
            _ => ShaderVariant::Filtered,
        }
    }
}
