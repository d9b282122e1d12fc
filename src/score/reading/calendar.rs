//! The ways in which an answer may write a date or a time that a tool gave in ISO form.

use jiff::civil::{Date, Time};

/// With the year, and without it. None if the value is no date.
pub fn dates(value: &str) -> Option<[Vec<String>; 2]> {
    let date = Date::strptime("%Y-%m-%d", value).ok()?;
    let (year, month, day) = (date.year(), date.month(), date.day());
    let mut days = vec![format!("{month}月{day}日"), format!("{month}月{day}号"), format!("{month:02}月{day:02}日")];
    let mut whole: Vec<String> = days.iter().map(|day| format!("{year}年{day}")).collect();
    whole.extend(
        ["/", "."].iter().flat_map(|mark| {
            [format!("{year}{mark}{month}{mark}{day}"), format!("{year}{mark}{month:02}{mark}{day:02}")]
        }),
    );
    let short = date.strftime("%b").to_string();
    for name in [date.strftime("%B").to_string(), format!("{short}."), short] {
        for day in ["", "st", "nd", "rd", "th"].map(|ending| format!("{day}{ending}")) {
            let orders = [format!("{name} {day}"), format!("{day} {name}")];
            whole.extend(orders.iter().flat_map(|order| [format!("{order} {year}"), format!("{order}, {year}")]));
            days.extend(orders);
        }
    }
    Some([whole, days])
}

/// On the clock of twelve hours.
pub fn times(value: &str) -> Vec<String> {
    let Ok(time) = Time::strptime("%H:%M", value) else { return Vec::new() };
    let mut forms = vec!["%-I:%M %p", if time.hour() < 12 { "上午%-I:%M" } else { "下午%-I:%M" }];
    forms.extend((time.hour() >= 18).then_some("晚上%-I:%M"));
    forms.extend((time.minute() == 0).then_some("%-I %p"));
    forms.into_iter().map(|form| time.strftime(form).to_string()).collect()
}
