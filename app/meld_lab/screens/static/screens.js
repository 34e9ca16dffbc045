// Shows the screen that the server sends, times the turn, and turns presses into actions.
// Phones come over plain HTTP, so nothing here may need a secure context.

import { openConnection } from "./connection.js";
import { patch, write } from "./patch.js";
import { markUsed, shortcutOf } from "./presses.js";

const TICK_MS = 50;
const TOAST_MS = 6000;
const CONFIRM_MS = 10000; // How long "Press again" waits.
const LONGEST_CHAT = 5000;
const PAGE_MS = 7000;
const ANSWERS = ":is([data-action=rate], [data-action=pass])";
const PAGING = { ArrowDown: 1, PageDown: 1, ArrowUp: -1, PageUp: -1 };

export function mount(root, path, onIdle = () => {}) {
  if (root.unmount) return root.unmount;
  const offline = root.appendChild(element("offline", "status"));
  const view = root.appendChild(element("view"));
  const toast = root.appendChild(element("toast", "alert"));
  const warning = root.appendChild(element("warning", "status"));
  const stopped = new AbortController();
  const listen = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { signal: stopped.signal, capture });
  const find = (selector) => view.querySelector(selector);
  const focused = () => root.getRootNode().activeElement;
  const screenName = () => find("main")?.dataset.screen;
  const formName = () => find("main")?.dataset.form;
  const linkedRoom = () => (root.matches(".phone") && new URLSearchParams(location.search).get("code")) || "";
  let key, timer, ticking, toastTimeout, paging, confirming, confirmTimeout;
  let typedAhead = []; // Answers to the questions that follow the one on show.

  // The server

  // Some phones keep a page running behind the lock screen. Its player is away all the same.
  const isResting = () => document.hidden && root.matches(".phone") && matchMedia("(pointer: coarse)").matches;
  const connection = openConnection(path, receive, showOffline, isResting);

  function showOffline() {
    const advice = root.matches(".phone") ? "" : " If the app has stopped, start it again.";
    write(offline, `Reconnecting… Nothing that was confirmed is lost.${advice}`);
  }

  function act(action, values = {}, waits = false) {
    connection.send({ key, action, values, ms: timer ? Math.round(performance.now() - timer.zero) : null }, waits);
  }

  function receive(update, answered) {
    if (update.warning !== undefined) write(warning, update.warning);
    const done = update.error ? null : answered?.action;
    if (done === "note") {
      find("[data-action=note]")?.reset();
      store("sessionStorage", "note", "");
    }
    if (done === "comment" || done === "no_comment") store("sessionStorage", "comment", "");
    const form = formName();
    if (update.html !== undefined) draw(update, answered);
    if (answered && form) answerOn(form === formName() && !update.error);
    // The text is kept if a pause overtook the word, or if the server's clock says that there is still time.
    const over = done === "word" || (done === "time_out" && screenName() !== "prompt");
    if (over && screenName() !== "paused") setDraft("");
    if (update.error || update.html !== undefined) showChosenOptions();
    if (done === "note") say("Note saved.");
    if (done === "comment" && answered.values.text.trim()) say("Comment saved.");
    if (update.error) say(update.error);
  }

  // Quick answers count one by one, even the same key, but never spill from one player's questions into the next's.
  function answerOn(sameForm) {
    const control = sameForm && typedAhead.length && find(`${ANSWERS}[data-key="${typedAhead.shift()}"]`);
    if (control) return control.click();
    typedAhead = [];
    if (!sameForm) markUsed();
  }

  function say(text) {
    toast.textContent = text;
    clearTimeout(toastTimeout);
    toastTimeout = setTimeout(() => (toast.textContent = ""), TOAST_MS);
  }

  // The screen

  function draw(update, answered) {
    const [changed, first] = [update.key !== key, !key];
    key = update.key;
    patch(view, update.html);
    if (find("#note")) find("#note").value ||= stored("sessionStorage", "note"); // It outlasts a reload, or another page.
    write(offline, ""); // Not sooner: a heartbeat can be answered while the screen from before the break is still up.
    if (changed) begin(answered);
    if (changed || focused() === view || !view.contains(focused())) placeFocus();
    showConfirmation();
    if (update.timer?.id !== timer?.id) {
      timer = update.timer && { ...update.timer, zero: performance.now() - update.timer.elapsed_ms };
    }
    tick();
    if (key === "idle") onIdle();
    if (linkedRoom() && key !== "home" && key !== "no_cookies") {
      if (first) act("follow", { value: linkedRoom() }); // A phone that is in one room has opened another's link.
      history.replaceState(null, "", location.pathname);
    }
  }

  function begin(answered) {
    toast.textContent = "";
    // Others' moves leave a drawer open, unless it would cover the viewer's own turn.
    if ((answered || find("[data-turn], .hand")) && focused()?.id !== "note") {
      for (const drawer of view.querySelectorAll("details")) drawer.open = false;
    }
    const box = find("#word");
    if (box) box.value = stored("sessionStorage", "turn") === box.dataset.turn ? stored("sessionStorage", "draft") : "";
    const comment = find(".comment input"); // Half a comment outlasts a reload, or a game that starts meanwhile.
    if (comment && stored("sessionStorage", "comment_in") === comment.id) comment.value = stored("sessionStorage", "comment") || comment.value;
    if (find("#name")) find("#name").value = stored("localStorage", "name");
    if (find("#code")) lookUp((find("#code").value = linkedRoom()));
    const trail = find(".trail");
    if (trail) trail.scrollLeft = trail.scrollWidth;
    for (const part of view.querySelectorAll("#middle, main")) part.scrollTop = 0;
    clearInterval(paging);
    if (find(".path.whole")) paging = setInterval(() => turnPage(1, true), PAGE_MS);
  }

  function lookUp(code) {
    if (/^\d{6}$/.test(code.replaceAll(" ", ""))) act("look_up", { code });
  }

  function placeFocus() {
    if (!find("details[open]")?.contains(focused())) (find("#word, .comment input") ?? view).focus({ preventScroll: true });
  }

  // Half-typed text is kept under its turn's name, so it outlasts a pause or a reload and reaches no other turn.
  function setDraft(text) {
    const box = find("#word");
    if (box && box.value !== text) box.value = text;
    store("sessionStorage", "turn", box?.dataset.turn ?? "");
    store("sessionStorage", "draft", text);
  }

  function showChosenOptions() {
    for (const list of view.querySelectorAll("select[data-action]")) {
      const chosen = list.querySelector("[selected]")?.index ?? 0;
      if (list.selectedIndex !== chosen) list.selectedIndex = chosen;
    }
  }

  // The button that waits for a second press is remembered here, so no redraw can reset it.
  function askToConfirm(button) {
    confirming = button && nameOf(button);
    clearTimeout(confirmTimeout);
    if (button) confirmTimeout = setTimeout(askToConfirm, CONFIRM_MS);
    showConfirmation();
  }

  function showConfirmation() {
    for (const button of view.querySelectorAll("[data-confirm]")) {
      const waiting = nameOf(button) === confirming;
      button.dataset.label ??= button.textContent;
      write(button, waiting ? button.dataset.confirm : button.dataset.label);
      button.classList.toggle("confirming", waiting);
    }
  }

  // A whole game's words may not fit, and nobody can scroll a projector. So they turn until someone takes over.
  function turnPage(step, again = false) {
    const words = find(".path.whole");
    if (!words) return;
    const atEnd = words.scrollTop + words.clientHeight >= words.scrollHeight - 2;
    words.scrollTo({ top: again && atEnd ? 0 : words.scrollTop + step * 0.85 * words.clientHeight });
  }

  // It wakes only when a clock's digits change, which spares a phone's battery.
  function tick() {
    clearTimeout(ticking);
    if (!root.isConnected) return root.unmount();
    const running = timer?.limit_ms && !connection.isLost() && !isResting();
    const elapsed = timer?.limit_ms ? Math.min(performance.now() - timer.zero, timer.limit_ms) : 0;
    const clock = find(".clock b");
    const waits = [timer?.limit_ms, clock?.dataset.ms ?? timer?.limit_ms].map((end) => (end - elapsed) % 1000);
    ticking = setTimeout(tick, running ? Math.max(TICK_MS, Math.min(...waits) + 1) : 1000);
    if (connection.isLost() || isResting()) return; // Only the app knows whether its clocks run on.
    if (clock) {
      const seconds = Math.max(0, Math.ceil((clock.dataset.ms - elapsed) / 1000));
      write(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    }
    const countdown = find(".countdown");
    if (!countdown || !timer?.limit_ms) return;
    const left = timer.limit_ms - elapsed;
    if (!write(countdown.querySelector("b"), String(Math.ceil(left / 1000))) && left > 0) return;
    countdown.style.setProperty("--left", left / timer.limit_ms);
    countdown.classList.toggle("urgent", left < 5000);
    if (left === 0 && countdown.dataset.ends) act(countdown.dataset.ends);
  }

  const peek = (on) => view.classList.toggle("peeking", on);

  // The viewer

  listen(view, "submit", (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target));
    const action = event.submitter?.dataset.submit ?? event.target.dataset.action;
    if (!action || values.value?.trim() === "") return;
    if (values.name) store("localStorage", "name", values.name);
    if (action === "note") values.about = stored("sessionStorage", "note") ? stored("sessionStorage", "note_about") : find("#note").dataset.about;
    markUsed();
    const queued = "typedAhead" in event.target.dataset; // The next word may begin at once.
    act(action, values, queued);
    if (queued) setDraft("");
  });

  // A box of one line would join a chat's lines together.
  listen(view, "paste", (event) => {
    const [form, text] = [event.target.closest?.("[data-typed-ahead]"), event.clipboardData.getData("text").trim()];
    if (!form || !/[:\n]/.test(text)) return;
    event.preventDefault();
    if (text.length > LONGEST_CHAT) say("That is over 5,000 characters. Copy only this Round's lines.");
    else act(form.dataset.action, { value: text }, true);
  });

  listen(view, "input", ({ target }) => {
    if (target.dataset.turn) setDraft(target.value);
    else if (target.id === "word") target.value = ""; // Between turns the box only keeps the keyboard open.
    else if (target.id === "code") lookUp(target.value);
    else if (target.id === "note") {
      // Play goes on while a note is typed, so it belongs to the Round in which it was begun.
      if (!stored("sessionStorage", "note")) store("sessionStorage", "note_about", target.dataset.about);
      store("sessionStorage", "note", target.value);
    } else if (target.matches(".comment input")) {
      store("sessionStorage", "comment_in", target.id);
      store("sessionStorage", "comment", target.value);
    }
  });

  listen(view, "change", ({ target }) => {
    if (target.matches("select[data-action]")) act(target.dataset.action, { ...target.dataset, value: target.value });
  });

  listen(view, "click", ({ target, detail }) => {
    const button = target.closest("button");
    const unconfirmed = button?.dataset.confirm && nameOf(button) !== confirming;
    askToConfirm(unconfirmed ? button : null);
    if (unconfirmed && button.dataset.warning) say(button.dataset.warning); // As a label it would move the button.
    const keyedAnswer = detail === 0 && formName() && button?.matches(ANSWERS);
    if (target.closest("button, summary, a") && !keyedAnswer) markUsed();
    if (button?.dataset.copy) {
      find(`#${button.dataset.copy}`).select();
      say(document.execCommand("copy") ? "Copied." : "Selected. Copy it from here.");
    } else if (button?.dataset.action) {
      if (!unconfirmed) act(button.dataset.action, { value: button.dataset.value ?? "" });
    } else if (!target.closest("button, input, select, textarea, label, details")) {
      (find("#word, .comment input") ?? view).focus(); // After a link too, or Enter would follow it again.
    }
  });

  // The focus leaves a drawer that closes, or Enter would open it again.
  function onToggle({ target }) {
    if (!target.open && target.contains(focused())) (find("#word, .comment input") ?? view).focus();
  }

  // A tap beside the word box must not take its focus, or a phone would close its keyboard.
  listen(view, "mousedown", (event) => {
    if (focused()?.id === "word" && !event.target.closest("input, footer")) event.preventDefault();
  });

  function onKey(event) {
    const target = event.composedPath()[0];
    if (!root.contains(target) && target !== document.body && target.closest?.("a, button, input, [role]")) return;
    event.stopPropagation(); // Streamlit has shortcuts of its own.
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
    const typing = target.matches?.("select, input:not(#word), [data-turn]");
    if (event.key === "ArrowDown" && find(".masked, .secret") && (!typing || target.id === "word")) {
      event.preventDefault();
      return peek(true);
    }
    if (!typing && event.key in PAGING && find(".path.whole")) {
      event.preventDefault();
      clearInterval(paging);
      return turnPage(PAGING[event.key]);
    }
    if (event.key === "Escape" && find("details[open]")) {
      markUsed();
      for (const drawer of view.querySelectorAll("details")) onToggle({ target: Object.assign(drawer, { open: false }) });
      return;
    }
    if (typing && event.key !== "Escape" && event.key !== "F2") return;
    if (target.matches?.("button, summary, a") && (event.key === "Enter" || event.key === " ")) return;
    const control = find(`[data-key="${CSS.escape(shortcutOf(event))}"]`);
    if (control) {
      event.preventDefault();
      if (event.repeat) return;
      if (formName() && connection.isBusy() && control.matches(ANSWERS)) return typedAhead.push(control.dataset.key);
      control.click();
      if (!control.matches("summary")) return;
      if (control.parentElement.open) control.focus();
      else onToggle({ target: control.parentElement }); // The browser's own event may come after the next key.
    } else if (event.key.length === 1) {
      find("#word, .comment input")?.focus();
    }
  }

  for (const type of ["wheel", "pointerdown"]) listen(view, type, () => clearInterval(paging));
  listen(view, "pointerdown", ({ target }) => peek(Boolean(target.closest("[data-peek]"))));
  for (const type of ["pointerup", "pointercancel", "blur"]) listen(window, type, () => peek(false));
  listen(view, "toggle", onToggle, true);
  listen(window, "keydown", onKey, true);
  listen(window, "keyup", (event) => event.key === "ArrowDown" && peek(false), true);
  listen(document, "visibilitychange", () => {
    if (document.hidden) return;
    timer = undefined; // A locked phone's clock may have stood still, and its socket died.
    connection.reconnect();
  });

  markUsed(); // The press that brought these screens up.
  view.tabIndex = -1;
  ticking = setTimeout(tick, 1000);
  root.unmount = () => {
    stopped.abort();
    clearTimeout(ticking);
    clearInterval(paging);
    connection.close();
  };
  return root.unmount;
}

const nameOf = (button) => `${button.dataset.action}:${button.dataset.value}`;

// A browser that blocks storage throws as soon as it is named. Play then goes on without it.
function stored(storage, name) {
  try {
    return window[storage].getItem(name) ?? "";
  } catch {
    return "";
  }
}

function store(storage, name, text) {
  try {
    window[storage].setItem(name, text);
  } catch {}
}

function element(className, role) {
  const made = Object.assign(document.createElement("div"), { className });
  if (role) made.setAttribute("role", role);
  return made;
}
