//! Buying premium.
