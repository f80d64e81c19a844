//! Loads a system font when a name has letters that egui's own fonts lack.
//!
//! No font is opened until then, which keeps the start quick.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontFamily, FontId, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use crate::app::disk::Disk;

pub fn plugin(app: &mut App) {
    let find = find_missing_glyphs
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, find);
}

fn find_missing_glyphs(
    egui: Single<(&mut EguiContext, &EguiFullOutput)>,
    mut seen: Local<HashSet<char>>,
    disk: Res<Disk>,
) {
    let (mut context, output) = egui.into_inner();
    let context = context.get_mut().clone();
    let texts = output.0.iter().flat_map(|output| &output.shapes).filter_map(|clipped| {
        match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        }
    });
    let new = texts
        .flat_map(str::chars)
        .filter(|&letter| !letter.is_ascii() && letter.is_alphanumeric() && seen.insert(letter));
    let missing: Vec<_> = new
        .filter(|&letter| !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter)))
        .collect();
    if !missing.is_empty() {
        disk.run(
            || fonts_with(missing),
            move |fonts, _| fonts.into_iter().for_each(|font| context.add_font(font)),
        );
    }
}

fn fonts_with(mut letters: Vec<char>) -> Vec<FontInsert> {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            !face.post_script_name.contains("Sans"),
        )
    });
    let mut take = |face: &FaceInfo, bytes: &[u8]| {
        let font = FontRef::from_index(bytes, face.index).ok()?;
        font.outline_glyphs().format()?;
        let covered =
            letters.extract_if(.., |&mut letter| font.charmap().map(letter).is_some()).count();
        let data = (covered > 0)
            .then(|| FontData { index: face.index, ..FontData::from_owned(bytes.into()) })?;
        let place =
            InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        Some(FontInsert::new(&face.post_script_name, data, vec![place]))
    };
    faces
        .into_iter()
        .filter_map(|face| system.with_face_data(face.id, |bytes, _| take(face, bytes))?)
        .collect()
}
