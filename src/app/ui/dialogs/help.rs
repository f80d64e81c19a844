//! The rules, the controls as this keyboard labels them, and what Coil is.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, RichText, Ui};

use crate::app::actions::HumanId;
use crate::app::controls::shortcut_label;
use crate::app::settings::Control;
use crate::app::text::capitalised;
use crate::app::ui::{Game, icons};
use crate::rules::{Seat, TwistKind};

const RULES: [&str; 8] = [
    "Each apple scores 1 and makes your snake 1 longer.",
    "A wall, a solid edge or your own body ends your round. A dashed edge leads to the other side.",
    "A portal's dark hole sets you down on its ring, still heading the same way. Of several rings, the bright one is live: it is the nearest to food.",
    "Two snakes pass through each other. Three or more are solid: a head dies on a body, and head to head only the longest lives. Change this under Rules.",
    "The last snake alive wins. If the clock runs out or the board is full, the highest score among the living wins.",
    "Autopilot hands your snake to the computer. That round earns no record and no stars.",
    "In an AI race, each computer has its own copy of the board. The first to fill it wins, or else the longest.",
    "Finishing a level earns a star and opens the next two. Its card says what the other stars take.",
];
const GAMEPAD: &str = "On a gamepad, the d-pad or left stick steers, A starts or picks, Start pauses, B goes back, Y goes to the panel and Select restarts.";

pub fn show(InMut(ui): InMut<Ui>, game: Game) {
    let title = |text| RichText::new(text).size(17.0).color(game.theme.accent.ui());
    let keys = |control| {
        game.settings
            .keys
            .keys(control)
            .iter()
            .map(|&key| game.labels.of(key))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let steering = HumanId::all()
        .map(|human| (human.to_string(), game.labels.steering(&game.settings, human)));
    let autopilots = Seat::all()
        .take(HumanId::MAX)
        .map(|seat| game.key(Control::HandOver(seat)))
        .collect::<Vec<_>>()
        .join(" ");
    let others = [
        ("Start", keys(Control::Start)),
        ("Pause", format!("{}, Esc", keys(Control::Pause))),
        ("Go to the panel", "Tab".into()),
        ("Restart", keys(Control::Restart)),
        ("Autopilot, by seat", format!("{autopilots} …")),
        ("One step of the AI", keys(Control::Step)),
        ("See the AI think", keys(Control::Overlay)),
        ("Mute", keys(Control::Mute)),
        ("Full screen", keys(Control::FullScreen)),
        ("Help", keys(Control::Help)),
        ("Quit", format!("{}, {}", keys(Control::Quit), shortcut_label("Q"))),
    ];
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns_const(|[rules, controls]| {
        rules.label(title("Rules"));
        rules.vertical(|ui| RULES.into_iter().for_each(|rule| _ = ui.label(rule)));
        controls.label(title("Controls"));
        controls.spacing_mut().interact_size.y = 0.0;
        Grid::new("controls").spacing([20.0, 4.0]).show(controls, |ui| {
            for (what, keys) in steering.chain(others.map(|(what, keys)| (what.into(), keys))) {
                ui.weak(what);
                ui.label(keys);
                ui.end_row();
            }
        });
    });
    ui.weak(format!("In menus, any player's keys move the focus, and a lone player may steer with them too. {GAMEPAD}"));
    ui.label(title("Twists"));
    ui.weak("A game is a set of these. Change them under Twists in the panel.");
    for twist in TwistKind::ALL.map(TwistKind::usual) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            icons::twist(ui, &game.theme, twist.kind());
            ui.label(format!("{}: {}.", capitalised(twist.kind().name()), twist.describe()));
        });
    }
    ui.separator();
    ui.small(concat!(
        "Coil ",
        env!("CARGO_PKG_VERSION"),
        ", made with Rust, Bevy and egui. Free software under ",
        env!("CARGO_PKG_LICENSE"),
        "."
    ));
}
