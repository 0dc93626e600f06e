//! The list of pages. Each has a file with its state and its view.

mod app;
mod canvas;
mod charts;
mod code;
mod controls;
mod cube;
mod dense;
mod depth;
mod dock;
mod editing;
mod effects;
mod forms;
mod frames;
mod images;
mod languages;
mod layers;
mod layout;
mod lists;
mod markdown;
mod menus;
mod motion;
mod moving;
mod overlays;
mod palette;
mod pickers;
mod plots;
mod scrolling;
mod shaders;
mod structure;
mod tables;
mod text;
mod themes;
mod touch;
mod typography;
mod viewports;
mod zooming;

use tilepane::prelude::{Icon, Ui};

pub(crate) struct Page {
    /// What `--page` calls it.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(super) summary: &'static str,
    pub(super) icon: Icon,
    pub(super) section: &'static str,
    pub(super) source: &'static str,
    pub(super) view: fn(&mut Demos, &mut Ui),
}

#[derive(Default)]
pub(super) struct Demos {
    controls: controls::Controls,
    forms: forms::Forms,
    pickers: pickers::Pickers,
    text: text::Text,
    themes: themes::Themes,
    languages: languages::Languages,
    editing: editing::Editing,
    typography: typography::Typography,
    code: code::Code,
    markdown: markdown::Document,
    layout: layout::Layout,
    structure: structure::Structure,
    dock: dock::Workspace,
    zooming: zooming::Zooming,
    touch: touch::Touchables,
    lists: lists::Lists,
    tables: tables::Tables,
    dense: dense::Dense,
    layers: layers::Layers,
    effects: effects::Effects,
    shaders: shaders::Shaders,
    depth: depth::Depth,
    motion: motion::Motion,
    moving: moving::Moving,
    overlays: overlays::Overlays,
    menus: menus::Menus,
    canvas: canvas::Canvas,
    plots: plots::Plots,
    charts: charts::Charts,
    images: images::Images,
    viewports: viewports::Viewports,
    app: app::Desktop,
    frames: frames::Frames,
}

impl Demos {
    /// Brings the texts that are kept from run to run into a new language.
    pub(super) fn translate(&mut self) {
        let samples = [
            &mut self.controls.plan,
            &mut self.menus.note,
            &mut self.structure.note,
            &mut self.dock.text,
            &mut self.editing.notes,
            &mut self.depth.trip,
            &mut self.zooming.words,
        ];
        samples.into_iter().for_each(super::translation::translate_sample);
        self.dense.tree.reload();
        self.lists.divisors.reload();
    }
}

