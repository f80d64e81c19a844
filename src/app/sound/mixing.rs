//! Mixes the sounds, and turns them down where together they would clip.

use std::time::Duration;

use rodio::mixer::{Mixer, mixer};
use rodio::source::{LimitSettings, Zero};
use rodio::{ChannelCount, SampleRate, Source};

/// In decibels below full scale. No single sound is this loud.
const CEILING: f32 = -1.0;

/// What is added to the mixer comes out of the source, which never ends.
pub fn limited_mixer(rate: SampleRate) -> (Mixer, impl Source + Send) {
    let (input, sum) = mixer(ChannelCount::MIN, rate);
    // A mixer with nothing to play would end.
    input.add(Zero::new(ChannelCount::MIN, rate));
    // The limiter does not look ahead, so with any attack time a sudden peak would get through.
    (input, sum.limit(LimitSettings::new().with_threshold(CEILING).with_attack(Duration::ZERO)))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use rodio::Decoder;

    use super::*;
    use crate::app::sound::clips::FILES;

    fn peak(samples: impl Iterator<Item = f32>) -> f32 {
        samples.take(60_000).map(f32::abs).fold(0.0, f32::max)
    }

    fn mixed_peak(files: &[&'static [u8]]) -> f32 {
        let (input, output) = limited_mixer(SampleRate::new(44_100).unwrap());
        files.iter().for_each(|&file| input.add(Decoder::new_wav(Cursor::new(file)).unwrap()));
        peak(output)
    }

    #[test]
    fn a_sound_alone_keeps_its_level_and_all_at_once_do_not_clip() {
        for &file in FILES {
            let own_peak = peak(Decoder::new_wav(Cursor::new(file)).unwrap());
            assert!(own_peak > 0.1 && (mixed_peak(&[file]) - own_peak).abs() < 0.001);
        }
        assert!((0.8..0.9).contains(&mixed_peak(FILES)));
    }
}
