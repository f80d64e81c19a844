//! Gives egui the theme's colours, and scales it to the window.

use bevy::prelude::*;
use bevy_egui::egui::style::ScrollStyle;
use bevy_egui::egui::{self, FontId, Stroke, Style, TextStyle, Ui, Visuals, vec2};

use crate::app::theme::Theme;

/// The layout fits a window of this size as it is, and is shrunk for a smaller one.
const SMALLEST: egui::Vec2 = vec2(800.0, 500.0);
/// Past this size, it grows with the window.
const LARGEST_UNSCALED: egui::Vec2 = vec2(1280.0, 800.0);
pub const CORNER: u8 = 7;

pub fn apply(InMut(ui): InMut<Ui>, theme: Res<Theme>) {
    let context = ui.ctx().clone();
    context.set_zoom_factor(zoom(context.viewport_rect().size() * context.zoom_factor()));
    if theme.is_changed() {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|style| set_style(style, &theme));
        ui.set_style(context.global_style());
    }
}

/// In sixteenths, because egui rasterises its fonts again for every new zoom.
fn zoom(window: egui::Vec2) -> f32 {
    let zoom =
        (window / SMALLEST).min_elem().min(1.0) * (window / LARGEST_UNSCALED).min_elem().max(1.0);
    ((zoom * 16.0 + 0.05).floor() / 16.0).max(0.25)
}

fn set_style(style: &mut Style, theme: &Theme) {
    let sizes = [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.5),
        (TextStyle::Button, 14.5),
        (TextStyle::Heading, 23.0),
    ];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(8.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.icon_width = 17.0;
    style.spacing.icon_width_inner = 10.0;
    style.spacing.icon_spacing = 6.0;
    style.spacing.scroll = ScrollStyle {
        floating_allocated_width: 0.0,
        dormant_handle_opacity: 0.35,
        foreground_color: true,
        ..ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    *visuals = if theme.dark { Visuals::dark() } else { Visuals::light() };
    // egui's dark theme draws text bolder, which this thin font needs.
    visuals.text_options = Visuals::dark().text_options;
    visuals.weak_text_color = Some(theme.weak_text.ui());
    visuals.error_fg_color = theme.danger.ui();
    visuals.panel_fill = theme.panel.ui();
    visuals.window_fill = theme.panel.ui();
    visuals.window_stroke = Stroke::new(1.0, theme.outline.ui());
    visuals.window_corner_radius = (CORNER * 2).into();
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.menu_corner_radius = CORNER.into();
    visuals.extreme_bg_color = theme.widget.ui();
    visuals.faint_bg_color = theme.panel.toward(theme.widget, 0.4).ui();
    visuals.selection.bg_fill = theme.accent.ui();
    visuals.selection.stroke = Stroke::new(1.0, theme.on_accent.ui());
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep the window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = theme.accent.ui();

    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.0),
        (&mut widgets.hovered, 0.12),
        (&mut widgets.open, 0.12),
        (&mut widgets.active, 0.22),
    ];
    for (widget, highlight) in states {
        widget.bg_fill = theme.widget.toward(theme.text, highlight).ui();
        widget.weak_bg_fill = widget.bg_fill;
        widget.bg_stroke =
            Stroke::new(theme.outlined.into(), theme.outline.toward(theme.text, highlight).ui());
        widget.fg_stroke = Stroke::new(1.5, theme.text.ui());
        widget.corner_radius = (CORNER - 2).into();
        widget.expansion = 0.0;
    }
    // Separators are drawn with this.
    widgets.noninteractive.bg_stroke.width = 1.0;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_has_its_room_in_any_usable_window() {
        for window in [
            vec2(640.0, 360.0),
            SMALLEST,
            vec2(1280.0, 720.0),
            vec2(3840.0, 2160.0),
            vec2(3840.0, 600.0),
        ] {
            let room = window / zoom(window);
            assert!(room.x >= SMALLEST.x && room.y >= SMALLEST.y, "{window:?}");
        }
        assert_eq!(zoom(vec2(3840.0, 2160.0)), 2.6875);
        assert!(zoom(egui::Vec2::ZERO) > 0.0);
    }
}
