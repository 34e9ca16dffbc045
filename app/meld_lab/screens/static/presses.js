// One press does one thing. After a key or click has done something, its double is dropped before any control sees it,
// whichever screen has appeared under it meanwhile. So are the repeats of a key that is held down.

const DOUBLE_MS = 400; // A double click's halves are some 200 ms apart; reading a new screen takes longer.
const DOUBLE_PX = 40; // About a fingertip.

let latest, used;

// Call this when the latest press has done something.
export function markUsed() {
  used = latest;
}

// The shortcut that a key stands for. Digits go by their place on the keyboard, since AZERTY needs Shift for them.
// Latin letters go by their label, and other scripts' letters by the Latin letter that shares their key.
export function shortcutOf({ key, code }) {
  if (code.startsWith("Digit")) return code.at(-1);
  if (code.startsWith("Key") && /[^ -~]/.test(key)) return code.at(-1).toLowerCase();
  return key === " " ? "space" : key.toLowerCase();
}

function isDouble(event) {
  // The first half of a double click on Start comes before this script is loaded.
  if (!latest) return event.repeat || event.detail > 1;
  if (used?.type !== event.type) return false;
  const soon = event.timeStamp - used.timeStamp < DOUBLE_MS;
  if (event.type === "keydown") return event.key === used.key && (soon || event.repeat);
  return soon && Math.hypot(event.clientX - used.clientX, event.clientY - used.clientY) < DOUBLE_PX;
}

function filter(event) {
  if (event.type === "click" && event.detail === 0) return; // A key made this click, and has been through here.
  if (isDouble(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    const { type, key, clientX, clientY, timeStamp } = event;
    [latest, used] = [{ type, key, clientX, clientY, timeStamp }, undefined];
  }
}

// These stay when the screens go, so that a double click on "Set up another" changes nothing in set-up.
addEventListener("keydown", filter, true);
addEventListener("click", filter, true);
addEventListener("input", ({ inputType }) => inputType && (used = undefined), true); // Enter now sends other text.
