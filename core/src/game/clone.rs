/// Implements `Clone` for a struct so that `clone_from` reuses the memory of each field.
///
/// A derived `Clone` allocates afresh for every `Vec` whenever a rollback saves or restores. Use
/// this instead on a state that owns memory, and on each such struct inside it. Leaving a field out
/// does not compile.
///
/// ```
/// struct Quiver {
///     arrows: Vec<u32>,
///     shots: u32,
/// }
/// foothold::clone_by_field!(Quiver { arrows, shots });
///
/// let mut saved = Quiver { arrows: Vec::with_capacity(64), shots: 0 };
/// saved.clone_from(&Quiver { arrows: vec![7], shots: 1 });
/// assert!(saved.arrows == [7] && saved.arrows.capacity() >= 64 && saved.shots == 1);
/// ```
#[macro_export]
macro_rules! clone_by_field {
    ($name:ty { $($field:ident),* $(,)? }) => {
        impl ::core::clone::Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: ::core::clone::Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, from: &Self) {
                $(::core::clone::Clone::clone_from(&mut self.$field, &from.$field);)*
            }
        }
    };
}
