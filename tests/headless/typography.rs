//! Font features, spacing, ellipses, hyphens and languages.
