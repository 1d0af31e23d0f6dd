import "anyswipe/keyboard";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import wordList from "./words.txt?raw";

const extraWords = wordList.trim().split("\n");

function CheckIn() {
  const [guest, setGuest] = useState<Record<string, unknown>>();
  if (guest) return <CheckedIn name={String(guest.name)} onClose={() => setGuest(undefined)} />;
  return (
    <form action={(data) => setGuest(Object.fromEntries(data))}>
      <h1>Check in</h1>
      <label>Name <input name="name" autoCapitalize="words" required /></label>
      <label>Email <input name="email" type="email" required /></label>
      <label>Phone <input name="phone" type="tel" /></label>
      <label>Requests <textarea name="requests" enterKeyHint="next" /></label>
      <label>Room PIN <input name="pin" type="password" pattern="[0-9]{4}" required /></label>
      <button type="submit">Check in</button>
      <swipe-keyboard dock language="en es" extraWords={extraWords} />
    </form>
  );
}

function CheckedIn({ name, onClose }: { name: string; onClose(): void }) {
  return (
    <>
      <h1>Welcome, {name}</h1>
      <button type="button" onClick={onClose}>Next guest</button>
    </>
  );
}

createRoot(document.querySelector("main") as Element).render(<StrictMode><CheckIn /></StrictMode>);
