// Uploading the product's photo or the logo.
import { refresh } from "./screen.js";
import { all, request, warn } from "./shell.js";

async function upload(field) {
  const [file] = field.files;
  if (!file) return;
  const response = await request(field.dataset.picture, file);
  field.value = "";
  if (response && (await refresh())) warn((await response.json()).said, true);
}

document.addEventListener("change", ({ target }) => target.dataset.picture && upload(target));
// A file may have been chosen before this script arrived.
all("[data-picture]").forEach(upload);
