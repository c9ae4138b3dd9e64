//! Cards on pages, as vectors and text.

use krilla::Document;
use krilla::embed::{AssociationKind, EmbeddedFile, MimeType};
use krilla::geom::{PathBuilder, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Stroke;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::pages::{Grid, Pages, Point};
use super::record::Record;
use crate::card::{Drawing, Pile, total_of};
use crate::error::{Error, Result};
use crate::size::POINTS_PER_MM;

/// A PDF of these cards, and its number of pages. With a `back`, every second page has backs.
///
/// # Errors
/// If there are no cards or too many, if none fits on the paper, or if a font or a picture cannot be embedded.
pub fn pdf(
    title: &str,
    cards: &Pile,
    back: Option<&Drawing>,
    pages: &Pages,
    record: &Record,
) -> Result<(Vec<u8>, usize)> {
    let total = total_of(cards.iter().map(|(_, copies)| *copies), "a PDF")?;
    let (first, _) = cards[0];
    let grid = Grid::new(pages.paper, first.size, first.bleed)?;
    let places = cards
        .iter()
        .enumerate()
        .flat_map(|(index, (_, copies))| std::iter::repeat_n(index, *copies));
    let places: Vec<usize> = places.collect();
    cardwright_engine::contain(|| {
        let mut document = Document::new();
        // Each is stored once, however many copies there are.
        let (mut faces, mut stored_back) = (vec![None; cards.len()], None);
        for sheet in places.chunks(grid.capacity()) {
            page(&mut document, pages, |surface| {
                for (place, &index) in sheet.iter().enumerate() {
                    put(surface, cards[index].0, &mut faces[index], grid.corner(place));
                }
                if pages.marks {
                    lines(surface, &grid.marks(sheet.len()));
                }
            });
            let Some(back) = back else { continue };
            page(&mut document, pages, |surface| {
                let (right, down) =
                    (pages.back_offset.0 * POINTS_PER_MM, pages.back_offset.1 * POINTS_PER_MM);
                let (x, y) =
                    (pages.paper.width * POINTS_PER_MM, pages.paper.height * POINTS_PER_MM);
                surface.push_transform(&match pages.is_tumbled() {
                    true => Transform::from_row(-1.0, 0.0, 0.0, -1.0, x + right, y + down),
                    false => Transform::from_translate(right, down),
                });
                (0..sheet.len()).for_each(|place| {
                    put(surface, back, &mut stored_back, grid.corner(grid.behind(place)))
                });
                surface.pop();
            });
        }
        document
            .set_metadata(Metadata::new().title(title.to_owned()).creator("Cardwright".to_owned()));
        document.embed_file(EmbeddedFile {
            path: "printed.json".to_owned(),
            mime_type: MimeType::new("application/json"),
            description: Some("The cards printed so far, for cardwright print --since".to_owned()),
            association_kind: AssociationKind::Data,
            data: record.to_json().into(),
            modification_date: None,
            // So it can be found again without parsing the PDF.
            compress: Some(false),
            location: None,
        });
        let bytes =
            document.finish().map_err(|error| Error(format!("cannot write the PDF: {error}")))?;
        Ok((bytes, total.div_ceil(grid.capacity()) * (1 + usize::from(back.is_some()))))
    })
}

fn page(document: &mut Document, pages: &Pages, draw: impl FnOnce(&mut Surface)) {
    let settings = PageSettings::from_wh(
        pages.paper.width * POINTS_PER_MM,
        pages.paper.height * POINTS_PER_MM,
    );
    draw(&mut document.start_page_with(settings.unwrap_or_default()).surface());
}

fn put(surface: &mut Surface, drawing: &Drawing, stored: &mut Option<Graphic>, (x, y): Point) {
    let graphic = stored.get_or_insert_with(|| {
        let (mut stream, size) = (surface.stream_builder(), drawing.size.grown(drawing.bleed));
        if let Some(size) =
            krilla::geom::Size::from_wh(size.width * POINTS_PER_MM, size.height * POINTS_PER_MM)
        {
            stream.surface().draw_svg(&drawing.tree, size, SvgSettings::default());
        }
        Graphic::new(stream.finish(), false)
    });
    let graphic = graphic.clone();
    surface.push_transform(&Transform::from_translate(x * POINTS_PER_MM, y * POINTS_PER_MM));
    surface.draw_graphic(graphic);
    surface.pop();
}

fn lines(surface: &mut Surface, lines: &[[Point; 2]]) {
    let mut path = PathBuilder::new();
    for [from, to] in lines {
        path.move_to(from.0 * POINTS_PER_MM, from.1 * POINTS_PER_MM);
        path.line_to(to.0 * POINTS_PER_MM, to.1 * POINTS_PER_MM);
    }
    surface.set_fill(None);
    surface.set_stroke(Some(Stroke { width: 0.4, ..Stroke::default() }));
    path.finish().iter().for_each(|path| surface.draw_path(path));
}
