// A vault has thousands of files, and a form would drop their paths. So those that can be used go as one
// file, end to end, with a list of every path and size. Joining them reads nothing into memory.
(() => {
  const form = document.getElementById("notes-upload");
  const suffixes = form.dataset.suffixes.split(",");
  // Such as .git. The list names it once, so that the preview can say that it was passed over.
  const HIDDEN_FOLDER = /^.+?\/(?:\.[^/]*|node_modules)(?=\/)/;
  let packed = null;

  function pack(files) {
    const sent = [];
    const listing = [];
    const hidden = new Set();
    for (const file of files) {
      const path = file.webkitRelativePath || file.name;
      const folder = path.match(HIDDEN_FOLDER)?.[0];
      const isAlone = files.length === 1 && !file.webkitRelativePath;
      const isUsed = !folder && (isAlone || suffixes.some((suffix) => path.toLowerCase().endsWith(suffix)));
      if (folder) hidden.add(folder);
      else listing.push([path, isUsed ? file.size : null]);
      if (isUsed) sent.push(file);
    }
    for (const folder of hidden) listing.push([folder, null]);
    return { files: new File(sent, "files"), listing: new File([JSON.stringify(listing)], "listing") };
  }

  form.addEventListener("change", ({ target }) => {
    if (!target.files.length) return;
    packed = pack([...target.files]);
    // So that the same files can be chosen again.
    target.value = "";
    if (packed.files.size > form.dataset.megabytes * 2 ** 20) notices.show(form, form.dataset.tooLarge);
    else htmx.trigger(form, "chosen");
  });

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const [name, file] of Object.entries(packed)) detail.formData.set(name, file);
  });

  form.addEventListener("htmx:xhr:progress", ({ detail: { loaded, total } }) => {
    if (total) form.querySelector("progress").value = loaded / total;
  });
})();
