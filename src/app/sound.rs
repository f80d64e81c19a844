//! Plays a short sound for what the player sees happen.

use std::time::Duration;

use bevy::audio::Volume;
use bevy::prelude::*;

use super::play::flow::Countdown;
use super::play::{Round, RoundEnded, RoundReplaced, Terms};
use super::records::Keepsake;
use super::settings::Settings;
use super::state::Phase;
use super::view::Cue;
use crate::rules::{Ending, Event};

/// In the order of [`Sound`].
const FILES: [&[u8]; 8] = [
    include_bytes!("../../assets/sounds/eat.wav"),
    include_bytes!("../../assets/sounds/portal.wav"),
    include_bytes!("../../assets/sounds/death.wav"),
    include_bytes!("../../assets/sounds/count.wav"),
    include_bytes!("../../assets/sounds/go.wav"),
    include_bytes!("../../assets/sounds/tick.wav"),
    include_bytes!("../../assets/sounds/win.wav"),
    include_bytes!("../../assets/sounds/record.wav"),
];
/// A sound is not repeated sooner than this, which thins them out at high speed.
const SPACING: Duration = Duration::from_millis(110);
/// Longer than any sound. With no sound device, Bevy would keep their entities for good.
const LIFETIME: Duration = Duration::from_secs(3);
/// Meals this close together are a streak, and each is a step up a pentatonic scale.
const STREAK: Duration = Duration::from_secs(4);
const SEMITONES: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];
const TICKING_SECONDS: u64 = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_systems(
            Update,
            (
                follow_cues,
                tick.run_if(in_state(Phase::Running)),
                count.run_if(in_state(Phase::Countdown)),
                clear_up,
            ),
        )
        .add_systems(
            OnTransition { exited: Phase::Countdown, entered: Phase::Running },
            |mut commands: Commands| commands.trigger(Sound::Go),
        )
        .add_observer(play)
        .add_observer(|_: On<RoundEnded>, mut commands: Commands| {
            commands.run_system_cached(celebrate)
        })
        .add_observer(|_: On<RoundReplaced>, mut speaker: ResMut<Speaker>| {
            speaker.last_meal = None
        });
}

#[derive(Event, Clone, Copy, PartialEq)]
enum Sound {
    Eat,
    Portal,
    Death,
    Count,
    Go,
    Tick,
    Win,
    Record,
}

#[derive(Resource)]
struct Speaker {
    sources: [Handle<AudioSource>; FILES.len()],
    last_played: [Option<Duration>; FILES.len()],
    last_meal: Option<Duration>,
    streak: usize,
}

impl FromWorld for Speaker {
    fn from_world(world: &mut World) -> Self {
        let sources = FILES.map(|bytes| world.add_asset(AudioSource { bytes: bytes.into() }));
        Self { sources, last_played: default(), last_meal: None, streak: 0 }
    }
}

#[derive(Component)]
struct Since(Duration);

fn play(
    sound: On<Sound>,
    mut speaker: ResMut<Speaker>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let (index, now) = (*sound as usize, time.elapsed());
    if settings.muted
        || settings.volume == 0
        || speaker.last_played[index].is_some_and(|last| now < last + SPACING)
    {
        return;
    }
    speaker.last_played[index] = Some(now);
    let semitones =
        if *sound == Sound::Eat { SEMITONES[speaker.streak % SEMITONES.len()] } else { 0 };
    // Squared, because loudness is heard in ratios.
    let volume = Volume::Linear((f32::from(settings.volume) / 100.0).powi(2));
    let playback = PlaybackSettings::DESPAWN
        .with_volume(volume)
        .with_speed((f32::from(semitones) / 12.0).exp2());
    commands.spawn((AudioPlayer(speaker.sources[index].clone()), playback, Since(now)));
}

fn follow_cues(
    mut cues: MessageReader<Cue>,
    terms: Res<Terms>,
    time: Res<Time<Real>>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    // Where people play, the computers eat and travel quietly.
    let audible = |seat| !terms.has_human() || terms.owner(seat).is_some();
    for cue in cues.read() {
        match cue.0 {
            Event::Ate { seat, .. } if audible(seat) => {
                let on_a_streak = speaker
                    .last_meal
                    .replace(time.elapsed())
                    .is_some_and(|last| time.elapsed() < last + STREAK);
                speaker.streak = if on_a_streak { speaker.streak + 1 } else { 0 };
                commands.trigger(Sound::Eat);
            }
            Event::UsedPortal { seat, .. } if audible(seat) => commands.trigger(Sound::Portal),
            Event::Died { .. } => commands.trigger(Sound::Death),
            _ => {}
        }
    }
}

fn count(countdown: Res<Countdown>, mut shown: Local<u32>, mut commands: Commands) {
    let left = countdown.beats_left();
    if std::mem::replace(&mut *shown, left) != left && left > 0 {
        commands.trigger(Sound::Count);
    }
}

fn tick(round: Res<Round>, terms: Res<Terms>, mut shown: Local<u64>, mut commands: Commands) {
    if let Some(left) = terms.seconds_left(&round)
        && std::mem::replace(&mut *shown, left) != left
        && (1..=TICKING_SECONDS).contains(&left)
    {
        commands.trigger(Sound::Tick);
    }
}

fn celebrate(
    round: Res<Round>,
    terms: Res<Terms>,
    keepsake: Res<Keepsake>,
    mut commands: Commands,
) {
    let Some(outcome) = round.outcome().filter(|outcome| outcome.ending != Ending::Quit) else {
        return;
    };
    if keepsake.placings.iter().any(|placing| placing.rank == 0) {
        commands.trigger(Sound::Record);
    } else if outcome.winner.is_some_and(|seat| terms.owner(seat).is_some() || !terms.has_human()) {
        commands.trigger(Sound::Win);
    }
}

fn clear_up(sounds: Query<(Entity, &Since)>, time: Res<Time<Real>>, mut commands: Commands) {
    for (sound, since) in &sounds {
        if time.elapsed() > since.0 + LIFETIME {
            commands.entity(sound).try_despawn();
        }
    }
}
