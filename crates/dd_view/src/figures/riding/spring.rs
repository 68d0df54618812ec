//! A value that follows its target late, and swings past it.

use std::ops::{Add, Mul, Sub};

/// How a spring moves.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    /// In radians a second.
    pub frequency: f32,
    /// How quickly the swinging dies away, as a rate a second.
    pub decay: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spring<T> {
    pub value: T,
    pub speed: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Spring<T> {
    /// The exact solution, so that a long frame does what many short ones would.
    pub fn follow(&mut self, target: T, Swing { frequency, decay }: Swing, seconds: f32) {
        let along = self.value - target;
        let across = (self.speed + along * decay) * frequency.recip();
        let ((sin, cos), left) = ((frequency * seconds).sin_cos(), (-decay * seconds).exp());
        let offset = (along * cos + across * sin) * left;
        self.value = target + offset;
        self.speed = (across * cos - along * sin) * (frequency * left) - offset * decay;
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn it_overshoots_alike_at_any_frame_rate() {
        let after_a_third_of_a_second = |frames: u8| {
            let (mut spring, swing) = (Spring::default(), Swing { frequency: 10.0, decay: 3.0 });
            (0..frames).for_each(|_| spring.follow(1.0, swing, 1.0 / 3.0 / f32::from(frames)));
            spring.value
        };
        let [slow, quick] = [10, 48].map(after_a_third_of_a_second);
        assert!(slow > 1.2);
        assert_abs_diff_eq!(slow, quick, epsilon = 1e-4);
    }
}
