//! The sound device, on a thread of its own. It is open only while sounds are likely, so a device
//! that comes or goes is found at the next one, and silence costs nothing.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, ErrorKind};
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use super::mixing::limited_mixer;

/// The device is closed this long after it was last asked for. No sound is as long.
const SILENCE: Duration = Duration::from_secs(4);
/// The least time between two tries at opening it.
const RETRY: Duration = Duration::from_secs(2);
/// A sound that has waited longer for the device no longer fits what is on the screen.
const LATE: Duration = Duration::from_millis(300);
/// cpal retries a dead stream with no wait of its own.
const ERROR_WAIT: Duration = Duration::from_millis(20);

pub type Clip = Box<dyn Source + Send>;

enum Request {
    Prepare,
    Play(Clip, Instant),
    /// The stream that was opened at that time has failed.
    Failed(Instant),
}

/// A handle to the sound thread.
pub struct Output(Sender<Request>);

impl Output {
    pub fn start() -> Self {
        let (requests, to_do) = channel();
        let failures = requests.clone();
        std::thread::spawn(move || serve(&to_do, &failures, &mut SystemDevice::default()));
        Self(requests)
    }

    /// Opens the device ahead of a sound, or keeps it open.
    pub fn prepare(&self) {
        // The thread ends only with the process.
        let _ = self.0.send(Request::Prepare);
    }

    pub fn play(&self, clip: Clip) {
        let _ = self.0.send(Request::Play(clip, Instant::now()));
    }
}

trait Device {
    /// Dropping it closes the device.
    type Stream;

    fn open(&mut self, on_failure: impl Fn() + Clone + Send + 'static) -> Option<Self::Stream>;
    fn play(stream: &Self::Stream, clip: Clip);
}

fn serve<D: Device>(requests: &Receiver<Request>, failures: &Sender<Request>, device: &mut D) {
    let mut player = Player::<D> { stream: None, last_try: None };
    loop {
        match requests.recv_timeout(if player.stream.is_some() { SILENCE } else { Duration::MAX }) {
            Ok(request) => player.handle(request, Instant::now(), failures, device),
            Err(RecvTimeoutError::Timeout) => player.stream = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Player<D: Device> {
    stream: Option<D::Stream>,
    last_try: Option<Instant>,
}

impl<D: Device> Player<D> {
    fn handle(
        &mut self,
        request: Request,
        now: Instant,
        failures: &Sender<Request>,
        device: &mut D,
    ) {
        if let Request::Failed(opened) = request {
            self.stream.take_if(|_| self.last_try == Some(opened));
            return;
        }
        if self.stream.is_none() && self.last_try.is_none_or(|last| now >= last + RETRY) {
            let failures = failures.clone();
            self.last_try = Some(now);
            self.stream = device.open(move || drop(failures.send(Request::Failed(now))));
        }
        if let (Some(stream), Request::Play(clip, asked)) = (&self.stream, request)
            && now < asked + LATE
        {
            D::play(stream, clip);
        }
    }
}

#[derive(Default)]
struct SystemDevice {
    has_had_default: bool,
}

impl Device for SystemDevice {
    type Stream = (Mixer, MixerDeviceSink);

    fn open(&mut self, on_failure: impl Fn() + Clone + Send + 'static) -> Option<Self::Stream> {
        // ALSA prints a dozen lines for each device that is missing. This takes them instead.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let on_error = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            // The stream plays on after these.
            if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
                on_failure();
                std::thread::sleep(ERROR_WAIT);
            }
        };
        let open = |device| {
            // rodio asks for about 50 ms at a time. With a quarter of that, a busy machine lost sounds.
            let builder = DeviceSinkBuilder::from_device(device).ok()?;
            let mut sink =
                builder.with_error_callback(on_error.clone()).open_sink_or_fallback().ok()?;
            sink.log_on_drop(false);
            let (input, output) = limited_mixer(sink.config().sample_rate());
            sink.mixer().add(output);
            Some((input, sink))
        };
        let host = cpal::default_host();
        let default = host.default_output_device().and_then(open);
        self.has_had_default |= default.is_some();
        // Taking the sound card itself would keep a sound server from coming back.
        if self.has_had_default {
            return default;
        }
        // JACK prints its own complaints whenever it is asked and is not running.
        let is_real = |device: &cpal::Device| {
            let is_wanted = |driver: &str| !matches!(driver, "null" | "jack");
            device.description().is_ok_and(|it| it.driver().is_some_and(is_wanted))
        };
        host.output_devices().ok()?.filter(is_real).find_map(open)
    }

    fn play((mixer, _): &Self::Stream, clip: Clip) {
        mixer.add(clip);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;

    #[derive(Default)]
    struct FakeDevice {
        is_plugged_in: bool,
        tries: u32,
        played: Rc<Cell<u32>>,
        fail: Option<Box<dyn Fn()>>,
    }

    impl Device for FakeDevice {
        type Stream = Rc<Cell<u32>>;

        fn open(&mut self, on_failure: impl Fn() + Clone + Send + 'static) -> Option<Self::Stream> {
            self.tries += 1;
            self.fail = Some(Box::new(on_failure));
            self.is_plugged_in.then(|| self.played.clone())
        }

        fn play(stream: &Self::Stream, _: Clip) {
            stream.set(stream.get() + 1);
        }
    }

    #[test]
    fn a_dead_stream_is_closed_and_seldom_retried_and_sound_returns_with_the_device() {
        let (mut player, (failures, failed)) = (Player { stream: None, last_try: None }, channel());
        let (mut device, mut now) =
            (FakeDevice { is_plugged_in: true, ..Default::default() }, Instant::now());
        let mut play_for_ten_seconds = |device: &mut FakeDevice| {
            for _ in 0..100 {
                now += Duration::from_millis(100);
                let play = Request::Play(Box::new(rodio::source::Empty::new()), now);
                for request in failed.try_iter().chain([play]) {
                    player.handle(request, now, &failures, device);
                }
            }
            (device.played.take(), std::mem::take(&mut device.tries))
        };
        assert_eq!(play_for_ten_seconds(&mut device), (100, 1));
        device.is_plugged_in = false;
        device.fail.as_ref().unwrap()();
        assert_eq!(play_for_ten_seconds(&mut device), (0, 5));
        device.is_plugged_in = true;
        assert_eq!(play_for_ten_seconds(&mut device), (100, 1));
    }
}
