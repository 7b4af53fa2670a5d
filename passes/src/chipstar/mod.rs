//! The passes that only chipStar's runtime needs.

pub mod indirect_access;
