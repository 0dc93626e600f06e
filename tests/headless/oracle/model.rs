//! A random tree of widgets. Each style is a seed, so a tree is plain data that edits can change.

use fastrand::Rng;
use tilepane::glam::Mat4;
use tilepane::prelude::*;
use tilepane::widgets::Label;

use super::drawing::draw_shape;
use super::history::{History, Opened};
use super::plots::random_plot;
use super::tables;
use super::values::{ANIMATION, PICTURE, STREAM, TEXTS, color, fraction, gradient, random_text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Row,
    Column,
    Grid,
    Scroll,
    Scope,
    Localized,
    WithPopup,
    WithDialog,
    WithMenu,
    Dragged,
    PanZoom,
    Label,
    Button,
    Checkbox,
    Slider,
    Input,
    Area,
    RichText,
    Image,
    Canvas,
    List,
    Table,
    Plot,
    Viewport,
    Select,
}

const CONTAINERS: [Kind; 12] = [
    Kind::Row,
    Kind::Row,
    Kind::Column,
    Kind::Localized,
    Kind::Grid,
    Kind::Scroll,
    Kind::Scope,
    Kind::WithPopup,
    Kind::WithDialog,
    Kind::WithMenu,
    Kind::Dragged,
    Kind::PanZoom,
];
const LEAVES: [Kind; 19] = [
    Kind::Label,
    Kind::Label,
    Kind::Label,
    Kind::Column,
    Kind::Button,
    Kind::Checkbox,
    Kind::Slider,
    Kind::Input,
    Kind::Area,
    Kind::RichText,
    Kind::Image,
    Kind::Canvas,
    Kind::Canvas,
    Kind::Canvas,
    Kind::List,
    Kind::Table,
    Kind::Plot,
    Kind::Viewport,
    Kind::Select,
];

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) key: u64,
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) styles: Vec<u64>,
    /// The seed of each shape of a canvas.
    pub(super) shapes: Vec<u64>,
    pub(super) children: Vec<Model>,
    pub(super) checked: bool,
    pub(super) number: i32,
    pub(super) history: History,
}

fn filters(rng: &mut Rng) -> Vec<Filter> {
    let recolors = [
        Filter::brightness,
        Filter::contrast,
        Filter::grayscale,
        Filter::invert,
        Filter::saturate,
        Filter::sepia,
    ];
    let count = rng.usize(1..3);
    let filter = |_| match rng.u8(..8) {
        0 => Filter::blur(fraction(rng, 6.0)),
        1 => Filter::blur(fraction(rng, 24.0)),
        2 => Filter::drop_shadow(rng.i32(-9..9), rng.i32(-9..9), fraction(rng, 8.0), color(rng)),
        3 => Filter::hue_rotate(rng.i32(0..360)),
        4 => Filter::mosaic(fraction(rng, 14.0)),
        5 => Filter::bloom(fraction(rng, 5.0), rng.f32(), rng.f32() * 2.0),
        _ => recolors[rng.usize(..recolors.len())](rng.f32() * 1.5),
    };
    (0..count).map(filter).collect()
}

/// It may ask for more than its reach, which must not show in the damage.
fn effect(rng: &mut Rng) -> Effect {
    const SMEAR: &str = "var<uniform> by: vec2f;
        fn fragment(uv: vec2f) -> vec4f {
            return mix(sample(uv + by / frame.size).gbra, vec4f(uv, frame.pointer.x, 1.0), 0.2);
        }";
    const BENT: &str = "var<uniform> by: vec2f;
        fn vertex(uv: vec2f, mvp: mat4x4f) -> vec4f {
            return mvp * vec4f(uv * frame.size + by * sin(uv.yx * 5.0), 40.0 * uv.x, 1.0);
        }";
    let by = vec2(fraction(rng, 12.0), -fraction(rng, 12.0));
    let effect = wgsl(if rng.u8(..3) == 0 { BENT } else { SMEAR }).uniform("by", by).mesh(4, 4);
    let effect = effect.reach(rng.u32(..12)).reads_pointer(rng.bool());
    if rng.u8(..4) == 0 { effect.reads_anywhere() } else { effect }
}

