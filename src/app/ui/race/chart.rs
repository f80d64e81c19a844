//! The chart of each racer's length against steps, with the published record as a finishing line.

use bevy_egui::egui::{
    Align2, FontId, Margin, Pos2, Rect, Shape, Stroke, Ui, Vec2, lerp, pos2, vec2,
};

use super::wording;
use crate::app::race::LiveRace;
use crate::app::text::grouped;
use crate::app::theme::{Paint, SnakeColour, Theme};
use crate::race::{Finish, PublishedRecord, Racer};

/// The room for the labels.
const MARGIN: Margin = Margin { left: 44, top: 22, right: 40, bottom: 18 };
/// The least distance between two labels.
const LABEL_SPACING: Vec2 = vec2(80.0, 18.0);
/// More lines across the chart would compete with the racers'.
const MOST_RULES: f32 = 6.0;
/// The axes are never shorter than this, or they would change too fast at first.
const LEAST_STEPS: f64 = 100.0;
const LEAST_LENGTH: f64 = 10.0;

/// From 0 to `end`, with a label at each multiple of `tick`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Axis {
    end: f64,
    tick: u64,
}

impl Axis {
    /// It reaches `most` in no more than `ticks` ticks, each 1, 2 or 5 times a power of ten.
    fn new(most: f64, ticks: f32) -> Self {
        let round_numbers = (0..19).flat_map(|power| [1, 2, 5].map(|it| it * 10_u64.pow(power)));
        let mut wide_enough =
            round_numbers.filter(|&tick| tick as f64 * f64::from(ticks.floor().max(1.0)) >= most);
        let tick = wide_enough.next().unwrap_or(u64::MAX);
        Self { end: (most / tick as f64).ceil() * tick as f64, tick }
    }

    fn ticks(self) -> impl Iterator<Item = u64> {
        (0..=self.end as u64 / self.tick).map(move |index| index * self.tick)
    }
}

struct Chart<'a> {
    ui: &'a Ui,
    theme: &'a Theme,
    /// Where the lines are.
    area: Rect,
    steps: Axis,
    lengths: Axis,
}

pub fn show(ui: &Ui, race: &LiveRace, theme: &Theme) {
    let area = ui.max_rect() - MARGIN;
    if !area.is_positive() {
        return;
    }
    let (record, full) = (PublishedRecord::on(race.map()), race.map().floor() as f64);
    let longest = race.racers().iter().map(Racer::length).max().unwrap_or(0) as f64;
    let (least_steps, least_length) =
        record.map_or((LEAST_STEPS, LEAST_LENGTH), |record| (record.mean_steps, full));
    let steps = Axis::new(least_steps.max(race.steps() as f64), area.width() / LABEL_SPACING.x);
    let lengths =
        Axis::new(least_length.max(longest), (area.height() / LABEL_SPACING.y).min(MOST_RULES));
    // No snake outgrows the board, so a full one is at the very top.
    let lengths = Axis { end: lengths.end.min(full), ..lengths };
    let chart = Chart { ui, theme, area, steps, lengths };
    chart.draw_axes();
    if let Some(record) = record {
        chart.draw_record(record);
    }
    for (racer, colour) in race.racers().iter().zip(SnakeColour::ALL).rev() {
        chart.draw_racer(racer, theme.body(colour));
    }
}

impl Chart<'_> {
    fn point(&self, step: f64, length: f64) -> Pos2 {
        pos2(
            lerp(self.area.x_range(), (step / self.steps.end) as f32),
            lerp(self.area.bottom()..=self.area.top(), (length / self.lengths.end) as f32),
        )
    }

    fn label(&self, at: Pos2, anchor: Align2, text: String, paint: Paint) {
        self.ui.painter().text(at, anchor, text, FontId::proportional(12.0), paint.ui());
    }

    fn draw_axes(&self) {
        let (theme, area, ink) = (self.theme, self.area, self.theme.weak_text);
        let rule = Stroke::new(1.0, theme.backdrop.toward(ink, 0.3).ui());
        for length in self.lengths.ticks() {
            let at = self.point(0.0, length as f64);
            self.ui.painter().hline(area.x_range(), at.y, rule);
            self.label(at - vec2(6.0, 0.0), Align2::RIGHT_CENTER, grouped(length), ink);
        }
        for step in self.steps.ticks() {
            let at = self.point(step as f64, 0.0);
            self.ui.painter().vline(at.x, at.y..=at.y + 3.0, rule);
            self.label(at + vec2(0.0, 3.0), Align2::CENTER_TOP, grouped(step), ink);
        }
        self.label(area.left_top() - vec2(6.0, 7.0), Align2::RIGHT_BOTTOM, "Length".into(), ink);
        let steps = area.right_bottom() + vec2(6.0, 0.0);
        self.label(steps, Align2::LEFT_BOTTOM, "Steps".into(), ink);
    }

    fn draw_record(&self, record: PublishedRecord) {
        let ends = [0.0, self.lengths.end].map(|length| self.point(record.mean_steps, length));
        let stroke = Stroke::new(1.5, self.theme.gold.ui());
        self.ui.painter().extend(Shape::dashed_line(&ends, stroke, 5.0, 4.0));
        let text = format!("Published record {}", wording::mean_steps(record));
        // The words lie on the side that has more room.
        let is_left = ends[1].x < self.area.center().x;
        let anchor = if is_left { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
        self.label(ends[1] - vec2(0.0, 7.0), anchor, text, self.theme.gold);
    }

    /// A line that ends in a dot, a ring if the board is cleared, or a cross if the racer is out.
    fn draw_racer(&self, racer: &Racer, paint: Paint) {
        let (painter, stroke) = (self.ui.painter(), Stroke::new(2.0, paint.ui()));
        let samples = racer.curve().samples();
        let mut points: Vec<_> =
            samples.map(|it| self.point(it.step as f64, it.length as f64)).collect();
        let end = points[points.len() - 1];
        // Corners that are closer than the line is wide would show as spikes.
        points.dedup_by(|next, kept| next.distance(*kept) < 2.0 * stroke.width);
        points.push(end);
        points.dedup();
        painter.line(points, stroke);
        match racer.finish() {
            None => _ = painter.circle_filled(end, 3.5, paint.ui()),
            Some(Finish::Cleared) => _ = painter.circle(end, 4.5, self.theme.backdrop.ui(), stroke),
            Some(_) => {
                for arm in [vec2(4.5, 4.5), vec2(4.5, -4.5)] {
                    painter.line_segment([end - arm, end + arm], stroke);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_labels_that_fit_and_reaches_its_data() {
        assert_eq!(Vec::from_iter(Axis::new(967.4, 5.9).ticks()), [0, 200, 400, 600, 800, 1000]);
        for most in [10.0, 64.0, 101.0, 46_415.0, 2.1e9] {
            for ticks in [0.2, 1.0, 3.5, 11.0] {
                let axis = Axis::new(most, ticks);
                assert!(axis.end >= most && axis.ticks().count() as f32 <= ticks.max(1.0) + 1.0);
            }
        }
    }
}
