//! Everything that widgets show or tell a screen reader, in English, German and Arabic. A model wrote the translations.

macro_rules! words {
    ($($name:ident: $english:literal, $german:literal, $arabic:literal;)*) => {
        /// Something that a widget says by itself. Each variant's documentation is its English pattern.
        ///
        /// # Patterns
        ///
        /// A pattern is a part of ICU's MessageFormat. `{name}` is an argument, which a translation may move, repeat or
        /// leave out. `{count, plural, =0 {none} one {# file} other {# files}}` chooses by a count: first an exact case,
        /// then the language's category (`zero`, `one`, `two`, `few` or `many`), and then `other`. In a case, `#` is the
        /// count. Apostrophes are plain text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Word {
            $(#[doc = concat!("`", $english, "`")] $name,)*
        }

        impl Word {
            /// Every word.
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        static TABLE: &[[&str; 4]] = &[$([stringify!($name), $english, $german, $arabic]),*];
    };
}

impl Word {
    /// The variant's name, which suits a Fluent message's id or a gettext context.
    pub fn name(self) -> &'static str {
        TABLE[self as usize][0]
    }

    /// The word with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name() == name)
    }

    /// Its pattern in English.
    pub fn english(self) -> &'static str {
        TABLE[self as usize][1]
    }

    pub(super) fn built_in(self, language: &str) -> Option<&'static str> {
        let [.., german, arabic] = TABLE[self as usize];
        match language {
            "de" => Some(german),
            "ar" => Some(arabic),
            _ => None,
        }
    }
}

