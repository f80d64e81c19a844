//! Writes a changed map over the text of its file, and keeps what else its author typed there.

use super::coil::{self, KEYS, Parsed};
use super::lines::{Line, all_lines};
use crate::map::Sketch;

impl Sketch {
    /// The text of a `.map` file that held `old`, with its comments, titles and line ends.
    /// A file with no `name` in it is called `default_name`.
    pub(crate) fn rewrite(&self, old: &str, default_name: &str) -> String {
        let canonical = self.to_string();
        let Ok(parsed) = Parsed::new(old, default_name) else { return canonical };
        let mut text = merge(self, old, &parsed, "");
        // A title that is now as wide as the grid would be read as a row.
        if !Parsed::new(&text, default_name).is_ok_and(|new| new.sketch.to_string() == canonical) {
            text = merge(self, old, &parsed, "; ");
        }
        if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
    }
}

fn merge(sketch: &Sketch, old: &str, parsed: &Parsed, before_prose: &str) -> String {
    let (values, old_values) = (coil::values(sketch), coil::values(&parsed.sketch));
    let is_changed = |key: usize| values[key] != old_values[key];
    let setting = |key: usize| format!("{} = {}", KEYS[key], values[key]).trim_end().to_owned();
    let key_of = |line: Line| coil::key_index(line.setting()?.0);
    let row_lines = parsed.rows.line_numbers();
    let (first, last) = (row_lines[0], row_lines[row_lines.len() - 1]);

    let (mut merged, mut rows) = (Vec::new(), coil::rows(sketch));
    for line in all_lines(old) {
        if line.number == first {
            let is_missing = |&key: &usize| !all_lines(old).any(|line| key_of(line) == Some(key));
            merged.extend(
                (0..KEYS.len()).filter(|&key| is_changed(key)).filter(is_missing).map(setting),
            );
        }
        match key_of(line) {
            Some(key) if is_changed(key) => merged.push(setting(key)),
            Some(_) => merged.push(line.typed.into()),
            None if line.number == last => merged.extend(rows.by_ref()),
            None if row_lines.binary_search(&line.number).is_ok() => merged.extend(rows.next()),
            None if line.is_blank() && (first..last).contains(&line.number) => {}
            None if line.is_blank() => merged.push(String::new()),
            None if line.text.starts_with(';') => merged.push(line.typed.into()),
            None => merged.push(format!("{before_prose}{}", line.typed)),
        }
    }
    merged.join("\n").trim_end().to_owned() + "\n"
}
