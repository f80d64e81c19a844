//! Plays a short sound for what the player sees happen.

mod clips;
mod events;
mod mixing;
mod output;

use std::io::Cursor;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use rodio::{Decoder, Source};

use super::play::{Countdown, Round, RoundInfo, RoundReplaced};
use super::race::RacerFinished;
use super::records::RoundScored;
use super::settings::Settings;
use super::state::Phase;
use super::view::{Cue, ReleaseCues};
use crate::race::Finish;
use crate::rules::{Ending, TwistKind};
use clips::{FILES, Sound};
use output::Output;

/// A sound is not repeated sooner than this, which thins them out at high speed.
const SPACING: Duration = Duration::from_millis(110);
/// How often a round in play reminds the device to stay open.
const KEEP_OPEN: Duration = Duration::from_secs(1);
/// Meals this close together are a streak, and each is a step up a pentatonic scale.
const STREAK: Duration = Duration::from_secs(4);
const SEMITONES: [u8; 8] = [0, 2, 4, 7, 9, 12, 14, 16];
const TICKING_SECONDS: u64 = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>()
        .add_systems(
            Update,
            (
                follow_cues.after(ReleaseCues),
                tick_last_seconds.run_if(in_state(Phase::Running)),
                beep_countdown.run_if(in_state(Phase::Countdown)),
                open_device_early.run_if(state_changed::<Phase>.or_else(on_real_timer(KEEP_OPEN))),
            ),
        )
        .add_systems(
            OnTransition { exited: Phase::Countdown, entered: Phase::Running },
            |mut commands: Commands| commands.trigger(Sound::Go),
        )
        .add_systems(OnEnter(Phase::Running), hoot_in_the_dark)
        .add_observer(play)
        .add_observer(play_fanfare)
        .add_observer(announce_racer_finish)
        .add_observer(|_: On<RoundReplaced>, mut speaker: ResMut<Speaker>| {
            speaker.last_meal = None
        });
}

#[derive(Resource)]
struct Speaker {
    output: Output,
    last_played: [Option<Duration>; FILES.len()],
    last_meal: Option<Duration>,
    streak: usize,
}

impl Default for Speaker {
    fn default() -> Self {
        Self { output: Output::start(), last_played: default(), last_meal: None, streak: 0 }
    }
}

fn is_audible(settings: &Settings) -> bool {
    !settings.muted && settings.volume > 0
}

/// Opening a device takes a moment, which the round's first sound should not have to wait.
fn open_device_early(phase: Res<State<Phase>>, settings: Res<Settings>, speaker: Res<Speaker>) {
    if phase.is_live() && is_audible(&settings) {
        speaker.output.prepare();
    }
}

fn play(
    sound: On<Sound>,
    mut speaker: ResMut<Speaker>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) -> Result {
    let (index, now) = (*sound as usize, time.elapsed());
    if !is_audible(&settings) || speaker.last_played[index].is_some_and(|last| now < last + SPACING)
    {
        return Ok(());
    }
    speaker.last_played[index] = Some(now);
    let semitones =
        if *sound == Sound::Eat { SEMITONES[speaker.streak % SEMITONES.len()] } else { 0 };
    // Squared, because loudness is heard in ratios.
    let volume = (f32::from(settings.volume) / 100.0).powi(2);
    let clip = Decoder::new_wav(Cursor::new(FILES[index]))?;
    speaker.output.play(Box::new(clip.amplify(volume).speed((f32::from(semitones) / 12.0).exp2())));
    Ok(())
}

fn follow_cues(
    mut cues: MessageReader<Cue>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    time: Res<Time<Real>>,
    mut speaker: ResMut<Speaker>,
    mut commands: Commands,
) {
    // Where people play, the computers eat and travel quietly.
    let is_heard = |seat| !info.has_human() || info.owner(seat).is_some();
    for sound in cues.read().filter_map(|cue| events::sound_of(cue.0, &round, is_heard)) {
        if sound == Sound::Eat {
            let last_meal = speaker.last_meal.replace(time.elapsed());
            let is_streak = last_meal.is_some_and(|last| time.elapsed() < last + STREAK);
            speaker.streak = if is_streak { speaker.streak + 1 } else { 0 };
        }
        commands.trigger(sound);
    }
}

fn hoot_in_the_dark(round: Res<Round>, mut commands: Commands) {
    if round.rules().twists.has(TwistKind::DARK) {
        commands.trigger(Sound::Dark);
    }
}

fn beep_countdown(countdown: Res<Countdown>, mut shown: Local<u32>, mut commands: Commands) {
    let left = countdown.number();
    if std::mem::replace(&mut *shown, left) != left && left > 0 {
        commands.trigger(Sound::Count);
    }
}

fn tick_last_seconds(
    round: Res<Round>,
    info: Res<RoundInfo>,
    mut shown: Local<u64>,
    mut commands: Commands,
) {
    if let Some(left) = info.seconds_left(&round)
        && std::mem::replace(&mut *shown, left) != left
        && (1..=TICKING_SECONDS).contains(&left)
    {
        commands.trigger(Sound::Tick);
    }
}

fn play_fanfare(
    scored: On<RoundScored>,
    (round, info): (Res<Round>, Res<RoundInfo>),
    mut commands: Commands,
) {
    let Some(outcome) = round.outcome().filter(|outcome| outcome.ending != Ending::Quit) else {
        return;
    };
    let is_won = match info.level() {
        Some(level) => level.finish(&round).is_some(),
        None => outcome.winner.is_some_and(|seat| info.owner(seat).is_some() || !info.has_human()),
    };
    if scored.is_celebrated() {
        commands.trigger(Sound::Record);
    } else if is_won {
        commands.trigger(Sound::Win);
    }
}

fn announce_racer_finish(finished: On<RacerFinished>, mut commands: Commands) {
    match finished.0 {
        Finish::Cleared => commands.trigger(Sound::Win),
        Finish::Died(_) => commands.trigger(Sound::Death),
        Finish::Stalled | Finish::Failed => {}
    }
}