/// Applies one random property that a state may have too.
fn paint<W: Painted>(widget: W, rng: &mut Rng) -> W {
    match rng.u8(..23) {
        22 => widget.outline_color(color(rng)),
        13 => widget.gradient(gradient(rng)),
        14 => widget.blur(fraction(rng, 5.0)),
        15 => widget.elliptical_radii([percent(50), px(0), px(30), px(6)], [px(rng.i32(0..40)); 4]),
        16 => widget.shadows([
            Shadow::new(3, 2, fraction(rng, 9.0), color(rng)).spread(rng.i32(-2..5)).inset(),
            Shadow::new(-4, 2, fraction(rng, 9.0), color(rng)).spread(rng.i32(-2..5)),
        ]),
        17 if rng.u8(..6) == 0 => widget.effect(effect(rng)),
        18 if rng.u8(..6) == 0 => widget.backdrop_effect(effect(rng)),
        17 => widget.filter(filters(rng)),
        18 => widget.backdrop_filter(filters(rng)),
        19 => widget.rotate_y([35, -60, 140][rng.usize(..3)]).rotate_x(rng.i32(-30..30)),
        20 => {
            let z = rng.i32(-40..40);
            if z % 2 == 0 {
                widget.translate_z(z)
            } else {
                widget.transform(Step::matrix(Mat4::from_rotation_x(z as f32 / 40.0)))
            }
        }
        21 => widget.transform([Step::perspective(rng.i32(30..400)), Step::rotate_y(50), Step::skew(9, 0)]),
        0..=2 => widget.background(color(rng)),
        3 => widget.border(fraction(rng, 4.0), color(rng)),
        4 => widget.radius(fraction(rng, 24.0)),
        5 => widget.shadow(rng.i32(-6..6), rng.i32(-6..6), fraction(rng, 60.0), color(rng)),
        6 => widget.outline(rng.i32(1..4), rng.i32(-2..3), color(rng)),
        7 => widget.color(color(rng)),
        8 | 9 => widget.opacity([0.0, 0.3, 0.7, 1.0][rng.usize(..4)]),
        10 => widget.translate(fraction(rng, 60.0) - 30.0, fraction(rng, 60.0) - 30.0),
        11 => widget.rotate([0, 7, -30, 90, 180][rng.usize(..5)]),
        _ => widget.scale([0.0, 0.6, 1.0, 1.3, 2.0][rng.usize(..5)]),
    }
}

/// The arms of [`style`] that add an exit transition, make any box a scroller, loop keyframes, and trap the focus.
pub(super) const EXITS: u8 = 19;
pub(super) const SCROLLS: u8 = 58;
pub(super) const LOOPS: u8 = 60;
pub(super) const TRAPS: u8 = 67;
/// The seed of a padding that is wider than a scrollbar, and so makes a gutter needless.
pub(super) const PADDED: u64 = 0;
/// The seed of a box that is several windows tall.
pub(super) const TALL: u64 = 1;
/// The seeds of a box that can fold: closed, and open.
pub(super) const FOLDED: u64 = 2;
pub(super) const UNFOLDED: u64 = 3;

fn coming_and_going(row: Element) -> Element {
    row.animate_layout(ms(110))
        .enter(|s| s.background(Color::RED))
        .exit(|s| s.translate(20, 0))
        .transition(ms(70))
}

/// The arm of [`style`] that a seed takes, and the generator for the rest of it.
pub(super) fn style_of(seed: u64) -> (u8, Rng) {
    let mut rng = Rng::with_seed(seed);
    (rng.u8(..80), rng)
}

