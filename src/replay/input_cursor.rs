use super::TimedInput;

/// The playback position in a list of inputs that is sorted by tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputCursor {
    next_index: usize,
}

impl InputCursor {
    /// Advances past the `inputs` for the step that starts at `tick`, and returns their events.
    pub fn take_due_events<E: Clone>(
        &mut self,
        inputs: &[TimedInput<E>],
        tick: u32,
    ) -> impl Iterator<Item = E> {
        let remaining_inputs = &inputs[self.next_index..];
        let due_count = remaining_inputs.iter().take_while(|input| input.tick <= tick).count();
        self.next_index += due_count;
        remaining_inputs[..due_count].iter().map(|input| input.event.clone())
    }
}
