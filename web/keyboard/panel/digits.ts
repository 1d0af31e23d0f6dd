import type { Board, Key } from "../../shared/board/keys.ts";
import { localizeMark } from "../language/marks.ts";

const digits = [..."1234567890"];

/**
 * Assigns the language's digits to the top row's letter and text keys, from left to right. In a row
 * of fewer than ten keys, the last key has the remaining digits.
 */
export function assignDigits(board: Board, language: string): Board {
  const textKeys = board.keys.filter((key) => "letter" in key || key.action === "text");
  const rowBottom = Math.min(...textKeys.map(({ cy, ry }) => cy + ry));
  const row = textKeys.filter(({ cy }) => cy < rowBottom).sort((a, b) => a.cx - b.cx);
  // A layout with a number row, or with a single row, needs none.
  const hasNumberRow = textKeys.some((key) => "text" in key && key.text === "1");
  if (hasNumberRow || row.length === textKeys.length) return board;
  const addDigits = (key: Key): Key => {
    const index = row.indexOf(key);
    if (index < 0) return key;
    const assigned = digits.slice(index, index === row.length - 1 ? undefined : index + 1);
    return { ...key, digits: assigned.map((digit) => localizeMark(digit, language)).join("") };
  };
  return { ...board, keys: board.keys.map(addDigits) };
}
