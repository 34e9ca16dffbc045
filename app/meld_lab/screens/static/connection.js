// The socket to the app. It sends one action at a time, and again after each break until it is acknowledged.

const HEARTBEAT_MS = 1000;
// Heartbeats without an answer, until: the viewer is told; an open socket is taken for dead; one that is still connecting is
// given up, since the system's own retries are half a minute apart by then.
const [LOST_AFTER, DEAD_AFTER, GIVEN_UP_AFTER] = [3, 10, 30];
const RETRY_MS = 500;
const FINAL = 4000; // The server's close code for "trying again will not help".
const TOO_BIG = 1009; // The close code for a message above the web server's own limit. The app never sees it.

// `onUpdate` gets each update, and the action that it acknowledges if there is one. After `onLost`, a screen is on its way.
// While `isResting`, no heartbeat is sent.
export function openConnection(path, onUpdate, onLost, isResting) {
  const sender = Math.random().toString(36).slice(2);
  let socket, pending, closed, lost;
  const waiting = [];
  let [sent, unanswered] = [0, 0];

  function connect() {
    if (closed) return;
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    unanswered = 0;
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => {
      unanswered = 0;
      if (pending) transmit(pending);
    };
    socket.onmessage = ({ data }) => {
      unanswered = 0;
      const update = JSON.parse(data);
      if (update.html !== undefined) lost = false;
      const answered = pending && update.ack === pending.id ? pending : null;
      if (answered || update.refused) pending = null;
      onUpdate(update, answered);
      if (!pending && waiting.length) send(waiting.shift());
    };
    socket.onclose = ({ target, code }) => {
      if (closed || code === FINAL) return close();
      lose();
      if (code === TOO_BIG) {
        pending = null;
        onUpdate({ error: "That was too long, so nothing was done. Shorten it to 2,000 characters and try again." });
      }
      setTimeout(() => socket === target && connect(), RETRY_MS);
    };
  }

  function lose() {
    lost = true;
    onLost();
  }

  function beat() {
    if (isResting()) return;
    if (unanswered >= LOST_AFTER) lose();
    if (unanswered++ >= (socket.readyState === WebSocket.CONNECTING ? GIVEN_UP_AFTER : DEAD_AFTER)) connect();
    else transmit(lost ? { redraw: true } : {});
  }

  function transmit(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  // A press while another is on its way is dropped, unless it `waits` its turn. Only the look-up of a room's code, which is
  // no press, gives way.
  function send(message, waits = false) {
    if (!pending || pending.action === "look_up") transmit((pending = { ...message, sender, id: ++sent }));
    else if (waits) waiting.push(message);
  }

  function close() {
    closed = true;
    clearInterval(heartbeat);
    socket.close();
  }

  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  connect();
  return { send, close, reconnect: connect, isBusy: () => Boolean(pending), isLost: () => lost };
}
