//! A pack's own design: an SVG file with names in braces.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardwright_engine::text::{decode, fold, placeholders, suggest};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, roxmltree};

use super::canvas::Canvas;
use super::images::Reader;
use super::slots::Slot;
use crate::error::{Error, Result, in_file};
use crate::size::Size;
use crate::svg::escape;
use crate::typeset::Setter;

const SVG: &str = "http://www.w3.org/2000/svg";
const MOST_BYTES: u64 = 20_000_000;
const DEEPEST: usize = 200;

type Values = BTreeMap<String, String>;

pub struct Template {
    pub folder: PathBuf,
    pub fingerprint: u64,
    /// What is wrong with it for every card.
    pub flaws: Vec<String>,
    /// The values that it prints, by folded name.
    pub names: BTreeSet<String>,
    root: Element,
    slots: Vec<Slot>,
    /// Its width and height in its own units, where it has no `viewBox`.
    extent: (f32, f32),
}

enum Part {
    Element(Element),
    Words(String),
    Slot(usize),
}

struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Part>,
}

struct Parser<'a> {
    path: &'a Path,
    known: &'a BTreeSet<String>,
    slots: Vec<Slot>,
    /// The words that are the same on every card.
    fixed: String,
    names: BTreeSet<String>,
}

impl Template {
    /// `known` are the names that some card has a value for.
    pub fn load(
        path: &Path,
        known: &BTreeSet<String>,
        card: Size,
        reader: &Reader,
    ) -> Result<Self> {
        if path.metadata().is_ok_and(|about| !about.is_file() || about.len() > MOST_BYTES) {
            return Err(in_file(
                path,
                format!("a template is a file of {} MB at most", MOST_BYTES / 1_000_000),
            ));
        }
        let bytes = std::fs::read(path).map_err(|error| in_file(path, error))?;
        let text = decode(&bytes).ok_or_else(|| in_file(path, "this is not an SVG file"))?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&text, options)
            .map_err(|error| in_file(path, error))?;
        if document.root_element().tag_name().name() != "svg" {
            return Err(in_file(path, "this is not an SVG file"));
        }
        let mut parser =
            Parser { path, known, slots: Vec::new(), fixed: String::new(), names: BTreeSet::new() };
        let root = parser.element(document.root_element(), 0)?;
        let mut setter = Setter::new(reader.fonts);
        setter.check(&parser.fixed);
        let mut template = Self {
            folder: path
                .canonicalize()
                .ok()
                .and_then(|it| it.parent().map(Path::to_owned))
                .unwrap_or_default(),
            fingerprint: xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
            flaws: setter.flaws(),
            names: parser.names,
            root,
            slots: parser.slots,
            extent: (0.0, 0.0),
        };
        template.settle(card, reader).map_err(|error| in_file(path, error))?;
        Ok(template)
    }

    fn settle(&mut self, card: Size, reader: &Reader) -> Result<(), usvg::Error> {
        let mut sample = String::new();
        self.write(&self.root, &format!(r#" xmlns="{SVG}""#), None, &mut sample, &mut |_| {
            "M".to_owned()
        });
        let tree = reader.parse(&sample)?.tree;
        self.extent = (tree.size().width(), tree.size().height());
        let mut texts = Vec::new();
        gather_texts(tree.root(), &mut texts);
        let spans = texts.iter().flat_map(|text| text.chunks()).flat_map(usvg::TextChunk::spans);
        let lacking: BTreeSet<&str> =
            spans.filter_map(|span| reader.fonts.lacking(span.font())).collect();
        self.flaws.extend(lacking.iter().map(|family| {
            format!("the font `{family}` is not in the pack's fonts/ folder or installed, so another stands in")
        }));
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if let Some(drawn) = texts.iter().find(|text| text.id() == slot_id(index)) {
                slot.settle(drawn, &tree, card, reader.fonts);
            }
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, values: &Values) {
        let has_view = self.root.attributes.iter().any(|(name, _)| name == "viewBox");
        let view = if has_view {
            String::new()
        } else {
            format!(r#" viewBox="0 0 {} {}""#, self.extent.0, self.extent.1)
        };
        let frame = format!(r#" {} overflow="visible"{view}"#, canvas.card.attributes());
        let Canvas { setter, body, .. } = canvas;
        self.write(&self.root, &frame, Some(values), body, &mut |slot| {
            let Some(setting) = slot.setting else { return String::new() };
            let what = placeholders(&slot.wording).next().map_or("text", |(_, name)| name);
            setter.set(
                what,
                &filled(&slot.wording, values),
                setting.style,
                setting.area,
                setting.point,
            )
        });
    }

    /// With no `values`, it writes a sample that has every text and no picture.
    fn write(
        &self,
        element: &Element,
        frame: &str,
        values: Option<&Values>,
        svg: &mut String,
        set: &mut dyn FnMut(&Slot) -> String,
    ) {
        let attribute =
            |name: &str| element.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str());
        let is_left_out = match values {
            Some(values) => {
                attribute("data-if").is_some_and(|test| !holds(test, values))
                    || attribute("href").is_some_and(|href| filled(href, values).is_empty())
            }
            None => element.name == "image",
        };
        if is_left_out {
            return;
        }
        *svg += &format!("<{}{frame}", element.name);
        for (name, value) in &element.attributes {
            let is_framed = values.is_some()
                && !frame.is_empty()
                && ["x", "y", "width", "height", "overflow"].contains(&name.as_str());
            let value = match values {
                _ if is_framed => continue,
                Some(values) => filled(value, values),
                None => value.clone(),
            };
            *svg += &format!(r#" {name}="{}""#, escape(&value));
        }
        svg.push('>');
        for child in &element.children {
            match child {
                Part::Element(child) => self.write(child, "", values, svg, set),
                Part::Words(words) => *svg += &escape(words),
                Part::Slot(index) => *svg += &set(&self.slots[*index]),
            }
        }
        *svg += &format!("</{}>", element.name);
    }

    /// The colour at the middle of a drawing's left edge, with which its bleed is filled.
    pub fn edge_colour(tree: &usvg::Tree, inset: f32) -> Option<String> {
        let mut pixel = Pixmap::new(1, 1)?;
        let to_edge =
            Transform::from_translate(-inset, -tree.size().height() / 2.0).post_scale(4.0, 4.0);
        resvg::render(tree, to_edge, &mut pixel.as_mut());
        let colour = pixel.pixel(0, 0).filter(|colour| colour.alpha() > 200)?.demultiply();
        Some(format!("#{:02x}{:02x}{:02x}", colour.red(), colour.green(), colour.blue()))
    }
}

impl Parser<'_> {
    fn element(&mut self, node: roxmltree::Node, depth: usize) -> Result<Element> {
        if depth > DEEPEST {
            return Err(self.mistake(node, format!("elements may be nested {DEEPEST} deep")));
        }
        let mut element = self.bare(node)?;
        let wording = if element.name == "text" { wording(node) } else { String::new() };
        if placeholders(&wording).next().is_some() {
            self.check_names(node, placeholders(&wording).map(|(_, name)| name))?;
            let slot = Slot::of(node, wording).map_err(|cause| self.mistake(node, cause))?;
            element.attributes.retain(|(name, _)| name != "id");
            element.attributes.push(("id".to_owned(), slot_id(self.slots.len())));
            // Editors put a text's style on the span that holds its words.
            let has_words = |node: &roxmltree::Node| {
                node.is_text() && node.text().is_some_and(|it| !it.trim().is_empty())
            };
            let spans = node
                .descendants()
                .find(has_words)
                .into_iter()
                .flat_map(|words| words.ancestors().skip(1));
            let mut inner = Part::Slot(self.slots.len());
            for span in spans.take_while(|span| *span != node) {
                inner = Part::Element(Element { children: vec![inner], ..self.bare(span)? });
            }
            self.slots.push(slot);
            element.children.push(inner);
            return Ok(element);
        }
        self.fixed += &wording;
        for child in node.children() {
            if child.is_text() {
                element.children.push(Part::Words(child.text().unwrap_or_default().to_owned()));
            } else if child.is_element() && child.tag_name().namespace().is_none_or(|it| it == SVG)
            {
                element.children.push(Part::Element(self.element(child, depth + 1)?));
            }
        }
        Ok(element)
    }

    /// An element without its children, and without what editors add in namespaces of their own.
    fn bare(&mut self, node: roxmltree::Node) -> Result<Element> {
        let mut attributes = BTreeMap::new();
        for attribute in node.attributes() {
            let name = match (attribute.namespace(), attribute.name()) {
                (None, name) | (_, name @ "href") => name,
                (_, "space") => "xml:space",
                _ => continue,
            };
            let tested = Some(attribute.value())
                .filter(|_| name == "data-if")
                .map(|test| test_parts(test).1);
            self.check_names(
                node,
                placeholders(attribute.value()).map(|(_, name)| name).chain(tested),
            )?;
            attributes.insert(name.to_owned(), attribute.value().to_owned());
        }
        Ok(Element {
            name: node.tag_name().name().to_owned(),
            attributes: attributes.into_iter().collect(),
            children: Vec::new(),
        })
    }

    fn check_names<'n>(
        &mut self,
        node: roxmltree::Node,
        names: impl Iterator<Item = &'n str>,
    ) -> Result<()> {
        let mut names = names.inspect(|name| _ = self.names.insert(fold(name)));
        let Some(name) = names.find(|name| !self.known.contains(&fold(name))) else {
            return Ok(());
        };
        drop(names);
        let help = match suggest(name, self.known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                format!("if it is a column of a sheet, declare attribute(\"{name}\") in a script")
            }
        };
        Err(self.mistake(node, format!("no card has a `{name}`; {help}")))
    }

    fn mistake(&self, node: roxmltree::Node, cause: String) -> Error {
        let at = node.document().text_pos_at(node.range().start);
        Error(format!("{}:{}:{}: {cause}", self.path.display(), at.row, at.col))
    }
}

