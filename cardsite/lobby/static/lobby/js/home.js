/** @file Shows the one variant and rules that some opponents play, for as long as they are chosen. */

const form = document.forms.namedItem("play");
const rules = document.getElementById("play-rules");

if (form && rules) {
  const houseRules = rules.textContent;
  /** @type {Record<string, HTMLSelectElement>} */
  const { variant, opponents } = form;
  let chosen = variant.value;
  const show = () => {
    if (!variant.disabled) chosen = variant.value;
    const only = opponents.selectedOptions[0].dataset;
    variant.disabled = Boolean(only.variant);
    variant.value = only.variant ?? chosen;
    rules.textContent = only.rules ?? houseRules;
  };
  opponents.addEventListener("change", show);
  show();
}
