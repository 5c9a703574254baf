//! What changes in a match.