pub(crate) const PAGES: &[Page] = &[
    Page {
        name: "controls",
        title: "Controls",
        summary: "Each borrows the value that it edits, and works by pointer and by keyboard.",
        icon: Icon::SlidersHorizontal,
        section: "Widgets",
        source: include_str!("controls.rs"),
        view: |demos, ui| demos.controls.view(ui),
    },
    Page {
        name: "forms",
        title: "Forms",
        summary: "Labels, hints and errors, and numbers as people write them.",
        icon: Icon::ClipboardList,
        section: "Widgets",
        source: include_str!("forms.rs"),
        view: |demos, ui| demos.forms.view(ui),
    },
    Page {
        name: "pickers",
        title: "Pickers",
        summary: "Dates and colours, typed in or pointed at.",
        icon: Icon::CalendarDays,
        section: "Widgets",
        source: include_str!("pickers.rs"),
        view: |demos, ui| demos.pickers.view(ui),
    },
    Page {
        name: "menus",
        title: "Menus",
        summary: "One declaration gives an item its row, its shortcut and its place in the keyboard's order.",
        icon: Icon::SquareMenu,
        section: "Widgets",
        source: include_str!("menus.rs"),
        view: |demos, ui| demos.menus.view(ui),
    },
    Page {
        name: "overlays",
        title: "Overlays",
        summary: "Declared where they belong, and drawn above everything, outside any clip.",
        icon: Icon::MessageSquare,
        section: "Widgets",
        source: include_str!("overlays.rs"),
        view: |demos, ui| demos.overlays.view(ui),
    },
    Page {
        name: "structure",
        title: "Structure",
        summary: "Tabs, sections and splitters share out the room, and things are dragged between them.",
        icon: Icon::PanelsTopLeft,
        section: "Widgets",
        source: include_str!("structure.rs"),
        view: |demos, ui| demos.structure.view(ui),
    },
    Page {
        name: "dock",
        title: "Dock",
        summary: "The layout is plain data of yours, and a panel keeps its state wherever it goes.",
        icon: Icon::LayoutPanelLeft,
        section: "Widgets",
        source: include_str!("dock.rs"),
        view: |demos, ui| demos.dock.view(ui),
    },
    Page {
        name: "zoom",
        title: "Pan and zoom",
        summary: "Any widgets, live and sharp at any size. Panning only moves a layer.",
        icon: Icon::ZoomIn,
        section: "Widgets",
        source: include_str!("zooming.rs"),
        view: |demos, ui| demos.zooming.view(ui),
    },
    Page {
        name: "touch",
        title: "Touch",
        summary: "Every page works by finger. This one has what a mouse cannot show.",
        icon: Icon::Pointer,
        section: "Widgets",
        source: include_str!("touch.rs"),
        view: |demos, ui| demos.touch.view(ui),
    },
    Page {
        name: "lists",
        title: "Lists and trees",
        summary: "However many rows there are, only those in view are built.",
        icon: Icon::ListTree,
        section: "Widgets",
        source: include_str!("lists.rs"),
        view: |demos, ui| demos.lists.view(ui),
    },
    Page {
        name: "tables",
        title: "Tables",
        summary: "A sticky header, columns to sort, move and pin, and rows to select.",
        icon: Icon::Table,
        section: "Widgets",
        source: include_str!("tables.rs"),
        view: |demos, ui| demos.tables.view(ui),
    },
    Page {
        name: "dense",
        title: "Dense tables",
        summary: "Low rows, stripes, lines, styles by row and by cell, and columns in a tree.",
        icon: Icon::Sheet,
        section: "Widgets",
        source: include_str!("dense.rs"),
        view: |demos, ui| demos.dense.view(ui),
    },
    Page {
        name: "plots",
        title: "Plots",
        summary: "Lines, areas, dots, bars and pies, from three points to a million.",
        icon: Icon::ChartLine,
        section: "Widgets",
        source: include_str!("plots.rs"),
        view: |demos, ui| demos.plots.view(ui),
    },
    Page {
        name: "charts",
        title: "Charts",
        summary: "Time and log axes, stacks, heat maps, and plots that stream and move together.",
        icon: Icon::ChartColumnStacked,
        section: "Widgets",
        source: include_str!("charts.rs"),
        view: |demos, ui| demos.charts.view(ui),
    },
    Page {
        name: "images",
        title: "Images",
        summary: "Fitted, cropped and rounded, and smooth at any size.",
        icon: Icon::Image,
        section: "Widgets",
        source: include_str!("images.rs"),
        view: |demos, ui| demos.images.view(ui),
    },
    Page {
        name: "app",
        title: "Windows and files",
        summary: "One view declares every window, and hears from the rest of the desktop.",
        icon: Icon::AppWindow,
        section: "Widgets",
        source: include_str!("app.rs"),
        view: |demos, ui| demos.app.view(ui),
    },
    Page {
        name: "frames",
        title: "Title bars",
        summary: "Windows with frames of their own, windows that belong to others, and where they all are.",
        icon: Icon::PanelTop,
        section: "Widgets",
        source: include_str!("frames.rs"),
        view: |demos, ui| demos.frames.view(ui),
    },
    Page {
        name: "text",
        title: "Text",
        summary: "Shaped once, wrapped to its box, and coloured only when it is painted.",
        icon: Icon::Type,
        section: "Writing",
        source: include_str!("text.rs"),
        view: |demos, ui| demos.text.view(ui),
    },
    Page {
        name: "languages",
        title: "Languages",
        summary: "Each character finds a font that has it, and each paragraph its direction.",
        icon: Icon::Languages,
        section: "Writing",
        source: include_str!("languages.rs"),
        view: |demos, ui| demos.languages.view(ui),
    },
    Page {
        name: "editing",
        title: "Editing",
        summary: "From a password to a megabyte, and all of it within reach of the keyboard.",
        icon: Icon::TextCursorInput,
        section: "Writing",
        source: include_str!("editing.rs"),
        view: |demos, ui| demos.editing.view(ui),
    },
    Page {
        name: "typography",
        title: "Typography",
        summary: "Font features, spacing, ellipses, hyphens and the rules of other scripts.",
        icon: Icon::CaseSensitive,
        section: "Writing",
        source: include_str!("typography.rs"),
        view: |demos, ui| demos.typography.view(ui),
    },
    Page {
        name: "code",
        title: "Code editor",
        summary: "Highlighted source of any length, with a gutter, indenting and find.",
        icon: Icon::CodeXml,
        section: "Writing",
        source: include_str!("code.rs"),
        view: |demos, ui| demos.code.view(ui),
    },
    Page {
        name: "markdown",
        title: "Markdown",
        summary: "CommonMark with tables and task lists, selectable, and cheap to append to.",
        icon: Icon::FileText,
        section: "Writing",
        source: include_str!("markdown.rs"),
        view: |demos, ui| demos.markdown.view(ui),
    },
    Page {
        name: "themes",
        title: "Themes",
        summary: "Typed tokens for colour, space, radius and type, for a window or for part of one.",
        icon: Icon::Palette,
        section: "Drawing",
        source: include_str!("themes.rs"),
        view: |demos, ui| demos.themes.view(ui),
    },
    Page {
        name: "layout",
        title: "Layout",
        summary: "Flexbox, grid and positioning, with the meanings that they have in CSS.",
        icon: Icon::LayoutDashboard,
        section: "Drawing",
        source: include_str!("layout.rs"),
        view: |demos, ui| demos.layout.view(ui),
    },
    Page {
        name: "scrolling",
        title: "Scrolling",
        summary: "Scrolling moves a layer. Only the tiles that come into view are rastered.",
        icon: Icon::Mouse,
        section: "Drawing",
        source: include_str!("scrolling.rs"),
        view: |_, ui| scrolling::view(ui),
    },
    Page {
        name: "layers",
        title: "Layers",
        summary: "Fading and moving happen in the compositor. Turn on Show damage to watch.",
        icon: Icon::Layers,
        section: "Drawing",
        source: include_str!("layers.rs"),
        view: |demos, ui| demos.layers.view(ui),
    },
    Page {
        name: "effects",
        title: "Effects",
        summary: "Gradients, shadows, filters, blending and masks, for any box.",
        icon: Icon::Sparkles,
        section: "Drawing",
        source: include_str!("effects.rs"),
        view: |demos, ui| demos.effects.view(ui),
    },
    Page {
        name: "shaders",
        title: "Shaders",
        summary: "Your own WGSL, over widgets that stay live.",
        icon: Icon::Flame,
        section: "Drawing",
        source: include_str!("shaders.rs"),
        view: |demos, ui| demos.shaders.view(ui),
    },
    Page {
        name: "3d",
        title: "3D",
        summary: "Boxes turn in space, and the pointer still finds what is on them.",
        icon: Icon::Box,
        section: "Drawing",
        source: include_str!("depth.rs"),
        view: |demos, ui| demos.depth.view(ui),
    },
    Page {
        name: "motion",
        title: "Motion",
        summary: "Say where a style ends up, and the frames in between follow.",
        icon: Icon::Orbit,
        section: "Drawing",
        source: include_str!("motion.rs"),
        view: |demos, ui| demos.motion.view(ui),
    },
    Page {
        name: "moving",
        title: "Layout animation",
        summary: "Change the layout, and the compositor takes each box to its new place.",
        icon: Icon::Move,
        section: "Drawing",
        source: include_str!("moving.rs"),
        view: |demos, ui| demos.moving.view(ui),
    },
    Page {
        name: "canvas",
        title: "Canvas",
        summary: "Shapes, text and points in bulk. Only those that changed are drawn again.",
        icon: Icon::Spline,
        section: "Drawing",
        source: include_str!("canvas.rs"),
        view: |demos, ui| demos.canvas.view(ui),
    },
    Page {
        name: "viewports",
        title: "Viewports",
        summary: "Your own wgpu passes, and frames from another thread, each in a layer to itself.",
        icon: Icon::Video,
        section: "Drawing",
        source: include_str!("viewports.rs"),
        view: |demos, ui| demos.viewports.view(ui),
    },
];
