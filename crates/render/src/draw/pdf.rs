//! Scenes as the pages of a PDF. Its text is text, in a font that it holds. Every line is solid.

use super::font;
use crate::Colour;
use crate::scene::{Board, Layer, Pen, Scene, Shape};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeMap;

/// A pixel's side in points, as in CSS.
pub const POINTS: f32 = 0.75;
const FONT: Name = Name(b"F");
const FONT_NAME: Name = Name(b"LIFELB+DejaVuSans");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub fn write(pages: &[Scene], title: &str) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, info, font) = (next.bump(), next.bump(), next.bump(), next.bump());
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Lifelab"));
    let letters: BTreeMap<u16, char> =
        pages.iter().flat_map(font::letters_in).map(|it| (font::glyph(it).0, it)).collect();
    let mut kids = Vec::new();
    for scene in pages {
        let (own, contents) = (next.bump(), next.bump());
        let painted = paint(scene);
        // The usual level would hold up the page over a large soup.
        let level = if painted.len() < 1 << 18 { 6 } else { 1 };
        pdf.stream(contents, &compress_to_vec_zlib(&painted, level)).filter(Filter::FlateDecode);
        let mut page = pdf.page(own);
        page.parent(tree).contents(contents).media_box(Rect::new(
            0.0,
            0.0,
            POINTS * scene.width,
            POINTS * scene.height,
        ));
        let mut resources = page.resources();
        resources.fonts().pairs((!letters.is_empty()).then_some((FONT, font)));
        let mut states = resources.ext_g_states();
        let faint = scene.layers.iter().filter(|it| it.opacity < 1.0);
        for (name, opacity) in
            faint.map(|it| (state_name(it), it.opacity)).collect::<BTreeMap<_, _>>()
        {
            states
                .insert(Name(name.as_bytes()))
                .dict()
                .pair(Name(b"ca"), opacity)
                .pair(Name(b"CA"), opacity);
        }
        kids.push(own);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    if !letters.is_empty() {
        embed_font(&mut pdf, font, &mut next, &letters);
    }
    pdf.finish()
}

fn state_name(layer: &Layer) -> String {
    format!("O{}", (100.0 * layer.opacity) as u8)
}

fn embed_font(pdf: &mut Pdf, font: Ref, next: &mut Ref, letters: &BTreeMap<u16, char>) {
    let (glyphs, descriptor, file, unicode) = (next.bump(), next.bump(), next.bump(), next.bump());
    pdf.type0_font(font)
        .base_font(FONT_NAME)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(unicode);
    let mut cid = pdf.cid_font(glyphs);
    cid.subtype(CidFontType::Type2)
        .base_font(FONT_NAME)
        .system_info(IDENTITY)
        .font_descriptor(descriptor);
    cid.cid_to_gid_map_predefined(Name(b"Identity"));
    let (mut widths, mut meanings) = (cid.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
    for (&glyph, &letter) in letters {
        widths.consecutive(glyph, [1000.0 * font::advance(ttf_parser::GlyphId(glyph))]);
        meanings.pair(glyph, if glyph == 0 { char::REPLACEMENT_CHARACTER } else { letter });
    }
    widths.finish();
    cid.finish();
    let (face, thousandths) = (&font::FACE, |units: i16| 1000.0 * font::share(units.into()));
    let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
    let [left, bottom, right, top] = [x_min, y_min, x_max, y_max].map(thousandths);
    pdf.font_descriptor(descriptor)
        .name(FONT_NAME)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(left, bottom, right, top))
        .italic_angle(0.0)
        .ascent(thousandths(face.ascender()))
        .descent(thousandths(face.descender()))
        .cap_height(729.0)
        .stem_v(80.0)
        .font_file2(file);
    pdf.stream(file, &compress_to_vec_zlib(font::FILE, 6))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), font::FILE.len() as i32);
    pdf.cmap(unicode, &meanings.finish());
}