words! {
    // Several widgets.
    Close: "Close", "Schließen", "إغلاق";
    Loading: "Loading", "Wird geladen", "جارٍ التحميل";
    NoMatches: "No matches", "Keine Treffer", "لا توجد نتائج";
    Percent: "{number}%", "{number}\u{a0}%", "{number}٪";
    MovedTo: "Moved to position {position} of {count}", "An Position {position} von {count} verschoben",
        "تم النقل إلى الموضع {position} من {count}";

    // Title bars, and what a program remembers.
    MinimizeWindow: "Minimise window", "Fenster minimieren", "تصغير النافذة";
    MaximizeWindow: "Maximise window", "Fenster maximieren", "تكبير النافذة";
    RestoreWindow: "Restore window", "Fenster wiederherstellen", "استعادة النافذة";
    CloseWindow: "Close window", "Fenster schließen", "إغلاق النافذة";
    SavedStateSetAside: "The saved state could not be read, and is kept as {file}: {cause}",
        "Der gespeicherte Zustand ist nicht lesbar und bleibt als {file} erhalten: {cause}",
        "تعذرت قراءة الحالة المحفوظة، وتم الاحتفاظ بها باسم {file}: {cause}";
    SavedStateUnreadable: "Nothing will be saved, since {file} cannot be read: {cause}",
        "Es wird nichts gespeichert, da {file} nicht lesbar ist: {cause}",
        "لن يتم حفظ أي شيء لتعذر قراءة {file}: {cause}";
    StateNotSaved: "Changes could not be saved to {file}: {cause}",
        "Änderungen konnten nicht in {file} gespeichert werden: {cause}", "تعذر حفظ التغييرات في {file}: {cause}";

    // Editing.
    Undo: "Undo", "Rückgängig", "تراجع";
    Redo: "Redo", "Wiederholen", "إعادة";
    Cut: "Cut", "Ausschneiden", "قص";
    Copy: "Copy", "Kopieren", "نسخ";
    Paste: "Paste", "Einfügen", "لصق";
    Delete: "Delete", "Löschen", "حذف";
    SelectAll: "Select All", "Alles auswählen", "تحديد الكل";

    // macOS's application menu.
    HideApp: "Hide {name}", "{name} ausblenden", "إخفاء {name}";
    HideOtherApps: "Hide Others", "Andere ausblenden", "إخفاء التطبيقات الأخرى";
    ShowAllApps: "Show All", "Alle einblenden", "إظهار الكل";
    QuitApp: "Quit {name}", "{name} beenden", "إنهاء {name}";

    // Keys, whose English is what a `Chord` displays. Arabic keyboards have these names on them.
    KeyCtrl: "Ctrl", "Strg", "Ctrl";
    KeyAlt: "Alt", "Alt", "Alt";
    KeyShift: "Shift", "Umschalt", "Shift";
    KeySuper: "Super", "Super", "Super";
    KeyWin: "Win", "Win", "Win";
    KeyEnter: "Enter", "Eingabe", "Enter";
    KeyTab: "Tab", "Tab", "Tab";
    KeyEscape: "Esc", "Esc", "Esc";
    KeyBackspace: "Backspace", "Rücktaste", "Backspace";
    KeyDelete: "Del", "Entf", "Del";
    KeyInsert: "Ins", "Einfg", "Ins";
    KeyMenu: "Menu", "Menü", "القائمة";
    KeyLeft: "Left", "Links", "يسار";
    KeyRight: "Right", "Rechts", "يمين";
    KeyUp: "Up", "Oben", "أعلى";
    KeyDown: "Down", "Unten", "أسفل";
    KeyHome: "Home", "Pos1", "Home";
    KeyEnd: "End", "Ende", "End";
    KeyPageUp: "PgUp", "Bild auf", "PgUp";
    KeyPageDown: "PgDn", "Bild ab", "PgDn";
    KeySpace: "Space", "Leertaste", "مسافة";

    // Progress and sliders.
    Progress: "Progress", "Fortschritt", "التقدم";
    Range: "Range", "Bereich", "النطاق";
    RangeMinimum: "{name} minimum", "{name}, Minimum", "{name}، الحد الأدنى";
    RangeMaximum: "{name} maximum", "{name}, Maximum", "{name}، الحد الأقصى";

    // Typed numbers.
    EnterNumber: "Enter a number", "Geben Sie eine Zahl ein", "أدخل رقمًا";
    EnterWholeNumber: "Enter a whole number", "Geben Sie eine ganze Zahl ein", "أدخل عددًا صحيحًا";
    EnterOneNumber: "Enter only one number", "Geben Sie nur eine Zahl ein", "أدخل رقمًا واحدًا فقط";
    EnterFewerDecimals: "Enter at most {count, plural, one {# decimal} other {# decimals}}",
        "Geben Sie höchstens {count, plural, one {eine Nachkommastelle} other {# Nachkommastellen}} ein",
        "أدخل {count, plural, one {منزلة عشرية واحدة} two {منزلتين عشريتين} few {# منازل عشرية} other {# منزلة عشرية}} على الأكثر";
    EnterWithoutSeparator: "{advice}, or {whole} with no separator", "{advice}, oder {whole} ohne Trennzeichen",
        "{advice}، أو {whole} دون فاصل";
    EnterWithoutDecimalMark: "Enter a whole number without a point, such as {whole}",
        "Geben Sie eine ganze Zahl ohne Dezimalzeichen ein, etwa {whole}",
        "أدخل عددًا صحيحًا دون فاصلة عشرية، مثل {whole}";
    EnterBetween: "Enter a number from {min} to {max}", "Geben Sie eine Zahl von {min} bis {max} ein",
        "أدخل رقمًا من {min} إلى {max}";
    EnterAtLeast: "Enter {min} or more", "Geben Sie mindestens {min} ein", "أدخل {min} أو أكثر";
    EnterAtMost: "Enter {max} or less", "Geben Sie höchstens {max} ein", "أدخل {max} أو أقل";
    NumberAmbiguous: "This could be {whole} or {fraction}. Enter one of those",
        "Das kann {whole} oder {fraction} sein. Geben Sie eins davon ein",
        "قد يعني هذا {whole} أو {fraction}. أدخل أحدهما";
    NumberTooLong: "This is too long to be a number", "Das ist zu lang für eine Zahl",
        "هذا أطول من أن يكون رقمًا";
    NumberTooSmall: "This is too close to 0", "Das liegt zu nah an null", "هذا قريب جدًا من الصفر";
    NumberTooLarge: "This is too far from 0", "Das liegt zu weit von null entfernt", "هذا بعيد جدًا عن الصفر";

    // Calendars and date pickers.
    Date: "Date", "Datum", "التاريخ";
    ChooseDate: "Choose a date", "Datum wählen", "اختر تاريخًا";
    Calendar: "Calendar", "Kalender", "التقويم";
    Days: "Days", "Tage", "الأيام";
    Clear: "Clear", "Leeren", "مسح";
    PreviousYear: "Previous year", "Voriges Jahr", "السنة السابقة";
    PreviousMonth: "Previous month", "Voriger Monat", "الشهر السابق";
    NextMonth: "Next month", "Nächster Monat", "الشهر التالي";
    NextYear: "Next year", "Nächstes Jahr", "السنة التالية";
    YearHint: "YYYY", "JJJJ", "سنة";
    MonthHint: "MM", "MM", "شهر";
    DayHint: "DD", "TT", "يوم";
    // These three can be typed. So can the fillers, which are passed over.
    Yesterday: "Yesterday", "Gestern", "أمس";
    Today: "Today", "Heute", "اليوم";
    Tomorrow: "Tomorrow", "Morgen", "غدًا";
    DateFillers: "of the on", "am den der", "في يوم";
    // Any one of the words on each side is dropped with the time of a pasted date.
    AroundTime: "at {time}", "um {time} Uhr", "الساعة {time} ص م صباحًا مساءً";
    EnterDate: "Enter a date", "Geben Sie ein Datum ein", "أدخل تاريخًا";
    EnterDateAs: "Enter a date as {form}", "Geben Sie das Datum als {form} ein", "أدخل التاريخ بالصيغة {form}";
    EnterOneDate: "Enter only one date", "Geben Sie nur ein Datum ein", "أدخل تاريخًا واحدًا فقط";
    DateAmbiguous: "Is that {first} or {second}? Write the month's name",
        "Ist das der {first} oder der {second}? Schreiben Sie den Monat aus",
        "هل تقصد {first} أم {second}؟ اكتب اسم الشهر";
    DateTooLong: "This is too long to be a date", "Das ist zu lang für ein Datum", "هذا أطول من أن يكون تاريخًا";
    ShortYear: "Write the year with four digits", "Schreiben Sie das Jahr mit vier Ziffern",
        "اكتب السنة بأربعة أرقام";
    NoSuchMonth: "There is no month {month}", "Es gibt keinen Monat {month}", "لا يوجد شهر رقمه {month}";
    NoSuchDay: "{month} has days 1 to {count}", "Der {month} hat {count} Tage", "في {month} {count} يومًا فقط";
    WrongWeekday: "{date} is a {weekday}", "Der {date} ist ein {weekday}", "يوافق {date} يوم {weekday}";
    DateTooEarly: "Choose {date} or later", "Wählen Sie frühestens den {date}", "اختر {date} أو ما بعده";
    DateTooLate: "Choose {date} or earlier", "Wählen Sie spätestens den {date}", "اختر {date} أو ما قبله";

    // Colour pickers.
    Color: "Colour", "Farbe", "اللون";
    ColorPicker: "Colour picker", "Farbwähler", "منتقي الألوان";
    Hex: "Hex", "Hexwert", "الرمز السداسي";
    Hue: "Hue", "Farbton", "درجة اللون";
    Opacity: "Opacity", "Deckkraft", "العتامة";
    Swatches: "Swatches", "Farbfelder", "عينات الألوان";
    SaturationAndBrightness: "Saturation and brightness", "Sättigung und Helligkeit", "التشبع والسطوع";
    SaturationAndBrightnessValue: "{saturation} saturation, {brightness} brightness",
        "{saturation} Sättigung, {brightness} Helligkeit", "التشبع {saturation}، السطوع {brightness}";
    EnterColor: "Enter a colour such as #3B76F0, rgb(59, 118, 240) or teal",
        "Geben Sie eine Farbe wie #3B76F0 oder rgb(59, 118, 240) ein",
        "أدخل لونًا مثل \u{2066}#3B76F0\u{2069} أو \u{2066}rgb(59, 118, 240)\u{2069}";
    EnterOneColor: "Enter only one colour", "Geben Sie nur eine Farbe ein", "أدخل لونًا واحدًا فقط";
    ColorTooLong: "This is too long to be a colour", "Das ist zu lang für eine Farbe", "هذا أطول من أن يكون لونًا";
    OpacityAmbiguous: "The opacity could be first or last. Enter it as #RRGGBBAA",
        "Die Deckkraft kann vorn oder hinten stehen. Schreiben Sie #RRGGBBAA",
        "قد تكون العتامة في الأول أو في الآخر. أدخله بالصيغة \u{2066}#RRGGBBAA\u{2069}";
    ChannelsAmbiguous: "These could be out of 1 or of 255. Write them in rgb(), up to 255 or with %",
        "Die Werte können bis 1 oder bis 255 reichen. Schreiben Sie sie in rgb(), bis 255 oder mit %",
        "قد تكون هذه القيم من 1 أو من 255. اكتبها داخل \u{2066}rgb()\u{2069} حتى 255 أو بنسب مئوية";
    OpacityFixed: "This colour's opacity cannot be changed", "Die Deckkraft dieser Farbe lässt sich nicht ändern",
        "لا يمكن تغيير عتامة هذا اللون";

    // Toasts, selects, combo boxes and the palette.
    Dismiss: "Dismiss", "Ausblenden", "تجاهل";
    DismissAll: "Dismiss all", "Alle ausblenden", "تجاهل الكل";
    MoreToasts: "{count} more", "{count} weitere",
        "{count, plural, one {إشعار آخر} two {إشعاران آخران} few {# إشعارات أخرى} many {# إشعارًا آخر} other {# إشعار آخر}}";
    NoOptions: "No options", "Keine Optionen", "لا توجد خيارات";
    ShowOptions: "Show options", "Optionen anzeigen", "عرض الخيارات";
    OptionAmbiguous: "Several options have this name. Choose one from the list",
        "Mehrere Optionen heißen so. Wählen Sie eine aus der Liste", "عدة خيارات تحمل هذا الاسم. اختر أحدها من القائمة";
    Commands: "Commands", "Befehle", "الأوامر";
    TypeCommand: "Type a command", "Befehl eingeben", "اكتب أمرًا";
    Results: "Results", "Ergebnisse", "النتائج";

    // Tabs, docks, splitters and rows that move.
    ScrollLeft: "Scroll left", "Nach links blättern", "التمرير إلى اليسار";
    ScrollRight: "Scroll right", "Nach rechts blättern", "التمرير إلى اليمين";
    ClosePanel: "Close {title}", "{title} schließen", "إغلاق {title}";
    MovePanel: "Move {title}", "{title} verschieben", "نقل {title}";
    ResizePanel: "Resize {title}", "Größe von {title} ändern", "تغيير حجم {title}";
    MovePanelHint: "Alt with an arrow moves the tab, and with Shift too splits it off",
        "Alt mit einer Pfeiltaste verschiebt den Reiter, zusammen mit Umschalt wird er abgeteilt",
        "ينقل Alt مع سهم علامة التبويب، ومع Shift أيضًا يفصلها";
    MovedPanel: "Moved to tab {tab} of {tabs}, in group {group} of {groups}",
        "Zu Reiter {tab} von {tabs} in Gruppe {group} von {groups} verschoben",
        "تم النقل إلى علامة التبويب {tab} من {tabs}، في المجموعة {group} من {groups}";
    Resize: "Resize", "Größe ändern", "تغيير الحجم";
    PanAndZoom: "Pan and zoom", "Verschieben und zoomen", "التحريك والتكبير";
    MoveRow: "Move", "Verschieben", "نقل";
    MoveRowHint: "Alt with Up or Down moves the row", "Alt mit Pfeil nach oben oder unten verschiebt die Zeile",
        "ينقل Alt مع السهم لأعلى أو لأسفل الصف";

    // Tables and trees.
    ColumnWidth: "Width of {title}", "Breite von {title}", "عرض {title}";
    FitColumn: "Fit to Content", "An Inhalt anpassen", "ملاءمة المحتوى";
    FitAllColumns: "Fit All Columns", "Alle Spalten anpassen", "ملاءمة كل الأعمدة";
    PinToStart: "Pin to Start", "Am Anfang fixieren", "تثبيت في البداية";
    PinToEnd: "Pin to End", "Am Ende fixieren", "تثبيت في النهاية";
    HideColumn: "Hide Column", "Spalte ausblenden", "إخفاء العمود";
    Columns: "Columns", "Spalten", "الأعمدة";
    ResetColumns: "Reset Columns", "Spalten zurücksetzen", "إعادة ضبط الأعمدة";
    Expand: "Expand", "Aufklappen", "توسيع";
    Collapse: "Collapse", "Zuklappen", "طي";
    LoadingRows: "Loading…", "Wird geladen…", "جارٍ التحميل…";
    MovedBeforeIn: "Moved {count, plural, =1 {{name}} other {# items}} before {before} in {parent}",
        "{count, plural, =1 {{name}} other {# Einträge}} vor {before} in {parent} verschoben",
        "تم نقل {count, plural, =1 {{name}} two {عنصرين} few {# عناصر} many {# عنصرًا} other {# عنصر}} قبل {before} في {parent}";
    MovedBefore: "Moved {count, plural, =1 {{name}} other {# items}} before {before}",
        "{count, plural, =1 {{name}} other {# Einträge}} vor {before} verschoben",
        "تم نقل {count, plural, =1 {{name}} two {عنصرين} few {# عناصر} many {# عنصرًا} other {# عنصر}} قبل {before}";
    MovedToEndOf: "Moved {count, plural, =1 {{name}} other {# items}} to the end of {parent}",
        "{count, plural, =1 {{name}} other {# Einträge}} ans Ende von {parent} verschoben",
        "تم نقل {count, plural, =1 {{name}} two {عنصرين} few {# عناصر} many {# عنصرًا} other {# عنصر}} إلى نهاية {parent}";
    MovedToEnd: "Moved {count, plural, =1 {{name}} other {# items}} to the end",
        "{count, plural, =1 {{name}} other {# Einträge}} ans Ende verschoben",
        "تم نقل {count, plural, =1 {{name}} two {عنصرين} few {# عناصر} many {# عنصرًا} other {# عنصر}} إلى النهاية";

    // The code editor and Markdown.
    Code: "Code", "Quelltext", "الشيفرة";
    Find: "Find", "Suchen", "بحث";
    MatchCase: "Match case", "Groß- und Kleinschreibung beachten", "مطابقة حالة الأحرف";
    WholeWord: "Whole word", "Ganzes Wort", "كلمة كاملة";
    ShowReplace: "Show replace", "Ersetzen anzeigen", "إظهار الاستبدال";
    PreviousMatch: "Previous match", "Voriger Treffer", "النتيجة السابقة";
    NextMatch: "Next match", "Nächster Treffer", "النتيجة التالية";
    MatchPosition: "{position} of {count}", "{position} von {count}", "{position} من {count}";
    Matches: "{count, plural, one {# match} other {# matches}}", "{count} Treffer",
        "{count, plural, one {نتيجة واحدة} two {نتيجتان} few {# نتائج} other {# نتيجة}}";
    ReplaceWith: "Replace with", "Ersetzen durch", "استبدال بـ";
    Replace: "Replace", "Ersetzen", "استبدال";
    ReplaceAll: "Replace all", "Alle ersetzen", "استبدال الكل";
    GoToLine: "Go to line", "Gehe zu Zeile", "الانتقال إلى سطر";
    LinePosition: "Line {line} of {count}", "Zeile {line} von {count}", "السطر {line} من {count}";
    CopyCode: "Copy code", "Quelltext kopieren", "نسخ الشيفرة";
    Copied: "Copied", "Kopiert", "تم النسخ";
    Table: "Table", "Tabelle", "جدول";
    Task: "Task", "Aufgabe", "مهمة";
    NestedTooDeep: "Quotes and lists nest more than {count} deep here, so this is shown as written",
        "Zitate und Listen sind hier über {count} Ebenen tief verschachtelt, daher steht hier der Quelltext",
        "يتجاوز تداخل الاقتباسات والقوائم هنا المستوى {count}، لذا يُعرض النص كما كُتب";

    // Plots.
    Plot: "Plot", "Diagramm", "مخطط";
    PieChart: "Pie chart", "Kreisdiagramm", "مخطط دائري";
    FromTo: "{from} to {to}", "{from} bis {to}", "من {from} إلى {to}";

    // Pictures that cannot be shown. A `detail` comes from a decoder or the system, and is mostly English.
    CannotShowFile: "Cannot show {file}: {cause}", "{file} kann nicht angezeigt werden: {cause}",
        "تعذر عرض {file}: {cause}";
    CannotShowImage: "Cannot show the image: {cause}", "Das Bild kann nicht angezeigt werden: {cause}",
        "تعذر عرض الصورة: {cause}";
    ImageMissing: "it does not exist", "die Datei gibt es nicht", "الملف غير موجود";
    ImageForbidden: "permission was denied", "der Zugriff wurde verweigert", "رُفض الإذن";
    ImageNotAFile: "it is not a file", "es ist keine Datei", "هذا ليس ملفًا";
    ImageUnreadable: "{detail}", "das Lesen schlug fehl ({detail})", "فشلت القراءة ({detail})";
    ImageEmpty: "it is empty", "die Datei ist leer", "الملف فارغ";
    ImageCutShort: "it is cut short", "die Datei ist unvollständig", "الملف ناقص";
    ImageDamaged: "it is damaged. {detail}", "die Datei ist beschädigt", "الملف تالف";
    ImageUnknown: "it is not a PNG, JPEG, WebP, GIF, BMP, ICO or SVG image",
        "es ist kein Bild im Format PNG, JPEG, WebP, GIF, BMP, ICO oder SVG",
        "ليست صورة بتنسيق PNG أو JPEG أو WebP أو GIF أو BMP أو ICO أو SVG";
    ImageUnsupported: "it is {format}, a format that is not supported", "das Format {format} wird nicht unterstützt",
        "التنسيق {format} غير مدعوم";
    ImageTooLarge: "it is too large", "es ist zu groß", "حجمها كبير جدًا";
    ImageTooManyPixels: "it is too large, at {width} × {height} pixels", "es ist mit {width} × {height} Pixeln zu groß",
        "حجمها كبير جدًا، إذ يبلغ {width} × {height} بكسل";
    ImageTooManyBytes: "it is too large, at {size} MiB", "es ist mit {size} MiB zu groß",
        "حجمها كبير جدًا، إذ يبلغ {size} ميبيبايت";
    ImagePanicked: "loading it panicked", "beim Laden trat ein Programmfehler auf", "حدث خطأ برمجي أثناء التحميل";
    ImageUnwanted: "it is no longer shown", "es wird nicht mehr gebraucht", "لم تعد معروضة";
    ImageWithoutThread: "the system gave no thread to load it", "das System stellte keinen Thread zum Laden bereit",
        "لم يوفر النظام خيط تنفيذ لتحميلها";
    SvgLeftOut: "this program was built without SVG", "dieses Programm wurde ohne SVG gebaut",
        "بُني هذا البرنامج دون دعم SVG";
    SvgNotInGzip: "it is compressed with gzip, and holds no SVG", "die Datei ist mit gzip gepackt und enthält kein SVG",
        "الملف مضغوط بصيغة gzip ولا يحتوي على SVG";
    SvgTooManyBytes: "it is too large, at over {size} MiB unpacked", "es ist entpackt mit über {size} MiB zu groß",
        "حجمها كبير جدًا، إذ يتجاوز {size} ميبيبايت بعد فك الضغط";
    SvgWrongRoot: "it is not an SVG image: its root is <{element}>", "es ist kein SVG-Bild: die Wurzel ist <{element}>",
        "ليست صورة SVG: عنصرها الجذر هو {element}";
    SvgBadPicture: "it holds a picture that cannot be shown: {cause}",
        "es enthält ein Bild, das nicht angezeigt werden kann: {cause}", "تحتوي على صورة يتعذر عرضها: {cause}";
    SvgTooManyElements: "it is too complex: it has too many elements, or they are nested too deep",
        "es ist zu komplex: es hat zu viele oder zu tief verschachtelte Elemente",
        "معقدة جدًا: عناصرها كثيرة جدًا أو عميقة التداخل";
    SvgTooManyLayers: "it is too complex: its groups, filters and patterns need too many pixels",
        "es ist zu komplex: seine Gruppen, Filter und Muster brauchen zu viele Pixel",
        "معقدة جدًا: تحتاج مجموعاتها ومرشحاتها وأنماطها إلى بكسلات كثيرة جدًا";
    SvgTooSlow: "it is too complex: it would take too long to draw", "es ist zu komplex: das Zeichnen würde zu lange dauern",
        "معقدة جدًا: سيستغرق رسمها وقتًا طويلًا";
    SvgTooManyStops: "it is too complex: a gradient has too many stops", "es ist zu komplex: ein Verlauf hat zu viele Farben",
        "معقدة جدًا: في أحد تدرجاتها ألوان كثيرة جدًا";
    SvgTooManyRepeats: "it is too complex: it repeats its parts too often", "es ist zu komplex: es wiederholt seine Teile zu oft",
        "معقدة جدًا: تتكرر أجزاؤها كثيرًا";
    SvgTooDeep: "it is too complex: its parts are nested too deep", "es ist zu komplex: seine Teile sind zu tief verschachtelt",
        "معقدة جدًا: أجزاؤها عميقة التداخل";
    SvgTooManyStyles: "it is too complex: its styles take too long to work out",
        "es ist zu komplex: seine Stile sind zu aufwendig", "معقدة جدًا: يستغرق حساب تنسيقاتها وقتًا طويلًا";
    SvgTooManyPixels: "it is too complex: the pictures in it have too many pixels",
        "es ist zu komplex: die Bilder darin haben zu viele Pixel", "معقدة جدًا: في الصور التي بداخلها بكسلات كثيرة جدًا";
}
