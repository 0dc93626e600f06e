//! Works out the surfaces that drawing an SVG would need, before resvg allocates them.

use resvg::tiny_skia::Transform;
use resvg::usvg::{Group, Node, Paint, Tree};
use tilepane_core::glam::{Vec2, vec2};

/// What may be open at once: 256 MiB.
const MOST_OPEN_PIXELS: f32 = (64 << 20) as f32;
/// What may be filled in all, which is some tens of seconds.
const MOST_PIXELS: f64 = 1e10;
/// What drawing a node counts, however small it is. Patterns that hold patterns multiply nodes.
const NODE_PIXELS: f64 = 1000.0;
/// resvg cuts a filter's region to this many times the picture's sides.
const FILTER_SIDES: f32 = 5.0;

const TOO_MANY: &str = "it is too complex: its groups, filters and patterns need too many pixels";

pub(super) fn check_surfaces(tree: &Tree, transform: Transform, size: Vec2) -> Result<(), &'static str> {
    let mut survey = Survey { widest_filter: size * FILTER_SIDES, pixels: 0.0 };
    survey.children(tree.root(), Target { transform, size, open_pixels: 0.0 })
}

/// The surface that is being drawn on.
#[derive(Clone, Copy)]
struct Target {
    transform: Transform,
    size: Vec2,
    /// In it and in those around it, apart from the picture itself.
    open_pixels: f32,
}

struct Survey {
    widest_filter: Vec2,
    pixels: f64,
}

impl Survey {
    fn open(&mut self, size: Vec2, around: Target) -> Result<Target, &'static str> {
        let pixels = size.ceil().element_product();
        let open_pixels = around.open_pixels + pixels;
        self.spend(pixels.into())?;
        (open_pixels <= MOST_OPEN_PIXELS).then_some(Target { size, open_pixels, ..around }).ok_or(TOO_MANY)
    }

    fn spend(&mut self, pixels: f64) -> Result<(), &'static str> {
        self.pixels += pixels;
        (self.pixels <= MOST_PIXELS).then_some(()).ok_or(TOO_MANY)
    }

    fn children(&mut self, parent: &Group, target: Target) -> Result<(), &'static str> {
        for node in parent.children() {
            self.spend(NODE_PIXELS)?;
            match node {
                Node::Group(group) => self.group(node, group, target)?,
                Node::Path(path) => {
                    let paints = path.fill().map(|fill| fill.paint()).into_iter();
                    for paint in paints.chain(path.stroke().map(|stroke| stroke.paint())) {
                        self.paint(paint, target)?;
                    }
                }
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn group(&mut self, node: &Node, group: &Group, mut target: Target) -> Result<(), &'static str> {
        target.transform = target.transform.pre_concat(group.transform());
        if group.should_isolate() {
            let Some(bounds) =
                group.layer_bounding_box().and_then(|bounds| bounds.transform(target.transform))
            else {
                return Ok(());
            };
            let most = if group.filters().is_empty() { target.size } else { self.widest_filter };
            target = self.open(vec2(bounds.width(), bounds.height()).min(most), target)?;
        }
        self.children(group, target)?;
        let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
        self.spend(steps as f64 * f64::from(target.size.element_product()))?;
        // Its clips, its masks and its filters' pictures.
        let mut outcome = Ok(());
        node.subroots(|root| {
            outcome = outcome
                .and_then(|()| self.open(target.size, target))
                .and_then(|own| self.children(root, own));
        });
        outcome
    }

    fn paint(&mut self, paint: &Paint, target: Target) -> Result<(), &'static str> {
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let zoom = Vec2::from(target.transform.pre_concat(pattern.transform()).get_scale());
        let tile = self.open(vec2(pattern.rect().width(), pattern.rect().height()) * zoom, target)?;
        self.children(pattern.root(), Target { transform: Transform::from_scale(zoom.x, zoom.y), ..tile })
    }
}
