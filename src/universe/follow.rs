//! What it takes to follow a run from outside, as the plot does.

use super::Universe;
use crate::Result;
use crate::limits::Budget;
use crate::pattern::Pattern;
use std::rc::Rc;

impl Universe {
    /// Where the run began, then each edit. Two runs are the same for as long as they share these.
    pub(crate) fn starts(&mut self) -> &[Rc<Pattern>] {
        self.record_edit();
        self.timeline.starts()
    }

    /// The last edit up to now, or where the run began. Since then the rule alone has acted.
    pub(crate) fn start_in_force(&mut self) -> Rc<Pattern> {
        self.record_edit();
        Rc::clone(&self.start)
    }

    /// A separate universe with the same run, at its beginning, and with a budget of its own.
    pub(crate) fn replay_within(&mut self, budget: Budget) -> Result<Self> {
        self.record_edit();
        Self::on(self.timeline.clone(), budget)
    }
}