fn style<W: Styled>(widget: W, seed: u64) -> W {
    let (arm, rng) = &mut style_of(seed);
    let aligns = [Align::Start, Align::Center, Align::End, Align::Stretch, Align::Baseline];
    match *arm {
        _ if seed == PADDED => widget.padding(13),
        _ if seed == TALL => widget.min_height(700),
        _ if seed == FOLDED || seed == UNFOLDED => widget.folded(seed == FOLDED, ms(120)),
        74 => widget.height(fraction(rng, 3.0)).shrink(0).background(color(rng)),
        75 => widget.text_wrap(false).clip().max_width(fraction(rng, 90.0)),
        76 => widget.gap(1).basis(0).grow(1),
        77 => widget
            .ellipsis_at([EllipsisAt::Start, EllipsisAt::Middle][rng.usize(..2)])
            .max_lines(rng.i32(1..3))
            .max_width(fraction(rng, 90.0)),
        78 => widget.letter_spacing(fraction(rng, 5.0) - 1.0).language(["ro", "ja", "ar"][rng.usize(..3)]),
        79 => widget
            .ligatures(rng.bool())
            .tabular_digits(rng.bool())
            .font_feature(["zero", "cv11", "kern"][rng.usize(..3)], rng.u32(..2)),
        70 => widget.hugging(),
        71 => widget.invalid(true),
        72 => widget.invalid(rng.bool()).when_invalid(|s| paint(s, rng)),
        // The colour shows only on an outline that another state draws.
        73 => widget.outline(2, 1, color(rng)).hover(|s| s.outline_color(color(rng))),
        68 | 69 => widget.hidden(true),
        64 => widget.right_to_left(rng.u8(..4) > 0).padding_start(fraction(rng, 9.0)),
        65 => widget.max_lines(rng.i32(1..3)).line_height(1.0 + rng.f32()),
        66 => widget.italic(true).when(rng.bool(), Typeset::monospace),
        TRAPS => widget.text_wrap(false).when(rng.bool(), Interactive::traps_focus),
        48 => widget.sticky().top(fraction(rng, 10.0)).left(0),
        49 => widget.blend(Blend::ALL[rng.usize(..Blend::ALL.len())]),
        50 => widget.isolate(),
        51 => widget.mask(gradient(rng)),
        52 => widget
            .reflect([Side::Above, Side::Below, Side::Left, Side::Right][rng.usize(..4)], rng.i32(0..6))
            .when(rng.bool(), |w| w.reflection_mask(gradient(rng))),
        53 => widget.perspective(rng.i32(80..500)).perspective_origin(percent(20), 10),
        54 => widget.preserve_3d().rotate_y(rng.i32(-50..50)),
        55 => widget.backface_hidden().origin(percent(10), fraction(rng, 30.0)),
        56 => widget.reverse().when(rng.bool(), Styled::wrap_reverse),
        57 => widget.auto_flow(GridFlow::RowDense).auto_rows(px(30)).column_start(2).aspect_ratio(1.5).when(
            rng.bool(),
            |w| {
                w.auto_columns(px(40))
                    .row_start(2)
                    .column_span(2)
                    .row_span(2)
                    .justify_items(Align::End)
                    .justify_self(Align::Center)
            },
        ),
        SCROLLS => widget.overflow_scroll().max_height(50),
        59 => widget.spring(ms(200), 0.6),
        LOOPS => widget
            .keyframe(0.5, |s| s.rotate(20).opacity(0.4).blur(2))
            .looping(ms(330))
            .when(rng.bool(), |w| w.easing(Easing::InOut)),
        61 => widget.border_left(fraction(rng, 8.0), color(rng)).border_top(fraction(rng, 5.0), color(rng)),
        62 | 63 => paint(widget, rng),
        0..=9 => paint(widget, rng),
        12 | 13 => widget.hover(|s| paint(s, rng)),
        14 => widget.clickable().pressed(|s| paint(s, rng)),
        15 => widget.focusable().focused(|s| paint(s, rng)),
        16 | 17 => widget.highlight(|s| paint(paint(s, rng), rng)),
        18 => widget.enter(|s| paint(s, rng)).transition(ms(100)),
        EXITS => widget.exit(|s| paint(s, rng)).transition(ms(100)),
        20..=22 => widget.transition(ms(rng.i32(30..200))),
        23 => widget.width(fraction(rng, 160.0)),
        10 => {
            let sizes = [Length::MinContent, Length::MaxContent, Length::FitContent, fit_content(70)];
            let size = sizes[rng.usize(..4)];
            match rng.u8(..5) {
                0 => widget.height(size),
                1 => widget.basis(size),
                2 => widget.columns([size, px(40)]),
                _ => widget.width(size),
            }
        }
        11 if rng.bool() => widget.auto_fit(rng.i32(30..90)),
        11 => widget.grid_areas(["a a / b .", "b a"][rng.usize(..2)]),
        24 => widget.height(fraction(rng, 120.0)),
        25 | 26 => widget.size(fraction(rng, 140.0), fraction(rng, 90.0)),
        27 => widget.width(percent(rng.i32(20..110))),
        28 => widget.max_width(fraction(rng, 150.0)).min_height(fraction(rng, 40.0)),
        29 | 30 => widget.padding(fraction(rng, 12.0)),
        31 => widget.margin(fraction(rng, 14.0) - 5.0),
        32 => widget.gap(fraction(rng, 10.0)),
        33 => widget.grow(rng.i32(1..3)).when(rng.bool(), |w| w.basis(30).align_self(Align::End)),
        34 => widget.shrink(0),
        35 => widget.wrap().when(rng.bool(), |w| w.align_content(Justify::SpaceBetween)),
        36 => widget.align_items(aligns[rng.usize(..aligns.len())]),
        37 => widget.justify_content(Justify::SpaceAround).text_align(TextAlign::Center),
        38 => widget
            .absolute()
            .when(rng.bool(), |w| w.left(fraction(rng, 150.0)))
            .when(rng.bool(), |w| w.bottom(fraction(rng, 90.0))),
        39 => widget.fixed().top(fraction(rng, 150.0)).right(fraction(rng, 150.0)),
        40 => widget.relative().top(fraction(rng, 10.0)),
        41 => widget.z_index(rng.i32(-2..3)),
        42 | 43 => widget.clip().when(rng.bool(), |w| w.radius(rng.i32(4..20))),
        44 => widget.font_size(8.0 + fraction(rng, 20.0)).font_weight(rng.i32(3..8) * 100),
        45 => widget.tooltip(random_text(rng)),
        46 => widget.disabled(true),
        _ => widget.own_layer(),
    }
}

