//! A tour of tilepane's widgets and compositing: `cargo run --release --example gallery`.

mod app;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use tilepane::App;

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

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    if arguments.list_pages {
        PAGES.iter().for_each(|page| println!("{}", page.name));
        return Ok(());
    }
    let gallery = Gallery::new(&arguments.page, arguments.theme.map(|theme| theme == ThemeName::Dark));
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
