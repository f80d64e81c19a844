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
use crate::app::ui::widgets;
use crate::app::welcome::WelcomeChoice;
use crate::map::printable_path;
use crate::store::Folders;
use crate::store::packs::ListedPack;

const ROW_HEIGHT: f32 = 58.0;
const ADVICE: &str = "A folder of levels or of plain maps is a pack, with stars of its own. Put it in \
    your levels folder, or drop it on this window. The editor saves a map as a level.";

pub fn show(
    InMut(ui): InMut<Ui>,
    (list, progress, theme): (Res<PackList>, Res<PlayerProgress>, Res<Theme>),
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
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, pack) in list.packs.iter().enumerate() {
            let stars = progress.stars_in(&pack.id);
            let response = row(ui, &theme, pack, stars, index == list.selected, &mut commands);
            if index == list.selected && list.is_changed() {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                commands.trigger(OpenLevelPath(pack.folder.clone()));
            }
        }
    });
}

fn row(
    ui: &mut Ui,
    theme: &Theme,
    pack: &ListedPack,
    stars: usize,
    is_selected: bool,
    commands: &mut Commands,
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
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
    let folder = |ui: &mut Ui| {
        _ = widgets::cropped(ui, RichText::new(printable_path(&pack.folder)).small().weak())
    };
    if widgets::sides(ui, folder, |ui| {
        pack.is_elsewhere && ui.small_button("Remove from the list").clicked()
    }) {
        commands.trigger(ForgetPack(pack.folder.clone()));
    }
    response
}
