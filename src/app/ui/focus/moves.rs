//! How the focus answers each press, and each change of screen.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{self, ActionRequest, TreeId};
use bevy_egui::egui::{self, Context, Popup};

use super::marks::marks;
use super::targets::{Kind, Target};
use super::{Focus, SETTLING_FRAMES, spatial};
use crate::app::actions::Action;
use crate::app::controls::{Navigate, Place};
use crate::app::state::Dialog;
use crate::app::ui::widgets;
use crate::grid::Direction;

impl Focus {
    pub(super) fn go_to(&mut self, place: Place) {
        if self.place == place {
            return;
        }
        let under_dialog = match self.place {
            (screen, _) if screen != place.0 => None,
            (_, Dialog::None) => self.moved_to,
            _ => self.under_dialog,
        };
        let moved_to = under_dialog.filter(|_| place.1 == Dialog::None);
        *self =
            Self { place, moved_to, under_dialog, frames_to_wait: SETTLING_FRAMES, ..default() };
    }

    /// The widget that has the focus in this frame's layout.
    pub(super) fn find(&mut self, context: &Context, targets: &[Target]) -> Option<Target> {
        let with_id = |id| targets.iter().copied().find(|target| target.id == id);
        if let Some(last) = self.moved_to {
            let opener = || with_id(self.under_list.take_if(|it| with_id(it.id).is_some())?.id);
            // A button may go, or be disabled, because it was pressed.
            let same = with_id(last.id).or_else(opener);
            self.moved_to = same.or_else(|| spatial::nearest(targets, last.rect));
        }
        let field = context.memory(|memory| memory.focused()).and_then(with_id);
        let first = marks(context, |marks| marks.first).and_then(with_id);
        match marks(context, |marks| marks.is_pad) {
            // A pad's A goes on playing again while a name is asked for.
            true => self.moved_to.or(first),
            false => field.or(self.moved_to).or(first),
        }
        .or(targets.first().copied())
    }

    pub(super) fn apply(
        &mut self,
        context: &Context,
        wanted: Navigate,
        current: Target,
        targets: &[Target],
        commands: &mut Commands,
    ) {
        let takes = |way| self.is_adjusting || current.takes(way, targets);
        match wanted {
            Navigate::Move(way) if takes(way) => {
                let is_more = matches!(way, Direction::Right | Direction::Up);
                let action = if is_more {
                    accesskit::Action::Increment
                } else {
                    accesskit::Action::Decrement
                };
                self.request(current, action);
                self.moved_to = Some(current);
            }
            Navigate::Move(way) => match spatial::neighbour(targets, current, way) {
                Some(next) => self.move_to(context, next),
                None => marks(context, |marks| marks.scroll += way.offset().1 as f32),
            },
            Navigate::Next => self.move_to(context, spatial::following(targets.iter(), current)),
            Navigate::Previous => {
                self.move_to(context, spatial::following(targets.iter().rev(), current))
            }
            Navigate::Enter => self.move_to(context, current),
            Navigate::Activate => self.activate(context, current),
            Navigate::Finish if self.keyboard.is_some() => {
                self.events.push(widgets::key_press(egui::Key::Enter, default()));
            }
            Navigate::Finish => _ = self.close(context),
            Navigate::Back if self.close(context) => {}
            Navigate::Back if self.is_borrowed && self.moved_to.take().is_some() => {}
            Navigate::Back => commands.trigger(Action::Back),
        }
    }

    fn move_to(&mut self, context: &Context, target: Target) {
        if self.keyboard.is_none() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        (self.moved_to, self.is_adjusting) = (Some(target), false);
        self.request(target, accesskit::Action::ScrollIntoView);
        // A long list lays out its next rows only once it has scrolled.
        self.frames_to_wait = SETTLING_FRAMES;
    }

    fn activate(&mut self, context: &Context, target: Target) {
        if self.keyboard.is_none() && !Popup::is_any_open(context) {
            self.under_list = Some(target);
        }
        match target.kind {
            Kind::Number => self.is_adjusting ^= true,
            Kind::Text => widgets::replace_text(context, target.id),
            Kind::Button => self.request(target, accesskit::Action::Click),
        }
        self.offers_keyboard = self.keyboard.is_none() && marks(context, |marks| marks.is_pad);
        self.has_picked_from_list = Popup::is_any_open(context);
        self.frames_to_wait = SETTLING_FRAMES + 1;
    }

    /// Closes whatever has captured the keys, and says whether anything had.
    fn close(&mut self, context: &Context) -> bool {
        if self.keyboard.is_some() {
            self.events.push(widgets::key_press(egui::Key::Escape, default()));
        }
        let was_open = std::mem::take(&mut self.is_adjusting)
            | self.keyboard.take().is_some()
            | Popup::is_any_open(context);
        Popup::close_all(context);
        context.memory_mut(|memory| memory.stop_text_input());
        was_open
    }

    fn request(&mut self, target: Target, action: accesskit::Action) {
        let (target_tree, target_node) = (TreeId::ROOT, target.id.accesskit_id());
        let request = ActionRequest { action, target_tree, target_node, data: None };
        self.events.push(egui::Event::AccessKitActionRequest(request));
    }
}
