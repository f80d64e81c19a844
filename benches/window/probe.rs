//! Takes the frame cap off an app, measures it from within, prints the figures as JSON and exits.

use std::fs;
use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;

/// When this frame ends, one with the interface in it has been drawn, pipelined or not.
const FIRST_DRAWN: u32 = 4;
const WARM_UP: Duration = Duration::from_secs(4);
const MEASURED: Duration = Duration::from_secs(6);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Around {
    Before,
    After,
}

#[derive(Resource)]
struct Probe {
    launched: Instant,
    frame_began: Instant,
    frames: u32,
    first_frame: Duration,
    /// The process's CPU time when the warm-up ended.
    warm: Option<Duration>,
    /// How long the main world's systems took in each frame since.
    updates: Vec<Duration>,
}

pub fn run(mut app: App, launched: Instant) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, Around::Before);
    order.insert_after(Last, Around::After);
    let probe = Probe {
        launched,
        frame_began: launched,
        frames: 0,
        first_frame: default(),
        warm: None,
        updates: default(),
    };
    app.insert_resource(probe)
        .add_systems(Startup, |mut window: Single<&mut Window>| {
            window.present_mode = PresentMode::AutoNoVsync
        })
        .add_systems(Around::Before, |mut probe: ResMut<Probe>| probe.frame_began = Instant::now())
        .add_systems(Around::After, end_frame)
        .run();
}

fn end_frame(mut probe: ResMut<Probe>, mut winit: ResMut<WinitSettings>) {
    let (update, age) = (probe.frame_began.elapsed(), probe.launched.elapsed());
    *winit = WinitSettings::continuous();
    probe.frames += 1;
    if probe.frames == FIRST_DRAWN {
        probe.first_frame = age;
    }
    let Some(warm) = probe.warm else {
        probe.warm = (age > WARM_UP).then(cpu_time);
        return;
    };
    probe.updates.push(update);
    if age > WARM_UP + MEASURED {
        probe.updates.sort();
        let (frames, ms) = (probe.updates.len(), |time: Duration| time.as_secs_f64() * 1000.0);
        let figures = serde_json::json!({
            "frame_ms": ms(cpu_time() - warm) / frames as f64,
            "update_ms": ms(probe.updates[frames / 2]),
            "first_frame_ms": ms(probe.first_frame),
            "peak_mb": peak_kilobytes() / 1024.0,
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

fn peak_kilobytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap().parse().unwrap()
}
