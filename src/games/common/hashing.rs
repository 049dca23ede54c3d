//! The order of the values in every `HashState` implementation under `games` is part of replay
//! format 2. Add the state of a new mechanic with `StateHasher::write_optional`.

/// Implements `HashState` for a struct by writing the listed fields in the listed order. Every
/// other field must be named under `except`, which is for values that the rules or the listed
/// fields determine.
macro_rules! impl_hash_state {
    ($type:ty { $($field:ident),+ } $(except { $($derived_field:ident),+ })?) => {
        impl crate::HashState for $type {
            #[inline]
            fn write_state(&self, hasher: &mut crate::StateHasher) {
                let Self { $($field,)+ $($($derived_field: _,)+)? } = self;
                hasher$(.write($field))+;
            }
        }
    };
}

pub(in crate::games) use impl_hash_state;
