//! Opens the window inside its screen, and remembers the size that the player gives it.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowResized;
use bevy::winit::WINIT_WINDOWS;

use crate::app::settings::{Settings, WindowShape};
use crate::app::waking::KeepAwake;

/// Room for a frame, a title bar and a task bar, in logical pixels. winit cannot measure them.
const DESKTOP_BARS: UVec2 = uvec2(16, 88);
/// A desktop may resize a window before it says that it has maximised it, or do so in steps.
const SETTLE: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    app.init_resource::<OpeningSize>()
        .add_systems(Startup, fit_to_screen)
        .add_systems(PostUpdate, remember_size);
}

/// The size that the window opened at, until the player gives it another.
#[derive(Resource, Default)]
struct OpeningSize(Option<UVec2>);

impl OpeningSize {
    /// Whether the player has asked for `size`. It is not stored if only the screen has.
    fn is_players_choice(&mut self, size: UVec2) -> bool {
        let is_usable = size.to_array().iter().all(|side| WindowShape::SIDES.contains(side));
        // A fractional scale may round a side either way.
        let is_as_opened = self.0.is_some_and(|opened| opened.chebyshev_distance(size) <= 1);
        if is_usable && !is_as_opened {
            self.0 = None;
        }
        is_usable && !is_as_opened
    }
}

struct Screen {
    /// In physical pixels, as `size` is.
    corner: IVec2,
    size: UVec2,
    scale: f64,
}

impl Screen {
    fn of(window: &winit::window::Window) -> Option<Self> {
        // On Wayland, a window is on no monitor until it has been drawn.
        let monitor = window.current_monitor().or_else(|| window.available_monitors().next())?;
        let (corner, size) = (monitor.position(), monitor.size());
        let screen = Self {
            corner: ivec2(corner.x, corner.y),
            size: uvec2(size.width, size.height),
            scale: monitor.scale_factor(),
        };
        // An X server with no outputs reports a monitor of one pixel.
        (screen.size.min_element() > 1).then_some(screen)
    }

    /// The logical size nearest to `wanted` that leaves room for `bars`.
    fn fit(&self, wanted: UVec2, bars: UVec2) -> UVec2 {
        let logical = (self.size.as_dvec2() / self.scale).as_uvec2();
        wanted.min(logical.saturating_sub(bars)).max(UVec2::ONE)
    }

    /// Where the frame of a window of that logical size goes, to be in the middle of its room.
    fn corner_for(&self, size: UVec2, bars: UVec2) -> IVec2 {
        let taken = ((size + bars).as_dvec2() * self.scale).as_uvec2();
        self.corner + (self.size.saturating_sub(taken) / 2).as_ivec2()
    }
}

/// The window is still hidden, so the desktop places it by its final size.
fn fit_to_screen(
    window: Single<(Entity, &mut Window)>,
    settings: Res<Settings>,
    mut opening: ResMut<OpeningSize>,
    _: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let screen = WINIT_WINDOWS.with_borrow(|windows| Screen::of(windows.get_window(entity)?));
    let Some(screen) = screen else { return };
    let wanted = uvec2(settings.window.width, settings.window.height);
    let bars = if has_window_manager() { DESKTOP_BARS } else { UVec2::ZERO };
    let size = screen.fit(wanted, bars);
    opening.0 = Some(size);
    if size != wanted {
        window.resolution.set(size.x as f32, size.y as f32);
        window.position = WindowPosition::At(screen.corner_for(size, bars));
    }
}

/// A bare X server draws no bars, so a window may fill it.
fn has_window_manager() -> bool {
    #[cfg(target_os = "linux")]
    if std::env::var_os("WAYLAND_DISPLAY").is_none()
        && let Ok((server, screen)) = x11rb::connect(None)
    {
        use x11rb::connection::Connection;
        use x11rb::protocol::xproto::{ConnectionExt, EventMask};

        let root = server.get_window_attributes(server.setup().roots[screen].root);
        let root = root.ok().and_then(|request| request.reply().ok());
        return root.is_none_or(|it| it.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT));
    }
    true
}

fn remember_size(
    (mut resizes, mut exits): (MessageReader<WindowResized>, MessageReader<AppExit>),
    (window, time): (Single<(Entity, &Window)>, Res<Time<Real>>),
    (mut settings, mut opening): (ResMut<Settings>, ResMut<OpeningSize>),
    mut awake: ResMut<KeepAwake>,
    mut resized_at: Local<Option<Duration>>,
    _: NonSendMarker,
) {
    if resizes.read().count() > 0 {
        *resized_at = Some(time.elapsed());
    }
    let Some(since) = *resized_at else { return };
    if time.elapsed() < since + SETTLE && exits.read().count() == 0 {
        return awake.for_a_moment();
    }
    *resized_at = None;
    let (entity, window) = *window;
    let is_expanded = |window: &winit::window::Window| {
        // A desktop can make a window full screen without telling winit.
        let size = window.inner_size();
        window.is_maximized() || window.current_monitor().is_some_and(|it| it.size() == size)
    };
    let is_expanded = settings.window.full_screen
        || WINIT_WINDOWS
            .with_borrow(|all| all.get_window(entity).is_some_and(|it| is_expanded(it)));
    let size = window.size().round().as_uvec2();
    if !is_expanded && opening.is_players_choice(size) {
        (settings.window.width, settings.window.height) = size.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: UVec2 = uvec2(1280, 720);

    fn screen(width: u32, height: u32, scale: f64) -> Screen {
        Screen { corner: ivec2(-1920, 40), size: uvec2(width, height), scale }
    }

    #[test]
    fn only_a_side_that_does_not_fit_is_shrunk() {
        for (screen, bars, size) in [
            (screen(1920, 1080, 1.0), DESKTOP_BARS, USUAL),
            (screen(3840, 2160, 2.0), DESKTOP_BARS, USUAL),
            (screen(1920, 1080, 1.75), DESKTOP_BARS, uvec2(1081, 529)),
            (screen(1366, 768, 1.0), DESKTOP_BARS, uvec2(1280, 680)),
            (screen(1280, 720, 1.0), UVec2::ZERO, USUAL),
            (screen(10, 10, 1.0), DESKTOP_BARS, UVec2::ONE),
        ] {
            assert_eq!(screen.fit(USUAL, bars), size);
        }
    }

    #[test]
    fn the_window_and_its_bars_lie_inside_the_screen_at_any_scale() {
        for scale in (4..=16).map(|quarters| f64::from(quarters) / 4.0) {
            for wanted in [USUAL, uvec2(8192, 300), uvec2(300, 8192)] {
                let screen = screen(1920, 1080, scale);
                let size = screen.fit(wanted, DESKTOP_BARS);
                let near = (screen.corner_for(size, DESKTOP_BARS) - screen.corner).as_dvec2();
                let far = (near + (size + DESKTOP_BARS).as_dvec2() * scale).floor();
                assert!(near.min_element() >= 0.0 && far.x <= 1920.0 && far.y <= 1080.0, "{scale}");
            }
        }
    }

    #[test]
    fn a_shrunken_size_is_stored_only_once_the_player_has_resized_the_window() {
        let mut opening = OpeningSize(Some(uvec2(1081, 529)));
        let sizes = [(1081, 529), (1082, 529), (0, 0), (1081, 529), (900, 500), (1081, 529)];
        let stored = sizes.map(|size| opening.is_players_choice(size.into()));
        assert_eq!(stored, [false, false, false, false, true, true]);
    }
}
