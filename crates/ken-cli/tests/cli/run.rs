//! `ken NAME`.
