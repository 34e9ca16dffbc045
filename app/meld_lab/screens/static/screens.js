// Shows the screen that the server sends, times the turn, and sends actions until they are acknowledged.
// Phones come over plain HTTP, so nothing here may need a secure context.

const HEARTBEAT_MS = 3000;
const SILENCE_MS = 10000;
const PAGE_MS = 7000;
const PAGING = { ArrowDown: 1, PageDown: 1, ArrowUp: -1, PageUp: -1 };

export function mount(root, path, onIdle = () => {}) {
  if (root.unmount) return root.unmount;
  const view = root.appendChild(element("view"));
  const toast = root.appendChild(element("toast", "alert"));
  const offline = root.appendChild(element("offline", "status"));
  const stopped = new AbortController();
  const listen = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { signal: stopped.signal, capture });
  let socket, key, timer, pending, heard, toastTimeout, paging;
  let sent = 0;

  // The connection

  function connect() {
    if (stopped.signal.aborted) return;
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    heard = performance.now();
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => pending && socket.send(JSON.stringify(pending));
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = ({ target }) => {
      const advice = root.matches(".phone") ? "" : " If the app has stopped, start it again.";
      offline.textContent = `Reconnecting… Nothing that was confirmed is lost.${advice}`;
      setTimeout(() => socket === target && connect(), 500);
    };
  }

  function heartbeat() {
    if (performance.now() - heard > SILENCE_MS) connect();
    else if (socket.readyState === WebSocket.OPEN) socket.send("{}");
  }

  function act(action, values = {}) {
    if (pending) return;
    pending = { id: ++sent, key, action, values, ms: timer ? Math.round(performance.now() - timer.zero) : null };
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(pending));
  }

  function receive(update) {
    heard = performance.now();
    offline.textContent = "";
    const answered = pending && update.ack === pending.id ? pending : null;
    if (answered) pending = null;
    if (answered?.action === "note" && !update.error) {
      view.querySelector("[data-action=note]")?.reset();
      say("Note saved.");
    }
    const sentHome = key && key !== "home" && update.key === "home" && !answered;
    if (update.html !== undefined) draw(update);
    if (sentHome) say("You are no longer in the room: it was closed, or your seat was given up.");
    if (update.error) say(update.error);
  }

  function say(text) {
    toast.textContent = text;
    clearTimeout(toastTimeout);
    toastTimeout = setTimeout(() => (toast.textContent = ""), 6000);
  }

  // The screen

  function draw(update) {
    const same = update.key === key;
    // What is being typed outlives a redraw; a word does not outlive its turn, and a note does.
    const fields = [...view.querySelectorAll("input[id]")].filter((field) => same || field.id === "note");
    const opened = [...view.querySelectorAll("details[open]")].map((details) => details.id);
    const focused = root.getRootNode().activeElement?.id;
    const busy = same || focused === "note";
    key = update.key;
    if (same && byId("word")) {
      // The box itself must stay, or a phone would close its keyboard in mid-word.
      const fresh = Object.assign(document.createElement("template"), { innerHTML: update.html }).content;
      for (const part of ["header", "aside", "footer"]) view.querySelector(part)?.replaceWith(fresh.querySelector(part));
    } else {
      view.innerHTML = update.html;
    }
    view.classList.toggle("fresh", !same);
    if (!same) toast.textContent = "";
    for (const field of fields) if (byId(field.id) && !field.isConnected) byId(field.id).value = field.value;
    if (busy) for (const id of opened) byId(id)?.setAttribute("open", "");
    if (!same) prepare();
    ((busy && byId(focused)) || view.querySelector("[autofocus]") || view).focus({ preventScroll: true });
    if (update.timer?.id !== timer?.id) {
      timer = update.timer && { ...update.timer, zero: performance.now() - update.timer.elapsed_ms };
    }
    tick();
    if (key === "idle") onIdle();
  }

  function prepare() {
    if (byId("name")) byId("name").value = localStorage.getItem("name") ?? "";
    if (byId("code")) byId("code").value = new URLSearchParams(location.search).get("code") ?? "";
    const trail = view.querySelector(".trail");
    if (trail) trail.scrollLeft = trail.scrollWidth;
    clearInterval(paging);
    if (view.querySelector(".path.whole")) paging = setInterval(() => turnPage(1, true), PAGE_MS);
  }

  // A whole game's words may not fit, and nobody can scroll a projector. So they turn until someone takes over.
  function turnPage(step, again = false) {
    const words = view.querySelector(".path.whole");
    if (!words) return;
    const atEnd = words.scrollTop + words.clientHeight >= words.scrollHeight - 2;
    words.scrollTo({ top: again && atEnd ? 0 : words.scrollTop + step * 0.85 * words.clientHeight });
  }

  function tick() {
    const elapsed = timer?.limit_ms ? Math.min(performance.now() - timer.zero, timer.limit_ms) : 0;
    const clock = view.querySelector(".clock b");
    if (clock) {
      const seconds = Math.max(0, Math.ceil((clock.dataset.ms - elapsed) / 1000));
      write(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    }
    const countdown = view.querySelector(".countdown");
    if (!countdown || !timer?.limit_ms) return;
    const left = timer.limit_ms - elapsed;
    if (!write(countdown.querySelector("b"), String(Math.ceil(left / 1000))) && left > 0) return;
    countdown.style.setProperty("--left", left / timer.limit_ms);
    countdown.classList.toggle("urgent", left < 5000);
    if (left === 0 && countdown.dataset.ends) act(countdown.dataset.ends);
  }

  const byId = (id) => (id ? view.querySelector(`#${CSS.escape(id)}`) : null);
  const peek = (on) => view.querySelector(".masked")?.classList.toggle("peek", on);

  // The viewer

  listen(view, "submit", (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target));
    if (values.value?.trim() === "") return;
    if (values.name) localStorage.setItem("name", values.name);
    act(event.submitter?.dataset.submit ?? event.target.dataset.action, values);
  });

  listen(view, "change", ({ target }) => {
    if (target.matches("select[data-action]")) act(target.dataset.action, { ...target.dataset, value: target.value });
  });

  listen(view, "click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.copy) {
      byId(button.dataset.copy).select();
      say(document.execCommand("copy") ? "Copied." : "Selected. Copy it from here.");
    } else if (button?.dataset.confirm) {
      button.textContent = button.dataset.confirm;
      delete button.dataset.confirm;
    } else if (button?.dataset.action) {
      act(button.dataset.action, { value: button.dataset.value ?? "" });
    } else if (!target.closest("button, input, select, textarea, label, details")) {
      (view.querySelector("[autofocus]") ?? view).focus(); // After a link too, or Enter would follow it again.
    }
  });

  function onKey(event) {
    if (!root.isConnected) return root.unmount();
    const target = event.composedPath()[0];
    if (!root.contains(target) && target !== document.body && target.closest?.("a, button, input, [role]")) return;
    event.stopPropagation(); // Streamlit has shortcuts of its own.
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "ArrowDown" && target.id === "word") return peek(true);
    const typing = target.matches?.("input, select");
    if (!typing && event.key in PAGING && view.querySelector(".path.whole")) {
      event.preventDefault();
      clearInterval(paging);
      return turnPage(PAGING[event.key]);
    }
    if (event.repeat && (event.key === "Enter" || event.key === " ")) return event.preventDefault();
    if (typing && event.key !== "Escape" && event.key !== "F2") return;
    if (target.matches?.("button, summary, a") && (event.key === "Enter" || event.key === " ")) return;
    const name = event.key === " " ? "space" : event.key.toLowerCase();
    const control = [...view.querySelectorAll("[data-key]")].find((each) => each.dataset.key === name);
    if (control && !event.repeat) {
      event.preventDefault();
      control.click();
      if (control.matches("summary")) (control.parentElement.open ? control : (byId("word") ?? view)).focus();
    } else if (name.length === 1) {
      byId("word")?.focus();
    }
  }

  for (const type of ["wheel", "pointerdown"]) listen(view, type, () => clearInterval(paging));
  listen(window, "keydown", onKey, true);
  listen(window, "keyup", (event) => event.key === "ArrowDown" && peek(false), true);
  listen(window, "blur", () => peek(false));
  listen(document, "visibilitychange", () => {
    if (document.hidden) return;
    timer = undefined; // A locked phone's clock may have stood still, and its socket died.
    connect();
  });

  view.tabIndex = -1;
  const intervals = [setInterval(tick, 50), setInterval(() => (root.isConnected ? heartbeat() : root.unmount()), HEARTBEAT_MS)];
  connect();
  root.unmount = () => {
    stopped.abort();
    [...intervals, paging].forEach(clearInterval);
    socket.close();
  };
  return root.unmount;
}

// Says whether the text changed. A page that does not change is not drawn again, which spares a phone's battery.
function write(node, text) {
  if (node.textContent === text) return false;
  node.textContent = text;
  return true;
}

function element(className, role) {
  const made = Object.assign(document.createElement("div"), { className });
  if (role) made.setAttribute("role", role);
  return made;
}
