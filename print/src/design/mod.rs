//! How a card is drawn: by the default face and back, or by a pack's template.

mod back;
mod canvas;
mod face;
mod images;
mod pattern;
mod slots;
mod template;

pub use back::back;
pub use canvas::Canvas;
pub use face::face;
pub use images::Reader;
pub use template::Template;
