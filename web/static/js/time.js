// Moves dates from UTC to the reader's zone, which the server is never told.

const date = { day: "numeric", month: "short", year: "numeric" };
const formats = { date, moment: { ...date, hour: "numeric", minute: "2-digit", timeZoneName: "short" } };

const language = document.documentElement.lang;
// The English catalogue puts the day first, and dates that it words stand beside these.
const locale = language === "en" ? "en-GB" : language;

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(locale, formats[time.dataset.local]);
}
for (const time of document.querySelectorAll("time[title]")) {
  time.title = new Date(time.dateTime).toLocaleString(locale, formats.moment);
}
