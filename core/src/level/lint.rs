//! Design slips that are not errors.
