//! The debugger's commands. They see everything, hidden cards too.

pub mod breakpoints;
pub mod frames;
pub mod idle;
pub mod odds;
pub mod record;
pub mod replay;
pub mod stepping;
pub mod why;
