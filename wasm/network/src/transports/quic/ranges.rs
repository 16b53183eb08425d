//! A set of a stream's bytes.

/// Half-open ranges that do not touch, in order.
#[derive(Default)]
pub(super) struct Ranges(Vec<(u32, u32)>);

impl Ranges {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn first(&self) -> Option<(u32, u32)> {
        self.0.first().copied()
    }

    pub fn insert(&mut self, mut start: u32, mut end: u32) {
        let place = self.0.partition_point(|range| range.1 < start);
        while self.0.get(place).is_some_and(|range| range.0 <= end) {
            let touched = self.0.remove(place);
            (start, end) = (start.min(touched.0), end.max(touched.1));
        }
        self.0.insert(place, (start, end));
    }

    /// Takes out the start of the first range, up to `end`.
    pub fn trim(&mut self, end: u32) {
        match self.0.first_mut() {
            Some(first) if end < first.1 => first.0 = end,
            Some(_) => drop(self.0.remove(0)),
            None => {}
        }
    }

    /// Takes out all that a run of bytes up to `end` reaches, and says where the run then ends.
    pub fn absorb(&mut self, mut end: u32) -> u32 {
        while self.first().is_some_and(|first| first.0 <= end) {
            end = end.max(self.0.remove(0).1);
        }
        end
    }
}
