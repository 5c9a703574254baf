/// One of a game's own buttons: a word in scripts, a key in the window, and something for the
/// default bots to press.
#[derive(Clone, Copy, Debug)]
pub struct Button<I> {
    pub(crate) word: &'static str,
    pub(crate) press: fn(&mut I),
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window has keys"))]
    pub(crate) keys: Option<[Key; 2]>,
}

impl<I> Button<I> {
    /// The button that scripts call `word`, and that `press` adds to an input.
    pub const fn new(word: &'static str, press: fn(&mut I)) -> Self {
        Self { word, press, keys: None }
    }

    /// Its key for the first player on a keyboard, and for the second. One who plays alone has both.
    #[must_use]
    pub const fn with_keys(self, first: Key, second: Key) -> Self {
        Self { keys: Some([first, second]), ..self }
    }
}

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key. The window keeps P, R and Escape, and a game on the platformer already uses the
        /// arrows, WASD, Z, X, Space, Enter and Shift.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!(stringify!($key), ".")] $key,)*
        }

        #[cfg(feature = "window")]
        impl Key {
            pub(crate) fn code(self) -> miniquad::KeyCode {
                match self {
                    $(Self::$key => miniquad::KeyCode::$key,)*
                }
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key).trim_start_matches("Key"),)*
                }
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O Q S T U V W X Y Z
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
    Left Right Up Down Space Enter Tab Backspace Comma Period Slash Semicolon
    LeftShift RightShift LeftControl RightControl LeftAlt RightAlt
}
