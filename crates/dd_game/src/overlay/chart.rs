//! A plot over time, as all the readouts draw it.

use bevy_egui::egui::{self, Color32, FontId, Pos2, Rangef, Ui};
use dd_physics::TICK;
use egui_plot::{
    AxisHints, GridMark, HLine, Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotTransform,
    Points, VLine,
};

use super::style::{CREAM, DANGER, MUTED};

/// A curve keeps about so many of its points.
const POINTS: usize = 160;

/// Curves of one value a tick.
pub(super) struct Chart {
    pub name: &'static str,
    pub unit: &'static str,
    pub ticks: usize,
    pub values: Rangef,
    pub height: f32,
    pub playhead: Option<usize>,
    pub curves: Vec<Curve>,
    /// A level line.
    pub limit: (f32, Color32),
}

pub(super) struct Curve {
    pub values: Vec<f32>,
    /// The ticks in which it falls.
    pub falls: Vec<usize>,
    pub colour: Color32,
    pub width: f32,
    pub is_dashed: bool,
}

impl Curve {
    pub fn new(values: impl IntoIterator<Item = f32>, colour: Color32, width: f32) -> Self {
        Self { values: Vec::from_iter(values), falls: Vec::new(), colour, width, is_dashed: false }
    }

    fn point(&self, tick: usize) -> [f64; 2] {
        [seconds(tick), self.values[tick].into()]
    }

    /// Of each few ticks the furthest from zero, so that no peak is lost.
    fn points(&self) -> Vec<[f64; 2]> {
        let (ticks, size) =
            (Vec::from_iter(0..self.values.len()), |it: &&usize| self.values[**it].abs());
        let few = ticks.chunks(ticks.len().div_ceil(POINTS).max(1));
        let kept = few.filter_map(|few| few.iter().max_by(|a, b| size(a).total_cmp(&size(b))));
        kept.map(|tick| self.point(*tick)).collect()
    }
}

fn seconds(tick: usize) -> f64 {
    f64::from(tick as f32 * TICK)
}

/// Where a [`Chart`] has been drawn.
pub(super) struct Scales(PlotTransform);

impl Scales {
    /// The nearest place in the chart to a value.
    pub fn place(&self, tick: usize, value: f32) -> Pos2 {
        self.0.frame().clamp(self.0.position_from_point(&PlotPoint::new(seconds(tick), value)))
    }

    pub fn value_at(&self, place: Pos2) -> f32 {
        self.0.value_from_position(place).y as f32
    }
}

impl Chart {
    pub fn show(self, ui: &mut Ui) -> Scales {
        let axis = |hints: AxisHints<'static>, unit: &'static str, spacing: Rangef| {
            let hints = hints.tick_label_font(FontId::proportional(13.0)).tick_label_color(MUTED);
            // The two zeros would share a corner.
            let label = move |mark: GridMark, _: &_| match mark.value as f32 {
                0.0 => String::new(),
                value => format!("{value}{unit}"),
            };
            vec![hints.label_spacing(spacing).formatter(label)]
        };
        let plot = Plot::new(self.name)
            .height(self.height)
            .custom_x_axes(axis(AxisHints::new_x(), " s", Rangef::new(28.0, 30.0)))
            .custom_y_axes(axis(
                AxisHints::new_y().min_thickness(38.0),
                self.unit,
                Rangef::new(15.0, 16.0),
            ))
            .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 2.0, 10.0]))
            .y_grid_spacer(egui_plot::uniform_grid_spacer(|_| steps_for(self.values.span())))
            .grid_color(MUTED.gamma_multiply(0.4))
            .sense(egui::Sense::hover())
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_axis_zoom_drag(false)
            .show_x(false)
            .show_y(false);
        let contents = |plot: &mut egui_plot::PlotUi| {
            plot.set_plot_bounds_x(0.0..=seconds(self.ticks.max(64)));
            plot.set_plot_bounds_y(self.values.min.into()..=self.values.max.into());
            plot.hline(HLine::new("", self.limit.0).color(self.limit.1));
            if let Some(tick) = self.playhead {
                plot.vline(VLine::new("", seconds(tick)).color(CREAM));
            }
            for curve in &self.curves {
                let style =
                    if curve.is_dashed { LineStyle::dashed_dense() } else { LineStyle::Solid };
                plot.line(
                    Line::new("", curve.points())
                        .color(curve.colour)
                        .width(curve.width)
                        .style(style),
                );
            }
            let falls =
                self.curves.iter().flat_map(|it| it.falls.iter().map(|tick| it.point(*tick)));
            let falls = Points::new("", Vec::from_iter(falls));
            plot.points(falls.shape(MarkerShape::Cross).radius(6.0).color(DANGER));
        };
        let shown = ui.scope(|ui| {
            // Or its axes would take a drag that is meant to scroll the list.
            let opacity = ui.opacity();
            ui.disable();
            ui.set_opacity(opacity);
            plot.show(ui, contents).transform
        });
        Scales(shown.inner)
    }
}

/// Round steps that divide a span into about five.
fn steps_for(span: f32) -> [f64; 3] {
    let decade = 10_f64.powf(f64::from(span.max(1e-3) / 7.0).log10().floor());
    let step =
        [1.0, 2.5, 5.0, 10.0].map(|it| it * decade).into_iter().find(|it| *it * 7.0 >= span.into());
    [1.0, 2.0, 4.0].map(|times| times * step.unwrap_or(decade))
}
