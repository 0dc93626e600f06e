/// Why a layer exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerReason {
    /// It holds the window's background.
    Root,
    /// Its subtree is translucent.
    Opacity,
    /// Its subtree is transformed.
    Transform,
    /// Its subtree's opacity, transform or filters are animating, or were lately.
    Animation,
    /// Its subtree has a fixed position.
    Fixed,
    /// Its subtree has a sticky position.
    Sticky,
    /// Its subtree is filtered.
    Filter,
    /// Its box filters what is behind it.
    Backdrop,
    /// Its subtree has a blend mode.
    Blend,
    /// Its subtree is the stacking context of something with a blend mode.
    Isolation,
    /// Its subtree is masked.
    Mask,
    /// Its subtree is reflected, or it is that reflection.
    Reflection,
    /// Its subtree has a 3D transform, keeps its children's depth or hides its back face.
    ThreeD,
    /// `.own_layer()` asked for it.
    Explicit,
    /// It holds a popup or a tooltip.
    Overlay,
    /// It holds a scroller's content.
    Scroller,
    /// It holds a scrollbar's thumb.
    Scrollbar,
    /// It holds a level of a canvas, or the shapes that follow a bulk there.
    Level,
    /// It holds a canvas's thousands of bulk points or lines.
    Bulk,
    /// It holds a viewport or a video.
    Viewport,
    /// It holds the mirror of a `.highlight`, or what a canvas draws in its hover layer.
    Hover,
    /// Its content is painted after a layer that can overlap it.
    Overlap,
}
