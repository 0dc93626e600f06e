//! Bounds a graph before skrifa walks it. skrifa limits the paints that it visits, but it reads and sorts every stop
//! of every gradient, and cannot be stopped.

use skrifa::GlyphId;
use skrifa::raw::tables::colr::{Colr, Paint};

/// Paints and stops. Noto's most intricate flag has about 7,000.
const MOST_PARTS: usize = 100_000;
const MOST_DEPTH: usize = 64;

/// `None` if the glyph's graph is damaged, too deep or too large.
pub(super) fn check(table: &Colr, glyph: GlyphId) -> Option<()> {
    let mut left = MOST_PARTS;
    spend(table, &table.v1_base_glyph(glyph)?.0, 0, &mut left)
}

fn spend(table: &Colr, paint: &Paint, depth: usize, left: &mut usize) -> Option<()> {
    *left = left.checked_sub(1).filter(|_| depth < MOST_DEPTH)?;
    let mut visit = |paint: Paint| spend(table, &paint, depth + 1, left);
    macro_rules! stops_in {
        (gradients: $($gradient:ident)*; wrappers: $($wrapper:ident)*) => {
            match paint {
                $(Paint::$gradient(gradient) => gradient.color_line().ok()?.num_stops(),)*
                $(Paint::$wrapper(wrapper) => return visit(wrapper.paint().ok()?),)*
                Paint::Solid(_) | Paint::VarSolid(_) => 0,
                Paint::ColrGlyph(other) => return visit(table.v1_base_glyph(other.glyph_id().into())?.0),
                Paint::ColrLayers(layers) => {
                    let first = layers.first_layer_index() as usize;
                    let mut indices = (first..).take(layers.num_layers().into());
                    return indices.try_for_each(|index| visit(table.v1_layer(index)?.0));
                }
                Paint::Composite(both) => {
                    visit(both.backdrop_paint().ok()?)?;
                    return visit(both.source_paint().ok()?);
                }
            }
        };
    }
    let stops = stops_in! {
        gradients: LinearGradient VarLinearGradient RadialGradient VarRadialGradient SweepGradient VarSweepGradient;
        wrappers: Glyph Glyph2 Transform VarTransform Translate VarTranslate Scale VarScale ScaleAroundCenter
            VarScaleAroundCenter ScaleUniform VarScaleUniform ScaleUniformAroundCenter VarScaleUniformAroundCenter
            Rotate VarRotate RotateAroundCenter VarRotateAroundCenter Skew VarSkew SkewAroundCenter VarSkewAroundCenter
    };
    *left = left.checked_sub(stops.into())?;
    Some(())
}
