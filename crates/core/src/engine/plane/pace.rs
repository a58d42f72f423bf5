//! How far to step at once. A step is `2^step` generations.
//!
//! One long step is quickest, but shows nothing until it ends. So a jump is first tried whole, and if a
//! deadline interrupts that, it goes by steps that double. Each begins at a multiple of its length, and so
//! meets the same squares that the long step would.

#[derive(Default)]
pub(super) struct Pace {
    /// Whether steps are held to `stride`.
    is_cautious: bool,
    /// One more than the longest step that has gone well.
    stride: u8,
    /// The generations of the jump so far.
    gone: u64,
    /// Whether the step under way has filled the store.
    has_collected: bool,
}

impl Pace {
    /// The next step, with at least one generation to go.
    pub fn next(&self, remaining: u64) -> u8 {
        let longest = remaining.ilog2() as u8;
        let aligned = self.stride.min(self.gone.trailing_zeros() as u8);
        if self.is_cautious { longest.min(aligned) } else { longest }
    }

    pub fn interrupted(&mut self) {
        self.is_cautious = true;
    }

    pub fn collected(&mut self) {
        self.has_collected = true;
    }

    /// A step that filled the store would gain nothing by doubling.
    pub fn completed(&mut self, step: u8, has_arrived: bool) {
        let went_well = !std::mem::take(&mut self.has_collected);
        self.stride = self.stride.max(step + u8::from(went_well));
        self.is_cautious &= !has_arrived;
        self.gone = if has_arrived { 0 } else { self.gone.wrapping_add(1 << step) };
    }

    /// Holds back from a step that cannot be done. `None` if there is no shorter one.
    pub fn refused(&mut self, step: u8) -> Option<()> {
        let stride = step.checked_sub(1)? / 2;
        *self = Self { is_cautious: true, stride, gone: 0, has_collected: true };
        Some(())
    }
}
