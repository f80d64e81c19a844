//! Takes the frame cap off an app, measures it from within, prints the figures as JSON and exits.

use std::fs;
use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;

/// When this frame ends, one with the interface in it has been drawn, pipelined or not.
const FIRST_DRAWN: u32 = 4;
const WARM_UP: Duration = Duration::from_secs(4);
const MEASURED: Duration = Duration::from_secs(6);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Mark {
    FrameBegins,
    DrawingBegins,
    DrawingEnds,
    FrameEnds,
}

#[derive(Resource)]
struct Probe {
    launched: Instant,
    /// When the clock for `logic` was last started.
    since: Instant,
    frames: u32,
    first_frame: Duration,
    /// The process's CPU time and the count of frames when the warm-up ended.
    warm: Option<(Duration, u32)>,
    /// The time since then in all systems but those of `PostUpdate` and the renderer, which draw.
    logic: Duration,
}

pub fn run(mut app: App, launched: Instant) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, Mark::FrameBegins);
    order.insert_before(PostUpdate, Mark::DrawingBegins);
    order.insert_after(PostUpdate, Mark::DrawingEnds);
    order.insert_after(Last, Mark::FrameEnds);
    let probe = Probe {
        launched,
        since: launched,
        frames: 0,
        first_frame: default(),
        warm: None,
        logic: default(),
    };
    app.insert_resource(probe)
        .add_systems(Startup, |mut window: Single<&mut Window>| {
            window.present_mode = PresentMode::AutoNoVsync
        })
        .add_systems(Mark::FrameBegins, start_clock)
        .add_systems(Mark::DrawingBegins, stop_clock)
        .add_systems(Mark::DrawingEnds, start_clock)
        .add_systems(Mark::FrameEnds, (stop_clock, end_frame).chain());
    for mark in [Mark::FrameBegins, Mark::DrawingBegins, Mark::DrawingEnds, Mark::FrameEnds] {
        app.edit_schedule(mark, |schedule| {
            _ = schedule.set_executor(SingleThreadedExecutor::new())
        });
    }
    app.run();
}

fn start_clock(mut probe: ResMut<Probe>) {
    probe.since = Instant::now();
}

fn stop_clock(mut probe: ResMut<Probe>) {
    let spent = probe.since.elapsed();
    probe.logic += spent;
}

fn end_frame(mut probe: ResMut<Probe>, mut winit: ResMut<WinitSettings>) {
    let age = probe.launched.elapsed();
    *winit = WinitSettings::continuous();
    probe.frames += 1;
    if probe.frames == FIRST_DRAWN {
        probe.first_frame = age;
    }
    let Some((cpu_before, frames_before)) = probe.warm else {
        probe.warm = (age > WARM_UP).then(|| (cpu_time(), probe.frames));
        probe.logic = Duration::ZERO;
        return;
    };
    if age > WARM_UP + MEASURED {
        let (frames, ms) =
            (probe.frames - frames_before, |time: Duration| time.as_secs_f64() * 1000.0);
        let figures = serde_json::json!({
            "frame_ms": ms((cpu_time() - cpu_before) / frames),
            "logic_ms": ms(probe.logic / frames),
            "first_frame_ms": ms(probe.first_frame),
            "peak_mb": megabytes("VmHWM:"),
        });
        println!("{figures}");
        std::process::exit(0);
    }
}

/// Of all the process's threads, the software renderer's included.
fn cpu_time() -> Duration {
    let stat = fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap());
    Duration::from_millis(10 * ticks.sum::<u64>())
}

/// One of the figures that Linux keeps on the process's memory.
pub fn megabytes(name: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != name).nth(1).unwrap();
    kilobytes.parse::<f64>().unwrap() / 1024.0
}
