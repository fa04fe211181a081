//! Saying once how a table's text was read, although each row reads it again.

/// Which of the pattern, the columns and the entries have had their notes, and what those said.
pub(super) struct Notes {
    is_noted: Vec<bool>,
    all: Vec<String>,
    /// How many of them have been passed on.
    taken: usize,
}

impl Notes {
    pub(super) fn new(texts: usize) -> Self {
        Self {
            is_noted: vec![false; texts + 1],
            all: Vec::new(),
            taken: 0,
        }
    }

    /// Adds the notes on a text, unless an earlier row had some: they would differ only in a number.
    pub(super) fn add<I>(&mut self, text: usize, notes: impl FnOnce() -> I)
    where
        I: IntoIterator<Item = String>,
    {
        if self.is_noted[text] {
            return;
        }
        for note in notes() {
            self.is_noted[text] = true;
            if !self.all.contains(&note) {
                self.all.push(note);
            }
        }
    }

    /// Adds a note on an entry, unless there has been one.
    pub(super) fn add_once(&mut self, note: Option<String>) {
        self.add(self.is_noted.len() - 1, || note);
    }

    /// The notes that have been added since the last call.
    pub(super) fn take(&mut self) -> Vec<String> {
        let taken = std::mem::replace(&mut self.taken, self.all.len());
        self.all[taken..].to_vec()
    }
}