fn paint(scene: &Scene) -> Vec<u8> {
    let mut page = Content::new();
    page.transform([POINTS, 0.0, 0.0, -POINTS, 0.0, POINTS * scene.height]);
    page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    set_colour(&mut page, scene.paper).rect(0.0, 0.0, scene.width, scene.height).fill_nonzero();
    for board in &scene.boards {
        match board.round || board.rim.is_some() {
            true => {
                board.as_layers(&scene.colours).iter().for_each(|it| paint_layer(&mut page, it))
            }
            false => paint_runs(&mut page, board, &scene.colours),
        }
    }
    scene
        .layers
        .iter()
        .filter(|it| !it.shapes.is_empty())
        .for_each(|it| paint_layer(&mut page, it));
    page.finish().to_vec()
}

fn set_colour(page: &mut Content, Colour(rgb): Colour) -> &mut Content {
    let [red, green, blue] = rgb.map(|it| f32::from(it) / 255.0);
    page.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue)
}

/// All the runs of a shade are one path, so that no seam shows between them.
fn paint_runs(page: &mut Content, Board { lattice, shades, .. }: &Board, colours: &[Colour]) {
    let ([x, y], [below_x, below_y]) = (lattice.point(0.0, 0.0), lattice.point(1.0, 0.0));
    page.save_state().transform([lattice.side, 0.0, below_x - x, below_y - y, x, y]);
    let mut runs = vec![Vec::new(); colours.len()];
    runs[0].push([0, 0, lattice.cols, lattice.rows]);
    for (row, shades) in shades.chunks(lattice.cols).enumerate() {
        let mut col = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            runs[usize::from(run[0])].extend((run[0] != 0).then_some([col, row, run.len(), 1]));
            col += run.len();
        }
    }
    for (runs, &colour) in runs.iter().zip(colours).filter(|it| !it.0.is_empty()) {
        let boxes = runs.iter().map(|it| it.map(|length| length as f32));
        boxes
            .fold(set_colour(page, colour), |page, [x, y, width, height]| {
                page.rect(x, y, width, height)
            })
            .fill_nonzero();
    }
    page.restore_state();
}

fn paint_layer(page: &mut Content, layer: &Layer) {
    set_colour(page.save_state(), layer.colour);
    if layer.opacity < 1.0 {
        page.set_parameters(Name(state_name(layer).as_bytes()));
    }
    if let Pen::Stroke { width, .. } = layer.pen {
        page.set_line_width(width);
    }
    layer.shapes.iter().for_each(|shape| trace(page, shape, layer.pen));
    match layer.pen {
        Pen::Fill => _ = page.fill_nonzero(),
        Pen::Stroke { .. } => _ = page.stroke(),
        Pen::Letters { .. } | Pen::Halo { .. } => {}
    }
    page.restore_state();
}

fn trace(page: &mut Content, shape: &Shape, pen: Pen) {
    /// How far along its tangents the curve of a quarter circle reaches.
    const BULGE: f32 = 0.5523;
    match *shape {
        Shape::Box { x, y, width, height } => _ = page.rect(x, y, width, height),
        Shape::Line { x, y, right, down } => _ = page.move_to(x, y).line_to(x + right, y + down),
        Shape::Polygon { x, y, ref others } => {
            _ = others
                .iter()
                .fold(page.move_to(x, y), |page, it| page.line_to(it[0], it[1]))
                .close_path()
        }
        Shape::Circle { x, y, radius } => {
            page.move_to(x + radius, y);
            for (right, down) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
                let (first, second) = (
                    [right - BULGE * down, down + BULGE * right],
                    [BULGE * right - down, BULGE * down + right],
                );
                page.cubic_to(
                    x + first[0],
                    y + first[1],
                    x + second[0],
                    y + second[1],
                    x - down,
                    y + right,
                );
            }
        }
        Shape::Text { x, y, ref text } => {
            let (size, before) = pen.lettering();
            let width = font::width(text, size);
            if let Pen::Halo { width: spread, .. } = pen {
                // A plate and not a second copy of the text, which would be read out and found twice.
                page.rect(x - (width + spread) / 2.0, y - 0.95 * size, width + spread, 1.25 * size)
                    .fill_nonzero();
                return;
            }
            let glyphs: Vec<u8> =
                text.chars().flat_map(|it| font::glyph(it).0.to_be_bytes()).collect();
            page.begin_text().set_font(FONT, size).set_text_matrix([
                1.0,
                0.0,
                0.0,
                -1.0,
                x - before * width,
                y,
            ]);
            page.show(Str(&glyphs)).end_text();
        }
    }
}
