/** @file Draws the faces of cards, in a box of 100 by 140. All that a fan shows is in the left 25. */

/** Each suit in a box of 100 by 100. @type {Record<string, string>} */
const SUITS = {
  S: "M50 2C36 24 6 38 6 60c0 20 26 28 39 11-1 12-5 20-13 27h36c-8-7-12-15-13-27 13 17 39 9 39-11C94 38 64 24 50 2Z",
  H: "M50 96C36 74 4 58 4 31 4 3 41-2 50 25 59-2 96 3 96 31c0 27-32 43-46 65Z",
  D: "M50 0Q67 28 90 50 67 72 50 100 33 72 10 50 33 28 50 0Z",
  wild: "M50 2 66 32l33 6-23 25 4 34-30-15-30 15 4-34L1 38l33-6Z",
  C: "M50 2a22 22 0 0 0-15 38 22 22 0 1 0 11 29c-1 13-6 22-14 29h36c-8-7-13-16-14-29a22 22 0 1 0 11-29A22 22 0 0 0 50 2Z",
};

const GOLD = 'fill="#e3ad3c" stroke="currentColor" stroke-width="2" stroke-linejoin="round"';

/** Headwear for the court cards, which stands above the large suit. @type {Record<string, string>} */
const HEADWEAR = {
  K: `<path ${GOLD} d="M39 66 34 32l16 15 12-24 12 24 16-15-5 34Z"/><path d="M38 60h48v8H38ZM60.5 10h3v4h4v3h-4v7h-3v-7h-4v-3h4Z"/>`,
  Q: `<path ${GOLD} d="M41 66q-1-14-7-23 11 2 16 11 1-13 12-22 11 9 12 22 5-9 16-11-6 9-7 23-21-6-42 0Z"/><circle cx="62" cy="26" r="4"/><circle cx="34" cy="38" r="3"/><circle cx="90" cy="38" r="3"/>`,
  J: `<path d="M64 47q1-24 27-27-1 23-21 30Z"/><path ${GOLD} d="M41 62q-12-16 17-20 31-2 25 20Z"/><path d="M39 60h46v7H39Z"/>`,
};

const JESTER_HAT = `<path ${GOLD} d="M53 104q-5-28 10-47 13 19 8 47Z"/><path d="M44 104q2-18-10-19 16-15 28 10 12-25 28-10-12 1-10 19Z"/><path ${GOLD} d="M43 104h38v8H43Z"/><circle ${GOLD} cx="33" cy="90" r="4"/><circle ${GOLD} cx="91" cy="90" r="4"/><circle ${GOLD} cx="63" cy="53" r="4"/>`;

/**
 * The indexes as strokes, so that a card looks the same whatever fonts a device has. The jokers'
 * are 大 and 小, for Chinese pages.
 * @type {Record<string, string>}
 */
const INDEXES = {
  2: "M6.5 14c0-4 3-6 7-6s7 2 7 6c0 6-14 10-14 17H21",
  3: "M7 8h13l-7.5 9c5.5 0 8.5 2.5 8.5 7s-3 7-7.5 7c-3.5 0-6-1.5-7.5-4",
  4: "M17.5 31V8L5 24.5h17",
  5: "M20 8H8.5l-1 10.5c2-1.5 4-2 6-2 4.5 0 7.5 3 7.5 7.2S18 31 13.5 31c-3.5 0-6-1.5-7.5-4",
  6: "M17.5 8C10 9.5 6.2 16 6.2 23.7a7.3 7.3 0 0 0 14.6 0 7.3 7.3 0 0 0-14.6 0",
  7: "M6 8h15L11 31",
  8: "M13.5 18.5a6 5.3 0 0 1 0-10.6 6 5.3 0 0 1 0 10.6 7.3 6.3 0 0 0 0 12.6 7.3 6.3 0 0 0 0-12.6",
  9: "M9.5 31c7.5-1.5 11.3-8 11.3-15.7a7.3 7.3 0 0 0-14.6 0 7.3 7.3 0 0 0 14.6 0",
  T: "M5 8v23M12.5 15c0-9.3 11-9.3 11 0v9c0 9.3-11 9.3-11 0Z",
  J: "M19 8v16.5c0 8.5-12 8.5-12 .5",
  Q: "M6 16.5c0-11.3 15-11.3 15 0v6c0 11.3-15 11.3-15 0ZM14.5 24.5l8 8",
  K: "M7 8v23M20.5 8 7.5 21M12.5 17l9 14",
  A: "M5 31 13.5 8 22 31M8 24.5h11",
  B: "M4 16h19M13.5 7v9q-1 9-9 14M13.5 17q2 8 9 13",
  L: "M13.5 7v21q0 3-4 2M7.5 14q-1 7-4 11M19.5 14q3 6 4 11",
};

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  return `<path transform="translate(${x} ${y}) scale(${size / 100})" d="${SUITS[suit]}"/>`;
}

/** @param {string} rank */
function rankSign(rank) {
  return `<path d="${INDEXES[rank]}" fill="none" stroke="currentColor" stroke-width="4.3" stroke-linecap="round" stroke-linejoin="round"/>`;
}

/**
 * A wild card has a star for its suit, and the rank that it stands for as its index.
 * @param {string} rank its own
 * @param {string} standsFor
 */
export function wildFace(rank, standsFor) {
  const own = `<g color="#fff" transform="translate(53.5 81) scale(.63)">${rankSign(rank)}</g>`;
  return `<g class="index">${rankSign(standsFor)}${pip("wild", 2, 38, 23)}</g><g class="picture">${pip("wild", 29, 58, 66)}${own}</g>`;
}

/**
 * @param {string} rank
 * @param {string} suit
 */
export function suitedFace(rank, suit) {
  const centre = rank in HEADWEAR ? HEADWEAR[rank] + pip(suit, 37, 76, 50) : pip(suit, 32, 66, 60);
  return `<g class="index">${rankSign(rank)}${pip(suit, 3, 39, 21)}</g><g class="picture">${centre}</g>`;
}

/**
 * Its size stands where a rank would, so that it shows wherever ranks do. The space keeps the
 * card's text the same as its spoken name.
 * @param {string} size
 * @param {string} word
 */
function jokerIndex(size, word) {
  const hat = `<g transform="translate(13.5 21) scale(.29) translate(-62 -112)">${JESTER_HAT}</g>`;
  const fitted = 'lengthAdjust="spacingAndGlyphs" font-size="13"';
  return `${hat}<text x="2" y="33.5" textLength="24" ${fitted}>${size} </text><text transform="translate(9 37) rotate(90)" textLength="26" ${fitted}>${word}</text>`;
}

/**
 * @param {string} rank "B" or "L"
 * @param {string} name
 */
export function jokerFace(rank, name) {
  const [size, word = ""] = name.toUpperCase().split(" ");
  const index = /^\p{Script=Han}+$/u.test(name)
    ? `${rankSign(rank)}<text x="13.5" y="57" font-size="22" text-anchor="middle">${name.at(-1)}</text>`
    : jokerIndex(size, word);
  return `<g class="index">${index}</g><g class="picture">${JESTER_HAT}</g>`;
}
