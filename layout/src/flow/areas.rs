//! The named areas of a grid, such as `"head head / side main"`.

use taffy::{GridTemplateArea, GridTemplateAreas};

use super::tracks::MOST_TRACKS;

fn rows(template: &str) -> impl Iterator<Item = &str> + Clone {
    template.split(['/', '\n']).filter(|row| !row.trim().is_empty())
}

/// The rectangle of each name, or why there are none.
pub(super) fn parse(template: &str) -> Result<GridTemplateAreas<String>, String> {
    let width = |row: &str| row.split_whitespace().count();
    let (row_count, column_count) = (rows(template).count(), rows(template).next().map_or(0, width));
    if row_count.max(column_count) > MOST_TRACKS {
        return Err(format!("it has more than {MOST_TRACKS} rows or columns"));
    }
    // Each area, with the number of cells that have its name.
    let mut areas: Vec<(GridTemplateArea<String>, usize)> = Vec::new();
    for (row, names) in (1..).zip(rows(template)) {
        if width(names) != column_count {
            return Err(format!(
                "its first row has {column_count} cells, and row {row} has {}",
                width(names)
            ));
        }
        let named = (1..).zip(names.split_whitespace()).filter(|(_, name)| name.contains(|c| c != '.'));
        for (column, name) in named {
            let (row_end, column_end) = (row + 1, column + 1);
            if let Some((area, cells)) = areas.iter_mut().find(|(area, _)| area.name == name) {
                (area.row_end, area.column_end) = (row_end, area.column_end.max(column_end));
                area.column_start = area.column_start.min(column);
                *cells += 1;
            } else {
                let name = name.into();
                areas.push((
                    GridTemplateArea { name, row_start: row, row_end, column_start: column, column_end },
                    1,
                ));
            }
        }
    }
    let rectangles = areas.into_iter().map(|(area, cells)| {
        let covered =
            usize::from(area.row_end - area.row_start) * usize::from(area.column_end - area.column_start);
        if covered == cells {
            Ok(area)
        } else {
            Err(format!("the cells of \"{}\" are not a rectangle", area.name))
        }
    });
    let areas = rectangles.collect::<Result<_, _>>()?;
    Ok(GridTemplateAreas { areas, row_count: row_count as u16, column_count: column_count as u16 })
}

/// What is wrong with a grid's template, or with the names that its items have asked for.
pub(super) fn fault<'a>(template: &str, mut asked: impl Iterator<Item = &'a str>) -> Option<String> {
    let areas = match parse(template) {
        Ok(template) => template.areas,
        Err(cause) => return Some(format!("`grid_areas` is ignored, since {cause}")),
    };
    let unknown = asked.find(|name| !name.is_empty() && areas.iter().all(|area| area.name != *name))?;
    Some(format!("a child of this grid asks for the area \"{unknown}\", which is not in its `grid_areas`"))
}
