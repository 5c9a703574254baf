use crate::game::Tick;

/// Why a stream cannot be followed.
#[derive(Clone, Debug)]
pub(crate) enum FeedError {
    Diverged { tick: Tick },
    Unreadable { reason: String },
}

impl FeedError {
    pub(crate) fn unreadable(reason: impl ToString) -> Self {
        Self::Unreadable { reason: reason.to_string() }
    }
}
