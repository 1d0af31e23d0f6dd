// Keeps the decoders of removed elements, since a framework's remount creates a new element.
import { type DecoderConfig, DecoderSession } from "./decoder-session.ts";

const maxIdleCount = 3;
const idleTimeoutMs = 5 * 60_000;

/** The timer of each idle session, from the oldest to the newest. */
const idleSessions = new Map<DecoderSession, ReturnType<typeof setTimeout>>();

function removeIdleSession(session: DecoderSession): DecoderSession {
  clearTimeout(idleSessions.get(session));
  idleSessions.delete(session);
  return session;
}

/** Prefers an idle session that has the lexicons of `config`. */
export function acquireSession(config: DecoderConfig): DecoderSession {
  const sessions = [...idleSessions.keys()];
  const session = sessions.findLast((idle) => idle.isReady(config)) ?? sessions.at(-1);
  return session ? removeIdleSession(session) : new DecoderSession();
}

export function releaseSession(session: DecoderSession): void {
  session.listener = undefined;
  idleSessions.set(
    session,
    setTimeout(() => removeIdleSession(session).close(), idleTimeoutMs),
  );
  const [oldest] = idleSessions.keys();
  if (oldest && idleSessions.size > maxIdleCount) removeIdleSession(oldest).close();
}
