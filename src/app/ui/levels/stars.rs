//! Stars, and the list of what each takes.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{FontId, Label, RichText, Ui};

use crate::app::theme::Theme;
use crate::level::{Level, Stars};

/// Three stars, of which the earned ones are filled.
pub fn row(theme: &Theme, earned: u8, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for star in 0..Stars::MOST {
        let (text, paint) =
            if star < earned { ("★", theme.gold) } else { ("☆", theme.weak_text.faded(0.7)) };
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), paint.ui()));
    }
    job
}

/// A line for each star. Those past the first `open` are out of reach, and are struck out.
pub fn requirements(ui: &mut Ui, theme: &Theme, level: &Level, open: u8) {
    let further = [level.stars.two, level.stars.three].map(|star| {
        let words = star.describe().unwrap_or("nothing more".into());
        format!("and {}", words.strip_prefix("with ").unwrap_or(&words))
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 0.0;
        for (text, count) in [level.goal()].into_iter().chain(further).zip(1..) {
            ui.horizontal_top(|ui| {
                let (left, text) = (ui.cursor().left(), RichText::new(text));
                let paint = if count <= open { theme.gold } else { theme.weak_text.faded(0.5) };
                ui.label(RichText::new("★".repeat(count.into())).color(paint.ui()));
                ui.add_space((left + 50.0 - ui.cursor().left()).max(0.0));
                ui.add(
                    Label::new(if count <= open { text } else { text.weak().strikethrough() })
                        .wrap(),
                );
            });
        }
    });
}
