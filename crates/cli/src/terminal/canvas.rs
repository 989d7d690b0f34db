//! Where text is going: how much room there is, and whether it takes colour.

use console::{Style, truncate_str};

use super::escape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// `None` in a pipe, where lines stay whole so that they can be searched.
    pub width: Option<usize>,
    pub height: usize,
    pub has_colour: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Good,
    Warning,
    Bad,
}

impl Canvas {
    pub const PIPE: Self = Self { width: None, height: 40, has_colour: false };

    /// The text must be escaped already.
    pub fn paint(self, text: &str, tone: Tone) -> String {
        let style = Style::new().force_styling(self.has_colour);
        let style = match tone {
            Tone::Plain => style,
            Tone::Faint => style.dim(),
            Tone::Good => style.green(),
            Tone::Warning => style.yellow(),
            Tone::Bad => style.red().bold(),
        };
        style.apply_to(text).to_string()
    }

    /// Anybody's text, escaped and cut to one line.
    pub fn clip(self, text: &str) -> String {
        let text = escape(text);
        match self.width {
            Some(width) => truncate_str(&text, width, "…").into_owned(),
            None => text,
        }
    }

    /// Anybody's text, escaped and wrapped to stand under the end of `label`.
    pub fn wrap(self, label: &str, text: &str) -> Vec<String> {
        let text = escape(&text.replace('\n', " "));
        let Some(width) = self.width else { return vec![format!("{label}{text}")] };
        let indent = " ".repeat(label.len());
        let options = textwrap::Options::new(width)
            .initial_indent(label)
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&text, options).into_iter().map(String::from).collect()
    }
}