fn slot_id(index: usize) -> String {
    format!("cardwright-slot-{index}")
}

/// A text element's words. A span that has a place of its own is a line, unless the text is flowed.
fn wording(text: roxmltree::Node) -> String {
    let is_flowed = text.attribute("style").is_some_and(|style| style.contains("shape-inside"));
    let mut wording = String::new();
    for node in text.descendants().skip(1) {
        if node.is_text() {
            wording += &node.text().unwrap_or_default().replace(['\n', '\t'], " ");
        } else if node.has_attribute("y") && !is_flowed && !wording.trim().is_empty() {
            wording.push('\n');
        }
    }
    wording.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn filled(wording: &str, values: &Values) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for (place, name) in placeholders(wording) {
        text.extend([
            &wording[end..place.start],
            values.get(&fold(name)).map_or("", String::as_str),
        ]);
        end = place.end;
    }
    text + &wording[end..]
}

/// `attack`, `!attack` or `type=spell`: whether it is negated, the name, and the value.
fn test_parts(test: &str) -> (bool, &str, Option<&str>) {
    let rest = test.trim().trim_start_matches('!');
    let (name, value) =
        rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
    (test.trim().starts_with('!'), name, value)
}

fn holds(test: &str, values: &Values) -> bool {
    let (is_negated, name, wanted) = test_parts(test);
    let value = values.get(&fold(name)).map_or("", String::as_str);
    is_negated != wanted.map_or(!value.is_empty(), |wanted| fold(wanted) == fold(value))
}

fn gather_texts<'t>(group: &'t usvg::Group, texts: &mut Vec<&'t usvg::Text>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => gather_texts(group, texts),
            usvg::Node::Text(text) => texts.push(text),
            _ => {}
        }
    }
}
