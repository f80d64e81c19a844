//! The list of the player's own packs.

use bevy::prelude::*;
use bevy_egui::egui::{
    Button, Response, RichText, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::app::actions::Action;
use crate::app::campaign::{ForgetPack, OpenLevelPath, PackList, PlayerProgress};
use crate::app::editor::EditMap;
use crate::app::open_file::ShowFolder;
use crate::app::state::Dialog;
use crate::app::theme::Theme;
use crate::app::ui::{focus, widgets};
use crate::app::welcome::WelcomeChoice;
use crate::map::printable_path;
use crate::store::Folders;
use crate::store::packs::ListedPack;

const ROW_HEIGHT: f32 = 58.0;
const REMOVE_WIDTH: f32 = 116.0;
const ADVICE: &str = "A folder of levels or of plain maps is a pack, with stars of its own. Put it in \
    your levels folder, or drop it on this window. The editor saves a map as a level.";

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut list, progress, theme): (ResMut<PackList>, Res<PlayerProgress>, Res<Theme>),
    mut commands: Commands,
) {
    let ui = &mut super::frame(ui, WelcomeChoice::Packs, &mut commands, |_| {});
    ui.weak(ADVICE);
    let buttons = ["Open the levels folder", "Add a folder…", "Draw a level"].map(Button::new);
    let [show, add, draw] = widgets::row(ui, buttons);
    if show.clicked() {
        commands.trigger(ShowFolder(Folders::levels));
    } else if add.clicked() {
        commands.trigger(Action::Open(Dialog::OpenFolder));
    } else if draw.clicked() {
        commands.trigger(EditMap::blank());
    }
    ui.separator();
    if list.packs.is_empty() {
        ui.vertical_centered(|ui| ui.label(RichText::new("\nNo packs yet").size(20.0).weak()));
    }
    let mut selected = list.selected;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, pack) in list.packs.iter().enumerate() {
            let stars = progress.stars_in(&pack.id);
            let response = row(ui, &theme, pack, stars, index == list.selected, &mut commands);
            if index == list.selected {
                focus::start_on(&response);
            } else if focus::is_on(&response) {
                selected = index;
            }
            if response.clicked() {
                commands.trigger(OpenLevelPath(pack.folder.clone()));
            }
        }
    });
    list.selected = selected;
}

fn row(
    ui: &mut Ui,
    theme: &Theme,
    pack: &ListedPack,
    stars: usize,
    is_selected: bool,
    commands: &mut Commands,
) -> Response {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let button_width = if pack.is_elsewhere { REMOVE_WIDTH } else { 0.0 };
    let (rect, button) = whole.split_left_right_at_x(whole.right() - button_width);
    let response = ui.interact(rect, ui.id().with(&pack.folder), Sense::click());
    if pack.is_elsewhere {
        let ui = &mut widgets::within(ui, button.with_min_x(button.left() + 6.0));
        if ui.add_sized(ui.available_size(), Button::new("Remove from\nthe list")).clicked() {
            commands.trigger(ForgetPack(pack.folder.clone()));
        }
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &pack.name));
    let fill = if ui.rect_contains_pointer(rect) { theme.widget } else { theme.panel };
    let stroke = if is_selected { (2.5, theme.accent.ui()) } else { (1.0, theme.outline.ui()) };
    ui.painter().rect(rect, 7, fill.ui(), stroke, StrokeKind::Inside);
    let ui = &mut widgets::within(ui, rect.shrink2(vec2(12.0, 5.0)));
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = |ui: &mut Ui| _ = widgets::cropped(ui, RichText::new(&pack.name).size(18.0));
    widgets::sides(ui, name, |ui| {
        ui.label(RichText::new(format!("★ {stars}")).size(16.0).color(theme.gold.ui()))
    });
    widgets::cropped(ui, RichText::new(printable_path(&pack.folder)).small().weak());
    response
}
