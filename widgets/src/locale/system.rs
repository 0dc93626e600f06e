//! What the user has told the system.

use std::sync::LazyLock;

use super::tag::Tag;

#[derive(Clone)]
pub(super) struct Settings {
    /// The best first.
    pub(super) languages: Vec<Tag>,
    pub(super) numbers: Option<Tag>,
    pub(super) dates: Option<Tag>,
}

/// They are read once, so that a view can ask in every run.
pub(super) fn settings() -> &'static Settings {
    static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
        if cfg!(all(unix, not(target_vendor = "apple"))) {
            return from_environment(|name| std::env::var(name).ok());
        }
        let languages: Vec<_> = sys_locale::get_locales().filter_map(|name| Tag::parse(&name)).collect();
        let region = regional_format().or_else(|| languages.first().cloned());
        Settings { languages, numbers: region.clone(), dates: region }
    });
    &SETTINGS
}

/// Windows keeps it apart from the display language.
#[cfg(windows)]
fn regional_format() -> Option<Tag> {
    let key = windows_registry::CURRENT_USER.open(r"Control Panel\International").ok()?;
    Tag::parse(&key.get_string("LocaleName").ok()?)
}

#[cfg(not(windows))]
fn regional_format() -> Option<Tag> {
    None
}

/// By POSIX's rules: the first variable that is not empty decides, and a name that is no locale's means none.
fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Settings {
    let category = |name| {
        Tag::parse(
            &["LC_ALL", name, "LANG"].into_iter().filter_map(&variable).find(|value| !value.is_empty())?,
        )
    };
    let messages = category("LC_MESSAGES");
    // As for gettext, the list counts only when there is a locale.
    let list = variable("LANGUAGE").filter(|_| messages.is_some()).unwrap_or_default();
    let languages = list.split(':').filter_map(Tag::parse).chain(messages).collect();
    Settings { languages, numbers: category("LC_NUMERIC"), dates: category("LC_TIME") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_is_read_as_posix_says() {
        for (environment, expected) in [
            ("", " - -"),
            ("LANG=de_DE.UTF-8", "de-DE de-DE de-DE"),
            ("LANG=en_US.UTF-8 LC_NUMERIC=de_CH LC_TIME=sr_RS@latin", "en-US de-CH sr-Latn-RS"),
            ("LANG=en_US LC_TIME=fr_FR LC_ALL=de_DE@euro", "de-DE de-DE de-DE"),
            ("LANG=de_DE LC_ALL= LC_NUMERIC=C", "de-DE - de-DE"),
            ("LANG=de_DE LC_ALL=C.UTF-8 LANGUAGE=fr", " - -"),
            ("LANG=POSIX LC_TIME=en_GB", " - en-GB"),
            ("LANG=de_DE LANGUAGE=fr::?:ar", "fr,ar,de-DE de-DE de-DE"),
            ("LANG=/etc/ü LC_TIME=-_- LC_NUMERIC=und", " - -"),
        ] {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from))
            };
            let Settings { languages, numbers, dates } = from_environment(variable);
            let languages: Vec<_> = languages.iter().map(Tag::to_string).collect();
            let [numbers, dates] = [numbers, dates].map(|tag| tag.map_or("-".into(), |tag| tag.to_string()));
            assert_eq!(format!("{} {numbers} {dates}", languages.join(",")), expected, "{environment}");
        }
    }
}
