//! Scenes whose right answers came from Chromium, built through the public API. See README.md here.

mod build;
mod judge;

use std::path::{Path, PathBuf};

use image::RgbaImage;
use serde_json::{Value, json};
use tilepane::prelude::*;
use tilepane::testing::Harness;

/// The scenes that are known to fail, each with its cause. One that starts to pass has to leave the list.
const MISSES: &[(&str, &str)] = &[
    (
        "effects-r005",
        "one box has a backdrop blur, a drop shadow, a mask and a reflection, and its backdrop is not reflected",
    ),
    (
        "mixed-r012",
        "Chromium hits a child just outside the clip of a blurred parent, where the child is not drawn",
    ),
    (
        "mixed-r015",
        "under an uneven scale Chromium blurs a shadow alike on both axes, where tilepane stretches the blur",
    ),
    (
        "transform-r010",
        "a hairline border is snapped to its layer's pixels before it is skewed, so it lies up to a pixel off",
    ),
];
/// The share of any other folder of scenes that has to pass.
const PERCENT_OF_OTHERS: usize = 95;

struct Outcome {
    picture: RgbaImage,
    /// Shaped like a scene's `expected`.
    geometry: Value,
}

fn scenes(folder: &Path) -> Vec<Value> {
    let entries =
        std::fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut files: Vec<PathBuf> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
        .collect();
    files.sort();
    assert!(!files.is_empty(), "{} holds no scenes", folder.display());
    files.iter().map(|file| serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()).collect()
}

fn show_all(scenes: &[Value], backend: Option<Backend>, mut each: impl FnMut(&Value, Outcome)) {
    // One window shows them all, since a gpu device is slow to make.
    let app = Harness::new(None, |shown: &mut Option<usize>, ui| {
        shown.iter().for_each(|&index| ui.keyed(index, |ui| build::show(ui, &scenes[index]["root"])))
    });
    let mut app = if let Some(backend) = backend { app.backend(backend) } else { app };
    for (index, scene) in scenes.iter().enumerate() {
        *app.state_mut() = None;
        app.resize(build::number(&scene["viewport"][0]), build::number(&scene["viewport"][1]));
        app.rescale(build::number(&scene["scale"]));
        *app.state_mut() = Some(index);
        let rects: Vec<Value> = (0..)
            .map_while(|id: u32| app.find(id.to_string()).map(|found| found.rect()))
            .map(|rect| json!([rect.min.x, rect.min.y, rect.width(), rect.height()]))
            .collect();
        let hit = |probe: &Value| {
            app.widget_at(build::number(&probe[0]), build::number(&probe[1]))
                .and_then(|found| found.name().parse::<u32>().ok())
        };
        let hits: Vec<Option<u32>> = build::list(&scene["probes"]).iter().map(hit).collect();
        each(scene, Outcome { picture: app.image(), geometry: json!({ "rects": rects, "hits": hits }) });
    }
    assert_eq!(app.warnings(), [] as [String; 0]);
}

fn check(folder: &Path, is_own: bool, backend: Backend) {
    let (scenes, mut failures) = (scenes(folder), Vec::new());
    show_all(&scenes, Some(backend), |scene, outcome| {
        let name = scene["name"].as_str().unwrap();
        let expected = image::open(folder.join(format!("{name}.png"))).unwrap().into_rgba8();
        let faults = judge::faults(scene, &outcome.geometry, &expected, &outcome.picture);
        failures.extend((!faults.is_empty()).then(|| (name.to_owned(), faults)));
    });
    println!("{backend:?}: {} of {} scenes pass", scenes.len() - failures.len(), scenes.len());
    failures.iter().for_each(|(name, faults)| println!("  {name}: {}", faults.join("; ")));
    if !is_own {
        return assert!((scenes.len() - failures.len()) * 100 >= scenes.len() * PERCENT_OF_OTHERS);
    }
    assert!(
        failures.iter().map(|(name, _)| name).eq(MISSES.iter().map(|(name, _)| name)),
        "the failures on {backend:?} are not the listed ones"
    );
}

#[test]
fn scenes_match_chromium() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser/scenes");
    let folder = std::env::var_os("SCENES_DIR").map_or(own.clone(), PathBuf::from);
    let Some(results) = std::env::var_os("RESULTS_DIR").map(PathBuf::from) else {
        return [Backend::Cpu, Backend::Gpu]
            .into_iter()
            .for_each(|backend| check(&folder, folder == own, backend));
    };
    std::fs::create_dir_all(&results).unwrap();
    assert_ne!(
        results.canonicalize().ok(),
        folder.canonicalize().ok(),
        "the results would overwrite the scenes"
    );
    show_all(&scenes(&folder), None, |scene, outcome| {
        let name = scene["name"].as_str().unwrap();
        outcome.picture.save(results.join(format!("{name}.png"))).unwrap();
        std::fs::write(results.join(format!("{name}.json")), outcome.geometry.to_string()).unwrap();
    });
}
