//! Text drawings, with colours that only a terminal gets to see.

/// What a stretch of a [`Picture`] stands for. The text must make sense without it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Tint {
    /// No colour.
    Plain,
    /// Seat 1's pieces, or a hit.
    Red,
    /// Seat 2's pieces.
    Blue,
    /// A lake or a miss.
    Water,
    /// A cell of a heat map, from 0 (cold) to 1 (hot).
    Heat(f64),
}

impl Tint {
    fn ansi(self) -> Option<String> {
        /// Backgrounds of the 256-colour palette, from pale blue to red, all readable under black.
        const HEAT: [u8; 8] = [153, 195, 230, 229, 222, 215, 209, 203];
        match self {
            Self::Plain => None,
            Self::Red => Some("1;31".to_owned()),
            Self::Blue => Some("1;94".to_owned()),
            Self::Water => Some("36".to_owned()),
            Self::Heat(heat) => {
                let step = ((heat * HEAT.len() as f64) as usize).min(HEAT.len() - 1);
                Some(format!("30;48;5;{}", HEAT[step]))
            }
        }
    }
}

/// Lines of text, built from left to right.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    lines: Vec<Vec<(String, Tint)>>,
}

impl Picture {
    /// An empty picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a new line with plain text, which may be empty.
    pub fn line(&mut self, text: impl Into<String>) {
        self.lines.push(vec![(text.into(), Tint::Plain)]);
    }

    /// Adds text to the last line.
    pub fn push(&mut self, text: impl Into<String>, tint: Tint) {
        match self.lines.last_mut() {
            Some(line) => line.push((text.into(), tint)),
            None => self.lines.push(vec![(text.into(), tint)]),
        }
    }

    /// Adds the lines of another picture below.
    pub(crate) fn append(&mut self, mut below: Self) {
        self.lines.append(&mut below.lines);
    }

    /// The lines without trailing spaces, and with ANSI colours if asked.
    pub(crate) fn render(&self, color: bool) -> Vec<String> {
        let render_line = |spans: &Vec<(String, Tint)>| {
            let mut line = String::new();
            for (text, tint) in spans {
                match color.then(|| tint.ansi()).flatten() {
                    Some(code) => line += &format!("\x1b[{code}m{text}\x1b[0m"),
                    None => line += text,
                }
            }
            line.truncate(line.trim_end().len());
            line
        };
        self.lines.iter().map(render_line).collect()
    }
}
