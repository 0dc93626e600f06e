//! A tour of tilepane's widgets and compositing: `cargo run --release --example gallery`.

mod app;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use tilepane::App;
use tilepane::prelude::{Color, Locale, Theme};

use app::{Gallery, HEIGHT, PAGES, WIDTH, fonts};

/// A tour of tilepane's widgets and compositing.
#[derive(Parser)]
#[command(name = "gallery")]
struct Arguments {
    /// Print the pages' names, one a line
    #[arg(long)]
    list_pages: bool,
    /// The page to open
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = PAGES[0].name,
        value_parser = PossibleValuesParser::new(PAGES.iter().map(|page| page.name)))]
    page: String,
    /// The theme to start in [default: the system's, or light for a screenshot]
    #[arg(long, ignore_case = true)]
    theme: Option<ThemeName>,
    /// Derive the themes from this colour, such as e8590c
    #[arg(long, value_name = "RRGGBB", value_parser = parse_accent)]
    accent: Option<Color>,
    /// Use the compact density
    #[arg(long)]
    compact: bool,
    /// The language and its formats, such as de, ar or ar-EG [default: English, with the system's numbers and dates]
    #[arg(long, value_name = "TAG", value_parser = parse_locale)]
    locale: Option<String>,
    /// Device pixels for each logical one, from 0.25 to 7 [default: the monitor's, or 1 for a screenshot]
    #[arg(long, value_name = "F", value_parser = parse_scale)]
    scale: Option<f32>,
    /// Write the page to a file and exit, without opening a window
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|scale| (0.25..=7.0).contains(scale))
        .ok_or("it must be a number from 0.25 to 7, such as 1.25")
}

fn parse_locale(text: &str) -> Result<String, &'static str> {
    Locale::new(text).map(|_| text.into()).ok_or("it must be a language tag, such as de or ar-EG")
}

fn parse_accent(text: &str) -> Result<Color, &'static str> {
    Some(text.strip_prefix('#').unwrap_or(text))
        .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .map(Color::hex)
        .ok_or("it must be six hex digits, such as e8590c")
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    if arguments.list_pages {
        PAGES.iter().for_each(|page| println!("{}", page.name));
        return Ok(());
    }
    let mut gallery = Gallery::new(&arguments.page, arguments.theme.map(|theme| theme == ThemeName::Dark));
    gallery.locale = arguments.locale.as_deref().and_then(Locale::new);
    gallery.themes = Some([Theme::light(), Theme::dark()].map(|theme| {
        let theme = arguments.accent.into_iter().fold(theme, Theme::with_accent);
        if arguments.compact { theme.compact() } else { theme }
    }));
    if let Some(path) = arguments.screenshot {
        let mut app = gallery.harness().scale(arguments.scale.unwrap_or(1.0));
        let saved = app.image().save_with_format(&path, image::ImageFormat::Png);
        return Ok(saved.map_err(|error| format!("cannot write {}: {error}", path.display()))?);
    }
    let app = fonts().into_iter().fold(
        App::new("tilepane gallery").id("tilepane-gallery").size(WIDTH, HEIGHT).inspector(true),
        App::font,
    );
    let app = if let Some(scale) = arguments.scale { app.scale(scale) } else { app };
    Ok(app.run(gallery, Gallery::view)?)
}

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("tilepane=warn")).init();
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("gallery: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
