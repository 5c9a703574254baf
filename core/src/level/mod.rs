//! What never changes in a match.
