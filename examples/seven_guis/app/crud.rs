use tilepane::prelude::*;

#[derive(Clone, Default)]
struct Person {
    id: u64,
    name: String,
    surname: String,
}

pub(super) struct Crud {
    people: Vec<Person>,
    prefix: String,
    chosen: Option<u64>,
    /// Its id is the next that is free.
    draft: Person,
}

impl Default for Crud {
    fn default() -> Self {
        let names = [("Ada", "Lovelace"), ("Grace", "Hopper"), ("Alan", "Turing")];
        let people = (0..).zip(names).map(|(id, (name, surname))| Person {
            id,
            name: name.into(),
            surname: surname.into(),
        });
        let draft = Person { id: names.len() as u64, ..Person::default() };
        Self { people: people.collect(), prefix: String::new(), chosen: None, draft }
    }
}

impl Crud {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        row().grow(1).gap(24).show(ui, |ui| {
            column().grow(1).basis(0).min_width(0).gap(12).show(ui, |ui| self.list(ui));
            column().grow(1).basis(0).min_width(0).gap(12).show(ui, |ui| self.form(ui))
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        field("Filter by surname").show(ui, |ui| text_input(&mut self.prefix).show(ui));
        let prefix = self.prefix.trim().to_lowercase();
        let mut shown: Vec<&Person> =
            self.people.iter().filter(|person| person.surname.to_lowercase().starts_with(&prefix)).collect();
        self.chosen.take_if(|id| !shown.iter().any(|person| person.id == *id));
        let people = list_of(&mut shown, |person| person.id).selection(&mut self.chosen).name("People");
        let people = people.empty("Nobody").grow(1).show(ui, |ui, person| {
            label(format_args!("{}, {}", person.surname, person.name)).ellipsis().show(ui)
        });
        if let Some(person) = shown.iter().find(|person| people.changed() && Some(person.id) == self.chosen) {
            self.draft = Person { id: self.draft.id, ..Person::clone(person) };
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        field("Name").show(ui, |ui| text_input(&mut self.draft.name).show(ui));
        field("Surname").show(ui, |ui| text_input(&mut self.draft.surname).show(ui));
        let chosen = self.people.iter().position(|person| Some(person.id) == self.chosen);
        row().wrap().gap(8).show(ui, |ui| {
            if button("Create").primary().show(ui).clicked() {
                self.people.push(self.draft.clone());
                self.draft.id += 1;
            }
            if let (true, Some(index)) =
                (button("Update").disabled(chosen.is_none()).show(ui).clicked(), chosen)
            {
                self.people[index] = Person { id: self.people[index].id, ..self.draft.clone() };
            }
            if let (true, Some(index)) =
                (button("Delete").disabled(chosen.is_none()).show(ui).clicked(), chosen)
            {
                self.people.remove(index);
            }
        });
    }
}