impl Model {
    pub(super) fn random(rng: &mut Rng, depth: u32) -> Self {
        let is_container = depth > 0 && rng.u32(..5) < 2 + depth;
        let kinds: &[Kind] = if is_container { &CONTAINERS } else { &LEAVES };
        Self {
            key: rng.u64(..),
            kind: kinds[rng.usize(..kinds.len())],
            text: random_text(rng),
            styles: (0..rng.usize(..5)).map(|_| rng.u64(..)).collect(),
            shapes: (0..rng.usize(..5)).map(|_| rng.u64(..)).collect(),
            children: (0..if is_container { rng.usize(1..5) } else { 0 })
                .map(|_| Self::random(rng, depth - 1))
                .collect(),
            checked: rng.bool(),
            number: rng.i32(0..=10),
            history: History::default(),
        }
    }

    /// A plain scroller of random trees.
    pub(super) fn page(rng: &mut Rng) -> Self {
        let children = (0..3).map(|_| Self::random(rng, 3)).collect();
        Self {
            kind: if rng.bool() { Kind::Scroll } else { Kind::Column },
            styles: Vec::new(),
            children,
            ..Self::random(rng, 0)
        }
    }

    pub(super) fn is_container(&self) -> bool {
        CONTAINERS.contains(&self.kind)
    }

    fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    /// Any node, each as likely as the next.
    pub(super) fn pick(&mut self, rng: &mut Rng) -> &mut Self {
        let mut index = rng.usize(..self.count());
        let chosen = self
            .children
            .iter()
            .position(|child| index.checked_sub(child.count()).map(|rest| index = rest).is_none());
        match chosen {
            Some(child) => self.children[child].pick(rng),
            None => self,
        }
    }

