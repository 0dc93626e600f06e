use std::time::Duration;

/// The work that the passes did. Tests assert these numbers to show that a frame costs what changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Times that the view function ran.
    pub view_runs: usize,
    /// Nodes that those runs declared.
    pub nodes_declared: usize,
    /// Nodes whose style was resolved again, or whose colours were stepped by a transition.
    pub nodes_styled: usize,
    /// Times that declarations were worked out into a style. Nodes that are styled alike in one pass count once.
    pub styles_resolved: usize,
    /// Nodes whose size or children were computed rather than read from the cache.
    pub nodes_laid_out: usize,
    /// Times that a box was asked for its size or layout, from the cache or not. A box that is laid out
    /// again asks each of its children.
    pub layout_queries: usize,
    /// Texts that were shaped.
    pub texts_shaped: usize,
    /// Bytes that were shaped around an edit of a long text, which kept the rest and is not among those above.
    pub bytes_reshaped: usize,
    /// Nodes whose position in their coordinate space was computed.
    pub nodes_placed: usize,
    /// Nodes whose distance from the viewport was measured, for a picture to load, go or play.
    pub nodes_surveyed: usize,
    /// Boxes and scrollbars that were given a place in the paint order.
    pub nodes_ordered: usize,
    /// Nodes whose display items were recorded.
    pub nodes_painted: usize,
    /// Drawings that came to a layer, or to another place in one.
    pub items_layered: usize,
    /// Times that a drawing was tested for overlap with a layer by itself, rather than in a block with its neighbours.
    pub overlap_tests: usize,
    /// Tiles whose content changed or came into view.
    pub tiles_rastered: usize,
    /// Pixels that were rastered, for those tiles or because a layer keeps no texture.
    pub pixels_rastered: usize,
    /// Fills and strokes that were tessellated, rather than found in the cache.
    pub paths_tessellated: usize,
    /// Bulk points and lines that were drawn, counted once for each tile that they touch.
    pub bulk_items_drawn: usize,
    /// Tiles that were dropped to keep to the memory budget.
    pub tiles_evicted: usize,
    /// Pixels that went through a filter, counted once for each filter.
    pub pixels_filtered: usize,
    /// Pixels of the window that were composited again.
    pub damaged_pixels: usize,
    /// Pixels of the window that were moved within it instead, as content scrolled.
    pub pixels_moved: usize,
    /// Render passes of the gpu back end, apart from those of viewports and of presenting.
    pub gpu_passes: usize,
    /// Draw calls in those passes.
    pub gpu_draws: usize,
    /// Copies from one texture to another.
    pub gpu_copies: usize,
    /// Writes to the device's textures and buffers.
    pub gpu_uploads: usize,
    /// The size of those writes.
    pub gpu_upload_bytes: usize,
    /// Nodes that were described again for a screen reader.
    pub nodes_described: usize,
    /// Frames that changed the window's image.
    pub frames: usize,
}

/// How long each pass took by the clock, over the same span as the [`FrameStats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTimes {
    /// Finding the targets of input, apart from the runs of the view that a key is offered to.
    pub route: Duration,
    /// Running the view. That of every window counts as the main window's.
    pub build: Duration,
    /// Resolving styles and stepping transitions.
    pub style: Duration,
    /// Shaping text and laying boxes out.
    pub layout: Duration,
    /// Placing and ordering boxes, breaking their text into lines, and finding what is under the pointer.
    pub place: Duration,
    /// Painting, assigning layers and committing them.
    pub paint: Duration,
    /// Drawing into tiles. For a device it is only the time to record the commands.
    pub raster: Duration,
    /// Working out the scene and its damage, drawing tiles into the window's image, and submitting any commands.
    pub composite: Duration,
    /// Handing the image to the window system. On the processor, a window composites then too, and rasters the layers
    /// that keep no textures.
    pub present: Duration,
    /// Describing what changed to a screen reader.
    pub describe: Duration,
}
