/** @file Shows the one variant that some opponents play, for as long as they are chosen. */

const form = document.forms.namedItem("play");

if (form) {
  /** @type {Record<string, HTMLSelectElement>} */
  const { variant, opponents } = form;
  let chosen = variant.value;
  const show = () => {
    if (!variant.disabled) chosen = variant.value;
    const only = opponents.selectedOptions[0].dataset.variant;
    variant.disabled = Boolean(only);
    variant.value = only ?? chosen;
  };
  opponents.addEventListener("change", show);
  show();
}