    /// One of its canvases.
    pub(super) fn canvas(&mut self, rng: &mut Rng) -> Option<&mut Self> {
        if self.kind == Kind::Canvas {
            return Some(self);
        }
        let found: Vec<_> = self.children.iter_mut().filter_map(|child| child.canvas(rng)).collect();
        rng.choice(found)
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        let Self { key, kind, text, styles, shapes, children, checked, number, history } = self;
        fn styled<W: Styled>(widget: W, key: u64, styles: &[u64]) -> W {
            let motion = key as u8;
            let widget = if motion.is_multiple_of(3) { widget.key(key) } else { widget.global_key(key) };
            let widget =
                widget.when(motion % 5 < 2, |it| it.animate_layout(ms(60 + i32::from(motion % 140))));
            styles
                .iter()
                .copied()
                .fold(widget.when(motion.is_multiple_of(7), |it| style(it, UNFOLDED)), style)
        }
        let letter = text.chars().nth(*number as usize % 4).unwrap_or('a');
        let History { visit, scroll_offset, is_open, opened, .. } = history;
        let mut content = |ui: &mut Ui| {
            visit.carry_scroll(scroll_offset, ui);
            children.iter_mut().for_each(|child| child.view(ui))
        };
        let key = *key;
        let response = match kind {
            Kind::Row => styled(row(), key, styles).show(ui, content),
            Kind::Column => styled(column().min_width(8).min_height(8), key, styles).show(ui, content),
            Kind::Grid => styled(grid().columns([Length::Auto.into(), fr(1)]), key, styles).show(ui, content),
            Kind::Scroll => {
                styled(scroll().both_ways().max_height(70 + 20 * *number), key, styles).show(ui, content)
            }
            Kind::Localized => {
                let locale =
                    Locale::new(["C", "de", "ar-EG"][(*number as usize + usize::from(*checked)) % 3]);
                styled(localized(locale.unwrap()).min_width(8).min_height(8), key, styles).show(ui, content)
            }
            Kind::Scope => ui.keyed(key, |ui| {
                content(ui);
                ui.response()
            }),
            Kind::WithPopup => ui.keyed(key, |ui| {
                let anchor = button(&text).show(ui);
                *checked ^= anchor.clicked();
                if *checked {
                    *opened = Some(ui.scope(|ui| *ui.state::<Opened>()));
                    *checked = !styled(popup(&anchor), key, styles).show(ui, &mut content).dismissed();
                }
                anchor
            }),
            Kind::WithDialog => ui.keyed(key, |ui| {
                let opener = button(&text).show(ui);
                // Seldom open at first, since it covers everything else.
                let is_open = is_open.get_or_insert(*number == 0);
                if *is_open || opener.clicked() {
                    *opened = Some(ui.scope(|ui| *ui.state::<Opened>()));
                    *is_open = !styled(dialog(&text), key, styles).show(ui, &mut content).dismissed();
                }
                opener
            }),
            Kind::WithMenu => ui.keyed(key, |ui| {
                let owner = styled(column(), key, styles).show(ui, &mut content);
                context_menu(&owner).show(ui, |ui| {
                    menu_checkbox(checked, &text).mnemonic(letter).show(ui);
                    menu("More").mnemonic('o').show(ui, |ui| menu_item("Last").show(ui))
                });
                owner
            }),
            Kind::Dragged => styled(drag_source(key), key, styles).show(ui, content),
            Kind::PanZoom => {
                let view = pan_zoom().natural_width(130).natural_height(90);
                styled(view.when(*checked, |view| view.initially_fitted()), key, styles).show(ui, content)
            }
            Kind::Table => ui.keyed(key, |ui| {
                let (rows, seed) = ([0, 3, 100_000][shapes.len() % 3], shapes.last().copied().unwrap_or(0));
                tables::show(ui, rows, seed, |table| styled(table, key, styles))
            }),
            Kind::Plot => {
                let seed = shapes.iter().copied().max().unwrap_or(*number as u64);
                let chart = random_plot(seed, *number + shapes.len() as i32).legend(*checked);
                styled(chart.size(150, 100), key, styles).show(ui)
            }
            Kind::Select => styled(select(number, (0..).zip(TEXTS)), key, styles).show(ui),
            Kind::Label => {
                styled(label(&text).mnemonic(letter).when(*checked, Label::selectable), key, styles).show(ui)
            }
            Kind::Area => {
                styled(text_area(text).min_height(30).max_height(60).max_width(120), key, styles).show(ui)
            }
            Kind::RichText => styled(rich_text(), key, styles).show(ui, |writer| {
                writer.add(span(&text).bold().background(Color::rgba(255, 200, 0, 90))).add(" ");
                *checked ^= writer.link(TEXTS[*number as usize]).clicked();
                writer.add(span(TEXTS[shapes.len() % 5 + 6]).isolated().letter_spacing(*number));
                writer.add(span("old").strikethrough().font_size(if *checked { 22 } else { 10 }));
            }),
            Kind::List => {
                let rows = list([0, 3, 40, 100_000][shapes.len() % 4]).scroll_to(Some(*number as usize * 9));
                let rows = rows.when(*checked, |rows| rows.stick_to_end()).max_height(90).width(110);
                let rows = rows.row_style(|row, _| row.when(key as u8 % 2 == 1, coming_and_going));
                styled(rows, key, styles).show(ui, |ui, index| match index % 3 {
                    0 => button(&text).show(ui),
                    _ => label(TEXTS[index % TEXTS.len()]).show(ui),
                })
            }
            Kind::Button => styled(button(&text).mnemonic(letter), key, styles).show(ui),
            Kind::Checkbox => styled(checkbox(checked, &text).mnemonic(letter), key, styles).show(ui),
            Kind::Slider => styled(slider(number, 0..=10), key, styles).show(ui),
            Kind::Input => styled(text_input(text).hint("Hint").natural_width(60), key, styles).show(ui),
            Kind::Image if *number % 2 == 0 => {
                styled(image(&*ANIMATION).playing(*number > 0), key, styles).show(ui)
            }
            Kind::Image => styled(
                image(&*PICTURE).fit(if *checked { ImageFit::Cover } else { ImageFit::Contain }),
                key,
                styles,
            )
            .show(ui),
            // Most are videos, since opening a device is slow.
            Kind::Viewport if *number % 4 != 0 => {
                styled(video(&STREAM).natural_width(60).natural_height(40), key, styles).show(ui)
            }
            Kind::Viewport => {
                let fill = if *checked { Color::BLUE } else { Color::RED.with_alpha(0.6) };
                styled(viewport(fill).natural_width(60).natural_height(40), key, styles).show(
                    ui,
                    |_, _| (),
                    |(), frame| _ = frame.pass(fill),
                )
            }
            Kind::Canvas => styled(canvas().natural_width(110).natural_height(70), key, styles)
                .show(ui, |painter| shapes.iter().for_each(|&seed| draw_shape(painter, seed, *number))),
        };
        history.carry_focus(&response, ui);
    }
}
