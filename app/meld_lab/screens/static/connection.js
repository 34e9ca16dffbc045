// The socket to the app. It sends one action at a time, and again after each break until it is acknowledged.

const HEARTBEAT_MS = 1000;
const SILENCE_MS = 10000; // A socket that is quiet for longer is taken for dead.
const RETRY_MS = 500;
const FINAL = 4000; // The server's close code for "trying again will not help".
const TOO_BIG = 1009; // The close code for a message above the web server's own limit, 16 MB. The app never sees it.

// `onUpdate` gets each update, and the action that it acknowledges if there is one.
export function openConnection(path, onUpdate, onLost) {
  const sender = Math.random().toString(36).slice(2);
  let socket, pending, heard, closed;
  let sent = 0;

  function connect() {
    if (closed) return;
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    heard = performance.now();
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => pending && transmit(pending);
    socket.onmessage = ({ data }) => {
      heard = performance.now();
      const update = JSON.parse(data);
      const answered = pending && update.ack === pending.id ? pending : null;
      if (answered || update.refused) pending = null;
      onUpdate(update, answered);
    };
    socket.onclose = ({ target, code }) => {
      if (closed || code === FINAL) return close();
      onLost();
      if (code === TOO_BIG) {
        pending = null;
        onUpdate({ error: "That was too long, so nothing was done. Shorten it to 2,000 characters and try again." });
      }
      setTimeout(() => socket === target && connect(), RETRY_MS);
    };
  }

  function transmit(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function send(message) {
    if (!pending) transmit((pending = { ...message, sender, id: ++sent }));
  }

  function close() {
    closed = true;
    clearInterval(heartbeat);
    socket.close();
  }

  const heartbeat = setInterval(() => (performance.now() - heard > SILENCE_MS ? connect() : transmit({})), HEARTBEAT_MS);
  connect();
  return { send, close, reconnect: connect };
}
