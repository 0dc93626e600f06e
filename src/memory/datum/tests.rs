use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Datum;

#[derive(Debug, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Dot,
    Circle(u8),
    Line(i8, i8),
    Box { side: Option<u8> },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Level { value: f32, by_number: BTreeMap<u8, u8> },
}

#[derive(Debug, Serialize, Deserialize)]
struct Flat {
    id: Wrapper,
    #[serde(flatten)]
    rest: BTreeMap<String, Either>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Either {
    Number(f64),
    Text(String),
}

#[derive(Debug, Serialize, Deserialize)]
struct Wrapper(u32);

/// Returns the JSON.
#[track_caller]
fn survives<T: Debug + Serialize + DeserializeOwned>(value: T) -> String {
    let json = serde_json::to_string(&Datum::of(&value).unwrap()).unwrap();
    let again = T::deserialize(&serde_json::from_str::<Datum>(&json).unwrap()).unwrap();
    assert_eq!(format!("{again:?}"), format!("{value:?}"), "{json}");
    json
}

#[test]
fn ordinary_values_are_written_as_serde_json_writes_them() {
    let shapes = || vec![Shape::Dot, Shape::Circle(1), Shape::Line(-1, 2), Shape::Box { side: None }];
    let flat = || Flat { id: Wrapper(7), rest: [("a".into(), Either::Text("b".into()))].into() };
    let value = || {
        (
            shapes(),
            flat(),
            0.1_f32,
            -0.0,
            'é',
            (),
            PathBuf::from("a/b"),
            Duration::new(1, 2),
            u64::MAX,
            Some(1),
        )
    };
    assert_eq!(survives(value()), serde_json::to_string(&value()).unwrap());
}

#[test]
fn what_json_lacks_comes_back_the_same() {
    assert_eq!(survives([f32::NAN]), r#"[{"$number":"NaN"}]"#);
    assert_eq!(survives(BTreeMap::from([((1, 2), 3)])), r#"{"$entries":[[[1,2],3]]}"#);
    survives((f64::INFINITY, f32::NEG_INFINITY, Some(f64::NAN), f64::MIN_POSITIVE, 0.1 + 0.2, f32::MAX));
    survives((i128::MIN, i128::MAX, u128::MAX, i128::from(u64::MAX)));
    survives([None, Some(None), Some(Some(None)), Some(Some(Some(())))]);
    survives(BTreeMap::from([(Shape::Dot, 1), (Shape::Line(1, 2), 2)]));
    survives(Tagged::Level { value: f32::NAN, by_number: [(1, 2)].into() });
    survives(Flat { id: Wrapper(7), rest: [("a".into(), Either::Number(f64::INFINITY))].into() });
}

#[test]
fn a_users_text_is_never_taken_for_a_mark() {
    for mark in ["$number", "$some", "$entries"] {
        survives(BTreeMap::from([(mark.to_owned(), "NaN".to_owned())]));
        survives(BTreeMap::from([(mark.to_owned(), 1), ("other".to_owned(), 2)]));
    }
}
