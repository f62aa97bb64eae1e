//! The INI dialect of `setup.cfg` and `tox.ini`, where a value may go on over indented lines.

#[derive(Default)]
pub(super) struct Ini<'a> {
    pub sections: Vec<Section<'a>>,
}

pub(super) struct Section<'a> {
    pub name: &'a str,
    pub line: u32,
    /// Each key with its value's lines.
    pub keys: Vec<(&'a str, Vec<(&'a str, u32)>)>,
}

impl<'a> Ini<'a> {
    pub(super) fn parse(text: Option<&'a str>) -> Self {
        let mut sections: Vec<Section<'a>> = Vec::new();
        for (raw, line) in text.unwrap_or_default().lines().zip(1..) {
            let text = raw.trim();
            if text.is_empty() || text.starts_with(['#', ';']) {
                continue;
            }
            if let Some((name, _)) = raw.strip_prefix('[').and_then(|it| it.rsplit_once(']')) {
                sections.push(Section { name, line, keys: Vec::new() });
                continue;
            }
            let Some(section) = sections.last_mut() else { continue };
            match (section.keys.last_mut(), text.split_once(['=', ':'])) {
                (Some((_, lines)), _) if raw.starts_with([' ', '\t']) => lines.push((text, line)),
                (_, Some((key, value))) => {
                    let first = Some((value.trim(), line)).filter(|(value, _)| !value.is_empty());
                    section.keys.push((key.trim(), first.into_iter().collect()));
                }
                _ => {}
            }
        }
        Self { sections }
    }

    pub(super) fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }

    /// The lines of one value; none if it is absent.
    pub(super) fn value(&self, section: &str, key: &str) -> &[(&'a str, u32)] {
        self.section(section).map_or(&[], |section| section.value(key))
    }
}

impl<'a> Section<'a> {
    pub(super) fn value(&self, key: &str) -> &[(&'a str, u32)] {
        self.keys.iter().find(|(name, _)| *name == key).map_or(&[], |(_, lines)| lines)
    }
}
