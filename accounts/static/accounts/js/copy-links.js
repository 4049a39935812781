/** @file The Copy buttons of the admin's reset links. The admin has none of the site's scripts. */

import { copy } from "../../cardsite/js/clipboard.js";

for (const button of document.querySelectorAll("button")) {
  const { copy: link, copied = "" } = button.dataset;
  button.addEventListener("click", async () => {
    if (link && (await copy(link))) button.textContent = copied;
  });
}
