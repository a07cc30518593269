// A datetime-local field knows no zone. This shows it in the viewer's, and sends it as UTC.
for (const input of document.querySelectorAll("input[data-instant]")) {
  if (input.dataset.instant) {
    const moment = new Date(input.dataset.instant);
    input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
  input.form.addEventListener("htmx:configRequest", ({ detail }) => {
    const moment = new Date(input.value);
    if (!isNaN(moment)) detail.formData.set(input.name, moment.toISOString());
  });
}
